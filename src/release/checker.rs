//! The checks of a new version against the module's other versions.
//!
//! `octl release`, the provider and the console all ask [`VersionChecker::check`].

use std::collections::{BTreeMap, HashMap};

use itertools::Itertools;

use super::candidate::TaggedModule;
use super::published_code::PublishedCode;
use super::waivers::{Surface, Waiver, Waivers};
use crate::domain::catalogue::NewEntry;
use crate::domain::versions::{
    Definition, DeprecationCause, ModuleReleases, ModuleSimulation, Publication, ReleaseLine,
    ReleasesQuery, RemoteSource, Status, Version, lifecycle,
};
use crate::domain::{OrgId, SemVer, Slug};
use crate::error::{Code, Error, Result};
use crate::format::invisible::printable;
use crate::orchestrator::Orchestrator;
use crate::source::{Changes, Finding, Interface, Level, Repository};

const MOST_REVIEWED_LINES: usize = 40;

/// A module with all its versions.
#[derive(Clone)]
pub struct KnownModule {
    pub simulation: ModuleSimulation,
    pub repository_aliases: Vec<String>,
}

impl From<&ModuleReleases> for KnownModule {
    fn from(module: &ModuleReleases) -> Self {
        Self {
            simulation: module.simulation(),
            repository_aliases: module.repository_aliases.clone(),
        }
    }
}

impl KnownModule {
    /// `None` if it does not exist.
    pub async fn load(orchestrator: &Orchestrator, module: &Slug) -> Result<Option<Self>> {
        let found = orchestrator.releases(&module.into(), ReleasesQuery::default()).await;
        Ok(Error::optional(found)?.as_ref().map(Self::from))
    }

    /// As it will be once it is created.
    pub fn empty(module: &Slug, resource_type: &Slug) -> Result<Self> {
        let org = OrgId::DEFAULT.parse().map_err(Error::internal)?;
        Ok((&ModuleReleases::empty(&org, &NewEntry::bare(module, resource_type))).into())
    }
}

/// A version that has passed.
pub struct CheckedVersion {
    pub publication: Publication,
    /// `None` if there was no clone to read, or no version from git to compare with.
    pub changes: Option<Changes>,
    pub waived: Vec<WaivedProblem>,
    /// The Defective version whose code it has, if that was waived.
    pub same_as_defective: Option<SemVer>,
    /// What a person should look at, although nothing forbids it.
    pub doubts: Vec<String>,
    /// Its release notes before anything about waivers was added.
    own_notes: String,
}

/// What a version would have been refused for.
pub struct WaivedProblem {
    /// `None` for the SemVer check, whose findings name their own rules.
    pub waiver: Option<Waiver>,
    pub problem: String,
}

impl CheckedVersion {
    /// Its findings, what was waived and its release notes, as indented lines.
    pub fn review(&self) -> String {
        let mut text = String::new();
        let mut section = |heading: &str, lines: Vec<String>| {
            if lines.is_empty() {
                return;
            }
            text += &format!("\n  {heading}:");
            for line in lines.iter().take(MOST_REVIEWED_LINES) {
                text += format!("\n    {}", printable(line)).trim_end_matches(' ');
            }
            if lines.len() > MOST_REVIEWED_LINES {
                text += &format!("\n    and {} more", lines.len() - MOST_REVIEWED_LINES);
            }
        };
        if let Some(Changes { since, findings, differences }) = &self.changes {
            let mut lines: Vec<_> =
                findings.iter().map(|it| format!("{it} [{}]", it.rule)).collect();
            if lines.is_empty() {
                lines.push("none".into());
            }
            section(&format!("Findings since {since}"), lines);
            let of_values = differences.iter().filter(|it| it.is_of_a_value());
            section("Types and defaults", of_values.map(ToString::to_string).collect());
        }
        section("Waived", self.waived.iter().map(|waived| waived.problem.clone()).collect());
        section("Release notes", self.own_notes.lines().map(String::from).collect());
        text
    }

    pub fn is_too_small(&self) -> bool {
        self.changes.as_ref().is_some_and(|it| !it.allow(&self.publication.semantic_version))
    }
}

/// Checks the new versions of one module, lowest first. Each that passes counts for the next.
pub struct VersionChecker<'a> {
    orchestrator: &'a Orchestrator,
    module: KnownModule,
    surface: Surface,
    /// The stable versions that callers may be on, and so the ones to compare with.
    baselines: BTreeMap<semver::Version, SemVer>,
    /// Every number, so that a leap can be told.
    numbers: BTreeMap<semver::Version, SemVer>,
    defective: Vec<SemVer>,
    code: HashMap<SemVer, PublishedCode>,
    /// In a first import, its highest version.
    import_target: Option<SemVer>,
}

