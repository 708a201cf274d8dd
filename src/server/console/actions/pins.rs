//! Pin, unpin and add a note.

use async_trait::async_trait;
use maud::{Markup, html};

use super::{Act, Brief, Done, check_seen, decision, prose_field, reason_field, seen_field};
use crate::domain::access::Permission;
use crate::domain::catalogue::CatalogueStatus;
use crate::domain::lifecycle::{self, Status};
use crate::domain::pin::*;
use crate::domain::version::Version;
use crate::domain::{Code, Error, IdempotencyKey, Result};
use crate::server::call;
use crate::server::console::layout::{Trail, trail_to_version};
use crate::server::console::links;
use crate::server::console::parts::{self, Badge};
use crate::server::console::visit::Visit;

pub fn needed_to_pin(version: &Version) -> Vec<Permission> {
    let defective = version.lifecycle_status == Status::Defective;
    [Permission::Pin].into_iter().chain(defective.then_some(Permission::PinDefective)).collect()
}

fn badge(version: &Version) -> Markup {
    let link =
        parts::version_badge(&version.module_slug, version.number(), version.lifecycle_status);
    html! { (version.module_slug) " " (link) }
}

pub struct Hold {
    version: Version,
    /// The preview names the environment to a caller who may pin it but not read it.
    target: BulkItem,
}

#[async_trait]
impl Act for Hold {
    async fn load(visit: &Visit) -> Result<Self> {
        let orchestrator = visit.orchestrator();
        let detail = orchestrator.version(&visit.path("module")?, &visit.path("version")?).await?;
        let selection = BulkSelection {
            action: BulkAction::Pin,
            module_uuid: detail.version.module_uuid,
            environment_uuids: vec![call::parse("environment", visit.query_text("environment"))?],
            confirm_defective_version_uuids: vec![detail.version.uuid],
        };
        let target = orchestrator.preview_bulk(&selection).await?.items.pop().unwrap_or_default();
        Ok(Self { version: detail.version, target })
    }

    fn check(&self, visit: &Visit) -> Result<()> {
        visit.require(&needed_to_pin(&self.version))?;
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

    async fn brief(&self, visit: &Visit) -> Result<Brief> {
        let Self { version, target } = self;
        let kind = html! {
            @if let Some(kind) = &target.environment_type { span.quiet { " (" (kind) ")" } }
        };
        let pin = match target.pin_id {
            Some(id) => html! { a href=(links::pin(id)) { (Badge::Pinned) } },
            None => parts::quiet("None"),
        };
        Ok(Brief {
            title: format!("Pin {} to {version}", target.name()),
            trail: trail_to_version(version),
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
            },
            fields: html! {
                (reason_field(visit))
                @if version.lifecycle_status == Status::Defective {
                    label.check {
                        input type="checkbox" name="confirm" value="true" required
                            checked[!visit.typed("confirm", "").is_empty()];
                        "Keep it on " (version.number()) " although that is Defective"
                    }
                }
            },
            button: "Pin".into(),
            is_final: false,
        })
    }

    async fn run(&self, visit: &Visit, key: &IdempotencyKey) -> Result<Option<(String, Done)>> {
        let (Self { version, target }, decision) = (self, decision(visit)?);
        lifecycle::check_revision(version, decision.expected_resource_version)?;
        let confirmed = !visit.typed("confirm", "").is_empty();
        let new = NewPin {
            project_uuid: target.project_uuid,
            environment_uuid: target.environment_uuid,
            module_uuid: version.module_uuid,
            version_uuid: version.uuid,
            reason: decision.reason,
            confirm_defective_version_uuid: confirmed.then_some(version.uuid),
        };
        let pin = visit.orchestrator().create_pin(&new, key).await?;
        Ok(Some((links::pin(pin.id), Done::Pinned)))
    }
}

/// The pin that the address names, with the version that it holds.
pub struct Pinned {
    pub pin: Pin,
    pub version: Version,
}

impl Pinned {
    pub async fn load(visit: &Visit) -> Result<Self> {
        let pin = visit.orchestrator().pin(visit.path("pin")?).await?;
        let (module, version) = (pin.module_uuid.into(), pin.version_uuid.into());
        Ok(Self { version: visit.orchestrator().version(&module, &version).await?.version, pin })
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

    fn check(&self, visit: &Visit, needed: Permission) -> Result<()> {
        visit.require(&[needed])?;
        if self.pin.status == PinStatus::Removed {
            let message = format!("the pin of {} has been removed", self.environment());
            return Err(Error::new(Code::Immutable, message));
        }
        Ok(())
    }

    fn brief(&self, title: String, button: &str, impact: Markup, fields: Markup) -> Brief {
        let last: Trail = vec![(self.environment(), links::pin(self.pin.id))];
        Brief {
            title,
            trail: [trail_to_version(&self.version), last].concat(),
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
    pinned: Pinned,
    default: Option<Version>,
}

#[async_trait]
impl Act for Unpin {
    async fn load(visit: &Visit) -> Result<Self> {
        let pinned = Pinned::load(visit).await?;
        let live = visit.orchestrator().live(&pinned.pin.module_uuid.into()).await?;
        Ok(Self { pinned, default: live.default.map(|detail| detail.version) })
    }

    fn check(&self, visit: &Visit) -> Result<()> {
        self.pinned.check(visit, Permission::Unpin)
    }

    async fn brief(&self, visit: &Visit) -> Result<Brief> {
        let (version, environment) = (&self.pinned.version, self.pinned.environment());
        // Unpinning does not need the permission to read this.
        let entry = visit.orchestrator().entry(&version.module_uuid.into()).await.ok();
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
        let fields = html! { (seen_field("Default", self.default.as_ref())) (reason_field(visit)) };
        Ok(self.pinned.brief(format!("Unpin {environment}"), "Unpin", impact, fields))
    }

    async fn run(&self, visit: &Visit, key: &IdempotencyKey) -> Result<Option<(String, Done)>> {
        let (pin, decision) = (&self.pinned.pin, decision(visit)?);
        if pin.status != PinStatus::Removed {
            check_seen(visit, "Default", self.default.as_ref())?;
        }
        visit.orchestrator().remove_pin(pin.id, Removal::Unpin, &decision, key).await?;
        Ok(Some((links::pin(pin.id), Done::Unpinned)))
    }
}

pub struct Note(Pinned);

#[async_trait]
impl Act for Note {
    async fn load(visit: &Visit) -> Result<Self> {
        Pinned::load(visit).await.map(Self)
    }

    fn check(&self, visit: &Visit) -> Result<()> {
        self.0.check(visit, Permission::PinNote)
    }

    async fn brief(&self, visit: &Visit) -> Result<Brief> {
        let title = format!("Add a note to the pin of {}", self.0.environment());
        let impact =
            html! { p { "The note joins the pin's history for good. The pin stays as it is." } };
        let field = prose_field(visit, "note", "Note", "For example, why the pin is still needed.");
        Ok(self.0.brief(title, "Add the note", impact, field))
    }

    async fn run(&self, visit: &Visit, key: &IdempotencyKey) -> Result<Option<(String, Done)>> {
        // A pin's only change is its removal, after which the engine refuses notes.
        let (id, note) = (self.0.pin.id, NewNote { note: visit.field("note")? });
        visit.orchestrator().add_pin_note(id, &note, key).await?;
        Ok(Some((links::pin(id), Done::Noted)))
    }
}
