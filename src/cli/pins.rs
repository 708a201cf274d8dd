//! `pin` and `unpin`.

use serde_json::json;

use super::confirmation::{Consent, Done};
use crate::cli::names;
use crate::cli::session::CliSession;
use crate::domain::environments::{BulkAction, BulkSelection, EnvironmentRef, NewPin, Removal};
use crate::domain::versions::Status;
use crate::domain::{Decision, IdempotencyKey, ModuleRef};
use crate::error::{Code, Error, Result};

#[derive(clap::Args)]
pub struct PinCommand {
    #[arg(value_name = "PROJECT/ENV")]
    environment: EnvironmentRef,
    module: ModuleRef,
    #[command(flatten)]
    consent: Consent,
}

impl PinCommand {
    pub async fn pin(self, session: &CliSession, confirm_defective: bool) -> Result<()> {
        let (Self { environment: name, module, consent }, backend) =
            (self, session.connect_existing()?);
        let environment = backend.environment(&name).await?;
        let selection = BulkSelection {
            action: BulkAction::Pin,
            module_uuid: backend.module_uuid_in(&name, &module).await?,
            environment_uuids: vec![environment.uuid],
            confirm_defective_version_uuids: Vec::new(),
        };
        // The preview says which version it runs, also on an upstream server.
        let target = backend.preview_bulk(&selection).await?.items.pop().unwrap_or_default();
        let Some(uuid) = target.version_uuid else {
            return Err(Error::new(
                Code::NotDeployed,
                format!("cannot pin {name} to {module}: {}", target.problem.unwrap_or_default()),
            )
            .hint(format!(
                "A pin holds an environment on the one version that it was recorded \
                 with. See `octl get adoption {module}`."
            )));
        };
        let version = backend.version_in(&name, &module, &uuid.into()).await?;
        let next =
            format!("`octl unpin {name} {module} --reason WHY` lets it follow the Default again.");
        if let Some(pin) = target.pin_id.filter(|_| target.idempotent_match) {
            let summary = format!("{name} is pinned to {version} already.");
            return session.show(&Done {
                summary,
                next,
                changed: false,
                result: json!({"pin": backend.pin(pin).await?}),
            });
        }
        let is_defective = version.lifecycle_status == Status::Defective;
        if is_defective && !confirm_defective {
            return Err(Error::invalid(format!("{name} runs {version}, which is Defective"))
                .hint("To hold it there all the same, give --confirm-defective."));
        }
        let caveat = if is_defective {
            " It is Defective, so each resolution needs a confirmation too: PO_CONFIRM_DEFECTIVE in an estate."
        } else {
            ""
        };
        consent
            .ask(&format!("{name} stays on {version}, whatever becomes the Default.{caveat}"))?;
        let new = NewPin {
            project_uuid: target.project_uuid,
            environment_uuid: environment.uuid,
            module_uuid: version.module_uuid,
            version_uuid: version.uuid,
            reason: consent.reason,
            confirm_defective_version_uuid: is_defective.then_some(version.uuid),
        };
        let pin = backend.create_pin(&new, &IdempotencyKey::random()).await?;
        session.show(&Done {
            summary: format!("{name} is pinned to {version}."),
            next,
            changed: true,
            result: json!({"pin": pin}),
        })
    }

    pub async fn unpin(self, session: &CliSession) -> Result<()> {
        let (Self { environment: name, module, consent }, backend) =
            (self, session.connect_existing()?);
        let Some(pin) = names::live_pin(&backend, &name, &module).await? else {
            let summary = format!("{name} has no pin for {module}.");
            return session.show(&Done {
                summary,
                next: String::new(),
                changed: false,
                result: json!({"pin": null}),
            });
        };
        let version = backend.version_in(&name, &module, &pin.version_uuid.into()).await?;
        let next = match backend.current_versions(&module).await.map(|it| it.default) {
            Err(error) if error.code == Code::Forbidden => {
                "From its next deployment it follows the Default.".into()
            }
            Err(error) => return Err(error),
            Ok(Some(default)) => format!(
                "From its next deployment it follows the Default, which is {}.",
                default.version.number()
            ),
            Ok(None) => {
                format!("{module} has no Default, so resolution refuses it until there is one.")
            }
        };
        consent.ask(&format!("{name} is released from {version}. {next}"))?;
        let decision =
            Decision { reason: consent.reason, expected_resource_version: pin.resource_version };
        let pin = backend
            .remove_pin(pin.id, Removal::Unpin, &decision, &IdempotencyKey::random())
            .await?;
        session.show(&Done {
            summary: format!("{name} is no longer pinned to {version}."),
            next,
            changed: true,
            result: json!({"pin": pin}),
        })
    }
}
