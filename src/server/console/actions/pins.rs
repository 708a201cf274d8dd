//! Pin, unpin and add a note.

use async_trait::async_trait;
use maud::{Markup, html};

use super::{
    Confirmation, FormAction, decision, prose_field, reason_field, seen_default, seen_field,
    with_preconditions,
};
use crate::domain::IdempotencyKey;
use crate::domain::access::Permission;
use crate::domain::catalogue::CatalogueStatus;
use crate::domain::environments::{
    BulkAction, BulkItem, BulkSelection, NewNote, NewPin, Pin, PinStatus, Removal,
};
use crate::domain::versions::{Status, Version};
use crate::engine::Precondition;
use crate::error::{Code, Error, Result};

use crate::server::console::layout::{Breadcrumbs, breadcrumbs_of_version};
use crate::server::console::links;
use crate::server::console::parts::{self, Badge};
use crate::server::console::request::ConsoleRequest;
use crate::server::console::success::SuccessMessage;

pub const DEFECTIVE_PIN: &str = "An environment that is pinned to a Defective version gets it only if each \
    resolution confirms that, as PO_CONFIRM_DEFECTIVE does in an estate.";

pub fn needed_to_pin(version: &Version) -> Vec<Permission> {
    let defective = version.lifecycle_status == Status::Defective;
    [Permission::Pin].into_iter().chain(defective.then_some(Permission::PinDefective)).collect()
}

fn badge(version: &Version) -> Markup {
    let link =
        parts::version_badge(&version.module_slug, version.number(), version.lifecycle_status);
    html! { (version.module_slug) " " (link) }
}

pub struct PinAction {
    version: Version,
    /// The preview names the environment to a caller who may pin it but not read it.
    target: BulkItem,
}

#[async_trait]
impl FormAction for PinAction {
    async fn load(request: &ConsoleRequest) -> Result<Self> {
        let orchestrator = &request.orchestrator;
        let detail =
            orchestrator.version(&request.path("module")?, &request.path("version")?).await?;
        let environment = request.query_text("environment").parse().map_err(|_| {
            Error::invalid("this address names no environment")
                .hint("Choose Pin beside an environment on the version's page.")
        })?;
        let selection = BulkSelection {
            action: BulkAction::Pin,
            module_uuid: detail.version.module_uuid,
            environment_uuids: vec![environment],
            confirm_defective_version_uuids: vec![detail.version.uuid],
        };
        let target = orchestrator.preview_bulk(&selection).await?.items.pop().unwrap_or_default();
        Ok(Self { version: detail.version, target })
    }

    fn check(&self, request: &ConsoleRequest) -> Result<()> {
        request.require(&needed_to_pin(&self.version))?;
        let target = &self.target;
        let problem = match &target.problem {
            _ if target.version_uuid.is_some_and(|it| it != self.version.uuid) => {
                "it runs another version"
            }
            Some(problem) => problem,
            None if target.idempotent_match => "it is pinned already",
            None => return Ok(()),
        };
        Err(Error::new(Code::Ineligible, format!("cannot pin {}: {problem}", target.name())))
    }

    async fn confirmation(&self, request: &ConsoleRequest) -> Result<Confirmation> {
        let Self { version, target } = self;
        let kind = html! {
            @if let Some(kind) = &target.environment_type { span.quiet { " (" (kind) ")" } }
        };
        let pin = match target.pin_id {
            Some(id) => html! { a href=(links::pin(id)) { (Badge::Pinned) } },
            None => parts::quiet("None"),
        };
        Ok(Confirmation {
            title: format!("Pin {} to {version}", target.name()),
            breadcrumbs: breadcrumbs_of_version(version),
            state: parts::facts([
                ("Environment", html! { (target.name()) (kind) }),
                ("Version", badge(version)),
                ("Pin", pin),
            ]),
            revision: version.resource_version,
            impact: html! {
                p {
                    b { (target.name()) } " stays on " b { (version.number()) } " until it is "
                    "unpinned, whatever becomes the Default. No running infrastructure changes."
                }
                @if version.lifecycle_status == Status::Defective { p { (DEFECTIVE_PIN) } }
            },
            fields: html! {
                (reason_field(request))
                @if version.lifecycle_status == Status::Defective {
                    label.check {
                        input type="checkbox" name="confirm" value="true" required
                            checked[request.is_ticked("confirm")];
                        "Keep it on " (version.number()) " although that is Defective"
                    }
                }
            },
            button: "Pin".into(),
            is_final: false,
        })
    }

    fn is_in_effect(&self, _: &ConsoleRequest) -> bool {
        self.target.idempotent_match && self.target.version_uuid == Some(self.version.uuid)
    }

    async fn run(
        &self,
        request: &ConsoleRequest,
        key: &IdempotencyKey,
    ) -> Result<Option<(String, SuccessMessage)>> {
        let (Self { version, target }, decision) = (self, decision(request)?);
        let seen = Precondition::VersionRevision(version.uuid, decision.expected_resource_version);
        let confirmed = request.is_ticked("confirm");
        let new = NewPin {
            project_uuid: target.project_uuid,
            environment_uuid: target.environment_uuid,
            module_uuid: version.module_uuid,
            version_uuid: version.uuid,
            reason: decision.reason,
            confirm_defective_version_uuid: confirmed.then_some(version.uuid),
        };
        let pin = with_preconditions(request, &version.module_slug, vec![seen])
            .create_pin(&new, key)
            .await?;
        Ok(Some((links::pin(pin.id), SuccessMessage::Pinned)))
    }
}

