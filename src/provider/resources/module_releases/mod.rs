//! All the versions of one module, applied in one transaction.

mod batch;
mod clone;
mod definitions;
mod entry;
mod mirrored;
mod packages;
mod plan;
mod planned_batch;
mod summary;
mod warnings;

use std::collections::BTreeMap;
use std::sync::Arc;

use async_trait::async_trait;
use serde::{Deserialize, Serialize};
use tf_provider::schema::{AttributeType, Schema};
use tf_provider::{AttributePath, Diagnostics};

use self::clone::LocalClone;
use self::entry::ReleaseEntry;
use super::import_id;
use crate::domain::catalogue::TypeInterface;
use crate::domain::tags::TagPattern;
use crate::domain::versions::{ModuleReleases, Status, Version, VersionFilter, lifecycle};
use crate::domain::{Reason, SemVer, Slug};
use crate::error::{Code, Error};
use crate::format::json;
use crate::format::json::Object;
use crate::limits;
use crate::orchestrator::operations::ApplyReleases;
use crate::plugin::Identity;
use crate::provider::attributes::*;
use crate::provider::context::Context;
use crate::provider::failure::{Failure, Outcome};
use crate::provider::managed::ManagedResource;
use crate::provider::report::Reporter;
use crate::provider::session::Subject;
use crate::provider::tag_source::TagSource;
use crate::provider::values::*;
use crate::release::TagReader;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct ModuleReleasesResource {
    module_id: Text,
    resource_type: Text,
    default_version: Text,
    reason: Text,
    repo: Text,
    url: Text,
    path: Text,
    tag_pattern: Text,
    output_schema: Text,
    mirror: Value<bool>,
    versions: Value<BTreeMap<String, Value<ReleaseEntry>>>,
    id: Text,
    current_default: Text,
    candidate: Text,
    statuses: Value<BTreeMap<String, Text>>,
    version_ids: Value<BTreeMap<String, Text>>,
    last_change: Text,
    lowered_from: Text,
    unpublished_tags: Value<BTreeMap<String, Text>>,
    store_id: Text,
}

impl ModuleReleasesResource {
    fn entry(&self, number: &SemVer) -> Option<&ReleaseEntry> {
        self.versions.as_ref_option()?.get(&number.to_string())?.as_ref_option()
    }

    fn entries(&self) -> impl Iterator<Item = (SemVer, &ReleaseEntry)> {
        let entries = self.versions.iter().flatten();
        entries.filter_map(|(number, entry)| Some((number.parse().ok()?, entry.as_ref_option()?)))
    }

    fn has_tags(&self) -> bool {
        self.entries().any(|(_, entry)| entry.tag().is_some())
    }

    /// Whether all that decides the steps is known.
    fn is_known(&self) -> bool {
        let settings = [
            &self.resource_type,
            &self.default_version,
            &self.repo,
            &self.url,
            &self.path,
            &self.tag_pattern,
            &self.output_schema,
        ];
        let is_known =
            |entry: &Value<ReleaseEntry>| entry.as_ref_option().is_some_and(ReleaseEntry::is_known);
        !settings.into_iter().any(Value::is_unknown)
            && !self.mirror.is_unknown()
            && self.versions.as_ref_option().is_some_and(|entries| entries.values().all(is_known))
    }

    fn tag_source(&self) -> Option<TagSource> {
        Some(TagSource {
            repo: self.repo.known()?.into(),
            url: self.url.known()?.into(),
            path: self.path.clone().as_option(),
            module: self.module_id.clone().as_option(),
            pattern: self.tag_pattern.parsed(),
        })
    }

    fn observe(self, module: &ModuleReleases) -> Self {
        let by_number = |part: fn(&Version) -> Text| -> BTreeMap<_, _> {
            let versions = module.versions.iter().map(|record| &record.version);
            versions.map(|it| (it.number().to_owned(), part(it))).collect()
        };
        let mut version_ids = by_number(|version| text(version.uuid));
        for (number, _) in self.entries() {
            version_ids.entry(number.to_string()).or_insert(Value::Null);
        }
        let entry = &module.state.entry;
        Self {
            id: text(entry.uuid),
            resource_type: text(&entry.resource_type),
            current_default: module.state.default_version().map(|it| it.number().to_owned()).into(),
            statuses: by_number(|version| text(version.lifecycle_status)).into(),
            version_ids: version_ids.into(),
            ..self
        }
    }

