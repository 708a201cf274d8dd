//! What a token or a trust can allow.

use serde::{Deserialize, Serialize};

use crate::format::input;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[derive(strum::Display, strum::EnumString, strum::VariantNames)]
#[derive(Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub enum Permission {
    #[strum(serialize = "*")]
    All,
    #[strum(serialize = "resource_type_read")]
    TypeRead,
    #[strum(serialize = "resource_type_write")]
    TypeWrite,
    #[strum(serialize = "module_provider_read")]
    ProviderRead,
    #[strum(serialize = "module_provider_write")]
    ProviderWrite,
    #[strum(serialize = "module.read")]
    ModuleRead,
    #[strum(serialize = "module_write")]
    ModuleWrite,
    #[strum(serialize = "module.archive")]
    ModuleArchive,
    #[strum(serialize = "module.version.read")]
    VersionRead,
    #[strum(serialize = "module.version.publish")]
    Publish,
    #[strum(serialize = "module.version.promote")]
    Promote,
    #[strum(serialize = "module.version.deprecate")]
    Deprecate,
    #[strum(serialize = "module.version.mark-defective")]
    MarkDefective,
    #[strum(serialize = "module.version.restore")]
    Restore,
    #[strum(serialize = "module.version.use-proposed")]
    UseProposed,
    #[strum(serialize = "module.version.pin")]
    Pin,
    #[strum(serialize = "module.version.unpin")]
    Unpin,
    #[strum(serialize = "module.version.pin-note")]
    PinNote,
    #[strum(serialize = "module.version.pin-defective")]
    PinDefective,
    #[strum(serialize = "project_read")]
    ProjectRead,
    #[strum(serialize = "project_write")]
    ProjectWrite,
    #[strum(serialize = "environment_type_read")]
    EnvironmentTypeRead,
    #[strum(serialize = "environment_type_write")]
    EnvironmentTypeWrite,
    #[strum(serialize = "environment_read")]
    EnvironmentRead,
    #[strum(serialize = "environment_write")]
    EnvironmentWrite,
    #[strum(serialize = "deployment_read")]
    DeploymentRead,
    #[strum(serialize = "deployment_write")]
    DeploymentWrite,
}

#[derive(Clone, Copy, PartialEq)]
pub enum PermissionKind {
    Reads,
    ChangesOneModule,
    /// It changes what many modules share, so a grant that is limited to some never holds it.
    ChangesAll,
}

impl Permission {
    pub fn kind(self) -> PermissionKind {
        use Permission::*;
        match self {
            TypeRead | ProviderRead | ModuleRead | VersionRead | UseProposed | ProjectRead
            | EnvironmentTypeRead | EnvironmentRead | DeploymentRead => PermissionKind::Reads,
            ModuleWrite | ModuleArchive | Publish | Promote | Deprecate | MarkDefective
            | Restore | Pin | Unpin | PinNote | PinDefective => PermissionKind::ChangesOneModule,
            All | TypeWrite | ProviderWrite | ProjectWrite | EnvironmentTypeWrite
            | EnvironmentWrite | DeploymentWrite => PermissionKind::ChangesAll,
        }
    }
}

impl From<Permission> for String {
    fn from(permission: Permission) -> Self {
        permission.to_string()
    }
}

impl TryFrom<String> for Permission {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        input::keyword(&name)
    }
}
