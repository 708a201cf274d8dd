//! Each record as a table.

use std::fmt::Display;

use itertools::Itertools;
use jiff::Timestamp;

use super::output::{Show, TableRow, printable};
use crate::domain::access::{Grant, Token};
use crate::domain::catalogue::{Entry, ModuleProvider, ResourceType};
use crate::domain::environments::{
    BulkItem, BulkPreview, BulkResult, Deployment, Environment, EnvironmentType, Observation, Pin,
    PinEvent, Project, Resolution, Resolutions, Usage,
};
use crate::domain::versions::{Detail, Event, Graduation, SupportLine, TransactionResult, Version};

/// Implements [`TableRow`] from each column's name and value.
macro_rules! row {
    ($type:ty, $it:ident => $($column:ident: $cell:expr),+ $(,)?) => {
        impl $crate::cli::output::TableRow for $type {
            const COLUMNS: &[&str] = &[$(stringify!($column)),+];

            fn cells(&self) -> Vec<String> {
                let $it = self;
                vec![$($cell.to_string()),+]
            }
        }
    };
}

pub(super) use row;

pub fn or_empty(value: Option<impl Display>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

pub fn time(at: Timestamp) -> String {
    format!("{at:.0}")
}

pub fn actor(uuid: uuid::Uuid, name: Option<&str>) -> String {
    name.map_or_else(|| uuid.to_string(), |name| format!("{name} ({uuid})"))
}

row!(ResourceType, it =>
    Id: it.interface.id,
    BuiltIn: it.built_in,
    Description: it.interface.description,
    IsDeveloperAccessible: it.interface.is_developer_accessible,
    CreatedAt: time(it.created_at),
);

row!(ModuleProvider, it =>
    ProviderType: it.name.provider_type,
    Id: it.name.id,
    Source: it.settings.source,
    VersionConstraint: it.settings.version_constraint,
    Description: it.settings.description,
    CreatedAt: time(it.created_at),
);

row!(Entry, it =>
    Slug: it.slug,
    Uuid: it.uuid,
    DisplayName: it.metadata.display_name,
    ResourceType: it.resource_type,
    Status: it.status,
    CurrentDefaultVersionUuid: or_empty(it.current_default_version_uuid),
    ResourceVersion: it.resource_version,
);

row!(Version, it =>
    SemanticVersion: or_empty(it.semantic_version.as_ref()),
    MigrationGeneration: it.migration_generation,
    LifecycleStatus: it.lifecycle_status,
    VerificationStatus: it.verification_status,
    Uuid: it.uuid,
    ResourceVersion: it.resource_version,
    CreatedAt: time(it.created_at),
    DeprecationCause: or_empty(it.deprecation_cause),
);

row!(Event, it =>
    Sequence: it.sequence,
    FromStatus: or_empty(it.from_status),
    ToStatus: it.to_status,
    Reason: or_empty(it.reason.as_ref()),
    Actor: actor(it.actor, it.actor_name.as_deref()),
    CreatedAt: time(it.created_at),
);

row!(Observation, it =>
    ProjectId: it.project_id,
    EnvironmentId: it.environment_id,
    EnvironmentType: it.environment_type,
    DeploymentId: it.deployment_id,
    ObservedAt: time(it.observed_at),
);

row!(Token, it =>
    Name: it.name,
    Actor: it.actor,
    Scope: or_empty(each_grant(it, |grant| grant.scope.iter().map(|it| &it.name).join(""))),
    Permissions: or_empty(each_grant(it, |grant| grant.permissions.iter().join(","))),
    CreatedAt: time(it.created_at),
    RegistryGate: or_empty(each_grant(it, |grant| grant.registry_gate.to_string())),
    ExpiresAt: or_empty(it.expires_at.map(time)),
    LastUsedAt: or_empty(it.last_used_at.map(time)),
    Modules: or_empty(each_grant(it, |grant| grant.modules.iter().join(","))),
);

/// `None` if no grant has any.
fn each_grant(token: &Token, cell: impl Fn(&Grant) -> String) -> Option<String> {
    let cells = token.grants.iter().map(cell).collect_vec();
    let has_any = cells.iter().any(|it| !it.is_empty());
    has_any.then(|| cells.iter().map(|it| if it.is_empty() { "-" } else { it }).join("; "))
}

row!(Project, it => Id: it.id, Uuid: it.uuid, DisplayName: it.display_name, CreatedAt: time(it.created_at));

row!(EnvironmentType, it =>
    Id: it.id,
    Uuid: it.uuid,
    DisplayName: it.display_name,
    IsProduction: it.is_production,
);

row!(Environment, it =>
    ProjectId: it.project_id,
    Id: it.id,
    Uuid: it.uuid,
    EnvTypeId: it.env_type_id,
    DisplayName: it.display_name,
    CreatedAt: time(it.created_at),
);

row!(Deployment, it =>
    Id: it.id,
    Status: it.status,
    Modules: it.modules.iter().map(|ran| format!("{}@{}", ran.module_id, ran.semantic_version)).collect::<Vec<_>>().join(","),
    Actor: actor(it.actor, Some(&it.actor_name)),
    CreatedAt: time(it.created_at),
);

row!(Resolution, it =>
    Module: it.module_id,
    Version: or_empty(it.version.as_ref().map(|release| release.version.number())),
    Basis: or_empty(it.basis),
    Refusal: or_empty(it.refusal.as_ref().map(|refusal| format!("{}. {}", refusal.reason, refusal.hint))),
    Warning: or_empty(it.warning.as_ref()),
);

row!(SupportLine, it =>
    Line: it.line,
    Head: or_empty(it.head.as_ref()),
    Until: or_empty(it.until),
    InForce: it.is_in_force(Timestamp::now()),
    Reason: it.reason,
    Actor: it.actor_name,
);

row!(Pin, it =>
    Id: it.id,
    ProjectId: it.project_id,
    EnvironmentId: it.environment_id,
    ModuleUuid: it.module_uuid,
    VersionUuid: it.version_uuid,
    Status: it.status,
    ResourceVersion: it.resource_version,
);

row!(PinEvent, it =>
    Sequence: it.sequence,
    EventType: it.event_type,
    FromStatus: or_empty(it.from_status),
    ToStatus: it.to_status,
    Reason: or_empty(it.reason.as_ref()),
    Note: or_empty(it.note.as_ref()),
    Actor: actor(it.actor, it.actor_name.as_deref()),
    CreatedAt: time(it.created_at),
);

row!(BulkItem, it =>
    ProjectId: it.project_id,
    EnvironmentId: it.environment_id,
    EnvironmentUuid: it.environment_uuid,
    EnvironmentType: or_empty(it.environment_type.as_ref()),
    Production: it.production,
    VersionUuid: or_empty(it.version_uuid),
    Eligible: it.eligible,
    Problem: or_empty(it.problem.as_ref()),
);

impl Show for Resolutions {
    fn for_people(&self) -> String {
        self.modules.for_people()
    }
}

impl Show for BulkResult {
    fn for_people(&self) -> String {
        self.pins.for_people()
    }
}

pub fn preview_heading(preview: &BulkPreview) -> String {
    let BulkPreview { action, module_uuid, eligible, fingerprint, .. } = preview;
    format!(
        "Action: {action}\nModule: {module_uuid}\nEligible: {eligible}\nFingerprint: {fingerprint}\n"
    )
}

impl Show for BulkPreview {
    fn for_people(&self) -> String {
        preview_heading(self) + &self.items.for_people()
    }
}

impl TableRow for Detail {
    const COLUMNS: &[&str] = Version::COLUMNS;

    fn cells(&self) -> Vec<String> {
        self.version.cells()
    }
}

impl Show for Graduation {
    fn for_people(&self) -> String {
        vec![self.prerelease.clone(), self.stable.clone()].for_people()
    }
}

impl Show for TransactionResult {
    fn for_people(&self) -> String {
        self.versions.for_people()
    }
}

impl Show for Usage {
    fn for_people(&self) -> String {
        format!(
            "Version: {} ({})\nObserved at: {}\nActive environments: {}\nUnknown environments: \
             {}\nPins: {} active, {} override pending, {} historical\n{}{}\n",
            self.semantic_version,
            self.version_uuid,
            time(self.observed_at),
            self.active_environment_count,
            self.unknown_environments.len(),
            self.active_pins,
            self.override_pending_pins,
            self.historical_pins,
            self.environments.for_people(),
            printable(&self.declared.describe(usize::MAX)),
        )
    }
}
