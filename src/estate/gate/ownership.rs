//! An environment belongs to one state, and its pins belong to its name. This keeps the two together.

use std::collections::HashSet;

use itertools::Itertools;
use rayon::prelude::*;

use super::catalogue_gate::{AskingRoot, CatalogueGate};
use super::gated_call::GatedCall;
use crate::domain::GateLevel;
use crate::domain::environments::{
    DeploymentOrigin, EnvironmentQuestion, EnvironmentRef, StateHolder,
};
use crate::error::{Code, Result};
use crate::estate::roots::discovery::is_configuration_dir;
use crate::estate::roots::loaded::CallRole;
use crate::estate::roots::root::RootEnvironment;
use crate::estate::{Estate, Findings, Identifier, Root};
use crate::format::prose::first_few;

impl Identifier {
    /// For roots whose environments do not exist: the environment that has each one's state.
    pub(super) async fn holders(
        &self,
        roots: &[(&Root, &RootEnvironment)],
    ) -> Result<Vec<Option<StateHolder>>> {
        let question = |(root, environment): &(&Root, &RootEnvironment)| EnvironmentQuestion {
            state_lineage: root.state_before().and_then(|it| it.lineage.clone()),
            ..EnvironmentQuestion::new(&environment.name, Vec::new())
        };
        let answers = self.ask(roots.iter().map(question).collect()).await?;
        Ok(answers.into_iter().map(|(answer, _)| answer.holder).collect())
    }
}

impl Root {
    /// A root that has moved with its state stays the environment that it was. Returns whether it has.
    pub(super) fn follow_state(
        &self,
        estate: &Estate,
        environment: &mut RootEnvironment,
        holder: Option<&StateHolder>,
        findings: &mut Findings,
    ) -> bool {
        let Some(StateHolder { project_id, environment_id, origin }) = holder else { return false };
        let name = EnvironmentRef { project: project_id.clone(), id: environment_id.clone() };
        // In another repository, nothing shows whether the root that had the state is still there.
        let is_a_copy = origin.workspace != self.workspace
            || origin.repository.split("//").next() != estate.repository().split("//").next()
            || origin.root != self.name && is_configuration_dir(&estate.dir.join(&origin.root));
        if environment.is_explicit || is_a_copy {
            findings.warnings.push(format!(
                "{}: its state was recorded as {name}, whose pins do not apply to {}.",
                self.label(),
                environment.name
            ));
            return false;
        }
        findings.notices.push(format!(
            "{}: it has the state of {name}, so it stays that environment. To keep its pins \
             before init too, set PO_PROJECT and PO_ENVIRONMENT in its .env.",
            self.label()
        ));
        (environment.name, environment.of_default_workspace) = (name, None);
        true
    }
}

impl CatalogueGate {
    /// Returns the indices of the roots that it has renamed.
    pub(super) async fn follow_moved_roots(
        &self,
        estate: &Estate,
        roots: &[Root],
        asking: &mut [AskingRoot],
        findings: &mut Findings,
    ) -> Result<HashSet<usize>> {
        let has_state = |root: &Root| root.state_before().is_some_and(|it| !it.is_empty);
        let mut unknown: Vec<_> = asking
            .par_iter_mut()
            .filter(|it| !it.answer.exists && has_state(&roots[it.index]))
            .collect();
        let asked = unknown.iter().map(|it| (&roots[it.index], &it.environment)).collect_vec();
        let holders = self.identifier.holders(&asked).await?;
        let mut known = Vec::new();
        if holders.contains(&None) {
            // A token may not be allowed to list them.
            known = self.environment_names().await.unwrap_or_default();
        }

        let mut moved = HashSet::new();
        for (it, holder) in unknown.iter_mut().zip(holders) {
            let root = &roots[it.index];
            if root.follow_state(estate, &mut it.environment, holder.as_ref(), findings) {
                moved.insert(it.index);
            } else if holder.is_none() && root.declared_environment.is_none() {
                findings.warnings.push(never_recorded(root, &it.environment.name, &known));
            }
        }
        Ok(moved)
    }

