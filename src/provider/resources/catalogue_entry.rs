use std::collections::BTreeMap;

use async_trait::async_trait;
use serde::{Deserialize, Serialize};
use tf_provider::schema::Schema;

use super::import_id;
use super::retention::{StatusChange, status_attributes};
use crate::domain::catalogue::{
    CatalogueAction, CatalogueStatus, Entry, Metadata, MetadataUpdate, NewEntry,
};
use crate::domain::{Decision, IdempotencyKey, Reason, Slug};
use crate::error::{Code, Error};
use crate::plugin::Identity;
use crate::provider::attributes::*;
use crate::provider::context::{Context, unless_forbidden};
use crate::provider::failure::Outcome;
use crate::provider::managed::{ManagedResource, changed};
use crate::provider::report::Reporter;
use crate::provider::session::Subject;
use crate::provider::values::*;

const DELETION_REASON: &str = "Terraform removed Module catalogue ownership";

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct CatalogueEntryResource {
    id: Text,
    resource_type: Text,
    display_name: Text,
    description: Text,
    tags: Value<BTreeMap<String, Text>>,
    status: Text,
    transition_reason: Text,
    deletion_reason: Text,
    uuid: Text,
    resource_version: Value<Number>,
    store_id: Text,
}

impl CatalogueEntryResource {
    /// The metadata, taking from `base` whatever is left out or unknown.
    fn metadata_over(&self, base: &Metadata) -> Metadata {
        let tag = |(key, value): (&String, &Text)| {
            (key.clone(), value.as_ref_option().or(base.tags.get(key)).cloned().unwrap_or_default())
        };
        Metadata {
            display_name: self.display_name.known().unwrap_or(&base.display_name).to_owned(),
            description: self.description.known().unwrap_or(&base.description).to_owned(),
            tags: self
                .tags
                .as_ref_option()
                .map_or_else(|| base.tags.clone(), |tags| tags.iter().map(tag).collect()),
        }
        .trimmed()
    }

    fn status_change(&self, actual: Option<CatalogueStatus>) -> Outcome<Option<StatusChange>> {
        StatusChange::from(actual, &self.status, &self.transition_reason)
    }

    fn observe(self, entry: &Entry) -> Self {
        let Metadata { display_name, description, tags } = &entry.metadata;
        Self {
            id: text(&entry.slug),
            resource_type: text(&entry.resource_type),
            display_name: same_name_or(self.display_name, display_name),
            description: text(description),
            tags: text_map(tags),
            status: text(entry.status),
            uuid: text(entry.uuid),
            resource_version: number(entry.resource_version),
            ..self
        }
    }

    async fn reusable(&self, cx: &Context<'_>, slug: &Slug) -> Outcome<Option<Entry>> {
        super::reusable(
            format!("module {slug}"),
            cx.orchestrator()?.entry(&slug.into()).await,
            |wanted| {
                overlay(&mut wanted.resource_type, self.resource_type.parsed::<Slug>());
                wanted.metadata = self.metadata_over(&wanted.metadata);
            },
        )
    }

    /// Returns the status that the module has before `status` is applied.
    async fn preview(&self, cx: &mut Context<'_>, slug: &Slug) -> Outcome<CatalogueStatus> {
        if cx.replacing {
            // The old half is archived, not deleted, if it has versions; then its type is final.
            let existing = Error::optional(cx.orchestrator()?.entry(&slug.into()).await)?;
            if let Some(existing) = existing
                && cx.orchestrator()?.has_versions(&slug.into()).await?
            {
                let hint = match self.resource_type.parsed::<Slug>() {
                    Some(id) if id != existing.resource_type => format!(
                        "It stays bound to {}. Create a module with a new id for the new type.",
                        existing.resource_type
                    ),
                    _ => "Replacing it would only archive it. If it is tainted, run `untaint`."
                        .into(),
                };
                return Err(Error::new(
                    Code::Immutable,
                    format!("module {slug} has published versions, and cannot be replaced"),
                )
                .hint(hint)
                .into());
            }
        } else if let Some(existing) = self.reusable(cx, slug).await? {
            cx.warn_reusing(format_args!("Module {slug}"));
            self.warn_if_archived(cx, existing.status);
            return Ok(existing.status);
        }
        if let Some(id) = self.resource_type.parsed::<Slug>() {
            let bindable = match cx.orchestrator()?.resource_type(&id).await {
                Err(error) if error.code != Code::NotFound => return Err(error.into()),
                found => found.and_then(|found| found.check_bindable()),
            };
            cx.warn_unless_planned(&Subject::ResourceType(id.to_string()), &bindable);
        }
        Ok(CatalogueStatus::Active)
    }

