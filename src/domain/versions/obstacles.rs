//! What stands in the way of a publication.
//!
//! The engine, the provider's plan, `octl release` and the console each gather the facts in their
//! own way, and all ask [`PublicationCheck::obstacles`].

use super::definition::{Definition, Publication, Reference};
use super::lifecycle;
use super::module_state::ModuleState;
use super::status::Status;
use super::version::Version;
use crate::domain::catalogue::TypeInterface;
use crate::error::{Code, Error, Result};

pub struct PublicationCheck<'a> {
    pub publication: &'a Publication,
    /// The status that the same command leaves it in.
    pub status: Status,
    pub replaces: Replaces<'a>,
    /// `None` if the module is yet to be created.
    pub module: Option<&'a ModuleState>,
    /// The module's resource type, if it is known.
    pub interface: Option<&'a TypeInterface>,
    /// The version that already has this number.
    pub holder: Option<&'a Version>,
    /// Those of the definition's [references](Content::references) that do not exist.
    pub missing: &'a [Reference],
}

/// What is deprecated to make way for the new version.
#[derive(Clone, Copy, PartialEq)]
pub enum Replaces<'a> {
    Nothing,
    /// Whichever version is Proposed.
    Proposed,
    /// This prerelease, which graduates.
    Prerelease(&'a Version),
}

impl Replaces<'_> {
    pub fn proposed_if_given<T>(supersede_reason: Option<T>) -> Self {
        supersede_reason.map_or(Self::Nothing, |_| Self::Proposed)
    }
}

pub struct Obstacle {
    pub kind: ObstacleKind,
    pub error: Error,
}

#[derive(Clone, PartialEq)]
pub enum ObstacleKind {
    /// The definition breaks a rule that only our engine has.
    Definition,
    /// It does not fit the module's resource type.
    Conformance,
    Missing(Reference),
    /// The prerelease cannot graduate to this number.
    Graduation,
    /// The module does not allow it as it stands, which another command could change.
    ModuleState,
}

/// The checks that need only the definition and its type. They are the slow ones, so the engine
/// makes them before it takes a lock.
#[derive(Clone)]
pub struct DefinitionCheck {
    problems: Result<()>,
    fit: Result<()>,
}

impl DefinitionCheck {
    pub fn new(definition: &Definition, interface: Option<&TypeInterface>) -> Self {
        Self {
            problems: definition.publication_problems().into_result().map_err(Error::from),
            fit: interface.map_or(Ok(()), |it| definition.content.check_fits(it)),
        }
    }

    pub fn check_valid(&self) -> Result<()> {
        self.problems.clone()
    }
}

impl PublicationCheck<'_> {
    /// In the order in which the API reports them.
    pub fn obstacles(&self) -> Vec<Obstacle> {
        self.obstacles_given(DefinitionCheck::new(&self.publication.definition, self.interface))
    }

    pub fn obstacles_given(
        &self,
        DefinitionCheck { problems, fit }: DefinitionCheck,
    ) -> Vec<Obstacle> {
        use ObstacleKind::*;

        let number = &self.publication.semantic_version;
        let (missing_types, missing_providers): (Vec<_>, Vec<_>) = (self.missing.iter())
            .map(|reference| (Missing(reference.clone()), Err(reference.not_found())))
            .partition(|(kind, _)| matches!(kind, Missing(Reference::ResourceType { .. })));

        let mut checks = vec![(Definition, problems)];
        checks.extend(missing_types);
        if let Replaces::Prerelease(prerelease) = self.replaces {
            checks.push((Graduation, lifecycle::check_graduation(prerelease, number)));
            checks.push((Conformance, fit.clone()));
        }
        if let Some(module) = self.module {
            checks.push((ModuleState, module.entry.check_active()));
            if !self.status.is_history() {
                checks.push((ModuleState, lifecycle::check_above_floor(module, number)));
            }
        }
        if !matches!(self.replaces, Replaces::Prerelease(_)) {
            checks.push((Conformance, fit.clone()));
        }
        checks.extend(missing_providers);
        checks.push((ModuleState, check_number_is_free(self.holder)));
        let proposed = self.module.and_then(|module| module.proposed.as_ref());
        checks
            .push((ModuleState, check_none_proposed(proposed.filter(|it| self.is_blocked_by(it)))));

        let failed =
            |(kind, outcome): (_, Result<()>)| Some(Obstacle { kind, error: outcome.err()? });
        checks.into_iter().filter_map(failed).collect()
    }

    fn is_blocked_by(&self, proposed: &Version) -> bool {
        self.replaces == Replaces::Nothing && !self.passes(proposed)
    }

    pub fn would_supersede(&self, proposed: &Version) -> bool {
        self.replaces != Replaces::Nothing && !self.passes(proposed)
    }

    /// History passes any Proposed version, and a new Default passes one that can still follow it.
    fn passes(&self, proposed: &Version) -> bool {
        let is_higher = (proposed.semantic_version.as_ref())
            .is_some_and(|it| it.is_above(&self.publication.semantic_version));
        self.status.is_history() || self.status == Status::Default && is_higher
    }

    /// Fails with the first obstacle.
    pub fn require_none(&self) -> Result<()> {
        self.obstacles().into_iter().next().map_or(Ok(()), |obstacle| Err(obstacle.error))
    }
}

fn check_number_is_free(holder: Option<&Version>) -> Result<()> {
    let Some(holder) = holder else { return Ok(()) };
    Err(Error::new(Code::AlreadyExists, format!("{holder} is already published"))
        .hint("Versions are immutable and their numbers are never freed. Use a new number."))
}

/// A module has at most one Proposed version.
fn check_none_proposed(proposed: Option<&Version>) -> Result<()> {
    let Some(proposed) = proposed else { return Ok(()) };
    Err(Error::new(Code::ProposedExists, format!("{proposed} is still Proposed"))
        .hint("A module has one Proposed version at a time: promote or deprecate that one first.")
        .detail("current", proposed))
}
