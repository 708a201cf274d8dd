//! Publishing one tag.

use serde::Serialize;

use super::checker::{CheckedVersion, KnownModule, VersionChecker, check_unmoved};
use super::waivers::{Surface, Waivers};
use super::{Origin, Tag, add_package};
use crate::domain::catalogue::{Entry, NewEntry, TypeInterface};
use crate::domain::versions::{
    Action, DeprecationCause, Incident, Launch, ModuleState, Publication, PublicationCheck,
    Replaces, Status, Successor, Version, lifecycle,
};
use crate::domain::{Decision, IdempotencyKey, ModuleRef, Reason, SemVer, Slug};
use crate::error::{Code, Error, Result};
use crate::format::json::Object;
use crate::orchestrator::Orchestrator;
use crate::source::Changes;

pub(super) const PROMOTION: &str = "promote it to Default";

#[derive(Clone, Default)]
pub struct Options {
    /// The resource type for a module that has to be created. Without one, none is.
    pub create_as: Option<Slug>,
    pub output_schema: Option<Object>,
    pub reason: Option<Reason>,
    pub promote: bool,
    pub supersede: bool,
    /// Whether a number below the floor is published as history.
    pub backport: bool,
    pub waivers: Waivers,
    pub dry_run: bool,
}

impl Options {
    pub(super) fn reason_or(&self, usual: String) -> Result<Reason> {
        self.reason.clone().map_or_else(|| usual.parse().map_err(Error::invalid), Ok)
    }
}

pub struct Publisher<'a> {
    pub orchestrator: &'a Orchestrator,
    pub origin: &'a Origin<'a>,
}

#[derive(Serialize)]
pub struct ReleaseReport {
    pub tag: String,
    pub module_id: Slug,
    pub semantic_version: SemVer,
    /// What was done, or in a dry run would be. Empty if it was all done before.
    pub steps: Vec<String>,
    /// Whether this run published it below the floor, as history.
    pub is_backport: bool,
    /// Against the version before it. Null if there is none to compare with.
    pub changes: Option<Changes>,
    /// A Defective version that has the same files as this new one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub same_files_as_defective: Option<SemVer>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
    /// Why it was not promoted, if it is suspect.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub held_back_by: Option<Incident>,
    /// Null in a dry run of something new.
    pub version: Option<Version>,
}

impl ReleaseReport {
    pub(super) fn new(tag: &Tag, version: Option<Version>) -> Self {
        Self {
            tag: tag.name.clone(),
            module_id: tag.slug.clone(),
            semantic_version: tag.number.clone(),
            steps: Vec::new(),
            is_backport: false,
            changes: None,
            same_files_as_defective: None,
            warnings: Vec::new(),
            held_back_by: None,
            version,
        }
    }

    /// Takes what the checks found, and returns what they passed.
    pub(super) fn absorb(&mut self, checked: CheckedVersion) -> Publication {
        let CheckedVersion { publication, changes, same_as_defective, doubts, .. } = checked;
        self.warnings.extend(doubts);
        if let Some(defective) = &same_as_defective {
            self.warnings.push(format!("it has the same files as {defective}, which is Defective"));
        }
        (self.changes, self.same_files_as_defective) = (changes, same_as_defective);
        publication
    }

    pub fn check_not_held_back(&self) -> Result<()> {
        let Some(incident) = &self.held_back_by else { return Ok(()) };
        let (module, number) = (&self.module_id, &self.semantic_version);
        Err(Error::new(
            Code::ReleaseRefused,
            format!("{module} {number} was not promoted: it {incident}"),
        )
        .hint(format!("If it is sound, run `octl promote {module} {number} --reason WHY`.")))
    }
}

/// How a new version takes its place.
pub(super) struct Arrival<'a> {
    pub status: Status,
    pub replaces: Replaces<'a>,
    pub reason: Reason,
}

