//! Archive and unarchive a module.

use async_trait::async_trait;
use maud::html;

use super::{Act, Brief, Done, decision, reason_field};
use crate::domain::access::Permission;
use crate::domain::catalogue::{CatalogueAction, CatalogueStatus, Entry};
use crate::domain::{Code, Error, IdempotencyKey, Result};
use crate::server::console::layout::trail_to_module;
use crate::server::console::links;
use crate::server::console::parts::{self, Badge};
use crate::server::console::visit::Visit;

pub struct Archive {
    entry: Entry,
    action: CatalogueAction,
}

#[async_trait]
impl Act for Archive {
    async fn load(visit: &Visit) -> Result<Self> {
        let entry = visit.orchestrator().entry(&visit.path("module")?).await?;
        Ok(Self { entry, action: visit.action()? })
    }

    fn check(&self, visit: &Visit) -> Result<()> {
        visit.require(&[Permission::ModuleArchive])?;
        let Entry { slug, status, .. } = &self.entry;
        if *status == self.action.target() {
            return Err(Error::new(Code::Conflict, format!("module {slug} is already {status}")));
        }
        Ok(())
    }

    async fn brief(&self, visit: &Visit) -> Result<Brief> {
        let entry = &self.entry;
        let (verb, consequence) = match self.action {
            CatalogueAction::Archive => (
                "Archive",
                "It is hidden from the catalogue, and nothing can be published, promoted or newly \
                 adopted. Environments may keep the version that they run. Nothing is destroyed.",
            ),
            CatalogueAction::Unarchive => {
                ("Unarchive", "It is listed again, and can be published to and adopted.")
            }
        };
        let status = html! {
            @if entry.status == CatalogueStatus::Archived { (Badge::Archived) } @else { "Active" }
            @if let Some(why) = &entry.archival.archive_reason { p.prose { (why) } }
        };
        let adoption = visit.engine.adoption(Some(entry.uuid));
        let chart = adoption.map_or_else(parts::withheld, |it| parts::chart(&entry.slug, &it));
        Ok(Brief {
            title: format!("{verb} {}", entry.slug),
            trail: trail_to_module(&entry.slug),
            state: parts::facts([
                ("Status", status),
                ("Revision", html! { (entry.resource_version) }),
            ]),
            revision: entry.resource_version,
            impact: html! { p { (consequence) } h3 { "Who runs it" } (chart) },
            fields: reason_field(visit),
            button: verb.into(),
            is_final: false,
        })
    }

    async fn run(&self, visit: &Visit, key: &IdempotencyKey) -> Result<Option<(String, Done)>> {
        let (slug, decision) = (&self.entry.slug, decision(visit)?);
        visit.orchestrator().set_entry_status(&slug.into(), self.action, &decision, key).await?;
        let done = match self.action {
            CatalogueAction::Archive => Done::Archived,
            CatalogueAction::Unarchive => Done::Unarchived,
        };
        Ok(Some((links::module(slug), done)))
    }
}
