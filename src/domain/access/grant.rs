//! Permissions, and where they hold.

use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::{Permission, PermissionKind};
use crate::domain::{GateLevel, ModuleGlob, Slug};

/// A project, or one environment of it. It goes by UUID, so a name that is reused grants nothing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scope {
    pub name: String,
    pub project_uuid: Uuid,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub environment_uuid: Option<Uuid>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Grant {
    pub permissions: Vec<Permission>,
    /// `None` is the whole organisation.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scope: Option<Scope>,
    /// The only modules that it may change. None means all.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub modules: Vec<ModuleGlob>,
    pub registry_gate: GateLevel,
    /// The trust that it came from, and ends with.
    #[serde(skip)]
    pub trust: Option<Uuid>,
}

impl Grant {
    pub fn of(permissions: impl Into<Vec<Permission>>) -> Self {
        Self { permissions: permissions.into(), ..Self::default() }
    }

    pub fn holds(&self, needed: Permission) -> bool {
        let is_listed =
            self.permissions.contains(&needed) || self.permissions.contains(&Permission::All);
        is_listed && (self.modules.is_empty() || needed.kind() != PermissionKind::ChangesAll)
    }

    /// A `place` of `None` is the whole organisation.
    pub fn covers(&self, place: Option<&Scope>) -> bool {
        let Some(scope) = &self.scope else { return true };
        place.is_some_and(|place| {
            scope.project_uuid == place.project_uuid
                && scope.environment_uuid.is_none_or(|only| Some(only) == place.environment_uuid)
        })
    }

    pub fn may_change(&self, module: &Slug) -> bool {
        self.modules.is_empty() || self.modules.iter().any(|glob| glob.matches(module))
    }

    pub fn environment_uuid(&self) -> Option<Uuid> {
        self.scope.as_ref()?.environment_uuid
    }
}