impl Publisher<'_> {
    pub async fn release(&self, tag: Tag, options: &Options) -> Result<ReleaseReport> {
        if options.promote {
            lifecycle::check_can_be_default(&tag.number)?;
        }
        let reason = options.reason_or(format!("Released as {}", tag.name))?;
        let module = KnownModule::load(self.orchestrator, &tag.slug).await?;
        let state = module.as_ref().map(|module| module.simulation.state().clone());

        let mut report = ReleaseReport::new(&tag, None);
        match module.as_ref().and_then(|module| module.simulation.version(&tag.number)) {
            Some(version) => {
                check_unmoved(version, &tag.name, self.origin.repository)?;
                if options.promote {
                    check_was_not_rejected(version)?;
                }
                let detail =
                    self.orchestrator.version(&(&tag.slug).into(), &version.uuid.into()).await?;
                report.version = Some(detail.version);
            }
            None => self.publish(&tag, module, options, &reason, &mut report).await?,
        }

        // A version that has moved on stays where it is, so that running this again never rolls back.
        let candidate = report.version.clone().filter(|it| it.lifecycle_status == Status::Proposed);
        if let Some((state, candidate)) = state.zip(candidate).filter(|_| options.promote) {
            let clone = self.origin.repository;
            let written_at =
                candidate.written_at().min(clone.commit_time(&candidate.source_revision)?);
            report.held_back_by = state.suspicion(&tag.number, written_at).cloned();
            if report.held_back_by.is_none() {
                lifecycle::decide(&state, &candidate, Action::Promote)?;
                report.steps.push(PROMOTION.into());
                if !options.dry_run {
                    report.version = Some(self.act(&candidate, Action::Promote, reason).await?);
                }
            }
        }
        Ok(report)
    }

    async fn publish(
        &self,
        tag: &Tag,
        module: Option<KnownModule>,
        options: &Options,
        reason: &Reason,
        report: &mut ReleaseReport,
    ) -> Result<()> {
        let (slug, number) = (&tag.slug, &tag.number);
        let tagged = self.origin.candidate(tag.clone())?;
        let publication = tagged.publication(options.output_schema.as_ref())?;
        let entry = module.as_ref().map(|module| &module.simulation.state().entry);
        let (interface, is_new_module) =
            (self.interface_for(slug, entry, options).await?, entry.is_none());
        let module = module.map_or_else(|| KnownModule::empty(slug, &interface.id), Ok)?;
        let state = module.simulation.state().clone();

        report.is_backport =
            options.backport && lifecycle::check_above_floor(&state, number).is_err();
        let replaces = match &state.proposed {
            _ if report.is_backport => Replaces::Nothing,
            Some(candidate) if lifecycle::check_graduation(candidate, number).is_ok() => {
                Replaces::Prerelease(candidate)
            }
            Some(_) if options.supersede => Replaces::Proposed,
            _ => Replaces::Nothing,
        };
        let status = if report.is_backport { Status::Deprecated } else { Status::Proposed };
        let room = check_room(&state, &interface, &publication, status, replaces);
        // A candidate in the way is reported last: the cure for a failed check is another tag.
        if room.as_ref().is_err_and(|error| error.code != Code::ProposedExists) {
            return room;
        }
        let mut checker = VersionChecker::new(self.orchestrator, module, Surface::CommandLine);
        let checked = checker.check(publication, Some(&tagged), &options.waivers, reason).await?;
        let mut publication = report.absorb(checked);
        room?;
        let package =
            add_package(self.orchestrator, &tagged, &mut publication, &mut report.warnings).await?;

        if is_new_module {
            report.steps.push(format!("create module {slug} of type {}", interface.id));
        }
        report.steps.push(match (replaces, &state.proposed) {
            _ if report.is_backport => {
                format!("publish {slug} {number} as a backport, which is Deprecated")
            }
            (Replaces::Prerelease(prerelease), _) => format!("graduate {prerelease} to {number}"),
            (_, Some(candidate)) => {
                format!("publish {slug} {number} in place of {}", candidate.number())
            }
            (_, None) => format!("publish {slug} {number} as Proposed"),
        });
        if options.promote {
            report.held_back_by =
                publication.committed_at().and_then(|at| state.suspicion(number, at)).cloned();
        }
        // A graduation is promoted by a command of its own.
        let is_promoted_at_once = options.promote
            && report.held_back_by.is_none()
            && (options.dry_run || !matches!(replaces, Replaces::Prerelease(_)));
        if is_promoted_at_once {
            report.steps.push(PROMOTION.into());
        }
        if options.dry_run {
            return Ok(());
        }

        self.orchestrator
            .upload_packages(&Vec::from_iter(&package), self.origin.repository)
            .await?;
        if is_new_module {
            self.create(slug, &interface).await?;
        }
        let status = if is_promoted_at_once { Status::Default } else { status };
        let arrival = Arrival { status, replaces, reason: reason.clone() };
        match self.send(slug, publication, arrival).await {
            Ok(version) => report.version = Some(version),
            Err(error) if is_new_module => return Err(self.undo_creation(slug, error).await),
            Err(error) => return Err(error),
        }
        Ok(())
    }

    pub(super) async fn send(
        &self,
        module: &Slug,
        version: Publication,
        arrival: Arrival<'_>,
    ) -> Result<Version> {
        let (orchestrator, module) = (self.orchestrator, ModuleRef::from(module));
        let Arrival { status, replaces, reason } = arrival;
        // Two runs that release one tag for the same reason are one command.
        let source = &version.definition.content.module_source;
        let key = IdempotencyKey::derived(&((&version.semantic_version, source), &reason));
        if let Replaces::Prerelease(prerelease) = replaces {
            let expected_prerelease_resource_version = prerelease.resource_version;
            let command = Successor { expected_prerelease_resource_version, reason, version };
            return Ok(orchestrator
                .graduate(&module, &prerelease.uuid.into(), &command, &key)
                .await?
                .stable);
        }
        let supersede_reason = (replaces == Replaces::Proposed).then(|| reason.clone());
        match Action::between(Status::Proposed, status) {
            Some(action) => {
                orchestrator
                    .launch(&module, &Launch { version, action, reason, supersede_reason }, &key)
                    .await
            }
            None => {
                orchestrator.publish_or_supersede(&module, version, supersede_reason, &key).await
            }
        }
    }

    pub(super) async fn act(
        &self,
        version: &Version,
        action: Action,
        reason: Reason,
    ) -> Result<Version> {
        let decision = Decision { reason, expected_resource_version: version.resource_version };
        let (module, key) = ((&version.module_slug).into(), IdempotencyKey::derived(&decision));
        self.orchestrator.transition(&module, &version.uuid.into(), action, &decision, &key).await
    }

    /// The module's type, existing or to be created.
    pub(super) async fn interface_for(
        &self,
        slug: &Slug,
        entry: Option<&Entry>,
        options: &Options,
    ) -> Result<TypeInterface> {
        let id = entry.map(|entry| &entry.resource_type).or(options.create_as.as_ref());
        let id = id.ok_or_else(|| {
            Error::not_found("module", slug).hint("Give --create to make its catalogue entry.")
        })?;
        let interface = Error::optional(self.orchestrator.resource_type(id).await)?
            .map_or_else(|| TypeInterface::unconstrained(id), |found| found.interface);
        if !interface.output_schema.is_empty() && options.output_schema.is_none() {
            return Err(Error::new(
                Code::ModuleOutputDeclarationRequired,
                format!("resource type {id} constrains outputs"),
            )
            .hint("Declare its output_schema with --output-schema; that claim is never inferred.")
            .detail("resource_type", id));
        }
        Ok(interface)
    }

    pub(super) async fn create(&self, module: &Slug, interface: &TypeInterface) -> Result<()> {
        if Error::optional(self.orchestrator.resource_type(&interface.id).await)?.is_none() {
            Error::unless_exists(self.orchestrator.create_resource_type(interface).await)
                .map_err(|error| interface.explain_failed_creation(error))?;
        }
        let new = NewEntry::bare(module, &interface.id);
        Error::unless_exists(self.orchestrator.create_entry(&new, &IdempotencyKey::random()).await)
    }

    /// If the caller may not publish a new module's first version, the module should not stay.
    pub(super) async fn undo_creation(&self, module: &Slug, error: Error) -> Error {
        if error.code != Code::Forbidden {
            return error;
        }
        match self.orchestrator.delete_module(module).await {
            Err(refusal) if refusal.code != Code::ModuleHistoryRetained => error.at(format_args!(
                "{module} was created, and stays empty until it is released or deleted"
            )),
            _ => error,
        }
    }
}

