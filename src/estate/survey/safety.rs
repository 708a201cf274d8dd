//! Whether a skip would destroy something that is live.

use std::collections::{BTreeMap, BTreeSet};

use crate::error::Error;
use crate::estate::roots::plan::Plan;
use crate::estate::roots::terraform::{address_prefix, calls_with_resources};
use crate::estate::{Findings, Root};
use crate::format::hcl::without_indices;
use crate::source::moves::{MovedBlock, destinations};

const WAY_OUT: &str = "To freeze a live module, pin it instead (`octl pin`, or an inline ?ref=). To destroy \
     it, pass --allow-destroy.";

/// What a skip could destroy.
pub enum AtRisk {
    Resources(BTreeSet<String>),
    NotInitialised,
    Unreadable(Error),
}

impl Root {
    /// Reads the state only if something is skipped and there is no `plan` to go by.
    pub fn at_risk(&self, plan: Option<&Plan>) -> AtRisk {
        if self.skipped().next().is_none() {
            return AtRisk::Resources(BTreeSet::new());
        }
        match plan {
            Some(plan) => AtRisk::Resources(plan.deleted_resources()),
            None if self.cli().is_initialised() && !self.has_backend_to_initialise() => self
                .read_state()
                .map_or_else(AtRisk::Unreadable, |it| AtRisk::Resources(it.resources)),
            None => AtRisk::NotInitialised,
        }
    }

    /// Those of the root and of its local children.
    fn moves(&self) -> Vec<MovedBlock> {
        let modules: BTreeMap<_, _> = (self.calls.iter())
            .map(|it| {
                (it.key.rsplit_once('.').map_or("", |(parent, _)| parent), it.call().directory)
            })
            .collect();
        let moves = modules.into_iter().flat_map(|(key, directory)| {
            let prefix = address_prefix(key);
            directory.blocks("moved").filter_map(move |(file, block)| {
                MovedBlock::of(file, block, &prefix, Default::default())
            })
        });
        moves.collect()
    }

    /// Skipping an applied module plans its destruction, even under `prevent_destroy`.
    pub fn check_skips_destroy_nothing(&self, at_risk: AtRisk, findings: &mut Findings) {
        let names: Vec<_> = self.skipped().map(|it| it.key.as_str()).collect();
        if names.is_empty() {
            return;
        }
        let (root, names) = (&self.name, names.join(", "));
        let live = match at_risk {
            AtRisk::Resources(live) => live,
            AtRisk::NotInitialised => {
                return findings.warnings.push(format!(
                    "{root}: before init, it cannot be told whether skipping {names} destroys \
                     anything. Generate again after init, or run `octl estate check --plan`."
                ));
            }
            AtRisk::Unreadable(error) => {
                return findings.errors.push(format!(
                    "{root}: the state cannot be read, so skipping {names} might destroy it: {}. \
                     {WAY_OUT}",
                    error.sentences()
                ));
            }
        };
        let moves = self.moves();
        let live = calls_with_resources(
            live.iter().flat_map(|it| destinations(&without_indices(it), &moves)),
        );
        for it in self.skipped().filter(|it| live.contains(&it.key)) {
            findings.errors.push(format!(
                "{}: module {} is in state, so skipping it would destroy it. {WAY_OUT}",
                it.call().place(""),
                it.key
            ));
        }
    }
}
