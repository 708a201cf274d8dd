//! How much of a root an apply has reached.

use std::collections::BTreeSet;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::estate::roots::loaded::{CallRole, LoadedCall};
use crate::estate::roots::plan::Plan;
use crate::estate::roots::terraform::{address_prefix, calls_with_resources};
use crate::estate::{CliArguments, Root};
use crate::format::hcl::without_indices;

/// What an apply is about to do, or has done.
#[derive(Clone, Serialize, Deserialize)]
pub struct ApplyScope {
    pub calls: Vec<(LoadedCall, Reached)>,
    pub is_destroy: bool,
    pub is_whole: bool,
}

impl ApplyScope {
    /// `None` if it changes no resource, as under `-refresh-only`.
    pub fn of(root: &Root, plan: Option<&Plan>, mut calls: Vec<LoadedCall>) -> Option<Self> {
        let coverage = Coverage::of(root, plan);
        if matches!(coverage, Coverage::Nothing) {
            return None;
        }
        calls.retain(|it| it.role != CallRole::Precaution);
        let reached = calls.iter().map(|it| coverage.of_call(&it.key)).collect_vec();
        Some(Self {
            calls: calls.into_iter().zip(reached).collect(),
            is_destroy: plan.map_or(root.arguments.destroys, Plan::is_destroy),
            is_whole: matches!(coverage, Coverage::Whole),
        })
    }
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Reached {
    Wholly,
    /// Some of its resources may still be as the version before left them.
    Partly,
    NotAtAll,
}

enum Coverage<'a> {
    Whole,
    Nothing,
    /// With the calls that have resources in the plan, and those that have some outside it.
    Planned {
        covered: BTreeSet<String>,
        omitted: BTreeSet<String>,
    },
    /// With the root's own calls that the targets lie in or depend on.
    Targeted {
        targets: &'a [String],
        needed: BTreeSet<String>,
    },
    Unknown,
}

impl<'a> Coverage<'a> {
    fn of(root: &'a Root, plan: Option<&Plan>) -> Self {
        if root.arguments.only_prints {
            return Self::Nothing;
        }
        if let Some(plan) = plan {
            let covered = calls_with_resources(plan.covered_resources());
            return match calls_with_resources(plan.omitted_resources()) {
                _ if plan.only_refreshes() => Self::Nothing,
                omitted if omitted.is_empty() && !plan.is_targeted() => Self::Whole,
                _ if covered.is_empty() => Self::Nothing,
                omitted => Self::Planned { covered, omitted },
            };
        }
        let arguments = &root.arguments;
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
    fn of_call(&self, key: &str) -> Reached {
        match self {
            Self::Whole => Reached::Wholly,
            Self::Nothing => Reached::NotAtAll,
            Self::Unknown => Reached::Partly,
            Self::Planned { covered, .. } if !covered.contains(key) => Reached::NotAtAll,
            Self::Planned { omitted, .. } if omitted.contains(key) => Reached::Partly,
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