    /// `self` is the plan, whose values the CLI has just checked against a fresh one.
    async fn apply(
        self,
        cx: &mut Context<'_>,
        prior: Option<&Self>,
        config: &Self,
    ) -> Outcome<Self> {
        let (orchestrator, id) = (cx.orchestrator()?, need("module_id", self.module_id.parsed())?);
        let mut quiet = Diagnostics::default();
        let mut planned = batch::plan(&mut cx.reporting_to(&mut quiet), prior, config).await?;
        packages::upload(cx, &mut planned).await?;
        let candidate = planned.own_candidate();
        let mut module = planned.module;
        if !planned.batch.is_empty() {
            batch::send(cx, &id, planned.batch).await?;
            module = Arc::new(orchestrator.releases(&(&id).into(), Default::default()).await?);
        }

        let unpublished_tags = Value::Null;
        let mut now = Self { candidate, unpublished_tags, ..self.clone() }.observe(&module);
        // Somebody else may have moved a version a moment later, and the plan's word must hold.
        if let Some(planned) = self.version_ids.as_ref_option() {
            let ids = now.version_ids.as_option().unwrap_or_default();
            let id_of = |(number, id): (&String, &Text)| {
                (
                    number.clone(),
                    if id.is_unknown() {
                        ids.get(number).cloned().unwrap_or_default()
                    } else {
                        id.clone()
                    },
                )
            };
            now.version_ids = Value::Value(planned.iter().map(id_of).collect());
        }
        if self.statuses.is_value() {
            (now.statuses, now.current_default) = (self.statuses, self.current_default);
        }
        Ok(now)
    }
}

/// `None` if the module does not exist.
async fn stored(cx: &Context<'_>, module: &Slug) -> Outcome<Option<Arc<ModuleReleases>>> {
    cx.orchestrator()?.check_offers::<ApplyReleases>().await.map_err(|error| {
        let hint = "So it does not offer module_releases. Use module_version with it.";
        if error.code == Code::UnknownRoute { error.hint(hint) } else { error }
    })?;
    Ok(Error::optional(cx.reads()?.releases(module).await)?)
}

#[async_trait]
impl ManagedResource for ModuleReleasesResource {
    const NAME: &'static str = "module_releases";
    const IDENTITY: Option<Identity> = Identity::of(&["module_id"]);

    fn schema() -> Schema {
        schema(
            "All the versions of one module, applied in one transaction. Only a change of its \
             configuration acts, so it never undoes what somebody did meanwhile. Removing a \
             version, or the resource, only forgets.",
            [
                required("module_id", STRING, "The module's id. A missing module is created."),
                required(
                    "versions",
                    AttributeType::Map(Box::new(string_map())),
                    entry::DESCRIPTION,
                ),
                optional(
                    "default_version",
                    STRING,
                    "Raising it promotes that version, and publishes the new ones below it as \
                     history. Lowering it restores the preceding Default.",
                ),
                optional("reason", STRING, "Text for the history. Changing it does nothing else."),
                defaulted(
                    "resource_type",
                    STRING,
                    "For a module that has to be created. Defaults to `terraform-module`. A \
                     missing type is created without constraints.",
                ),
                optional("repo", STRING, "Required with tags: a local clone that has them."),
                optional(
                    "url",
                    STRING,
                    "Required with tags: where consumers clone the repository.",
                ),
                optional(
                    "path",
                    STRING,
                    "For tags: the module's directory, if it is not the one that `octl release` \
                     would find.",
                ),
                optional(
                    "tag_pattern",
                    STRING,
                    "For tags: how they are spelt, with `{module}` and `{version}`, if in no \
                     usual way.",
                ),
                optional(
                    "output_schema",
                    STRING,
                    "The outputs, as JSON, that new versions without a `definition` declare. A \
                     resource type that constrains outputs needs it.",
                ),
                optional(
                    "mirror",
                    BOOL,
                    "Fetch the files of each version whose `module_source` is in another registry, \
                     so that ours can serve it. This covers versions that are published already.",
                ),
                store_id(),
                computed("id", STRING, "The module's UUID."),
                computed("current_default", STRING, "The Default in the store, if there is one."),
                computed(
                    "candidate",
                    STRING,
                    "The version that this resource last proposed, which its next one supersedes.",
                ),
                computed("statuses", string_map(), "The status of each of the module's versions."),
                computed(
                    "version_ids",
                    string_map(),
                    "The UUID of each of the module's versions. Null for one that is still unpublished.",
                ),
                computed(
                    "lowered_from",
                    STRING,
                    "The `default_version` before it was last lowered. Raising it to that again \
                     restores that version.",
                ),
                computed(
                    "unpublished_tags",
                    string_map(),
                    "The commit of each tag that was unpublished at the last refresh. A saved plan \
                     fails if one of them has moved.",
                ),
                computed(
                    "last_change",
                    STRING,
                    "In words, what this resource last did or is about to do, with the findings \
                     and release notes of each new version.",
                ),
            ],
        )
    }

