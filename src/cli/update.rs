//! `octl update`.

use super::body::{BodyArgs, DecisionArgs, InEnvironment, one_of};
use super::names::{self, PinRef};
use super::output::{Show, printable};
use super::session::CliSession;
use super::tokens::UpdateToken;
use crate::domain::catalogue::{CatalogueAction, ProviderRef};
use crate::domain::environments::Removal;
use crate::domain::versions::{Action, Impact, Status, TransitionEffect, Version, lifecycle};
use crate::domain::{ModuleRef, ProviderName, Slug, VersionRef};
use crate::error::Result;

#[derive(clap::Subcommand)]
pub enum Update {
    /// Archive or unarchive a resource type
    #[command(visible_alias = "rt")]
    ResourceType {
        id: Slug,
        #[arg(long, value_parser = one_of::<CatalogueAction>())]
        action: CatalogueAction,
        #[command(flatten)]
        decision: DecisionArgs,
    },
    /// Body: any of source, version_constraint, description, configuration
    Provider {
        provider_type: ProviderName,
        id: ProviderName,
        #[command(flatten)]
        body: BodyArgs,
    },
    /// Replace a module's metadata. Body: display_name, description, tags, expected_resource_version
    ModuleCatalogueEntry {
        module: ModuleRef,
        #[command(flatten)]
        body: BodyArgs,
    },
    /// Archive or unarchive a module
    ModuleCatalogueStatus {
        module: ModuleRef,
        #[arg(long, value_parser = one_of::<CatalogueAction>())]
        action: CatalogueAction,
        #[command(flatten)]
        decision: DecisionArgs,
    },
    /// Change the status of a version
    ModuleVersion {
        module: ModuleRef,
        version: VersionRef,
        #[arg(long, value_parser = one_of::<Action>())]
        action: Action,
        #[command(flatten)]
        decision: DecisionArgs,
        /// Check it and show the environments that it affects, but write nothing
        #[arg(long)]
        dry_run: bool,
    },
    /// Body: display_name
    Project {
        id: Slug,
        #[command(flatten)]
        body: BodyArgs,
    },
    /// Body: any of display_name, is_production
    EnvironmentType {
        id: Slug,
        #[command(flatten)]
        body: BodyArgs,
    },
    /// Body: any of display_name, labels
    Environment {
        #[command(flatten)]
        environment: InEnvironment,
        #[command(flatten)]
        body: BodyArgs,
    },
    /// Remove a pin
    ModuleVersionPin {
        pin: PinRef,
        #[arg(long, value_parser = one_of::<Removal>())]
        action: Removal,
        #[command(flatten)]
        decision: DecisionArgs,
    },
    /// Rotate a token, or set when it expires. Works on the database directly
    Token(UpdateToken),
}

#[derive(serde::Serialize)]
struct DryRun {
    version: Version,
    to_status: Status,
    impact: Option<Impact>,
    #[serde(skip)]
    in_words: String,
}

impl Show for DryRun {
    fn for_people(&self) -> String {
        let (from, to) = (self.version.lifecycle_status.title(), self.to_status.title());
        let Self { version, in_words, .. } = self;
        printable(&format!("Dry run: {version} would go from {from} to {to}.\n{in_words}\n"))
    }
}

impl Update {
    pub fn is_dry_run(&self) -> bool {
        matches!(self, Self::ModuleVersion { dry_run: true, .. })
    }

    pub async fn run(self, session: &CliSession) -> Result<()> {
        let backend = session.connect()?;
        match self {
            Self::Token(token) => token.run(session),
            Self::ResourceType { id, action, decision } => session.show(
                &backend
                    .set_resource_type_status(
                        &id,
                        action,
                        &decision.decision(),
                        &decision.key.get(),
                    )
                    .await?,
            ),
            Self::Provider { provider_type, id, body } => session.show(
                &backend.update_provider(&ProviderRef { provider_type, id }, &body.read()?).await?,
            ),
            Self::ModuleCatalogueEntry { module, body } => {
                names::show_one(session, backend.update_entry(&module, &body.read()?).await?).await
            }
            Self::ModuleCatalogueStatus { module, action, decision } => {
                let (key, decision) = (decision.key.get(), decision.decision());
                let entry = backend.set_entry_status(&module, action, &decision, &key).await?;
                names::show_one(session, entry).await
            }
            Self::Project { id, body } => {
                session.show(&backend.update_project(&id, &body.read()?).await?)
            }
            Self::EnvironmentType { id, body } => {
                session.show(&backend.update_environment_type(&id, &body.read()?).await?)
            }
            Self::Environment { environment, body } => {
                session.show(&backend.update_environment(&environment.into(), &body.read()?).await?)
            }
            Self::ModuleVersionPin { pin, action, decision } => {
                let (key, decision) = (decision.key.get(), decision.decision());
                let pin =
                    backend.remove_pin(pin.uuid(session).await?, action, &decision, &key).await?;
                names::show_one(session, pin).await
            }
            Self::ModuleVersion { module, version, action, decision, dry_run: true } => {
                let version = backend.version(&module, &version).await?.version;
                lifecycle::check_revision(&version, decision.decision().expected_resource_version)?;
                let state = backend.module_state(&module).await?;
                let (mut in_words, mut impact) = (Vec::new(), None);
                if lifecycle::decide(&state, &version, action)? == TransitionEffect::Move {
                    let change = backend.impact(&state, &version, action).await?;
                    in_words.push(change.to_string());
                    impact = change.environments;
                }
                if impact.is_none() {
                    in_words.push("No environment is affected.".into());
                }
                let (to_status, in_words) = (action.target(), in_words.join("\n"));
                session.show(&DryRun { version, to_status, impact, in_words })
            }
            Self::ModuleVersion { module, version, action, decision, dry_run: false } => session
                .show(
                    &backend
                        .transition(
                            &module,
                            &version,
                            action,
                            &decision.decision(),
                            &decision.key.get(),
                        )
                        .await?,
                ),
        }
    }
}