/// The pin that the address names, with the version that it holds.
pub struct PinnedVersion {
    pub pin: Pin,
    pub version: Version,
}

impl PinnedVersion {
    pub async fn load(request: &ConsoleRequest) -> Result<Self> {
        let pin = request.orchestrator.pin(request.path("pin")?).await?;
        let (module, version) = (pin.module_uuid.into(), pin.version_uuid.into());
        Ok(Self { version: request.orchestrator.version(&module, &version).await?.version, pin })
    }

    pub fn environment(&self) -> String {
        format!("{}/{}", self.pin.project_id, self.pin.environment_id)
    }

    pub fn state(&self) -> Markup {
        parts::facts([
            ("Environment", html! { (self.environment()) }),
            ("Version", badge(&self.version)),
            ("Pin", html! { (Badge::from(&self.pin)) }),
            ("Since", parts::time(self.pin.updated_at)),
            ("Revision", html! { (self.pin.resource_version) }),
        ])
    }

    fn check(&self, request: &ConsoleRequest, needed: Permission) -> Result<()> {
        request.require(&[needed])?;
        if self.pin.status == PinStatus::Removed {
            let message = format!("the pin of {} has been removed", self.environment());
            return Err(Error::new(Code::Immutable, message));
        }
        Ok(())
    }

    fn confirmation(
        &self,
        title: String,
        button: &str,
        impact: Markup,
        fields: Markup,
    ) -> Confirmation {
        let last: Breadcrumbs = vec![(self.environment(), links::pin(self.pin.id))];
        Confirmation {
            title,
            breadcrumbs: [breadcrumbs_of_version(&self.version), last].concat(),
            state: self.state(),
            revision: self.pin.resource_version,
            impact,
            fields,
            button: button.into(),
            is_final: false,
        }
    }
}

pub struct Unpin {
    pinned: PinnedVersion,
    default: Option<Version>,
}

#[async_trait]
impl FormAction for Unpin {
    async fn load(request: &ConsoleRequest) -> Result<Self> {
        let pinned = PinnedVersion::load(request).await?;
        let current = request.orchestrator.current_versions(&pinned.pin.module_uuid.into()).await?;
        Ok(Self { pinned, default: current.default.map(|detail| detail.version) })
    }

    fn check(&self, request: &ConsoleRequest) -> Result<()> {
        self.pinned.check(request, Permission::Unpin)
    }

    async fn confirmation(&self, request: &ConsoleRequest) -> Result<Confirmation> {
        let (version, environment) = (&self.pinned.version, self.pinned.environment());
        // Unpinning does not need the permission to read this.
        let entry = request.orchestrator.entry(&version.module_uuid.into()).await.ok();
        let archived = entry.is_some_and(|entry| entry.status == CatalogueStatus::Archived);
        let slug = &version.module_slug;
        let impact = html! {
            p {
                b { (environment) } " follows the Default from its next deployment. "
                @match &self.default {
                    None => "The module has none now, so resolution will refuse it.",
                    Some(default) if default.uuid == version.uuid => "That is the same version.",
                    Some(default) if archived => {
                        "The module is archived, so resolution will refuse to move it to "
                        b { (default.number()) } "."
                    }
                    Some(default) => {
                        "That moves it to " b { (default.number()) } ". "
                        a href=(links::comparison(slug, version.number(), default.number())) {
                            "See what changes"
                        }
                    }
                }
            }
        };
        let fields =
            html! { (seen_field("Default", self.default.as_ref())) (reason_field(request)) };
        Ok(self.pinned.confirmation(format!("Unpin {environment}"), "Unpin", impact, fields))
    }

    async fn run(
        &self,
        request: &ConsoleRequest,
        key: &IdempotencyKey,
    ) -> Result<Option<(String, SuccessMessage)>> {
        let (pin, decision) = (&self.pinned.pin, decision(request)?);
        with_preconditions(request, &self.pinned.version.module_slug, vec![seen_default(request)])
            .remove_pin(pin.id, Removal::Unpin, &decision, key)
            .await?;
        Ok(Some((links::pin(pin.id), SuccessMessage::Unpinned)))
    }
}

pub struct Note(PinnedVersion);

#[async_trait]
impl FormAction for Note {
    async fn load(request: &ConsoleRequest) -> Result<Self> {
        PinnedVersion::load(request).await.map(Self)
    }

    fn check(&self, request: &ConsoleRequest) -> Result<()> {
        self.0.check(request, Permission::PinNote)
    }

    async fn confirmation(&self, request: &ConsoleRequest) -> Result<Confirmation> {
        let title = format!("Add a note to the pin of {}", self.0.environment());
        let impact =
            html! { p { "The note joins the pin's history for good. The pin stays as it is." } };
        let field =
            prose_field(request, "note", "Note", "For example, why the pin is still needed.");
        Ok(self.0.confirmation(title, "Add the note", impact, field))
    }

    async fn run(
        &self,
        request: &ConsoleRequest,
        key: &IdempotencyKey,
    ) -> Result<Option<(String, SuccessMessage)>> {
        // A pin's only change is its removal, after which the engine refuses notes.
        let (id, note) = (self.0.pin.id, NewNote { note: request.field("note")? });
        request.orchestrator.add_pin_note(id, &note, key).await?;
        Ok(Some((links::pin(id), SuccessMessage::Noted)))
    }
}
