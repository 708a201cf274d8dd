//! Archive and unarchive a module.

use async_trait::async_trait;
use maud::html;

use super::{Confirmation, FormAction, decision, reason_field};
use crate::domain::IdempotencyKey;
use crate::domain::access::Permission;
use crate::domain::catalogue::{CatalogueAction, CatalogueStatus, Entry};
use crate::error::{Code, Error, Result};
use crate::server::console::layout::breadcrumbs_of_module;
use crate::server::console::links;
use crate::server::console::parts::{self, Badge};
use crate::server::console::request::ConsoleRequest;
use crate::server::console::success::SuccessMessage;

pub struct Archive {
    entry: Entry,
    action: CatalogueAction,
}

#[async_trait]
impl FormAction for Archive {
    async fn load(request: &ConsoleRequest) -> Result<Self> {
        let entry = request.orchestrator.entry(&request.path("module")?).await?;
        Ok(Self { entry, action: request.action()? })
    }

    fn check(&self, request: &ConsoleRequest) -> Result<()> {
        request.require(&[Permission::ModuleArchive])?;
        let Entry { slug, status, .. } = &self.entry;
        if *status == self.action.target() {
            return Err(Error::new(Code::Conflict, format!("module {slug} is already {status}")));
        }
        Ok(())
    }

    async fn confirmation(&self, request: &ConsoleRequest) -> Result<Confirmation> {
        let entry = &self.entry;
        let (verb, consequence) = match self.action {
            CatalogueAction::Archive => (
                "Archive",
                "It is hidden from the catalogue, and nothing can be published, promoted or newly \
                 taken up. Environments may keep the version that they run. Nothing is destroyed.",
            ),
            CatalogueAction::Unarchive => {
                ("Unarchive", "It is listed again, and can be published to and taken up.")
            }
        };
        let status = html! {
            @if entry.status == CatalogueStatus::Archived { (Badge::Archived) } @else { "Active" }
            @if let Some(why) = &entry.archival.archive_reason { p.prose { (why) } }
        };
        let adoption = request.engine.adoption(entry.uuid);
        let chart = adoption.map_or_else(parts::withheld, |it| parts::chart(&entry.slug, &it));
        Ok(Confirmation {
            title: format!("{verb} {}", entry.slug),
            breadcrumbs: breadcrumbs_of_module(&entry.slug),
            state: parts::facts([
                ("Status", status),
                ("Revision", html! { (entry.resource_version) }),
            ]),
            revision: entry.resource_version,
            impact: html! { p { (consequence) } h3 { "Who runs it" } (chart) },
            fields: reason_field(request),
            button: verb.into(),
            is_final: false,
        })
    }

    fn is_in_effect(&self, _: &ConsoleRequest) -> bool {
        self.entry.status == self.action.target()
    }

    async fn run(
        &self,
        request: &ConsoleRequest,
        key: &IdempotencyKey,
    ) -> Result<Option<(String, SuccessMessage)>> {
        let (slug, decision) = (&self.entry.slug, decision(request)?);
        request.orchestrator.set_entry_status(&slug.into(), self.action, &decision, key).await?;
        let done = match self.action {
            CatalogueAction::Archive => SuccessMessage::Archived,
            CatalogueAction::Unarchive => SuccessMessage::Unarchived,
        };
        Ok(Some((links::module(slug), done)))
    }
}
