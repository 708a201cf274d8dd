//! `octl update`.

use std::str::FromStr;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::body::{Body, Decision};
use super::session::Session;
use crate::domain::catalogue::{CatalogueAction, ProviderRef};
use crate::domain::lifecycle::Action;
use crate::domain::{ModuleRef, ProviderName, Result, Slug, VersionRef};

#[derive(clap::Subcommand)]
pub enum Update {
    /// Archive or unarchive a resource type
    #[command(visible_alias = "rt")]
    ResourceType {
        id: Slug,
        #[arg(long, value_parser = one_of::<CatalogueAction>())]
        action: CatalogueAction,
        #[command(flatten)]
        decision: Decision,
    },
    /// Body: any of source, version_constraint, description, configuration
    Provider {
        provider_type: ProviderName,
        id: ProviderName,
        #[command(flatten)]
        body: Body,
    },
    /// Replace a module's metadata. Body: display_name, description, tags, expected_resource_version
    ModuleCatalogueEntry {
        module: ModuleRef,
        #[command(flatten)]
        body: Body,
    },
    /// Archive or unarchive a module
    ModuleCatalogueStatus {
        module: ModuleRef,
        #[arg(long, value_parser = one_of::<CatalogueAction>())]
        action: CatalogueAction,
        #[command(flatten)]
        decision: Decision,
    },
    /// Change the status of a version
    ModuleVersion {
        module: ModuleRef,
        version: VersionRef,
        #[arg(long, value_parser = one_of::<Action>())]
        action: Action,
        #[command(flatten)]
        decision: Decision,
    },
}

/// Lets help and completions list the variants of an enum that knows nothing of clap.
fn one_of<T>() -> impl TypedValueParser<Value = T>
where
    T: FromStr<Err = strum::ParseError> + strum::VariantNames + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(T::VARIANTS).try_map(|name| name.parse())
}

impl Update {
    pub async fn run(self, session: &Session) -> Result<()> {
        let backend = session.connect()?;
        match self {
            Self::ResourceType { id, action, decision } => session.show(
                &backend
                    .set_resource_type_status(
                        &id,
                        action,
                        &decision.reasoned(),
                        &decision.key.get(),
                    )
                    .await?,
            ),
            Self::Provider { provider_type, id, body } => session.show(
                &backend.update_provider(&ProviderRef { provider_type, id }, &body.read()?).await?,
            ),
            Self::ModuleCatalogueEntry { module, body } => {
                session.show(&backend.update_entry(&module, &body.read()?).await?)
            }
            Self::ModuleCatalogueStatus { module, action, decision } => session.show(
                &backend
                    .set_entry_status(&module, action, &decision.reasoned(), &decision.key.get())
                    .await?,
            ),
            Self::ModuleVersion { module, version, action, decision } => session.show(
                &backend
                    .transition(
                        &module,
                        &version,
                        action,
                        &decision.reasoned(),
                        &decision.key.get(),
                    )
                    .await?,
            ),
        }
    }
}
