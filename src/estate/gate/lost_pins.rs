//! A pin belongs to an environment's name, so a root that changes its name leaves the pin behind.

use itertools::Itertools;
use rayon::prelude::*;

use super::catalogue_gate::{AskingRoot, CatalogueGate};
use super::gated_call::GatedCall;
use crate::domain::environments::EnvironmentQuestion;
use crate::error::{Code, Result};
use crate::estate::roots::terraform::TerraformCli;
use crate::estate::{Findings, GateLevel, Root};

fn has_state(root: &Root) -> bool {
    let cli = TerraformCli::at(&root.paths.work);
    if cli.is_initialised() {
        cli.resources_in_state().is_ok_and(|it| !it.is_empty())
    } else {
        root.paths.home.join("terraform.tfstate").is_file()
    }
}

impl CatalogueGate {
    pub(super) async fn report_lost_pins(
        &self,
        roots: &[Root],
        asking: &[AskingRoot],
        gated: &[Vec<GatedCall>],
        findings: &mut Findings,
    ) -> Result<()> {
        for it in asking {
            self.report_pins_of_default_workspace(&roots[it.index], it, &gated[it.index], findings)
                .await?;
        }
        let unknown: Vec<_> =
            asking.par_iter().filter(|it| !it.exists && has_state(&roots[it.index])).collect();
        // A token may not be allowed to list them.
        let known = if unknown.is_empty() {
            Vec::new()
        } else {
            self.environment_names().await.unwrap_or_default()
        };
        for it in unknown {
            let name = it.environment.name.to_string();
            let likeness = |other: &String| strsim::normalized_damerau_levenshtein(&name, other);
            let near = known.iter().map(|it| (likeness(it), it)).filter(|(score, _)| *score >= 0.5);
            let near =
                near.k_largest_by(3, |a, b| a.0.total_cmp(&b.0)).map(|(_, it)| it).join(", ");
            findings.warnings.push(format!(
                "{}: it has state, but {name} is no environment yet, so no pin applies. If it \
                 had another name{}, set PO_PROJECT and PO_ENVIRONMENT in its .env. Otherwise \
                 record it.",
                roots[it.index].label(),
                if near.is_empty() { near } else { format!(", such as {near}") }
            ));
        }
        Ok(())
    }

    async fn environment_names(&self) -> Result<Vec<String>> {
        let (orchestrator, mut names) = (&self.identifier.orchestrator, Vec::new());
        for project in orchestrator.all_projects().await? {
            names.extend(
                orchestrator.all_environments(&project.id).await?.iter().map(ToString::to_string),
            );
        }
        Ok(names)
    }

    /// A pin that was made while all workspaces were one environment may have been meant for this one.
    async fn report_pins_of_default_workspace(
        &self,
        root: &Root,
        asking: &AskingRoot,
        calls: &[GatedCall],
        findings: &mut Findings,
    ) -> Result<()> {
        let Some(shared) = &asking.environment.of_default_workspace else { return Ok(()) };
        let calls = calls.iter().filter_map(|it| Some((it, it.wanted()?))).collect_vec();
        let question = EnvironmentQuestion {
            project_id: shared.project.clone(),
            environment_id: shared.id.clone(),
            modules: calls.iter().map(|(_, wanted)| wanted.clone()).collect(),
            confirm_defective_version_uuids: Vec::new(),
        };
        let theirs = match self.ask(vec![question]).await {
            Err(error) if error.code == Code::Forbidden => return Ok(()),
            answers => answers?.remove(0).1,
        };
        for ((call, wanted), theirs) in calls.iter().zip(theirs) {
            let (Some(pinned), Some(ours)) = (&theirs.pinned_version, &call.answer) else {
                continue;
            };
            let stays = ours.pinned_version.is_some()
                || wanted.module_version_id.as_deref() == Some(pinned);
            if stays || asking.exists && !ours.running.contains(pinned) {
                continue;
            }
            let (name, level) = (
                &asking.environment.name,
                if asking.exists { GateLevel::Warn } else { self.level },
            );
            level.refuse(
                findings,
                format!(
                    "{}: {shared} is pinned to {} {pinned}, but workspace {} is {name}, which is \
                     not. To keep the pin, run `octl estate record` and `octl pin {name} {}` before \
                     init. To go without, record or create that environment.",
                    root.name, wanted.module_id, root.workspace, wanted.module_id
                ),
            );
        }
        Ok(())
    }
}
