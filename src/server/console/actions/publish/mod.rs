//! Publish from a cloned definition, or as the stable successor of a prerelease.
//!
//! A version is permanent, so the form is sent twice: once to see how the draft differs from what
//! it was cloned from, and again, unchanged, to publish it.

mod draft;

use async_trait::async_trait;
use maud::{Markup, html};

use self::draft::Draft;
use super::{
    Confirmation, FormAction, KeyUse, checkbox, reason_field, seen_field, with_preconditions,
};
use crate::domain::access::Permission;
use crate::domain::catalogue::Entry;
use crate::domain::page::PageRequest;
use crate::domain::versions::address::INLINE;
use crate::domain::versions::{
    Content, Definition, Detail, ModuleState, Publication, PublicationCheck, Replaces, Status,
    Successor, Version, lifecycle,
};
use crate::domain::{IdempotencyKey, SemVer, fingerprint};
use crate::engine::Precondition;
use crate::error::{Code, Error, Result};
use crate::format::difference;
use crate::orchestrator::Orchestrator;
use crate::release::{CheckedVersion, Surface, VersionChecker, Waiver, Waivers};
use crate::server::console::layout::{breadcrumbs_of_module, breadcrumbs_of_version};
use crate::server::console::links;
use crate::server::console::parts::{self, Badge};
use crate::server::console::request::ConsoleRequest;
use crate::server::console::success::SuccessMessage;

const WAIVERS: [(Waiver, &str); 2] = [
    (Waiver::SameAsDefective, "Publish it although a Defective version has the same code"),
    (Waiver::SourceMoved, "The module has moved to this repository or directory"),
];

pub struct Publish {
    module: ModuleState,
    /// What is cloned. A module's first version has none.
    source: Option<Detail>,
    graduating: bool,
    draft: Draft,
}

#[async_trait]
impl FormAction for Publish {
    async fn load(request: &ConsoleRequest) -> Result<Self> {
        let (orchestrator, module) = (&request.orchestrator, request.path("module")?);
        let state = orchestrator.module_state(&module).await?;
        let recent = request.engine.version_page(&module, None, &PageRequest::default())?.items;

        let prerelease = request.path("version").ok();
        let graduating = prerelease.is_some();
        // The form names its source, so that a newer version cannot take that place meanwhile.
        let named = prerelease.or(request.query("from")?).or(request.field("source").ok());
        let sound = recent.iter().find(|it| it.lifecycle_status != Status::Defective);
        let usual = state.proposed.as_ref().or(state.default_version()).or(sound);
        let source = match named.or(usual.map(|it| it.uuid.into())) {
            Some(name) => Some(orchestrator.version(&module, &name).await?),
            None => None,
        };
        let mut definition = match &source {
            Some(source) => source.to_definition(),
            None => first_definition(request, &state.entry).await,
        };
        if !graduating {
            definition.release_notes.clear();
        }
        let rivals = source
            .as_ref()
            .filter(|_| graduating)
            .map_or(&*recent, |it| std::slice::from_ref(&it.version));
        let numbers = rivals.iter().filter_map(|it| it.semantic_version.as_ref());
        let draft =
            Draft::new(next_number(numbers.max_by(|a, b| a.precedence(b))).to_string(), definition);
        Ok(Self { module: state, source, graduating, draft })
    }

    fn check(&self, request: &ConsoleRequest) -> Result<()> {
        request.require(&[Permission::Publish])?;
        if let Some(proposed) = &self.module.proposed {
            let place = format!("{proposed} is Proposed and would have to make way");
            request.require(&[Permission::Deprecate]).map_err(|error| error.at(place))?;
        }
        if let Some(prerelease) = self.prerelease() {
            lifecycle::check_graduation(
                prerelease,
                &next_number(prerelease.semantic_version.as_ref()),
            )?;
        }
        self.module.entry.check_active()
    }

