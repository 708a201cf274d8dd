//! `octl delete`.

use super::body::InEnvironment;
use super::output;
use super::session::CliSession;
use crate::domain::catalogue::ProviderRef;
use crate::domain::environments::DeleteOptions;
use crate::domain::{ProviderName, Slug, TokenName};
use crate::error::Result;

#[derive(clap::Subcommand)]
pub enum Delete {
    /// A resource type that nothing refers to
    #[command(visible_alias = "rt")]
    ResourceType { id: Slug },
    /// A module provider that no version maps to
    Provider { provider_type: ProviderName, id: ProviderName },
    /// A module that has no versions and was never archived
    Module { module: Slug },
    /// A project that has no environments
    Project { id: Slug },
    /// An environment type that no environment has
    EnvironmentType { id: Slug },
    /// An environment, with its pins. No infrastructure is touched
    Environment(InEnvironment),
    /// Revoke a token at once. Works on the database directly
    Token { name: TokenName },
    /// End every session and login of one person at once. Works on the database directly
    SignIns {
        /// As history names them, such as ada@example.com
        person: String,
    },
    /// End a trust, and all that it has granted, at once. Works on the database directly
    Trust { name: TokenName },
    /// Stop posting to an endpoint. Works on the database directly
    Webhook { name: TokenName },
}

impl Delete {
    pub async fn run(self, session: &CliSession) -> Result<()> {
        match self {
            Self::ResourceType { id } => session.connect()?.delete_resource_type(&id).await?,
            Self::Provider { provider_type, id } => {
                session.connect()?.delete_provider(&ProviderRef { provider_type, id }).await?
            }
            Self::Module { module } => session.connect()?.delete_module(&module).await?,
            Self::Project { id } => {
                session.connect()?.delete_project(&id, DeleteOptions::default()).await?
            }
            Self::EnvironmentType { id } => session.connect()?.delete_environment_type(&id).await?,
            Self::Environment(name) => {
                session
                    .connect()?
                    .delete_environment(&name.into(), DeleteOptions::default())
                    .await?
            }
            Self::Token { name } => session.existing_database()?.operator().delete_token(&name)?,
            Self::SignIns { person } => {
                let count = session.existing_database()?.operator().end_sign_ins(&person)?;
                output::note(format_args!("Sessions and logins that have ended: {count}."));
                return Ok(());
            }
            Self::Trust { name } => session.existing_database()?.operator().delete_trust(&name)?,
            Self::Webhook { name } => {
                session.existing_database()?.operator().delete_webhook(&name)?
            }
        }
        output::note("Deleted.");
        Ok(())
    }
}
