//! How much of a root an apply has reached.

use std::collections::BTreeSet;

use itertools::Itertools;

use crate::estate::roots::plan::Plan;
use crate::estate::roots::terraform::{address_prefix, is_within};
use crate::estate::{CliArguments, Root};
use crate::format::hcl::without_indices;

#[derive(Clone, Copy, PartialEq)]
pub enum Reached {
    Wholly,
    /// Some of its resources may still be as the version before left them.
    Partly,
    NotAtAll,
}

pub enum Coverage<'a> {
    Whole,
    Nothing,
    Planned {
        covered: BTreeSet<&'a str>,
        omitted: Vec<&'a str>,
    },
    /// With the root's own calls that the targets lie in or depend on.
    Targeted {
        targets: &'a [String],
        needed: BTreeSet<String>,
    },
    Unknown,
}

impl<'a> Coverage<'a> {
    pub fn of(root: &Root, plan: Option<&'a Plan>, arguments: &'a CliArguments) -> Self {
        if let Some(plan) = plan {
            return match (plan.covered_resources(), plan.omitted_resources()) {
                (_, omitted) if omitted.is_empty() => Self::Whole,
                (covered, _) if covered.is_empty() => Self::Nothing,
                (covered, omitted) => Self::Planned { covered, omitted },
            };
        }
        let targets = &arguments.targets;
        let block = |target: &String| {
            without_indices(target).trim_start_matches("data.").split('.').take(2).join(".")
        };
        match arguments {
            CliArguments { only_refreshes: true, .. } => Self::Nothing,
            CliArguments { has_other_limits: true, .. } => Self::Unknown,
            _ if targets.is_empty() => Self::Whole,
            _ => Self::Targeted {
                targets,
                needed: root.directories[0].calls_needed_by(targets.iter().map(block)),
            },
        }
    }

    /// `key` is a call's, or empty for the root itself.
    pub fn of_call(&self, key: &str) -> Reached {
        match self {
            Self::Whole => Reached::Wholly,
            Self::Nothing => Reached::NotAtAll,
            Self::Unknown => Reached::Partly,
            Self::Planned { covered, .. } if !covered.iter().any(|it| is_within(it, key)) => {
                Reached::NotAtAll
            }
            Self::Planned { omitted, .. } if omitted.iter().any(|it| is_within(it, key)) => {
                Reached::Partly
            }
            Self::Planned { .. } => Reached::Wholly,
            Self::Targeted { targets, .. }
                if targets.iter().any(|it| address_prefix(key).starts_with(&format!("{it}."))) =>
            {
                Reached::Wholly
            }
            Self::Targeted { needed, .. }
                if key.is_empty()
                    || key.split('.').next().is_some_and(|it| needed.contains(it)) =>
            {
                Reached::Partly
            }
            Self::Targeted { .. } => Reached::NotAtAll,
        }
    }
}
