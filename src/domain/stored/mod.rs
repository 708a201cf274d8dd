//! The form in which records are stored and commands are fingerprinted.
//!
//! Each has a struct of its own, apart from the type of the API. The conversions name every field,
//! so a field that is added to a type does not compile until its stored struct has it too.
//!
//! Stores and receipts hold these forms, so never rename, reorder or remove a field. Add new ones
//! last, and leave them out while they are empty.

mod access;
mod commands;
mod evidence;
mod records;
mod scans;

use std::collections::BTreeMap;

use jiff::Timestamp;
use jiff::civil::Date;
use serde::Serialize;
use serde::de::DeserializeOwned;
use uuid::Uuid;

use super::access::{ClaimTemplate, IssuerUrl, Permission, SignInKind};
use super::catalogue::CatalogueStatus;
use super::environments::{BulkAction, DeploymentStatus, PinStatus};
use super::packages::PackageFileKind;
use super::tags::TagPattern;
use super::versions::{Action, DeprecationCause, Generation, ParamType, ReleaseLine, Status};
use super::{
    GateLevel, IdempotencyKey, ModuleGlob, ModuleRef, OrgId, Reason, Revision, SemVer, Slug,
    TokenName, VersionRef, fingerprint,
};
use crate::format::json::{self, Object};

pub trait Storable {
    type Stored: Serialize;

    fn to_stored(&self) -> Self::Stored;

    fn stored_json(&self) -> String {
        json::to_string(&self.to_stored())
    }

    /// A SHA-256 in hexadecimal, which is the same in every release.
    fn fingerprint(&self) -> String {
        fingerprint(&self.to_stored())
    }
}

/// What is also read back from a store.
pub trait Loadable: Storable<Stored: DeserializeOwned> {
    fn from_stored(stored: Self::Stored) -> Self;
}

impl IdempotencyKey {
    /// The same command always gets the same key, so an interrupted run replays it.
    pub fn derived(command: &impl Storable) -> Self {
        command.fingerprint().parse().expect("a hash is a valid key")
    }
}

/// Declares a stored struct, with the conversion from its type.
macro_rules! stored_command {
    ($(#[$meta:meta])* struct $stored:ident for $type:ident {
        $($(#[$attribute:meta])* $field:ident: $kind:ty,)+
    } $(except { $($left_out:ident),+ })?) => {
        #[derive(serde::Serialize)]
        $(#[$meta])*
        pub struct $stored {
            $($(#[$attribute])* $field: $kind,)+
        }

        impl Storable for $type {
            type Stored = $stored;

            fn to_stored(&self) -> $stored {
                let Self { $($field,)+ $($($left_out: _,)+)? } = self;
                $stored { $($field: $field.to_stored(),)+ }
            }
        }
    };
}

/// The same, with the conversion back. The fields after `except` are not stored, and load empty.
macro_rules! stored_record {
    (struct $stored:ident for $type:ident {
        $($(#[$attribute:meta])* $field:ident: $kind:ty,)+
    } $(except { $($left_out:ident),+ })?) => {
        stored_command! {
            #[derive(serde::Deserialize)]
            struct $stored for $type {
                $($(#[$attribute])* $field: $kind,)+
            } $(except { $($left_out),+ })?
        }

        impl Loadable for $type {
            fn from_stored(stored: $stored) -> Self {
                Self {
                    $($field: Loadable::from_stored(stored.$field),)+
                    $($($left_out: Default::default(),)+)?
                }
            }
        }
    };
}
pub(crate) use {stored_command, stored_record};

/// Scalars, and JSON of the user's own, are stored as they are.
macro_rules! stored_as_it_is {
    ($($type:ty),+) => {$(
        impl Storable for $type {
            type Stored = Self;

            fn to_stored(&self) -> Self {
                Clone::clone(self)
            }
        }

        impl Loadable for $type {
            fn from_stored(stored: Self) -> Self {
                stored
            }
        }
    )+};
}

stored_as_it_is!(bool, i64, usize, String, Object, Uuid, Timestamp, Date, PackageFileKind);
stored_as_it_is!(ModuleRef, OrgId, Reason, ReleaseLine, Revision, SemVer, Slug, VersionRef);
stored_as_it_is!(Action, BulkAction, CatalogueStatus, DeploymentStatus, Generation);
stored_as_it_is!(DeprecationCause, ParamType, PinStatus, Status, TagPattern);
stored_as_it_is!(
    ClaimTemplate,
    GateLevel,
    IssuerUrl,
    ModuleGlob,
    Permission,
    SignInKind,
    TokenName
);

impl<T: Storable> Storable for &T {
    type Stored = T::Stored;

    fn to_stored(&self) -> Self::Stored {
        T::to_stored(self)
    }
}

impl<A: Storable, B: Storable> Storable for (A, B) {
    type Stored = (A::Stored, B::Stored);

    fn to_stored(&self) -> Self::Stored {
        (self.0.to_stored(), self.1.to_stored())
    }
}

impl<T: Storable> Storable for Option<T> {
    type Stored = Option<T::Stored>;

    fn to_stored(&self) -> Self::Stored {
        self.as_ref().map(T::to_stored)
    }
}

impl<T: Loadable> Loadable for Option<T> {
    fn from_stored(stored: Self::Stored) -> Self {
        stored.map(T::from_stored)
    }
}

impl<T: Storable> Storable for Vec<T> {
    type Stored = Vec<T::Stored>;

    fn to_stored(&self) -> Self::Stored {
        self.iter().map(T::to_stored).collect()
    }
}

impl<T: Loadable> Loadable for Vec<T> {
    fn from_stored(stored: Self::Stored) -> Self {
        stored.into_iter().map(T::from_stored).collect()
    }
}

impl<T: Storable> Storable for BTreeMap<String, T> {
    type Stored = BTreeMap<String, T::Stored>;

    fn to_stored(&self) -> Self::Stored {
        self.iter().map(|(key, value)| (key.clone(), value.to_stored())).collect()
    }
}

impl<T: Loadable> Loadable for BTreeMap<String, T> {
    fn from_stored(stored: Self::Stored) -> Self {
        stored.into_iter().map(|(key, value)| (key, T::from_stored(value))).collect()
    }
}

#[cfg(test)]
mod tests;
