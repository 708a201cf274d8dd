//! `octl create`.

use serde::Serialize;

use super::body::{Body, Key};
use super::output::{self, Show};
use super::session::Session;
use crate::domain::access::{Permission, Token};
use crate::domain::{ModuleRef, ProviderName, Result, Slug, TokenName, VersionRef, input};
use crate::engine::tokens;

#[derive(clap::Subcommand)]
pub enum Create {
    /// Body: output_schema; optionally description, module_contract, is_developer_accessible
    #[command(visible_alias = "rt")]
    ResourceType {
        id: Slug,
        #[command(flatten)]
        body: Body,
    },
    /// Body: source, version_constraint; optionally description, configuration
    Provider {
        provider_type: ProviderName,
        id: ProviderName,
        #[command(flatten)]
        body: Body,
    },
    /// An empty module. Body: id, resource_type; optionally display_name, description, tags
    ModuleCatalogueEntry(Keyed),
    /// Publish a version as Proposed. Body: semantic_version and a complete definition
    ModuleVersion {
        module: ModuleRef,
        #[command(flatten)]
        command: Keyed,
    },
    /// Graduate a prerelease. Body: expected_prerelease_resource_version, reason, version
    StableModuleVersion {
        module: ModuleRef,
        version: VersionRef,
        #[command(flatten)]
        command: Keyed,
    },
    /// Change several statuses atomically. Body: transitions
    ModuleVersionTransaction(Keyed),
    /// A token for the API, shown once. Works on the database directly
    Token {
        name: TokenName,
        /// What it may do; `*` is everything
        #[arg(long, required = true, num_args = 1.., value_delimiter = ',', value_parser = input::keyword::<Permission>)]
        permission: Vec<Permission>,
    },
}

#[derive(clap::Args)]
pub struct Keyed {
    #[command(flatten)]
    body: Body,
    #[command(flatten)]
    key: Key,
}

#[derive(Serialize)]
struct NewToken {
    token: String,
    #[serde(flatten)]
    record: Token,
}

impl Show for NewToken {
    fn for_people(&self) -> String {
        format!("{}\n", self.token)
    }
}

impl Create {
    /// Each body is read before the backend is opened, so a mistake in it creates no store.
    pub async fn run(self, session: &Session) -> Result<()> {
        match self {
            Self::ResourceType { id, body } => {
                let interface = body.read_with([("id", &*id)])?;
                session.show(&session.connect()?.create_resource_type(&interface).await?)
            }
            Self::Provider { provider_type, id, body } => {
                let new = body.read_with([("provider_type", &*provider_type), ("id", &*id)])?;
                session.show(&session.connect()?.create_provider(&new).await?)
            }
            Self::ModuleCatalogueEntry(Keyed { body, key }) => {
                let entry = body.read()?;
                session.show(&session.connect()?.create_entry(&entry, &key.get()).await?)
            }
            Self::ModuleVersion { module, command: Keyed { body, key } } => {
                let publication = body.read()?;
                session.show(&session.connect()?.publish(&module, &publication, &key.get()).await?)
            }
            Self::StableModuleVersion { module, version, command: Keyed { body, key } } => {
                let successor = body.read()?;
                session.show(
                    &session.connect()?.graduate(&module, &version, &successor, &key.get()).await?,
                )
            }
            Self::ModuleVersionTransaction(Keyed { body, key }) => {
                let transaction = body.read()?;
                session.show(&session.connect()?.transact(&transaction, &key.get()).await?)
            }
            Self::Token { name, permission } => {
                let (store, org) = session.store()?;
                let (record, token) = tokens::create(&store, &org, name, permission)?;
                output::note("Keep the token now: it cannot be shown again.");
                session.show(&NewToken { token, record })
            }
        }
    }
}
