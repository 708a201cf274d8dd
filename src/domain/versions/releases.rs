//! All the versions of one module at once: reading them, and changing them in one transaction.

use std::collections::{BTreeMap, HashMap};

use jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::address::SourceAddress;
use super::declarations::PossibleCalls;
use super::definition::Definition;
use super::impact::{Affected, Impact};
use super::module_state::ModuleState;
use super::simulation::ModuleSimulation;
use super::source_tag::SourceTag;
use super::status::{Action, Status};
use super::version::Version;
use crate::domain::access::Permission;
use crate::domain::catalogue::{Entry, NewEntry, TypeInterface};
use crate::domain::semver::SemVer;
use crate::domain::{OrgId, Reason, Slug};
use crate::format::input::{Problems, from_fields};
use crate::format::json::Time;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ModuleReleases {
    #[serde(flatten)]
    pub state: ModuleState,
    /// Grows with every publication and change of status in the module.
    pub position: i64,
    /// Absent for a caller who may not read resource types.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub interface: Option<TypeInterface>,
    /// Oldest first.
    pub versions: Vec<VersionRecord>,
    /// The addresses of a repository that was renamed. Each of them identifies the module.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub repository_aliases: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub usage: Option<ModuleUsage>,
}

/// The parts of [`ModuleReleases`] that cost more, and so are left out unless they are asked for.
#[derive(Clone, Copy, Debug, Default)]
pub struct ReleasesQuery {
    pub include_usage: bool,
    pub include_digests: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct VersionRecord {
    /// Without its release notes.
    pub version: Version,
    pub last_change: LastChange,
    /// Equal digests mean equal definitions.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub definition_digest: Option<String>,
}

/// In the payload of each change of status that a [`ReleaseBatch`] makes.
pub const DECLARED: &str = "declared";

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct LastChange {
    pub actor_name: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    #[schemars(with = "Time")]
    pub at: Timestamp,
    /// Whether a batch of releases made it, rather than a single command.
    pub is_declared: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ModuleUsage {
    /// The environments that run each version, by its number.
    pub environments: BTreeMap<String, Vec<Affected>>,
    pub unknown_environments: usize,
    /// What a new Default is compared with. Absent if there is no environment to be affected.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub default_definition: Option<Definition>,
    #[serde(default)]
    pub declared: PossibleCalls,
}

impl From<ModuleState> for ModuleReleases {
    fn from(state: ModuleState) -> Self {
        Self {
            state,
            position: 0,
            interface: None,
            versions: Vec::new(),
            repository_aliases: Vec::new(),
            usage: None,
        }
    }
}

impl ModuleReleases {
    /// Of a module that is yet to be created.
    pub fn empty(org: &OrgId, new: &NewEntry) -> Self {
        ModuleState::new(Entry::new(org, new, Uuid::nil(), Timestamp::UNIX_EPOCH)).into()
    }

    pub fn by_number(&self) -> HashMap<&SemVer, &VersionRecord> {
        self.versions
            .iter()
            .filter_map(|it| Some((it.version.semantic_version.as_ref()?, it)))
            .collect()
    }

    pub fn simulation(&self) -> ModuleSimulation {
        ModuleSimulation::new(&self.state, self.versions.iter().map(|record| &record.version))
    }
}

impl ModuleUsage {
    /// `incoming` is the definition of the version that replaces it as the Default.
    pub fn impact(
        &self,
        version: &Version,
        becomes: Status,
        incoming: Option<&Definition>,
    ) -> Impact {
        let running = self.environments.get(version.number()).cloned().unwrap_or_default();
        let impact = Impact::new(version, becomes, running, self.unknown_environments);
        let impact = Impact { declared: self.declared.of(version), ..impact };
        match self.default_definition.as_ref().zip(incoming) {
            Some((old, new)) => impact.with_changes(old, new),
            None => impact,
        }
    }
}

/// Publications and changes of status in one module that happen in order, together or not at all.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct ReleaseBatch {
    /// The module's `position` as it was reviewed: 0 if it had no versions.
    pub expected_position: i64,
    /// With this, a missing module is created with that resource type, and the type too.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub create_as: Option<Slug>,
    pub steps: Vec<ReleaseStep>,
    /// Git addresses that are all the module's repository, as before and after a rename.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub repository_aliases: Vec<String>,
}

from_fields!(ReleaseBatch {
    expected_position: required,
    create_as: optional,
    steps: required,
    repository_aliases: or_default
});

/// Publishes the version if it has a `definition`, and then takes the `action`, if there is one.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct ReleaseStep {
    pub semantic_version: SemVer,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub definition: Option<Definition>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub action: Option<Action>,
    pub reason: Reason,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source_tag: Option<SourceTag>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub package_id: Option<String>,
}

from_fields!(ReleaseStep {
    semantic_version: required,
    definition: optional,
    action: optional,
    reason: required,
    source_tag: optional,
    package_id: optional
});

impl ReleaseBatch {
    pub fn definitions(&self) -> impl Iterator<Item = (&SemVer, &Definition)> {
        self.steps
            .iter()
            .filter_map(|step| Some((&step.semantic_version, step.definition.as_ref()?)))
    }

    pub fn permissions(&self) -> impl Iterator<Item = Permission> {
        let of_steps = self.steps.iter().flat_map(|step| {
            [
                step.definition.as_ref().map(|_| Permission::Publish),
                step.action.map(Action::permission),
            ]
        });
        let of_creation = self.create_as.as_ref().map(|_| Permission::ModuleWrite);
        let of_aliases = self.repository_aliases.first().map(|_| Permission::Publish);
        // An empty batch must not tell a stranger whether the module exists.
        of_steps.chain([of_creation, of_aliases, Some(Permission::VersionRead)]).flatten()
    }

    pub fn is_empty(&self) -> bool {
        self.steps.is_empty() && self.create_as.is_none() && self.repository_aliases.is_empty()
    }

    pub fn problems(&self) -> Problems {
        let mut problems = Problems::default();
        for (index, alias) in self.repository_aliases.iter().enumerate() {
            let is_repository = matches!(
                SourceAddress::parse(alias),
                Ok(SourceAddress::Git(git)) if git.repository == alias && !git.has_secret()
            );
            if !is_repository {
                let problem = "must be a git address without a directory, a query or credentials";
                problems.add(format!("repository_aliases[{index}]"), problem);
            }
        }
        problems
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ReleaseBatchResult {
    /// On every event that the batch wrote.
    pub correlation_id: Uuid,
    /// The UUID of each new version, by its number.
    pub published: BTreeMap<String, Uuid>,
    /// The module's `position` after the batch.
    #[serde(default)]
    pub position: i64,
}