    async fn confirmation(&self, request: &ConsoleRequest) -> Result<Confirmation> {
        let (slug, source) = (&self.module.entry.slug, self.source.as_ref().map(|it| &it.version));
        let (drafted, doubts) =
            self.reviewable(request).await.ok().map(|it| (it.publication, it.doubts)).unzip();
        let waiver_fields = self.waiver_fields(request).await;
        let badge = |version: Option<&Version>| match version {
            Some(it) => parts::version_badge(slug, it.number(), it.lifecycle_status),
            None => parts::quiet("None"),
        };
        let (title, breadcrumbs) = match self.prerelease() {
            Some(it) => {
                (format!("Publish the stable successor of {it}"), breadcrumbs_of_version(it))
            }
            None => (format!("Publish a version of {slug}"), breadcrumbs_of_module(slug)),
        };
        Ok(Confirmation {
            title,
            breadcrumbs,
            state: parts::facts([
                ("Cloned from", badge(source)),
                ("Proposed now", badge(self.module.proposed.as_ref())),
            ]),
            revision: self
                .prerelease()
                .map_or(self.module.entry.resource_version, |it| it.resource_version),
            impact: html! {
                (self.impact(drafted.as_ref(), request))
                @for doubt in doubts.iter().flatten() { p.notice.old { strong { "Warning: " } (doubt) "." } }
            },
            fields: html! {
                (seen_field("source", source))
                (seen_field("Proposed", self.module.proposed.as_ref()))
                input type="hidden" name="reviewed" value=[drafted.as_ref().map(fingerprint)];
                (self.draft.fields(request, self.module.proposed.as_ref()))
                (waiver_fields)
                @if self.module.proposed.is_some() { (reason_field(request)) }
                @else if !request.typed("reason", "").is_empty() {
                    p.notice {
                        "No version makes way now, so this reason has no place: "
                        (request.typed("reason", ""))
                    }
                }
            },
            button: drafted
                .map_or("Review".into(), |it| format!("Publish {}", it.semantic_version)),
            is_final: false,
        })
    }

    async fn run(
        &self,
        request: &ConsoleRequest,
        key: &IdempotencyKey,
    ) -> Result<Option<(String, SuccessMessage)>> {
        let version = self.draft.publication(request)?;
        if request.typed("reviewed", "") != fingerprint(&version) {
            return self.reviewable(request).await.map(|_| None);
        }
        // A version may have been marked Defective since the review. The engine checks the rest.
        if let Err(error) = self.reviewable(request).await
            && error.code == Code::ReleaseRefused
        {
            return Err(error);
        }
        let (orchestrator, module) = (&request.orchestrator, (&self.module.entry.slug).into());
        let revision = request.field("revision")?;
        let published = if let Some(prerelease) = self.prerelease() {
            let reason = request.field("reason")?;
            let command =
                Successor { expected_prerelease_resource_version: revision, reason, version };
            orchestrator.graduate(&module, &prerelease.uuid.into(), &command, key).await?.stable
        } else {
            let seen = vec![
                Precondition::EntryRevision(revision),
                Precondition::Proposed(request.typed("Proposed", "").into()),
            ];
            let orchestrator: &Orchestrator =
                &with_preconditions(request, &self.module.entry.slug, seen);
            let supersedes = !request.typed("Proposed", "").is_empty();
            let reason = supersedes.then(|| request.field("reason")).transpose()?;
            orchestrator.publish_or_supersede(&module, version, reason, key).await?
        };
        Ok(Some((links::version(&published), SuccessMessage::Published)))
    }

    fn subject_parameter(&self) -> Option<(&'static str, String)> {
        let source = self.source.as_ref().filter(|_| !self.graduating)?;
        Some(("from", source.version.number().into()))
    }

    async fn earlier_use(&self, request: &ConsoleRequest, key: &IdempotencyKey) -> Result<KeyUse> {
        let (slug, prerelease) = (&self.module.entry.slug, self.prerelease().map(|it| it.uuid));
        let Some(published) = request.engine.published_under(slug, prerelease, key)? else {
            return Ok(KeyUse::Unused);
        };
        let definition = request.orchestrator.definition_of(&published).await?;
        let is_what_was_published = |typed: Publication| {
            Some(typed.semantic_version) == published.semantic_version
                && typed.definition == definition
        };
        if request.has_form() && !self.draft.publication(request).is_ok_and(is_what_was_published) {
            return Ok(KeyUse::Taken);
        }
        Ok(KeyUse::Done(links::version(&published), SuccessMessage::AlreadyPublished))
    }
}

impl Publish {
    fn prerelease(&self) -> Option<&Version> {
        self.source.as_ref().filter(|_| self.graduating).map(|detail| &detail.version)
    }

    async fn holder_of(
        &self,
        request: &ConsoleRequest,
        number: &SemVer,
    ) -> Result<Option<Version>> {
        let found =
            request.orchestrator.version(&(&self.module.entry.slug).into(), &number.into()).await;
        Ok(Error::optional(found)?.map(|detail| detail.version))
    }