    /// Refuses a root with another state than its environment's, and says where the record lags.
    pub(super) fn report_states(
        &self,
        estate: &Estate,
        roots: &[Root],
        asking: &[AskingRoot],
        gated: &[Vec<GatedCall>],
        findings: &mut Findings,
    ) {
        let has_another_state = |it: &AskingRoot| {
            let root = &roots[it.index];
            let owner = it
                .answer
                .origin
                .as_ref()
                .filter(|_| !root.takes_over && !root.has_backend_to_initialise());
            owner.is_some_and(|owner| {
                !root.origin(estate, root.state_before()).has_the_state_of(owner)
            })
        };
        let foreign: Vec<_> = asking.par_iter().map(has_another_state).collect();
        for (it, is_foreign) in asking.iter().zip(foreign) {
            let (label, name) = (roots[it.index].label(), &it.environment.name);
            let calls = gated[it.index].iter().filter(|it| it.call.role != CallRole::Precaution);
            let new = calls.filter(|it| !it.is_running()).filter_map(GatedCall::release);
            let new = new.map(|it| it.version.to_string()).unique().collect_vec();
            let is_in_another_backend = |owner: &DeploymentOrigin| {
                let root = &roots[it.index];
                !root.has_backend_to_initialise()
                    && root.origin(estate, None).state.backend != owner.state.backend
            };
            match &it.answer.origin {
                Some(owner) if is_foreign => {
                    findings.refuse(
                        self.level,
                        format!("{label}: {}", owner.refusal(name).sentences()),
                    );
                }
                Some(owner) if is_in_another_backend(owner) => findings.warnings.push(format!(
                    "{label}: the state of {name} was in another backend. If that one is still in \
                     use, give this one its own PO_ENVIRONMENT, or its versions are no longer listed."
                )),
                _ if !it.answer.exists => {
                    findings.notices.push(format!("{label}: the environment {name} has no record yet."))
                }
                _ if !it.answer.is_known => findings.notices.push(format!(
                    "{label}: the environment {name} is unknown until an apply of it is recorded as a success."
                )),
                _ if !new.is_empty() => findings.notices.push(format!(
                    "{label}: the record of {name} does not have {}.",
                    first_few(&new, 5)
                )),
                _ => {}
            }
        }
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
    pub(super) async fn report_pins_of_default_workspace(
        &self,
        root: &Root,
        asking: &AskingRoot,
        calls: &[GatedCall],
        findings: &mut Findings,
    ) -> Result<()> {
        let Some(shared) = &asking.environment.of_default_workspace else { return Ok(()) };
        let calls = calls
            .iter()
            .filter_map(|it| Some((it, it.identity.requests().into_iter().next()?)))
            .collect_vec();
        let question =
            EnvironmentQuestion::new(shared, calls.iter().map(|(_, it)| it.clone()).collect());
        let theirs = match self.identifier.ask(vec![question]).await {
            Err(error) if error.code == Code::Forbidden => return Ok(()),
            answers => answers?.remove(0).1,
        };
        for ((call, wanted), theirs) in calls.iter().zip(theirs) {
            let (Some(pinned), Some(ours)) = (&theirs.pinned_version, &call.answer) else {
                continue;
            };
            let stays = ours.pinned_version.is_some()
                || wanted.module_version_id.as_deref() == Some(pinned);
            if stays || asking.answer.exists && !ours.running.contains(pinned) {
                continue;
            }
            let (name, level) = (
                &asking.environment.name,
                if asking.answer.exists { GateLevel::Warn } else { self.level },
            );
            findings.refuse(
                level,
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

fn never_recorded(root: &Root, name: &EnvironmentRef, known: &[String]) -> String {
    let name = name.to_string();
    let scored = known.iter().map(|it| (strsim::normalized_damerau_levenshtein(&name, it), it));
    let near =
        scored.filter(|(score, _)| *score >= 0.5).k_largest_by(3, |a, b| a.0.total_cmp(&b.0));
    let near = near.map(|(_, it)| it).join(", ");
    format!(
        "{}: it has state, but {name} is no environment yet, so nobody knows what it runs and no \
         pin applies. If it had another name{}, set PO_PROJECT and PO_ENVIRONMENT in its .env. \
         Otherwise record it.",
        root.label(),
        if near.is_empty() { near } else { format!(", such as {near}") }
    )
}