impl<'a> VersionChecker<'a> {
    pub fn new(orchestrator: &'a Orchestrator, module: KnownModule, surface: Surface) -> Self {
        let (mut baselines, mut numbers, mut defective) =
            (BTreeMap::new(), BTreeMap::new(), Vec::new());
        for version in module.simulation.versions().filter_map(Version::standing) {
            let number = version.number;
            let is_or_will_be_released = matches!(
                version.cause,
                Some(DeprecationCause::Superseded | DeprecationCause::History)
            );
            let is_latest_default = module.simulation.state().floor() == Some(&number);
            if !number.is_prerelease() && (is_or_will_be_released || is_latest_default) {
                baselines.insert(number.parts().clone(), number.clone());
            }
            if version.status == Status::Defective {
                defective.push(number.clone());
            }
            numbers.insert(number.parts().clone(), number);
        }
        defective.sort_by(SemVer::precedence);
        let code = HashMap::new();
        Self {
            orchestrator,
            module,
            surface,
            baselines,
            numbers,
            defective,
            code,
            import_target: None,
        }
    }

    /// Starts the first import of a module's history, which cannot be retagged: numbers that are
    /// too small are only reported. Its highest version says where the module is.
    pub fn import_up_to(&mut self, highest: &Publication) {
        let number = &highest.semantic_version;
        self.code.insert(number.clone(), (&highest.definition).into());
        self.import_target = Some(number.clone());
    }

    /// For a version that is published as Defective, which needs no check.
    pub fn note_defective(&mut self, publication: &Publication) {
        let number = &publication.semantic_version;
        self.code.insert(number.clone(), (&publication.definition).into());
        self.defective.push(number.clone());
    }

    /// Only a version that is `tagged` gets the SemVer check, which reads the clone.
    pub async fn check(
        &mut self,
        mut publication: Publication,
        tagged: Option<&TaggedModule<'_>>,
        waivers: &Waivers,
        reason: &str,
    ) -> Result<CheckedVersion> {
        publication.source_tag = tagged.map(TaggedModule::source_tag).transpose()?;
        let (number, mut code) =
            (publication.semantic_version.clone(), PublishedCode::from(&publication.definition));
        if let Some(tagged) = tagged.filter(|_| !self.defective.is_empty()) {
            code.package_id = tagged.package()?.ok().map(|it| it.id);
        }
        let mut checked = CheckedVersion {
            own_notes: publication.definition.release_notes.clone(),
            publication,
            changes: None,
            waived: Vec::new(),
            same_as_defective: None,
            doubts: Vec::from_iter(self.leap_to(&number)),
        };

        if let Some(problem) = self.other_place(&number, &code).await? {
            let cure = "If it is the same module, and has moved,";
            self.waive(Waiver::SourceMoved, problem, cure, waivers, &mut checked)?;
        }
        if let Some(twin) = self.unreleased_like(self.rolled_back(), &code).await? {
            checked
                .doubts
                .push(format!("{number} has the same code as {twin}, which was rolled back"));
        }
        if let Some(defective) = self.unreleased_like(self.defective.clone(), &code).await? {
            let problem = format!("{number} has the same code as {defective}, which is Defective");
            let cure = "Release a fix. If that was a false alarm,";
            self.waive(Waiver::SameAsDefective, problem, cure, waivers, &mut checked)?;
            if tagged.is_some() {
                let note =
                    format!("\n\nIt has the code of {defective}, which is Defective: {reason}");
                add_to_notes(&mut checked.publication.definition, &note);
            }
            checked.same_as_defective = Some(defective);
        }
        if let Some(tagged) = tagged {
            self.check_semver(tagged, waivers, reason, &mut checked).await?;
        }

        let state = self.module.simulation.state();
        let written_at = checked.publication.committed_at();
        let is_suspect = written_at.is_some_and(|at| state.suspicion(&number, at).is_some());
        if !number.is_prerelease() && !is_suspect {
            self.baselines.insert(number.parts().clone(), number.clone());
        }
        self.numbers.insert(number.parts().clone(), number.clone());
        self.code.insert(number, code);
        Ok(checked)
    }

    fn waive(
        &self,
        waiver: Waiver,
        problem: String,
        cure: &str,
        waivers: &Waivers,
        checked: &mut CheckedVersion,
    ) -> Result<()> {
        let problem = format!("{problem} [{waiver}]");
        if !waivers.named.contains(&waiver) {
            return Err(Error::new(Code::ReleaseRefused, problem)
                .hint(format!("{cure} {}.", self.surface.how_to_allow(waiver))));
        }
        checked.waived.push(WaivedProblem { waiver: Some(waiver), problem });
        Ok(())
    }

