//! The four statuses of a version, and the actions that lead between them.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::domain::access::Permission;
use crate::format::input::keyword_input;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[derive(strum::Display, strum::EnumString, strum::VariantNames)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Status {
    Proposed,
    Default,
    Deprecated,
    Defective,
}

impl Status {
    /// Whether a version published straight to this status only records what once was.
    pub fn is_history(self) -> bool {
        matches!(self, Self::Deprecated | Self::Defective)
    }

    /// The name in prose; `Display` gives the one in documents and attributes.
    pub fn title(self) -> &'static str {
        match self {
            Self::Proposed => "Proposed",
            Self::Default => "Default",
            Self::Deprecated => "Deprecated",
            Self::Defective => "Defective",
        }
    }
}

/// Why a version is Deprecated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum DeprecationCause {
    /// It was the Default until a higher version took over.
    Superseded,
    /// It was published straight to Deprecated, as a backport or an old version.
    History,
    /// It was the Default until it was rolled back.
    RolledBack,
    /// It was the Default, and no version has taken its place yet.
    Withdrawn,
    /// It was a candidate, and was deprecated, graduated or replaced.
    NeverPromoted,
}

impl DeprecationCause {
    /// Follows "it" or a version's name.
    pub fn in_words(self) -> &'static str {
        match self {
            Self::Superseded => "was superseded by a higher Default",
            Self::History => "was published as history",
            Self::RolledBack => "was rolled back",
            Self::Withdrawn => "was withdrawn",
            Self::NeverPromoted => "was never promoted",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[derive(strum::Display, strum::EnumString, strum::VariantNames)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Action {
    Promote,
    Deprecate,
    MarkDefective,
    Restore,
}

keyword_input!(Action);

impl Action {
    pub fn target(self) -> Status {
        match self {
            Self::Promote | Self::Restore => Status::Default,
            Self::Deprecate => Status::Deprecated,
            Self::MarkDefective => Status::Defective,
        }
    }

    /// The action that leads from one status to another, if there is one.
    pub fn between(from: Status, to: Status) -> Option<Self> {
        match (from, to) {
            (Status::Proposed, Status::Default) => Some(Self::Promote),
            (Status::Deprecated, Status::Default) => Some(Self::Restore),
            (Status::Proposed | Status::Default, Status::Deprecated) => Some(Self::Deprecate),
            (Status::Defective, _) => None,
            (_, Status::Defective) => Some(Self::MarkDefective),
            _ => None,
        }
    }

    pub fn permission(self) -> Permission {
        match self {
            Self::Promote => Permission::Promote,
            Self::Deprecate => Permission::Deprecate,
            Self::MarkDefective => Permission::MarkDefective,
            Self::Restore => Permission::Restore,
        }
    }
}