    /// The draft, unless it could not be published.
    async fn reviewable(&self, request: &ConsoleRequest) -> Result<CheckedVersion> {
        let (orchestrator, publication) = (&request.orchestrator, self.draft.publication(request)?);
        // Publishing does not need the permission to read this.
        let resource_type = orchestrator.resource_type(&self.module.entry.resource_type).await.ok();
        let holder = self.holder_of(request, &publication.semantic_version).await?;
        let check = PublicationCheck {
            publication: &publication,
            status: Status::Proposed,
            replaces: self.prerelease().map_or(Replaces::Proposed, Replaces::Prerelease),
            module: Some(&self.module),
            interface: resource_type.as_ref().map(|it| &it.interface),
            holder: holder.as_ref(),
            missing: &orchestrator
                .missing_references(publication.definition.content.references().collect())
                .await?,
        };
        // Report "already published" before "below the floor".
        let mut errors: Vec<_> = check.obstacles().into_iter().map(|it| it.error).collect();
        errors.sort_by_key(|error| error.code != Code::AlreadyExists);
        if let Some(error) = errors.into_iter().next() {
            return Err(error);
        }
        let ticked = WAIVERS.iter().filter(|(waiver, _)| request.is_ticked(&waiver.to_string()));
        self.checked(request, publication, ticked.map(|(waiver, _)| *waiver).collect()).await
    }

    async fn checked(
        &self,
        request: &ConsoleRequest,
        publication: Publication,
        named: Vec<Waiver>,
    ) -> Result<CheckedVersion> {
        let orchestrator = &request.orchestrator;
        let module =
            orchestrator.releases(&(&self.module.entry.slug).into(), Default::default()).await?;
        let mut checker = VersionChecker::new(orchestrator, (&module).into(), Surface::Console);
        checker.check(publication, None, &Waivers { named, breaking: false }, "").await
    }

    /// A box for each check that would refuse the draft.
    async fn waiver_fields(&self, request: &ConsoleRequest) -> Markup {
        let Ok(publication) = self.draft.publication(request) else { return html! {} };
        let checked =
            self.checked(request, publication, WAIVERS.map(|(waiver, _)| waiver).into()).await;
        let needed = checked.map(|checked| checked.waived).unwrap_or_default();
        html! {
            @for (waiver, label) in WAIVERS {
                @if needed.iter().any(|it| it.waiver == Some(waiver)) { (checkbox(request, &waiver.to_string(), label)) }
            }
        }
    }

    fn impact(&self, drafted: Option<&Publication>, request: &ConsoleRequest) -> Markup {
        let proposed = self.module.proposed.as_ref().map_or("", Version::number);
        html! {
            @if !proposed.is_empty() && request.typed("Proposed", proposed) != proposed {
                p.notice.failed role="alert" {
                    strong { "Conflict: " } "somebody published " (proposed) " after you opened this form. Going on deprecates it."
                }
            }
            ul {
                li {
                    @match drafted {
                        Some(it) => b { (it.semantic_version) }, None => "The version"
                    }
                    " is published as " (Badge::Status(Status::Proposed))
                    " and can never be changed or deleted."
                }
                @if let Some(proposed) = &self.module.proposed {
                    li { b { (proposed.number()) } " becomes " (Badge::Status(Status::Deprecated)) }
                }
                li { "The Default stays, and no running infrastructure changes." }
            }
            @if let (Some(source), Some(drafted)) = (&self.source, drafted) {
                h3 { "How it differs from " (source.version.number()) }
                @let found = difference::between(&source.to_definition(), &drafted.definition);
                (parts::differences(&found))
            }
            @if drafted.is_some_and(|it| it.definition.content.module_source_code.as_ref().is_some_and(|code| code.trim().is_empty())) {
                p.notice.old { strong { "Warning: " } "this version has no code, so a root that moves to it destroys all that the module made." }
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
async fn first_definition(request: &ConsoleRequest, entry: &Entry) -> Definition {
    let resource_type = request.orchestrator.resource_type(&entry.resource_type).await.ok();
    let output_schema =
        resource_type.map(|it| it.interface.output_schema).filter(|it| !it.is_empty());
    let content = Content { module_source: INLINE.into(), output_schema, ..Content::default() };
    Definition { content, ..Definition::default() }
}