    /// The next lower version that callers may be on. That includes the latest Default even if it
    /// is Defective.
    pub fn baseline(&self, number: &SemVer) -> Option<SemVer> {
        let mut lower = self.baselines.range(..number.parts()).rev().map(|(_, lower)| lower);
        lower.find(|lower| number.is_above(lower)).cloned()
    }

    /// `None` unless `since` came from git, or has a package.
    pub async fn changes_since(
        &mut self,
        since: SemVer,
        clone: &Repository,
        new: &Interface,
    ) -> Result<Option<Changes>> {
        let packaged = self.module.simulation.version(&since).filter(|it| it.package_id.is_some());
        // The clone is quicker where it has the commit, and gives the same.
        if let Some(version) = packaged.filter(|it| !clone.has_commit(&it.source_revision)) {
            return self.orchestrator.changes_from(version, Some(new)).await;
        }
        let old = self.code_of(&since).await?.interface_in(clone);
        let old = old.map_err(|error| error.at(format_args!("{} {since}", self.slug())))?;
        Ok(old.map(|old| Changes::between(since, &old, new)))
    }

    async fn check_semver(
        &mut self,
        tagged: &TaggedModule<'_>,
        waivers: &Waivers,
        reason: &str,
        checked: &mut CheckedVersion,
    ) -> Result<()> {
        let number = &tagged.tag.number;
        let Some(since) = self.baseline(number) else { return Ok(()) };
        let changes = match self.changes_since(since, tagged.repository, &tagged.interface).await {
            Ok(Some(changes)) => changes,
            Ok(None) => return Ok(()),
            Err(error) if error.code != Code::InvalidInput => return Err(error),
            Err(error) if waivers.breaking => {
                let problem = format!("the SemVer check did not run: {error}");
                checked.waived.push(WaivedProblem { waiver: None, problem });
                return Ok(());
            }
            Err(error) => {
                let cure = error.hint.clone().unwrap_or_default();
                let how = self.surface.how_to_allow_breaking();
                return Err(
                    error.hint(format!("{cure} To release it unchecked, {how}.").trim_start())
                );
            }
        };
        if !changes.allow(number) {
            let counted = waivers.apply_to(&changes);
            if !counted.allow(number) && self.import_target.is_none() {
                return Err(self.too_small(number, &counted));
            }
            let summary = summary(&changes, |finding| format!("\n  {finding}"));
            let note = format!("\n\nBreaking changes were allowed: {reason}\nBy SemVer, {summary}");
            add_to_notes(&mut checked.publication.definition, &note);
            let problem = format!("its changes call for at least {}", changes.smallest_next());
            checked.waived.push(WaivedProblem { waiver: None, problem });
        }
        checked.changes = Some(changes);
        Ok(())
    }

    fn too_small(&self, number: &SemVer, counted: &Changes) -> Error {
        let state = self.module.simulation.state();
        let is_backport = lifecycle::check_above_floor(state, number).is_err();
        let cure = if is_backport && !ReleaseLine::of(number).contains(&counted.smallest_next()) {
            "No number of this line allows that, so take the change out."
        } else {
            "Tag it with that number."
        };
        let gravest = counted.findings.iter().filter(|it| it.level == counted.level());
        let rules = gravest.map(|finding| finding.rule.to_string()).unique().join(",");
        let mut hint = format!(
            "{cure} To release it all the same, {}, or {}.",
            self.surface.how_to_allow(rules),
            self.surface.how_to_allow_breaking()
        );
        if self.defective.contains(&counted.since) {
            hint += &format!(
                " {} is Defective: after `octl rollback {}`, the check compares with the Default \
                 before it.",
                counted.since,
                self.slug()
            );
        }
        let message =
            format!("{number} is too small a step; {}", summary(counted, Finding::in_full));
        Error::new(Code::ReleaseRefused, message).hint(hint)
    }

