//! Publish from a cloned definition, or as the stable successor of a prerelease.
//!
//! A version is permanent, so the form is sent twice: once to see how the draft differs from what
//! it was cloned from, and again, unchanged, to publish it.

mod draft;

use async_trait::async_trait;
use maud::{Markup, html};

use self::draft::Draft;
use super::{Act, Brief, Done, check_seen, reason_field, seen_field};
use crate::domain::access::Permission;
use crate::domain::catalogue::Entry;
use crate::domain::commands::{Successor, Supersession};
use crate::domain::definition::{Content, Definition, Publication};
use crate::domain::lifecycle::{self, Status};
use crate::domain::page::PageRequest;
use crate::domain::version::{Detail, Version, VersionFilter};
use crate::domain::{Error, IdempotencyKey, Result, SemVer, difference, fingerprint};
use crate::orchestrator::Live;
use crate::server::console::layout::{trail_to_module, trail_to_version};
use crate::server::console::links;
use crate::server::console::parts::{self, Badge};
use crate::server::console::visit::Visit;

pub struct Publish {
    entry: Entry,
    /// What is cloned. A module's first version has none.
    source: Option<Detail>,
    graduating: bool,
    /// The version that has to make way.
    proposed: Option<Version>,
    floor: Option<SemVer>,
    draft: Draft,
}

#[async_trait]
impl Act for Publish {
    async fn load(visit: &Visit) -> Result<Self> {
        let (orchestrator, module) = (visit.orchestrator(), visit.path("module")?);
        let entry = orchestrator.entry(&module).await?;
        let Live { default, proposed } = orchestrator.live(&module).await?;
        let floor = orchestrator.floor(&entry).await?;
        let recent = orchestrator
            .versions(&module, VersionFilter::ALL, &PageRequest::default())
            .await?
            .items;

        let prerelease = visit.path("version").ok();
        let graduating = prerelease.is_some();
        // The form names its source, so that a newer version cannot take that place meanwhile.
        let named = prerelease.or(visit.query("from")?).or(visit.field("source").ok());
        let source = match named {
            Some(number) => Some(orchestrator.version(&module, &number).await?),
            None => {
                let sound =
                    recent.iter().find(|it| it.version.lifecycle_status != Status::Defective);
                proposed.as_ref().or(default.as_ref()).or(sound).cloned()
            }
        };
        let mut definition = match &source {
            Some(source) => source.to_definition(),
            None => first_definition(visit, &entry).await,
        };
        if !graduating {
            definition.release_notes.clear();
        }
        let rivals = if graduating { source.as_slice() } else { &recent };
        let numbers = rivals.iter().filter_map(|it| it.version.semantic_version.as_ref());
        let number = next_number(numbers.max_by(|a, b| a.precedence(b)));
        let (draft, proposed) =
            (Draft::new(number.to_string(), definition), proposed.map(|it| it.version));
        Ok(Self { entry, source, graduating, proposed, floor, draft })
    }

    fn check(&self, visit: &Visit) -> Result<()> {
        visit.require(&[Permission::Publish])?;
        if let Some(proposed) = &self.proposed {
            let place = format!("{proposed} is Proposed and would have to make way");
            visit.require(&[Permission::Deprecate]).map_err(|error| error.at(place))?;
        }
        if let Some(prerelease) = self.prerelease() {
            lifecycle::check_graduation(
                prerelease,
                &next_number(prerelease.semantic_version.as_ref()),
            )?;
        }
        self.entry.check_active()
    }

    async fn brief(&self, visit: &Visit) -> Result<Brief> {
        let (slug, source) = (&self.entry.slug, self.source.as_ref().map(|it| &it.version));
        let drafted = self.reviewable(visit).await.ok();
        let badge = |version: Option<&Version>| match version {
            Some(it) => parts::version_badge(slug, it.number(), it.lifecycle_status),
            None => parts::quiet("None"),
        };
        let (title, trail) = match self.prerelease() {
            Some(it) => (format!("Publish the stable successor of {it}"), trail_to_version(it)),
            None => (format!("Publish a version of {slug}"), trail_to_module(slug)),
        };
        Ok(Brief {
            title,
            trail,
            state: parts::facts([
                ("Cloned from", badge(source)),
                ("Proposed now", badge(self.proposed.as_ref())),
            ]),
            revision: self
                .prerelease()
                .map_or(self.entry.resource_version, |it| it.resource_version),
            impact: self.impact(drafted.as_ref()),
            fields: html! {
                (seen_field("source", source))
                (seen_field("Proposed", self.proposed.as_ref()))
                input type="hidden" name="reviewed" value=[drafted.as_ref().map(fingerprint)];
                (self.draft.fields(visit, self.proposed.is_none()))
                @if self.proposed.is_some() { (reason_field(visit)) }
                @else if !visit.typed("reason", "").is_empty() {
                    p.notice {
                        "No version makes way now, so this reason has no place: "
                        (visit.typed("reason", ""))
                    }
                }
            },
            button: drafted
                .map_or("Review".into(), |it| format!("Publish {}", it.semantic_version)),
            is_final: false,
        })
    }

