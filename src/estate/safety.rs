//! Whether a skip would destroy something that is live.

use std::collections::BTreeMap;

use super::terraform::{Cli, Plan, address_prefix, is_within};
use super::{Findings, Root};
use crate::domain::hcl::without_indices;
use crate::source::moves::{Move, destinations};

const WAY_OUT: &str = "To freeze a live module, pin it instead (`octl create module-version-pin`, \
                       or an inline ?ref=). To destroy it, pass --allow-destroy.";

impl Root {
    /// The CLIs will not read state while a call is new or renamed and not yet installed.
    pub fn needs_install_to_read_state(&self) -> bool {
        let cli = Cli::at(&self.site.work);
        self.skipped().next().is_some() && cli.is_initialised() && cli.resources_in_state().is_err()
    }

    /// Those of the root and of its local children.
    fn moves(&self) -> Vec<Move> {
        let modules: BTreeMap<_, _> = (self.uses.iter())
            .map(|it| {
                (it.key.rsplit_once('.').map_or("", |(parent, _)| parent), it.call().directory)
            })
            .collect();
        let moves = modules.into_iter().flat_map(|(key, directory)| {
            let prefix = address_prefix(key);
            directory
                .blocks("moved")
                .filter_map(move |(file, block)| Move::of(file, block, &prefix))
        });
        moves.collect()
    }

    /// Skipping an applied module plans its destruction, even under `prevent_destroy`.
    pub fn check_skips_destroy_nothing(&self, plan: Option<&Plan>, findings: &mut Findings) {
        let names: Vec<_> = self.skipped().map(|it| it.key.as_str()).collect();
        if names.is_empty() {
            return;
        }
        let (root, names, cli) = (&self.name, names.join(", "), Cli::at(&self.site.work));
        let live = match plan {
            Some(plan) => Ok(plan.deleted_resources()),
            None if cli.is_initialised() => cli.resources_in_state(),
            None => {
                return findings.warnings.push(format!(
                    "{root}: before init, it cannot be told whether skipping {names} destroys \
                     anything. Generate again after init, or run `octl estate check --plan`."
                ));
            }
        };
        let live = match live {
            Ok(live) => live,
            Err(error) => {
                return findings.errors.push(format!(
                    "{root}: the state cannot be read, so skipping {names} might destroy it: {}. \
                     {WAY_OUT}",
                    error.sentences()
                ));
            }
        };
        let moves = self.moves();
        let live: Vec<_> =
            live.iter().flat_map(|it| destinations(&without_indices(it), &moves)).collect();
        for it in self.skipped().filter(|it| live.iter().any(|address| is_within(address, &it.key)))
        {
            findings.errors.push(format!(
                "{}: module {} is in state, so skipping it would destroy it. {WAY_OUT}",
                it.call().place(""),
                it.key
            ));
        }
    }
}
