//! `octl create`.

use super::body::{BodyArgs, InEnvironment, KeyArg};
use super::names;
use super::names::PinRef;
use super::session::CliSession;
use super::tokens::CreateToken;
use super::trusts::CreateTrust;
use super::webhooks::CreateWebhook;
use crate::domain::environments::NewNote;
use crate::domain::{ModuleRef, ProviderName, Reason, Slug, VersionRef};
use crate::error::Result;

#[derive(clap::Subcommand)]
pub enum Create {
    /// Body: output_schema; optionally description, module_contract, is_developer_accessible
    #[command(visible_alias = "rt")]
    ResourceType {
        id: Slug,
        #[command(flatten)]
        body: BodyArgs,
    },
    /// Body: source, version_constraint; optionally description, configuration
    Provider {
        provider_type: ProviderName,
        id: ProviderName,
        #[command(flatten)]
        body: BodyArgs,
    },
    /// An empty module. Body: id, resource_type; optionally display_name, description, tags
    ModuleCatalogueEntry(KeyedBody),
    /// Publish a version as Proposed. Body: semantic_version and a complete definition
    ModuleVersion {
        module: ModuleRef,
        #[command(flatten)]
        command: KeyedBody,
    },
    /// Graduate a prerelease. Body: expected_prerelease_resource_version, reason, version
    StableModuleVersion {
        module: ModuleRef,
        version: VersionRef,
        #[command(flatten)]
        command: KeyedBody,
    },
    /// Change several statuses atomically. Body: transitions
    ModuleVersionTransaction(KeyedBody),
    /// Body: optionally display_name
    Project {
        id: Slug,
        #[command(flatten)]
        body: BodyArgs,
    },
    /// Body: optionally display_name, is_production
    EnvironmentType {
        id: Slug,
        #[command(flatten)]
        body: BodyArgs,
    },
    /// Body: env_type_id; optionally display_name, labels
    Environment {
        project: Slug,
        id: Slug,
        #[command(flatten)]
        body: BodyArgs,
    },
    /// Record all that an environment was deployed with. Body: status, modules
    ModuleDeployment {
        #[command(flatten)]
        environment: InEnvironment,
        #[command(flatten)]
        command: KeyedBody,
    },
    /// Body: project_uuid, environment_uuid, module_uuid, version_uuid, reason; optionally confirm_defective_version_uuid. Names and numbers work too
    ModuleVersionPin(KeyedBody),
    /// Run a previewed bulk operation. Body: that of the preview, preview_fingerprint, reason
    ModuleVersionPinBulk(KeyedBody),
    /// Add a note to the history of a pin
    ModuleVersionPinNote {
        pin: PinRef,
        /// The text
        #[arg(long)]
        note: Reason,
        #[command(flatten)]
        key: KeyArg,
    },
    /// A token for the API, shown once. Works on the database directly
    Token(CreateToken),
    /// What the holders of some OIDC tokens may do. Works on the database directly
    Trust(CreateTrust),
    /// An endpoint to which the server posts events. Works on the database directly
    Webhook(CreateWebhook),
}

#[derive(clap::Args)]
pub struct KeyedBody {
    #[command(flatten)]
    body: BodyArgs,
    #[command(flatten)]
    key: KeyArg,
}

impl Create {
    /// Each body is read before the backend is opened, so a mistake in it creates no store.
    pub async fn run(self, session: &CliSession) -> Result<()> {
        match self {
            Self::ResourceType { id, body } => {
                let interface = body.read_with([("id", &*id)])?;
                session.show(&session.connect()?.create_resource_type(&interface).await?)
            }
            Self::Provider { provider_type, id, body } => {
                let new = body.read_with([("provider_type", &*provider_type), ("id", &*id)])?;
                session.show(&session.connect()?.create_provider(&new).await?)
            }
            Self::ModuleCatalogueEntry(KeyedBody { body, key }) => {
                let entry = body.read()?;
                names::show_one(session, session.connect()?.create_entry(&entry, &key.get()).await?)
                    .await
            }
            Self::ModuleVersion { module, command: KeyedBody { body, key } } => {
                let publication = body.read()?;
                session.show(&session.connect()?.publish(&module, &publication, &key.get()).await?)
            }
            Self::StableModuleVersion { module, version, command: KeyedBody { body, key } } => {
                let successor = body.read()?;
                session.show(
                    &session.connect()?.graduate(&module, &version, &successor, &key.get()).await?,
                )
            }
            Self::ModuleVersionTransaction(KeyedBody { body, key }) => {
                let transaction = body.read()?;
                session.show(&session.connect()?.transact(&transaction, &key.get()).await?)
            }
            Self::Project { id, body } => {
                let new = body.read_with([("id", &*id)])?;
                session.show(&session.connect()?.create_project(&new).await?)
            }
            Self::EnvironmentType { id, body } => {
                let new = body.read_with([("id", &*id)])?;
                session.show(&session.connect()?.create_environment_type(&new).await?)
            }
            Self::Environment { project, id, body } => {
                let new = body.read_with([("id", &*id)])?;
                session.show(&session.connect()?.create_environment(&project, &new).await?)
            }
            Self::ModuleDeployment { environment, command: KeyedBody { body, key } } => {
                let new = body.read()?;
                session.show(
                    &session
                        .connect()?
                        .record_deployment(&environment.into(), &new, &key.get())
                        .await?,
                )
            }
            Self::ModuleVersionPin(KeyedBody { body, key }) => {
                let new = names::read(&body, session).await?;
                names::show_one(session, session.connect()?.create_pin(&new, &key.get()).await?)
                    .await
            }
            Self::ModuleVersionPinBulk(KeyedBody { body, key }) => {
                let command = names::read(&body, session).await?;
                let result = session.connect()?.run_bulk(&command, &key.get()).await?;
                names::show(session, &result, &result.pins).await
            }
            Self::ModuleVersionPinNote { pin, note, key } => session.show(
                &session
                    .connect()?
                    .add_pin_note(pin.uuid(session).await?, &NewNote { note }, &key.get())
                    .await?,
            ),
            Self::Token(token) => token.run(session).await,
            Self::Trust(trust) => trust.run(session).await,
            Self::Webhook(webhook) => webhook.run(session),
        }
    }
}