    fn store_id(&mut self) -> Option<&mut Text> {
        Some(&mut self.store_id)
    }

    fn subject(&self) -> Subject {
        Subject::VersionsOf(self.module_id.clone().unwrap_or_default())
    }

    fn validate(&self, report: &mut Reporter<'_>) {
        report.parse::<Slug>("module_id", &self.module_id);
        report.check("resource_type", &self.resource_type, |id| {
            TypeInterface::check_id(&id.parse()?)
        });
        report.parse::<Reason>("reason", &self.reason);
        let pattern = report.parse::<TagPattern>("tag_pattern", &self.tag_pattern);
        report.document::<Object>("output_schema", &self.output_schema);
        let default = report.parse::<SemVer>("default_version", &self.default_version);
        if let Some(Err(error)) = default.as_ref().map(lifecycle::check_can_be_default) {
            report.fail(Failure::on("default_version", error));
        }
        let is_readable = self.module_id.parsed::<Slug>().is_some()
            && (pattern.is_some() || self.tag_pattern.is_null());
        let reader = TagReader { module: self.module_id.known(), pattern: pattern.as_ref() };
        if self.entries().map(|(_, entry)| entry.bytes()).sum::<usize>() > limits::RELEASES_BYTES {
            let problem = format!(
                "holds more than {} MiB, which no later plan could load; leave out versions that \
                 are published already, or keep the code in git",
                limits::RELEASES_BYTES >> 20
            );
            return report.invalid("versions", &problem);
        }
        let mut has_tags = false;
        for (key, entry) in self.versions.iter().flatten() {
            let place = AttributePath::new("versions").key(key.clone());
            let number = report.parse(place.clone(), &text(key));
            match entry {
                Value::Value(entry) => {
                    entry.validate(report, &place, number.as_ref(), is_readable.then_some(reader));
                    has_tags |= entry.get("tag").is_value();
                }
                Value::Null => report.invalid(place, "a version cannot be null; leave it out"),
                Value::Unknown => {}
            }
        }
        for (attribute, value) in [("repo", &self.repo), ("url", &self.url)] {
            if has_tags && value.is_null() {
                report.invalid(attribute, "is required, because a version has a tag");
            }
        }
    }

    async fn read(self, cx: &mut Context<'_>) -> Outcome<Option<Self>> {
        let module = need("module_id", self.module_id.parsed())?;
        let Some(module) = stored(cx, &module).await? else { return Ok(None) };
        let mut state = Self { unpublished_tags: Value::Null, ..self.observe(&module) };
        // The state may hold another machine's path to the clone.
        if let Ok(Some(clone)) = LocalClone::open(cx, &state).await {
            state.unpublished_tags = clone.unpublished_tags(&module).into();
            // Once its tag is deleted, somebody who pushes that again must not restore it.
            let left =
                state.lowered_from.parsed::<SemVer>().and_then(|it| module.by_number().remove(&it));
            let tag = left.and_then(|record| record.version.source_tag.as_ref());
            if tag.is_some_and(|tag| !clone.repository.has_tag(&tag.name)) {
                state.lowered_from = Value::Null;
            }
        }
        Ok(Some(state))
    }