    fn warn_if_archived(&self, cx: &mut Context<'_>, actual: CatalogueStatus) {
        if actual == CatalogueStatus::Archived && self.status.is_null() {
            let detail = format!(
                "Module {} is archived, so nothing can be published or promoted in it. Set status \
                 = \"active\" and a transition_reason to unarchive it, or status = \"archived\" to \
                 silence this.",
                self.id.known().unwrap_or_default()
            );
            cx.report.warn("Module is archived", detail);
        }
    }

    async fn settle_status(&self, cx: &Context<'_>, entry: &Entry) -> Outcome<Entry> {
        match self.status_change(Some(entry.status))? {
            Some(change) => {
                set_status(cx, entry, change.0, &change.decided_at(entry.resource_version)).await
            }
            None => Ok(entry.clone()),
        }
    }
}

async fn set_status(
    cx: &Context<'_>,
    entry: &Entry,
    action: CatalogueAction,
    decision: &Decision,
) -> Outcome<Entry> {
    let key = IdempotencyKey::derived(&(entry.uuid, decision));
    Ok(cx.orchestrator()?.set_entry_status(&(&entry.slug).into(), action, decision, &key).await?)
}

#[async_trait]
impl ManagedResource for CatalogueEntryResource {
    const NAME: &'static str = "module_catalogue_entry";
    const IDENTITY: Option<Identity> = Identity::of(&["id"]);

    fn schema() -> Schema {
        let attributes = [
            required(
                "id",
                STRING,
                "The module's id, unique in the organisation. Changing it creates another module.",
            ),
            required(
                "resource_type",
                STRING,
                "The id of its resource type. Final once a version is published.",
            ),
            defaulted("display_name", STRING, "Defaults to `id`."),
            defaulted("description", STRING, "Up to 2,000 characters."),
            defaulted("tags", string_map(), "Up to 50 labels."),
            optional(
                "deletion_reason",
                STRING,
                "The reason on record if destroying it has to archive it.",
            ),
            store_id(),
            computed("uuid", STRING, "The module's permanent identity."),
            computed(
                "resource_version",
                NUMBER,
                "Grows with each edit, archive, unarchive and change of Default.",
            ),
        ];
        schema(
            "A module in the catalogue. Destroying it deletes a module without history, and \
             archives any other.",
            attributes.into_iter().chain(status_attributes()),
        )
    }

    fn store_id(&mut self) -> Option<&mut Text> {
        Some(&mut self.store_id)
    }

    fn subject(&self) -> Subject {
        Subject::Module(self.id.clone().unwrap_or_default())
    }

    fn validate(&self, report: &mut Reporter<'_>) {
        report.parse::<Slug>("id", &self.id);
        report.parse::<Slug>("resource_type", &self.resource_type);
        report.keyword::<CatalogueStatus>("status", &self.status);
        report.parse::<Reason>("deletion_reason", &self.deletion_reason);
        report.problems(
            self.metadata_over(&Metadata { display_name: "any".into(), ..Default::default() })
                .problems(),
        );
        report.no_nulls("tags", &self.tags);
    }

