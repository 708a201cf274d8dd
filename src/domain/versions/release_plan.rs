//! From a declaration of a module's versions to the steps that bring it about.
//!
//! The Default goes back only when the declaration asks for that by a change, so what others did
//! meanwhile is never undone.

use std::collections::HashMap;

use itertools::Itertools;
use jiff::Timestamp;

use super::lifecycle;
use super::module_state::Incident;
use super::obstacles::Replaces;
use super::simulation::ModuleSimulation;
use super::status::{Action, Status};
use super::version::Version;
use crate::domain::Reason;
use crate::domain::semver::SemVer;
use crate::error::{Code, Error, Result};

#[derive(Clone, Debug, Default)]
pub struct DeclaredReleases {
    pub default: Option<SemVer>,
    pub versions: HashMap<SemVer, DeclaredVersion>,
    /// Whether the module's Proposed version may be deprecated to make way.
    pub owns_candidate: bool,
    /// `None` if this declaration has never been applied.
    pub last_applied: Option<AppliedDefault>,
}

#[derive(Clone, Debug, Default)]
pub struct DeclaredVersion {
    /// Why it is Defective, if it is.
    pub defective: Option<Reason>,
    pub committed_at: Option<Timestamp>,
}

#[derive(Clone, Debug)]
pub struct AppliedDefault {
    pub default: Option<SemVer>,
    /// The default that the declaration itself stepped down from, and so may return to.
    pub lowered_from: Option<SemVer>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct PlannedStep {
    pub number: SemVer,
    /// `None` if the step publishes it.
    pub from: Option<Status>,
    pub to: Status,
}

impl PlannedStep {
    pub fn action(&self) -> Option<Action> {
        Action::between(self.from.unwrap_or(Status::Proposed), self.to)
    }
}

pub struct ReleasePlan {
    pub steps: Vec<PlannedStep>,
    /// The module as the steps leave it.
    pub after: ModuleSimulation,
    /// Why the declared default is not promoted, if it is suspect.
    pub held_back_by: Option<Incident>,
}

/// What the declared default asks for.
enum DefaultMove<'a> {
    Stay,
    Promote(&'a SemVer),
    Restore(&'a SemVer),
    Wait(Incident),
}

impl DeclaredReleases {
    /// Lowest first. Build metadata breaks ties, so that a plan is the same every time.
    fn numbers(&self, is_defective: bool) -> Vec<&SemVer> {
        let matching =
            self.versions.iter().filter(|(_, it)| it.defective.is_some() == is_defective);
        matching.map(|(number, _)| number).sorted_by_key(|number| number.parts()).collect()
    }

    fn marks_defective(&self, number: &SemVer) -> bool {
        self.versions.get(number).is_some_and(|version| version.defective.is_some())
    }

    fn default_move(&self, module: &ModuleSimulation) -> Result<DefaultMove<'_>> {
        let Some(default) = &self.default else { return Ok(DefaultMove::Stay) };
        let (state, version) = (module.state(), module.version(default));
        let is_changed =
            self.last_applied.as_ref().map(|last| last.default.as_ref() != Some(default));

        match version {
            Some(version) if version.lifecycle_status == Status::Deprecated => {
                return self.move_to_deprecated(module, version, default);
            }
            Some(version) if version.lifecycle_status == Status::Defective => {
                if is_changed == Some(true) {
                    lifecycle::decide(state, version, Action::Promote)?;
                }
                return Ok(DefaultMove::Stay);
            }
            None if !self.versions.contains_key(default) => {
                let message = format!("{default} is neither among the versions nor published");
                return Err(Error::invalid(message).hint("Add it to `versions`."));
            }
            _ => {}
        }
        if self.marks_defective(default) {
            return Err(Error::new(
                Code::Conflict,
                format!("{default} cannot be both the Default and Defective"),
            )
            .hint(
                "Lower default_version too, or leave it out if the module is to have no Default.",
            ));
        }
        if version.is_some_and(|version| version.lifecycle_status == Status::Default) {
            return Ok(DefaultMove::Stay);
        }
        if let Err(below_floor) = lifecycle::check_above_floor(state, default) {
            return if is_changed == Some(false) {
                Ok(DefaultMove::Stay)
            } else {
                Err(below_floor)
            };
        }

        let committed_at = self.versions.get(default).and_then(|it| it.committed_at);
        let written_at = committed_at.into_iter().chain(version.map(Version::written_at)).min();
        Ok(match written_at.and_then(|at| state.suspicion(default, at)) {
            Some(incident) => DefaultMove::Wait(incident.clone()),
            None => DefaultMove::Promote(default),
        })
    }

    /// Restores it if that was asked for, and fails where a change could be mistaken for that.
    fn move_to_deprecated<'a>(
        &self,
        module: &ModuleSimulation,
        version: &Version,
        default: &'a SemVer,
    ) -> Result<DefaultMove<'a>> {
        let state = module.state();
        let is_below_floor = state.floor().is_some_and(|floor| floor.is_above(default));
        let withdraws_default =
            state.default_version().and(state.floor()).is_some_and(|it| self.marks_defective(it));
        if withdraws_default && is_below_floor {
            return Ok(DefaultMove::Restore(default));
        }
        let Some(last) =
            self.last_applied.as_ref().filter(|it| it.default.as_ref() != Some(default))
        else {
            return Ok(DefaultMove::Stay);
        };