/// Running an old release again is harmless, but must not say that a rejected version went out.
fn check_was_not_rejected(version: &Version) -> Result<()> {
    let what = match (version.lifecycle_status, version.deprecation_cause) {
        (Status::Defective, _) => "is Defective",
        (_, Some(cause)) if cause != DeprecationCause::Superseded => cause.in_words(),
        _ => return Ok(()),
    };
    Err(Error::new(Code::ReleaseRefused, format!("{version} was not promoted: it {what}"))
        .hint("Release a later version."))
}

/// Whether the module takes this publication, with the flag that would help if it does not.
pub(super) fn check_room(
    module: &ModuleState,
    interface: &TypeInterface,
    publication: &Publication,
    status: Status,
    replaces: Replaces<'_>,
) -> Result<()> {
    let check = PublicationCheck {
        publication,
        status,
        replaces,
        module: Some(module),
        interface: Some(interface),
        holder: None,
        // A derived definition names no other type or provider.
        missing: &[],
    };
    check.require_none().map_err(with_flags)
}

pub(super) fn with_flags(error: Error) -> Error {
    match error.code {
        Code::BelowFloor => error
            .hint("Use a higher number, or give --backport --reason for a fix to an older line."),
        Code::ProposedExists => {
            error.hint("Promote or deprecate it first, or replace it with --supersede --reason.")
        }
        _ => error,
    }
}