    fn replaced_by(&self, prior: &Self) -> Vec<&'static str> {
        // An unknown type may turn out the same, and a needless replacement would archive the module.
        let mut attributes: Vec<_> = changed!(self, prior; id, resource_type);
        attributes.retain(|&attribute| attribute == "id" || self.resource_type.is_value());
        attributes
    }

    async fn read(self, cx: &mut Context<'_>) -> Outcome<Option<Self>> {
        let found =
            Error::optional(cx.orchestrator()?.entry(&need("id", self.id.parsed())?).await)?;
        Ok(found.map(|entry| self.observe(&entry)))
    }

    async fn plan_create(self, cx: &mut Context<'_>) -> Outcome<Self> {
        if let Some(slug) = self.id.parsed::<Slug>() {
            let status = match cx.connection() {
                Some(_) => unless_forbidden(self.preview(cx, &slug).await)?,
                None => CatalogueStatus::Active,
            };
            let change = self.status_change(Some(status))?;
            if status == CatalogueStatus::Active || change.is_some() || self.status.is_unknown() {
                cx.note_planned(self.subject());
            }
            cx.run().bindings.insert(slug, self.resource_type.parsed());
        }
        Ok(Self {
            display_name: configured_or(&self.display_name, Value::Unknown),
            description: configured_or(&self.description, Value::Unknown),
            tags: configured_or(&self.tags, Value::Unknown),
            status: configured_or(&self.status, Value::Unknown),
            uuid: Value::Unknown,
            resource_version: Value::Unknown,
            ..self
        })
    }

    async fn plan_update(self, cx: &mut Context<'_>, prior: Self) -> Outcome<Self> {
        self.warn_if_archived(cx, prior.status.parsed().unwrap_or_default());
        let mut planned = Self {
            display_name: configured_or(&self.display_name, prior.display_name.clone()),
            description: configured_or(&self.description, prior.description.clone()),
            tags: configured_or(&self.tags, prior.tags.clone()),
            status: configured_or(&self.status, prior.status.clone()),
            uuid: prior.uuid.clone(),
            resource_version: prior.resource_version.clone(),
            ..self
        };
        if planned.status != prior.status {
            planned.status_change(prior.status.parsed())?;
            cx.note_planned(planned.subject());
        }
        let edits: Vec<_> = changed!(planned, prior; display_name, description, tags, status);
        if !edits.is_empty() {
            planned.resource_version = Value::Unknown;
        }
        Ok(planned)
    }

    async fn plan_destroy(&self, cx: &mut Context<'_>) -> Outcome<()> {
        cx.run().check_not_archived(self.id.known().unwrap_or_default())?;
        let is_active = self.status.parsed() == Some(CatalogueStatus::Active);
        let (Some(connection), Some(module), true) = (cx.connection(), self.id.parsed(), is_active)
        else {
            return Ok(());
        };
        let found = Error::optional(connection.orchestrator.has_versions(&module).await);
        if !cx.replacing && unless_forbidden(found.map_err(Into::into))? == Some(true) {
            let detail = "It has published versions, which are permanent, so destroying it \
                          archives it. To leave it as it is, use a `removed` block.";
            cx.report.warn(format!("Module {module} will be archived"), detail.into());
        }
        Ok(())
    }

    async fn create(self, cx: &mut Context<'_>, config: Self) -> Outcome<Self> {
        let slug: Slug = need("id", self.id.parsed())?;
        let entry = match config.reusable(cx, &slug).await? {
            Some(existing) => cx.reuse(existing),
            None => {
                let metadata = config.metadata_over(&Metadata {
                    display_name: slug.to_string(),
                    ..Default::default()
                });
                let new = NewEntry {
                    slug,
                    resource_type: need("resource_type", self.resource_type.parsed())?,
                    metadata,
                };
                cx.orchestrator()?.create_entry(&new, &IdempotencyKey::random()).await?
            }
        };
        let settled = config.settle_status(cx, &entry).await;
        Ok(self.observe(&cx.report_failure(settled).unwrap_or(entry)))
    }

    async fn update(self, cx: &mut Context<'_>, prior: Self, config: Self) -> Outcome<Self> {
        if self.resource_version.is_value() {
            return Ok(self);
        }
        let (orchestrator, module) = (cx.orchestrator()?, need("id", self.id.parsed())?);
        let mut entry = orchestrator.entry(&module).await?;
        let [reviewed, metadata] =
            [&prior, &self].map(|state| state.metadata_over(&entry.metadata));
        if metadata != entry.metadata {
            // A promotion also moves the revision, so only a rival edit counts as a conflict.
            if reviewed != entry.metadata {
                entry.check_revision(need(
                    "resource_version",
                    known_revision(&prior.resource_version),
                )?)?;
            }
            let update =
                MetadataUpdate { metadata, expected_resource_version: entry.resource_version };
            entry = orchestrator.update_entry(&module, &update).await?;
        }
        let settled = config.settle_status(cx, &entry).await;
        Ok(self.observe(&cx.report_failure(settled).unwrap_or(entry)))
    }

    async fn destroy(self, cx: &mut Context<'_>) -> Outcome<()> {
        let (orchestrator, slug) = (cx.orchestrator()?, need("id", self.id.parsed())?);
        let Err(refusal) = Error::optional(orchestrator.delete_module(&slug).await) else {
            return Ok(());
        };
        if !matches!(refusal.code, Code::ModuleHistoryRetained | Code::InUse) {
            return Err(refusal.into());
        }
        let entry = orchestrator.entry(&(&slug).into()).await?;
        if entry.status == CatalogueStatus::Active {
            let reason = need(
                "deletion_reason",
                configured_or(&self.deletion_reason, text(DELETION_REASON)).parsed(),
            )?;
            let decision = Decision { reason, expected_resource_version: entry.resource_version };
            set_status(cx, &entry, CatalogueAction::Archive, &decision).await?;
        }
        cx.warn_forgotten(
            format_args!("Module {slug}"),
            "its history is permanent, so it is archived instead",
        );
        Ok(())
    }

    async fn import(cx: &mut Context<'_>, id: &str) -> Outcome<Self> {
        let entry = cx.orchestrator()?.entry(&import_id("the module's id", id.parse())?).await?;
        Ok(Self::default().observe(&entry))
    }

    /// The legacy resource held a module and its one definition; the refresh fills in the rest.
    fn moved_from(type_name: &str, state: &serde_json::Value) -> Option<Self> {
        let field = |name: &str| state[name].as_str().map(text);
        (type_name.strip_prefix(crate::provider::NAME)? == "_module").then_some(Self {
            id: field("id")?,
            resource_type: field("resource_type")?,
            ..Self::default()
        })
    }
}