        let starts_from_floor = last.default.is_some() && last.default.as_ref() == state.floor();
        if starts_from_floor && (is_below_floor || last.lowered_from.as_ref() == Some(default)) {
            return Ok(DefaultMove::Restore(default));
        }
        let is_raised = last.default.as_ref().is_some_and(|last| default.is_above(last));
        if is_raised && !starts_from_floor {
            // It catches up with what others have done.
            return Ok(DefaultMove::Stay);
        }
        let message = if is_below_floor {
            let floor = state.floor().map(SemVer::to_string).unwrap_or_default();
            format!(
                "cannot restore {version}: the latest Default is {floor}, which this configuration has not named yet"
            )
        } else {
            let cause = version.deprecation_cause.map_or("is Deprecated", |it| it.in_words());
            format!("{version} {cause}, and raising default_version does not bring it back")
        };
        Err(Error::new(Code::NotRestorable, message))
    }
}

impl ReleasePlan {
    /// `module` holds all its versions.
    pub fn new(module: ModuleSimulation, wanted: &DeclaredReleases) -> Result<Self> {
        let default_move = wanted.default_move(&module)?;
        let old_default = module.state().default_version().cloned();
        let mut plan = Self { steps: Vec::new(), after: module, held_back_by: None };
        let sound = wanted.numbers(false);

        let (floor, promotions) = match default_move {
            DefaultMove::Promote(default) => {
                (Some(default.clone()), plan.promotions(default, &sound))
            }
            DefaultMove::Restore(default) => (Some(default.clone()), Vec::new()),
            _ => (plan.after.state().floor().cloned(), Vec::new()),
        };
        let is_above_floor = |number: &SemVer| floor.as_ref().is_none_or(|it| number.is_above(it));

        if let Some(candidate) = plan.proposed()
            && wanted.owns_candidate
            && !promotions.is_empty()
            && !(promotions.contains(&&candidate) || is_above_floor(&candidate))
            && !wanted.marks_defective(&candidate)
        {
            plan.step(&candidate, Status::Deprecated)?;
        }
        for &number in &sound {
            if plan.status(number).is_none()
                && !is_above_floor(number)
                && !promotions.contains(&number)
            {
                plan.step(number, Status::Deprecated)?;
            }
        }
        for number in wanted.numbers(true) {
            plan.step(number, Status::Defective)?;
        }
        for number in promotions {
            plan.step(number, Status::Default)?;
        }
        match default_move {
            DefaultMove::Restore(default) => plan.step(default, Status::Default)?,
            DefaultMove::Wait(incident) => plan.held_back_by = Some(incident),
            DefaultMove::Stay | DefaultMove::Promote(_) => {}
        }
        if let Some(&highest) = sound.iter().rfind(|it| plan.is_open(it) && is_above_floor(it)) {
            plan.propose(highest, wanted.owns_candidate)?;
        }

        if let Some(default) = &wanted.default
            && let Some(old_default) = old_default
            && plan.after.state().default_version().is_none()
        {
            return Err(plan.gap_after(&old_default, default, wanted));
        }
        Ok(plan)
    }

    /// Why `default` does not follow `old`, which the plan withdraws.
    fn gap_after(&self, old: &Version, default: &SemVer, wanted: &DeclaredReleases) -> Error {
        let module = &old.module_slug;
        let message = format!(
            "this would leave {module} without a Default, as {default} cannot take that place"
        );
        let cause = match (&self.held_back_by, &old.republished_from) {
            (Some(incident), _) => format!("It {incident}."),
            (None, Some(original)) if wanted.marks_defective(original) => format!(
                "A rollback published {original} again as {}, the Default, which would become \
                 Defective with it.",
                old.number()
            ),
            _ => return Error::new(Code::NotRestorable, message),
        };
        Error::new(Code::Conflict, message).hint(format!(
            "{cause} Commit a fix, and release it in the same apply. To withdraw the Default \
             before there is one, run `octl mark-defective {module} {}`.",
            old.number()
        ))
    }

    /// The declared versions that stay unpublished, until they are promoted or passed.
    pub fn unpublished<'a>(&self, wanted: &'a DeclaredReleases) -> Vec<&'a SemVer> {
        let mut numbers = wanted.numbers(false);
        numbers.retain(|number| self.status(number).is_none());
        numbers
    }

    /// Only the default is promoted, so that a rollback returns to the Default that people had. A
    /// module that has had none also gets the version below it, so that there is one to return to.
    fn promotions<'a>(&self, default: &'a SemVer, sound: &[&'a SemVer]) -> Vec<&'a SemVer> {
        let is_first = self.after.state().floor().is_none();
        let is_earlier =
            |it: &&&SemVer| default.is_above(it) && !it.is_prerelease() && self.is_open(it);
        let earlier = sound.iter().rfind(is_earlier).filter(|_| is_first);
        earlier.copied().into_iter().chain([default]).collect()
    }

    /// A version below the module's candidate stays unpublished.
    fn propose(&mut self, number: &SemVer, owns_candidate: bool) -> Result<()> {
        match self.proposed() {
            Some(candidate) if !number.is_above(&candidate) => return Ok(()),
            Some(candidate) if owns_candidate => self.step(&candidate, Status::Deprecated)?,
            _ => {}
        }
        self.step(number, Status::Proposed)
    }

    fn status(&self, number: &SemVer) -> Option<Status> {
        self.after.version(number).map(|version| version.lifecycle_status)
    }

    fn is_open(&self, number: &SemVer) -> bool {
        matches!(self.status(number), None | Some(Status::Proposed))
    }

    pub fn proposed(&self) -> Option<SemVer> {
        self.after.state().proposed.as_ref()?.semantic_version.clone()
    }

    fn step(&mut self, number: &SemVer, to: Status) -> Result<()> {
        let step = PlannedStep { number: number.clone(), from: self.status(number), to };
        match (step.from, step.action()) {
            (None, _) => self.after.publish(number, to, Replaces::Nothing)?,
            (Some(_), Some(action)) => self.after.act(number, action)?,
            (Some(_), None) => return Ok(()),
        }
        self.steps.push(step);
        Ok(())
    }
}
