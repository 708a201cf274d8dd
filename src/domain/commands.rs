//! The bodies of commands. Their JSON is both the request and what a receipt's fingerprint covers.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::catalogue::{Metadata, ProviderRef, ProviderSettings};
use super::definition::Publication;
use super::input::Problems;
use super::lifecycle::Action;
use super::{Reason, Revision, Slug, VersionRef, limits};

/// A decision, with the revision that it was based on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Reasoned {
    pub reason: Reason,
    pub expected_resource_version: Revision,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct NewEntry {
    pub slug: Slug,
    pub resource_type: Slug,
    #[serde(flatten)]
    pub metadata: Metadata,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct MetadataUpdate {
    #[serde(flatten)]
    pub metadata: Metadata,
    pub expected_resource_version: Revision,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct NewProvider {
    #[serde(flatten)]
    pub name: ProviderRef,
    #[serde(flatten)]
    pub settings: ProviderSettings,
}

/// Deprecates a Proposed prerelease and publishes `version` in its place.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Successor {
    pub expected_prerelease_resource_version: Revision,
    pub reason: Reason,
    pub version: Publication,
}

/// Deprecates whichever version is Proposed, if any, and publishes `version`.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Supersession {
    pub reason: Reason,
    pub version: Publication,
}

/// Publishes `version` and takes `action` on it at once, so that it is never left Proposed.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Launch {
    pub version: Publication,
    pub action: Action,
    pub reason: Reason,
    /// With this, a Proposed version is deprecated to make way.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub supersede_reason: Option<Reason>,
}

impl Launch {
    pub fn decision(&self) -> Reasoned {
        Reasoned { reason: self.reason.clone(), expected_resource_version: Revision::FIRST }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Transition {
    pub module_id: Slug,
    pub module_version_id: VersionRef,
    pub action: Action,
    #[serde(flatten)]
    pub decision: Reasoned,
}

/// Transitions of different modules that happen together or not at all.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Transaction {
    pub transitions: Vec<Transition>,
}

impl Transaction {
    /// Takes one item per transition: its module, where that is known.
    pub fn check_modules<'a>(
        modules: impl ExactSizeIterator<Item = Option<&'a str>>,
    ) -> Result<(), String> {
        if !(1..=limits::TRANSITIONS).contains(&modules.len()) {
            return Err(format!("must have 1 to {} items", limits::TRANSITIONS));
        }
        let mut seen = std::collections::HashSet::new();
        match modules.flatten().find(|module| !seen.insert(*module)) {
            Some(twice) => Err(format!("names module {twice} twice; use one transition a module")),
            None => Ok(()),
        }
    }

    pub fn problems(&self) -> Problems {
        let mut problems = Problems::default();
        let modules = self.transitions.iter().map(|transition| Some(&*transition.module_id));
        problems.check("transitions", Self::check_modules(modules));
        problems
    }

    /// Module order is the order of execution, of locks and of the result.
    pub fn sorted(mut self) -> Self {
        self.transitions.sort_by(|a, b| a.module_id.cmp(&b.module_id));
        self
    }
}