    async fn run(&self, visit: &Visit, key: &IdempotencyKey) -> Result<Option<(String, Done)>> {
        let version = self.draft.publication(visit)?;
        if visit.typed("reviewed", "") != fingerprint(&version) {
            return self.reviewable(visit).await.map(|_| None);
        }
        let (orchestrator, module) = (visit.orchestrator(), (&self.entry.slug).into());
        let revision = visit.field("revision")?;
        let published = if let Some(prerelease) = self.prerelease() {
            let reason = visit.field("reason")?;
            let command =
                Successor { expected_prerelease_resource_version: revision, reason, version };
            orchestrator.graduate(&module, &prerelease.uuid.into(), &command, key).await?.stable
        } else {
            self.entry.check_revision(revision)?;
            // Where the number is taken, the form may have been sent twice. The engine tells.
            if self.holder_of(visit, &version.semantic_version).await?.is_none() {
                check_seen(visit, "Proposed", self.proposed.as_ref())?;
            }
            if visit.typed("Proposed", "").is_empty() {
                orchestrator.publish(&module, &version, key).await?
            } else {
                let command = Supersession { reason: visit.field("reason")?, version };
                orchestrator.supersede(&module, &command, key).await?
            }
        };
        Ok(Some((links::version(&published), Done::Published)))
    }
}

impl Publish {
    fn prerelease(&self) -> Option<&Version> {
        self.source.as_ref().filter(|_| self.graduating).map(|detail| &detail.version)
    }

    async fn holder_of(&self, visit: &Visit, number: &SemVer) -> Result<Option<Version>> {
        let found = visit.orchestrator().version(&(&self.entry.slug).into(), &number.into()).await;
        Ok(Error::optional(found)?.map(|detail| detail.version))
    }

    /// The draft, unless its number could not be published.
    async fn reviewable(&self, visit: &Visit) -> Result<Publication> {
        let publication = self.draft.publication(visit)?;
        let number = &publication.semantic_version;
        lifecycle::check_number_is_free(self.holder_of(visit, number).await?.as_ref())?;
        lifecycle::check_above_floor(&self.entry, self.floor.as_ref(), number)?;
        self.prerelease().iter().try_for_each(|it| lifecycle::check_graduation(it, number))?;
        Ok(publication)
    }

    fn impact(&self, drafted: Option<&Publication>) -> Markup {
        html! {
            ul {
                li {
                    @match drafted {
                        Some(it) => b { (it.semantic_version) }, None => "The version"
                    }
                    " is published as " (Badge::Status(Status::Proposed))
                    " and can never be changed or deleted."
                }
                @if let Some(proposed) = &self.proposed {
                    li { b { (proposed.number()) } " becomes " (Badge::Status(Status::Deprecated)) }
                }
                li { "The Default stays, and no running infrastructure changes." }
            }
            @if let (Some(source), Some(drafted)) = (&self.source, drafted) {
                h3 { "How it differs from " (source.version.number()) }
                @let found = difference::between(&source.to_definition(), &drafted.definition);
                (parts::differences(&found))
            }
            @if drafted.is_some() {
                p.notice {
                    "Nothing is published yet. If you edit the form, you get to review it again."
                }
            }
        }
    }
}

/// A prerelease's own stable number, or else the next minor one.
fn next_number(latest: Option<&SemVer>) -> SemVer {
    let Some(latest) = latest else { return SemVer::new(1, 0, 0) };
    let semver::Version { major, minor, patch, .. } = *latest.parts();
    if latest.is_prerelease() {
        return SemVer::new(major, minor, patch);
    }
    SemVer::new(major, minor.saturating_add(1), 0)
}

/// Empty, but for the outputs that the module's type wants, where the caller may read those.
async fn first_definition(visit: &Visit, entry: &Entry) -> Definition {
    let resource_type = visit.orchestrator().resource_type(&entry.resource_type).await.ok();
    let output_schema =
        resource_type.map(|it| it.interface.output_schema).filter(|it| !it.is_empty());
    let content = Content { module_source: "inline".into(), output_schema, ..Content::default() };
    Definition { content, ..Definition::default() }
}
