//! Whether separate changes to a module's versions come to the same thing in every order.

use itertools::Itertools;

use super::obstacles::Replaces;
use super::simulation::ModuleSimulation;
use super::status::{Action, Status};
use crate::domain::semver::SemVer;
use crate::error::{Error, Result};

/// More changes than this that bear on each other are not tried in all their orders.
const MOST_TRIED: usize = 6;

/// What one `module_version` does in an apply.
#[derive(Clone, Debug, PartialEq)]
pub struct VersionChange {
    pub number: SemVer,
    /// `None` if it is published.
    pub from: Option<Status>,
    pub to: Status,
    /// Whether it may deprecate a Proposed version that is in its way.
    pub supersedes: bool,
}

/// How a backend publishes a version that is not to stay Proposed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Launching {
    /// Straight to its status, and as history if need be.
    Direct,
    /// As a candidate first, under all the rules for one.
    ByWayOfProposed,
}

#[derive(Debug)]
pub enum OrderProblem {
    /// One change fails, with no other to help or hinder it.
    Fails(Error),
    FailsInSomeOrders(Error),
    FailsInEveryOrder(Error),
    /// This version's status depends on the order.
    Differs(SemVer),
    TooMany,
}

impl VersionChange {
    /// A promotion below one that came first would have ended Deprecated in the other order.
    pub fn is_overtaken_by(&self, promoted: Option<&SemVer>) -> bool {
        self.is_promotion() && promoted.is_some_and(|it| it.is_above(&self.number))
    }

    pub fn is_promotion(&self) -> bool {
        self.to == Status::Default && matches!(self.from, None | Some(Status::Proposed))
    }

    /// It neither needs nor frees the Proposed slot, and leaves the Default alone.
    pub fn is_independent(&self, launching: Launching) -> bool {
        match self.from {
            None => self.to.is_history() && launching == Launching::Direct,
            Some(from) => from == Status::Deprecated && self.to == Status::Defective,
        }
    }

    fn run(
        &self,
        module: &mut ModuleSimulation,
        launching: Launching,
        promoted: Option<&SemVer>,
    ) -> Result<()> {
        let number = &self.number;
        let to = if self.is_overtaken_by(promoted) && launching == Launching::Direct {
            Status::Deprecated
        } else {
            self.to
        };
        if self.from.is_none() {
            let first = if launching == Launching::Direct { to } else { Status::Proposed };
            match module.publish(number, first, Replaces::Nothing) {
                Err(_) if self.supersedes => module.publish(number, first, Replaces::Proposed)?,
                outcome => outcome?,
            }
        }
        let action = Action::between(self.from.unwrap_or(Status::Proposed), to);
        action.map_or(Ok(()), |action| module.act(number, action))
    }
}

impl OrderProblem {
    pub fn find(
        module: &ModuleSimulation,
        changes: &[VersionChange],
        launching: Launching,
    ) -> Option<Self> {
        // New Defaults differ only in their numbers, so the two extremes stand for the rest.
        let (launches, mut tried): (Vec<_>, Vec<_>) =
            changes.iter().partition(|it| it.from.is_none() && it.to == Status::Default);
        let extremes = launches.into_iter().minmax_by(|a, b| a.number.precedence(&b.number));
        tried.extend(extremes.into_option().into_iter().flat_map(<[_; 2]>::from).dedup());
        if tried.len() > MOST_TRIED {
            return Some(Self::TooMany);
        }

        let run = |order: Vec<&&VersionChange>| {
            let (mut module, mut promoted) = (module.clone(), None);
            for change in order {
                change.run(&mut module, launching, promoted)?;
                if change.is_promotion() && !change.is_overtaken_by(promoted) {
                    promoted = Some(&change.number);
                }
            }
            Ok(module.statuses())
        };
        let (outcomes, errors): (Vec<_>, Vec<Error>) =
            tried.iter().permutations(tried.len()).map(run).partition_result();
        match (errors.into_iter().next(), outcomes.first()) {
            (Some(error), _) if tried.len() == 1 => Some(Self::Fails(error)),
            (Some(error), None) => Some(Self::FailsInEveryOrder(error)),
            (Some(error), Some(_)) => Some(Self::FailsInSomeOrders(error)),
            (None, first) => (first?.iter())
                .filter(|&(number, status)| outcomes.iter().any(|it| it[number] != *status))
                .map(|(number, _)| number.clone())
                .min_by(SemVer::precedence)
                .map(Self::Differs),
        }
    }
}
