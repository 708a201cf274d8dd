//! Taking surveyed roots through the gate.

use itertools::Itertools;
use rayon::prelude::*;

use super::{Purpose, Survey};
use crate::domain::GateLevel;
use crate::error::{Error, Result};
use crate::estate::gate::catalogue_gate::{GateReach, GateStage};
use crate::estate::roots::installed::InstalledModules;
use crate::estate::roots::loaded::{CallRole, FileCache};
use crate::estate::roots::plan::Plan;
use crate::estate::roots::terragrunt::UnitHooks;
use crate::estate::roots::unit::CalledCode;
use crate::estate::{CallIdentity, CatalogueGate, Identifier, Root};
use crate::format::prose::first_few;

impl Survey {
    /// Applies the estate's gate, which only warns unless something is to be applied.
    pub async fn gate(
        &mut self,
        purpose: Purpose,
        reach: GateReach,
        connect: impl FnOnce() -> Result<Identifier>,
    ) -> Result<()> {
        let settings = &self.estate.settings;
        let at_most = if purpose == Purpose::Apply { GateLevel::Enforce } else { GateLevel::Warn };
        let level = settings.level().min(at_most);
        if level == GateLevel::Off {
            return Ok(());
        }
        let asking = async {
            let identifier = connect()?;
            identifier.check_catalogue(&self.estate, false).await?;
            let (gate, stage) = (CatalogueGate { identifier, level }, GateStage::Written(reach));
            let calls = self.roots.par_iter().map(Root::written_calls).collect();
            self.gated = gate
                .check_calls(&self.estate, &mut self.roots, calls, stage, &mut self.findings)
                .await?;
            self.gate = Some(gate);
            Ok::<_, Error>(())
        };
        match asking.await {
            Err(error) if reach == GateReach::Written && settings.can_do_without(&error) => Ok(()),
            outcome => outcome.or_else(|error| self.findings.tolerate(level, error)),
        }
    }

    /// Gates what is installed, with no look at how the calls are written.
    pub async fn gate_installed(&mut self, identifier: Identifier, level: GateLevel) -> Result<()> {
        if level != GateLevel::Off {
            identifier.check_catalogue(&self.estate, false).await?;
            self.gated = self.roots.iter().map(|_| Vec::new()).collect();
            self.gate = Some(CatalogueGate { identifier, level });
        }
        self.gate_what_runs(None).await
    }

    /// Gates what the CLI will load.
    pub async fn gate_what_runs(&mut self, plan: Option<&Plan>) -> Result<()> {
        if self.estate.settings.level() == GateLevel::Off {
            return Ok(());
        }
        let cache = FileCache::default();
        let is_left_to_hooks = |root: &Root| {
            let is_installed =
                || InstalledModules::of(&root.paths.work).is_ok_and(|it| !it.by_key.is_empty());
            root.is_gated_by_hooks()
                && root.paths.home == root.paths.work
                && plan.is_none()
                && (root.unit.is_some() || !is_installed())
        };
        let left =
            self.roots.iter().filter(|it| is_left_to_hooks(it)).map(|it| &it.name).collect_vec();
        if !left.is_empty() {
            self.findings.notices.push(format!(
                "Only the hooks see what these units load, so only their addresses were checked: {}",
                first_few(&left, 20)
            ));
        }
        let load = |root: &Root| match is_left_to_hooks(root) {
            true => Vec::new(),
            false => root.loaded_calls(&self.estate, &cache, plan),
        };
        self.loaded = self.roots.par_iter().map(load).collect();

        let Some(gate) = &self.gate else { return Ok(()) };
        let calls = self
            .roots
            .par_iter()
            .zip(&self.loaded)
            .map(|(root, it)| root.place_calls(it))
            .collect();
        let checked = gate
            .check_calls(
                &self.estate,
                &mut self.roots,
                calls,
                GateStage::Loaded,
                &mut self.findings,
            )
            .await;
        match checked {
            Ok(gated) => {
                for (own, gated) in
                    self.gated.iter_mut().zip(gated).filter(|(_, it)| !it.is_empty())
                {
                    *own = gated;
                }
                Ok(())
            }
            Err(error) => {
                let level = gate.level;
                self.gate = None;
                self.findings.tolerate(level, error)
            }
        }
    }

    /// What was asked of whom.
    pub fn gate_summary(&self) -> String {
        let level = self.estate.settings.level();
        let Some(gate) = &self.gate else {
            let why =
                if level == GateLevel::Off { "The gate is off" } else { "No catalogue was asked" };
            return format!("{why}, so no version was checked and no pin applies.");
        };
        let calls = self.gated.iter().flatten().filter(|it| it.call.role != CallRole::Precaution);
        let (mut all, mut matched) = (0, 0);
        for it in calls {
            let is_local =
                matches!(&it.call.code, CalledCode::Loaded(evidence) if evidence.is_local);
            let is_matched =
                matches!(it.identity, CallIdentity::Version(..) | CallIdentity::AnyOf { .. });
            all += usize::from(is_matched || !is_local);
            matched += usize::from(is_matched);
        }
        let gate_does = match gate.level {
            used if used < level => format!("The gate is {level}, but only warns of this command"),
            GateLevel::Off | GateLevel::Warn => "The gate only warns, and refuses nothing".into(),
            level => format!("The gate is {level}"),
        };
        format!(
            "Asked {}: {matched} of {all} calls are versions of its modules. {gate_does}.",
            gate.identifier.description
        )
    }

    fn units_with(&self, hooks: UnitHooks) -> Option<String> {
        let units =
            self.roots.iter().filter(|it| it.hooks == Some(hooks)).map(|it| &it.name).collect_vec();
        let is_gated = self.estate.settings.level() != GateLevel::Off;
        (is_gated && !units.is_empty()).then(|| first_few(&units, 20))
    }

    pub fn warn_of_units_without_hooks(&mut self) {
        self.findings.warnings.extend(self.units_with(UnitHooks::Missing).map(|units| {
            format!(
                "Terragrunt neither gates nor records these units, as they lack the hooks of \
                 `octl estate init`: {units}"
            )
        }));
    }

    pub fn warn_of_old_hooks(&mut self) {
        self.findings.warnings.extend(self.units_with(UnitHooks::EasilyReplaced).map(|units| {
            format!(
                "{units}: any other before_hook \"modules\" would replace the gate. Run `octl estate \
                 init`, or give that hook the label \"octl_gate\"."
            )
        }));
    }
}