    /// A mistyped address must not be published for good, and two modules whose tags end alike
    /// must not become each other's versions.
    async fn other_place(
        &mut self,
        number: &SemVer,
        code: &PublishedCode,
    ) -> Result<Option<String>> {
        let Some(place) = code.place() else { return Ok(None) };
        let state = self.module.simulation.state();
        let candidate = state.proposed.as_ref().and_then(|it| it.semantic_version.clone());
        let neighbours = match &self.import_target {
            Some(highest) => vec![highest.clone()],
            None => [self.baseline(number), state.floor().cloned(), candidate]
                .into_iter()
                .flatten()
                .collect(),
        };
        let mut problem = None;
        for neighbour in neighbours {
            let Some(known) = self.code_of(&neighbour).await?.place() else { continue };
            let is_same_repository =
                known.package == place.package || self.is_alias(&known) && self.is_alias(&place);
            if is_same_repository && known.directory == place.directory {
                return Ok(None);
            }
            let module = self.slug();
            problem.get_or_insert(format!(
                "{module} {neighbour} is from {known}, but {number} is from {place}"
            ));
        }
        Ok(problem)
    }

    fn is_alias(&self, place: &RemoteSource) -> bool {
        let mut aliases =
            self.module.repository_aliases.iter().filter_map(|it| RemoteSource::parse(it, None));
        aliases.any(|alias| alias.package == place.package)
    }

    fn rolled_back(&self) -> Vec<SemVer> {
        let all = self.module.simulation.versions().filter_map(Version::standing);
        let rolled_back = all.filter(|it| it.cause == Some(DeprecationCause::RolledBack));
        rolled_back.map(|it| it.number).sorted_by(SemVer::precedence).collect()
    }

    /// The first of `numbers` that has this code, unless a released version has it too.
    async fn unreleased_like(
        &mut self,
        numbers: Vec<SemVer>,
        code: &PublishedCode,
    ) -> Result<Option<SemVer>> {
        let Some(twin) = self.first_with_code(numbers, code).await? else { return Ok(None) };
        let simulation = &self.module.simulation;
        let released =
            simulation.versions().filter(|version| simulation.state().is_released(version));
        let released = released.filter_map(|version| version.semantic_version.clone()).collect();
        Ok(self.first_with_code(released, code).await?.is_none().then_some(twin))
    }

    async fn first_with_code(
        &mut self,
        numbers: Vec<SemVer>,
        code: &PublishedCode,
    ) -> Result<Option<SemVer>> {
        for number in numbers {
            if self.code_of(&number).await?.is_same_as(code) {
                return Ok(Some(number));
            }
        }
        Ok(None)
    }

    /// An extra digit skips at least nine numbers, and a major number is hardly ever skipped.
    fn leap_to(&self, number: &SemVer) -> Option<String> {
        let (_, below) = self.numbers.range(..number.parts()).next_back()?;
        let (old, new) = (below.parts(), number.parts());
        let is_leap = if new.major != old.major {
            new.major - old.major > 1
        } else if new.minor != old.minor {
            new.minor - old.minor >= 9
        } else {
            new.patch - old.patch >= 9
        };
        (is_leap && self.import_target.is_none()).then(|| {
            format!(
                "{number} leaps from {below}. Once it is the Default, no lower number can follow it"
            )
        })
    }

    async fn code_of(&mut self, number: &SemVer) -> Result<&PublishedCode> {
        if !self.code.contains_key(number) {
            let published = self.orchestrator.version(&self.slug().into(), &number.into()).await?;
            let mut code = PublishedCode::from(&published.to_definition());
            code.package_id = published.version.package_id;
            self.code.insert(number.clone(), code);
        }
        Ok(&self.code[number])
    }

    fn slug(&self) -> &Slug {
        &self.module.simulation.state().entry.slug
    }
}

/// Refuses a tag that is not at the commit that its number was published from.
pub fn check_unmoved(version: &Version, tag: &str, clone: &Repository) -> Result<()> {
    let commit = clone.commit_of(tag)?;
    if version.source_revision == commit {
        return Ok(());
    }
    if let Some(original) = &version.republished_from {
        let message = format!(
            "the tag {tag} has a number that is taken: a rollback published {original} again as {version}"
        );
        return Err(Error::new(Code::Immutable, message)
            .hint("Delete the tag, and tag its commit with a higher number."));
    }
    let published = Some(&*version.source_revision).filter(|it| !it.is_empty());
    let message = format!(
        "{version} was published from {}, but the tag {tag} is now at {commit}",
        published.unwrap_or("inline code")
    );
    Err(Error::new(Code::Immutable, message)
        .hint("Move the tag back, and release the new commit under a new number."))
}

/// Derived notes leave room for two of these.
fn add_to_notes(definition: &mut Definition, note: &str) {
    definition.release_notes.extend(note.chars().take(2_000));
}

fn summary(changes: &Changes, line: impl Fn(&Finding) -> String) -> String {
    let findings: String =
        changes.findings.iter().filter(|it| it.level > Level::Patch).map(line).collect();
    format!(
        "the changes since {} call for at least {}:{findings}",
        changes.since,
        changes.smallest_next()
    )
}