    /// Under `for_each`, a clone that lacks all of a module's tags would drop it from state.
    async fn plan_destroy(&self, cx: &mut Context<'_>) -> Outcome<()> {
        let default = self.default_version.parsed().and_then(|number| self.entry(&number));
        if let Some(tag) = default.and_then(ReleaseEntry::tag)
            && let Ok(Some(clone)) = LocalClone::open(cx, self).await
            && !clone.repository.has_tag(tag)
        {
            let (module, repo) = (self.module_id.known().unwrap_or_default(), &clone.source.repo);
            let message = format!(
                "this would forget module {module}, and the clone in {repo} lacks its tag {tag}"
            );
            let hint = "Nothing was changed. Run `git fetch --tags`. If the tags were deleted on \
                        purpose, take this resource out of state with `state rm`.";
            return Err(Failure::from(Error::new(Code::ReleaseRefused, message).hint(hint))
                .titled("Stale clone"));
        }
        Ok(())
    }

    async fn plan_create(self, cx: &mut Context<'_>) -> Outcome<Self> {
        plan::change(cx, None, self).await
    }

    async fn plan_update(self, cx: &mut Context<'_>, prior: Self) -> Outcome<Self> {
        // Never replaced: an id that is unknown now may turn out the same, and a create forgets what
        // was applied before.
        if prior.module_id == self.module_id {
            return plan::change(cx, Some(prior), self).await;
        }
        if let (Some(old), Some(new)) = (prior.module_id.known(), self.module_id.known()) {
            let detail = format!(
                "A module cannot be renamed. {old} stays in the store as it is, and this resource \
                 starts afresh with {new}. If that is a mistake, change module_id back."
            );
            cx.report.warn(format!("module_id changes from {old} to {new}"), detail);
        }
        plan::change(cx, None, self).await
    }

    async fn create(self, cx: &mut Context<'_>, config: Self) -> Outcome<Self> {
        self.apply(cx, None, &config).await
    }

    async fn update(self, cx: &mut Context<'_>, prior: Self, config: Self) -> Outcome<Self> {
        self.apply(cx, Some(&prior).filter(|it| it.module_id == config.module_id), &config).await
    }

    async fn destroy(self, cx: &mut Context<'_>) -> Outcome<()> {
        let module = self.module_id.known().unwrap_or_default();
        cx.warn_forgotten(format_args!("Module {module}"), "published versions are permanent");
        Ok(())
    }

    async fn import(cx: &mut Context<'_>, id: &str) -> Outcome<Self> {
        let id: Slug = import_id("the module's id", id.parse())?;
        let module = stored(cx, &id).await?.ok_or_else(|| Error::not_found("module", &id))?;
        let (records, mut versions, mut bytes) = (module.by_number(), BTreeMap::new(), 0);
        for detail in cx.orchestrator()?.all_versions(&(&id).into(), VersionFilter::ALL).await? {
            let record = detail.version.semantic_version.as_ref().and_then(|it| records.get(it));
            let defect = record.filter(|it| it.version.lifecycle_status == Status::Defective);
            let mut entry = ReleaseEntry(
                [("definition".into(), text(json::to_string(&detail.to_definition())))].into(),
            );
            entry.0.extend(
                defect.and_then(|it| {
                    Some(("defective".into(), text(it.last_change.reason.as_ref()?)))
                }),
            );
            // The newest come first, and leaving a version out only forgets it.
            bytes += entry.bytes();
            if bytes > limits::RELEASES_BYTES {
                break;
            }
            versions.insert(detail.version.number().to_owned(), entry.into());
        }
        let imported = Self { module_id: text(id), versions: versions.into(), ..Self::default() };
        let imported = imported.observe(&module);
        Ok(Self { default_version: imported.current_default.clone(), ..imported })
    }
}
