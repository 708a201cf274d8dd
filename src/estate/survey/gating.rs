//! Taking surveyed roots through the gate.

use super::{Purpose, Survey, each};

use itertools::Itertools;
use rayon::prelude::*;

use crate::error::Result;
use crate::estate::roots::calls::RemoteCall;
use crate::estate::roots::installed::InstalledModules;
use crate::estate::roots::plan::Plan;
use crate::estate::roots::unit::CalledCode;
use crate::estate::{CatalogueGate, GateLevel, Root};
use crate::format::prose::first_few;

impl Survey {
    /// Applies the estate's gate, which only warns unless something is to be applied.
    pub async fn gate(
        &mut self,
        purpose: Purpose,
        connect: impl FnOnce(GateLevel) -> Result<CatalogueGate>,
    ) -> Result<()> {
        let at_most = if purpose == Purpose::Apply { GateLevel::Enforce } else { GateLevel::Warn };
        let level = self.estate.settings.gate.min(at_most);
        if level == GateLevel::Off {
            return Ok(());
        }
        let asking = async {
            let gate = connect(level)?;
            let calls = self.roots.par_iter().map(Root::written_calls).collect();
            self.gated =
                gate.check_calls(&self.estate, &mut self.roots, calls, &mut self.findings).await?;
            self.gate = Some(gate);
            Ok(())
        };
        asking.await.or_else(|error| level.tolerate(error, &mut self.findings))
    }

    /// Gates what the files do not show: calls inside fetched modules, ranges, and moved tags.
    pub async fn gate_what_runs(&mut self, plan: Option<&Plan>) -> Result<()> {
        let Some(gate) = &self.gate else { return Ok(()) };
        let calls = each(
            self.roots.iter().zip(&self.gated).collect(),
            &mut self.findings,
            |(root, gated), findings| {
                let installed =
                    findings.attempt(InstalledModules::of(&root.paths.work)).unwrap_or_default();
                let mut calls = match plan {
                    Some(plan) => root.planned_calls(plan, &installed),
                    None if installed.by_key.is_empty() => Vec::new(),
                    None => root.installed_calls(&installed),
                };
                // A marker is checked already, and `check` refuses anything else in its place. But
                // one that stays on a tag may have been installed from any commit.
                for call in &mut calls {
                    let is_published =
                        gated.iter().any(|it| it.call.key == call.key && it.release().is_some());
                    call.slot.take_if(|slot| is_published && root.stays_on_tag(*slot));
                }
                let is_judged = |it: &RemoteCall| {
                    gated.iter().any(|checked| {
                        (&checked.call.key, &checked.call.code) == (&it.key, &it.code)
                    })
                };
                calls.retain(|it| it.slot.is_none() && !is_judged(it));
                if root
                    .unit
                    .as_ref()
                    .is_some_and(|it| !it.is_fetched && it.code == CalledCode::Pending)
                {
                    findings.warnings.push(format!(
                        "{}: only Terragrunt can work out its source, so only the hooks gate it",
                        root.name
                    ));
                }
                calls
            },
        );
        let checked =
            gate.check_calls(&self.estate, &mut self.roots, calls, &mut self.findings).await;
        checked.map(drop).or_else(|error| gate.level.tolerate(error, &mut self.findings))
    }

    pub fn warn_of_units_without_hooks(&mut self) {
        let bare = self.roots.iter().filter(|it| it.lacks_hooks).map(|it| &it.name).collect_vec();
        if !bare.is_empty() && self.estate.settings.gate != GateLevel::Off {
            self.findings.warnings.push(format!(
                "Terragrunt neither gates nor records these units, as they lack the hooks of \
                 `octl estate init`: {}",
                first_few(&bare, 20)
            ));
        }
    }
}
