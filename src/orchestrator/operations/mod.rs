//! Every operation of the API, each declared once.
//!
//! The method on [`Orchestrator`], the request that a client sends, the server's route, its entry
//! in the OpenAPI document and its place in the server's queues all follow from the declaration.

mod catalogue;
mod environments;
mod history;
mod lifecycle;
mod packages;
mod pins;

use std::any::Any;

use futures_util::future::BoxFuture;
use schemars::JsonSchema;
use serde::Serialize;
use serde::de::DeserializeOwned;

pub use self::catalogue::*;
pub use self::environments::*;
pub use self::history::*;
pub use self::lifecycle::*;
pub use self::pins::*;
use super::Orchestrator;
use crate::api::wire::*;
use crate::domain::IdempotencyKey as Key;
use crate::domain::access::{Permission, Requirement};
use crate::domain::page::{Page, PageRequest};
use crate::engine::Engine;
use crate::error::Result;

pub trait Operation: Any + Send + Sync + Sized {
    const ROUTE: Route;
    /// An operation that only reads never queues behind writers.
    const WRITES: bool;
    type Answer: Serialize + DeserializeOwned + JsonSchema + Send + 'static;

    fn to_wire(&self) -> Wire;
    fn from_wire(wire: &Wire) -> Result<Self>;
    fn describe(description: &mut Description<'_>);

    /// What it changes. In a server, writers that name the same thing take turns.
    fn locks(&self) -> Vec<String>;
    fn run(&self, engine: &Engine) -> Result<Self::Answer>;

    /// Looks for the effect of an earlier attempt whose answer was lost.
    fn find_effect<'a>(
        &'a self,
        orchestrator: &'a Orchestrator,
    ) -> BoxFuture<'a, Result<Option<Self::Answer>>>;
}

/// Whatever needs to know every operation.
pub trait OperationList {
    fn add<O: Operation>(&mut self);
}

pub fn add_all(list: &mut impl OperationList) {
    catalogue::add_to(list);
    history::add_to(list);
    lifecycle::add_to(list);
    environments::add_to(list);
    packages::add_to(list);
    pins::add_to(list);
}

/// For the whole organisation.
fn all(permissions: impl IntoIterator<Item = Permission>) -> Requirement {
    Requirement::Everywhere(Vec::from_iter(permissions))
}

/// A token may hold it on one project or environment, so the engine checks it again when it loads
/// that.
fn scoped(permission: Permission) -> Requirement {
    Requirement::Somewhere(permission)
}

query_parameters!(PageRequest { per_page: "per_page" as integer, token: "page" as string });

/// Declares operations. Each has, in this order:
///
/// - its type, with its summary, method, path and the status of a success;
/// - its method on [`Orchestrator`], each argument marked with where it travels;
/// - `requires`: the permissions;
/// - `locks`, if it writes;
/// - `runs`: what the engine does, which for a command with a key names the receipt's scope;
/// - `effect`, for a command without a key: see [`Operation::find_effect`].
macro_rules! operations {
    ($(
        struct $type:ident $summary:literal: $method:ident $path:literal => $success:ident
        $(#[$meta:meta])*
        fn $name:ident($(#[$place:ident] $field:ident: $(&$borrowed:ident)? $($copied:ident)?),* $(,)?)
            -> $answer:ty;
        requires $requirement:expr;
        $(locks $locks:expr;)?
        runs |$engine:ident| $run:expr;
        $(effect |$orchestrator:ident| $effect:expr;)?
    )+) => {
        pub(super) fn add_to(list: &mut impl OperationList) {
            $(list.add::<$type>();)+
        }

        $(
            #[derive(Clone)]
            pub struct $type {
                $(pub $field: $($borrowed)? $($copied)?,)*
            }

            impl Orchestrator {
                $(#[$meta])*
                pub async fn $name(&self, $($field: $(&$borrowed)? $($copied)?),*) -> Result<$answer> {
                    self.call($type { $($field: $field.to_owned()),* }).await
                }
            }

            // Each method names all the arguments, and needs only some.
            #[allow(unused_variables, unused_mut)]
            impl Operation for $type {
                const ROUTE: Route = Route {
                    method: reqwest::Method::$method,
                    path: $path,
                    success: reqwest::StatusCode::$success,
                    summary: $summary,
                };
                const WRITES: bool = !stringify!($($locks)?).is_empty();
                type Answer = $answer;

                fn to_wire(&self) -> Wire {
                    let mut wire = Wire::default();
                    $($place::put(&mut wire, stringify!($field), &self.$field);)*
                    wire
                }

                fn from_wire(wire: &Wire) -> Result<Self> {
                    Ok(Self { $($field: $place::take(wire, stringify!($field))?),* })
                }

                fn describe(description: &mut Description<'_>) {
                    $(<$place as Carries<$($borrowed)? $($copied)?>>::describe(description, stringify!($field));)*
                }

                fn locks(&self) -> Vec<String> {
                    let Self { $($field),* } = self;
                    let mut names = Vec::new();
                    $(names.extend($locks.into_iter().map(|name| name.to_string()));)?
                    names
                }

                fn run(&self, engine: &Engine) -> Result<$answer> {
                    let Self { $($field),* } = self;
                    let $engine = engine.require($requirement)?;
                    $run
                }

                fn find_effect<'a>(
                    &'a self,
                    orchestrator: &'a Orchestrator,
                ) -> BoxFuture<'a, Result<Option<$answer>>> {
                    let Self { $($field),* } = self;
                    Box::pin(async move {
                        let mut found = None;
                        $(let $orchestrator = orchestrator; found = found.or($effect);)?
                        Ok(found)
                    })
                }
            }
        )+
    };
}
use operations;
