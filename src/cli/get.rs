//! `octl get`.

use super::session::Session;
use crate::domain::catalogue::ProviderRef;
use crate::domain::version::VersionFilter;
use crate::domain::{ModuleRef, ProviderName, Result, Slug, VersionRef};
use crate::engine::tokens;

#[derive(clap::Subcommand)]
pub enum Get {
    /// One resource type
    #[command(visible_alias = "rt")]
    ResourceType { id: Slug },
    /// All resource types
    ResourceTypes,
    /// One module provider
    Provider { provider_type: ProviderName, id: ProviderName },
    /// All module providers
    Providers,
    /// One module
    ModuleCatalogueEntry { module: ModuleRef },
    /// All modules
    ModuleCatalogue {
        /// Also list archived modules
        #[arg(long)]
        include_archived: bool,
    },
    /// One version, by SemVer or UUID. JSON and YAML include its definition
    ModuleVersion { module: ModuleRef, version: VersionRef },
    /// The Default and Proposed versions of a module, newest first
    ModuleVersions {
        module: ModuleRef,
        /// Also list Deprecated versions
        #[arg(long)]
        include_deprecated: bool,
        /// Also list Defective versions
        #[arg(long)]
        include_defective: bool,
    },
    /// Who did what to a version, and why
    ModuleVersionHistory { module: ModuleRef, version: VersionRef },
    /// Which environments run a version
    ModuleVersionUsage { module: ModuleRef, version: VersionRef },
    /// What changed between two versions
    ModuleVersionComparison { module: ModuleRef, from: VersionRef, to: VersionRef },
    /// All tokens, without their secrets. Works on the database directly
    Tokens,
}

impl Get {
    pub async fn run(self, session: &Session) -> Result<()> {
        let backend = || session.connect();
        match self {
            Self::ResourceType { id } => session.show(&backend()?.resource_type(&id).await?),
            Self::ResourceTypes => session.show(&backend()?.all_resource_types().await?),
            Self::Provider { provider_type, id } => {
                session.show(&backend()?.provider(&ProviderRef { provider_type, id }).await?)
            }
            Self::Providers => session.show(&backend()?.all_providers().await?),
            Self::ModuleCatalogueEntry { module } => {
                session.show(&backend()?.entry(&module).await?)
            }
            Self::ModuleCatalogue { include_archived } => {
                session.show(&backend()?.catalogue(include_archived).await?)
            }
            Self::ModuleVersion { module, version } => {
                session.show(&backend()?.version(&module, &version).await?)
            }
            Self::ModuleVersions { module, include_deprecated, include_defective } => {
                let filter = VersionFilter { include_deprecated, include_defective };
                session.show(&backend()?.all_versions(&module, filter).await?)
            }
            Self::ModuleVersionHistory { module, version } => {
                session.show(&backend()?.events(&module, &version).await?)
            }
            Self::ModuleVersionUsage { module, version } => {
                session.show(&backend()?.usage(&module, &version).await?)
            }
            Self::ModuleVersionComparison { module, from, to } => {
                session.show(&backend()?.compare(&module, &from, &to).await?)
            }
            Self::Tokens => {
                let (store, org) = session.store()?;
                session.show(&tokens::list(&store, &org)?)
            }
        }
    }
}
