//! Tells the catalogue what a root is about to apply, and how that has ended.

use std::collections::{BTreeSet, HashMap};

use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::coverage::{ApplyScope, Reached};
use super::gated_call::is_defective;
use crate::domain::environments::{
    ANY_CALL, AppliedCall, AppliedCode, Deployment, DeploymentStatus, EnvironmentQuestion,
    EnvironmentRef, EnvironmentTypeUpdate, NewDeployment, NewEnvironment, NewEnvironmentType,
    NewProject, PartialApply, VersionRequest,
};
use crate::domain::{IdempotencyKey, naming};
use crate::error::{Error, Result};
use crate::estate::roots::root::RootEnvironment;
use crate::estate::roots::state_summary::StateSummary;
use crate::estate::roots::terraform::calls_with_resources;
use crate::estate::{Estate, Findings, Identifier, Root};

#[derive(Clone, Copy, PartialEq)]
pub enum ApplyOutcome {
    Succeeded,
    /// The CLI has said so, and has saved its state.
    Failed,
    /// It may have changed things that its state does not show.
    BrokenOff,
}

/// What the end of an apply must know of its start. Terragrunt's hooks keep it in a file.
#[derive(Serialize, Deserialize)]
pub struct PendingApply {
    pub scope: ApplyScope,
    /// The environment and the record of the start, if that was recorded.
    started: Option<(String, Uuid)>,
    /// The state's serial and the calls with resources in it, if it was read.
    before: Option<(u64, BTreeSet<String>)>,
    /// The one that was gated.
    workspace: Option<String>,
}

impl PendingApply {
    /// For an apply that has run already.
    pub fn unannounced(scope: ApplyScope) -> Self {
        Self { scope, started: None, before: None, workspace: None }
    }
}

pub struct Recorder<'a> {
    pub identifier: &'a Identifier,
    pub estate: &'a Estate,
    pub root: &'a Root,
}

impl Recorder<'_> {
    /// Fails if the environment belongs to another state.
    pub async fn start(&self, scope: &ApplyScope) -> Result<PendingApply> {
        let state = self.root.state_before();
        // The gate has already said what there is to say of it.
        let name = self.environment(&mut Findings::default()).await?;
        let new = self.deployment(DeploymentStatus::Started, scope, state);
        let started = self.send(&name, &new).await?;
        Ok(PendingApply {
            scope: scope.clone(),
            started: Some((name.to_string(), started.id)),
            before: state.map(|it| (it.serial, calls_with_resources(&it.resources))),
            workspace: Some(self.root.workspace.clone()),
        })
    }

    pub async fn finish(
        &self,
        mut pending: PendingApply,
        outcome: ApplyOutcome,
        findings: &mut Findings,
    ) -> Result<Deployment> {
        if let Some(gated) = pending.workspace.take_if(|it| *it != self.root.workspace) {
            // The environment that was announced stays unknown, as nothing says what became of it.
            findings.errors.push(format!(
                "{}: the gate checked the workspace {gated}, but a hook then selected {}. Set \
                 TF_WORKSPACE instead.",
                self.root.name, self.root.workspace
            ));
            pending = PendingApply::unannounced(pending.scope);
        }
        let state = self.root.read_state();
        // A state that could not be saved is left in a file, and its serial has not moved either.
        let is_unchanged =
            pending.before.as_ref().zip(state.as_ref().ok()).is_some_and(|((serial, _), now)| {
                *serial == now.serial && !self.root.paths.work.join("errored.tfstate").exists()
            });
        let status = match outcome {
            ApplyOutcome::Succeeded => DeploymentStatus::Succeeded,
            ApplyOutcome::Failed if is_unchanged => DeploymentStatus::Cancelled,
            ApplyOutcome::Failed | ApplyOutcome::BrokenOff => DeploymentStatus::Failed,
        };
        let mut partial = None;
        if status == DeploymentStatus::Succeeded
            && (pending.scope.is_destroy || !pending.scope.is_whole)
        {
            partial = pending.settle(state.as_ref().map_err(Error::clone)?);
        }

        let mut new = self.deployment(status, &pending.scope, state.as_ref().ok());
        let name = match &pending.started {
            Some((name, _)) => name.parse().map_err(Error::internal)?,
            None => self.environment(findings).await?,
        };
        new.started_id = pending.started.map(|(_, id)| id);
        if let Some(applied) = &mut new.applied {
            applied.partial = partial;
        }
        let recorded = self.send(&name, &new).await?;
        if !pending.scope.is_destroy {
            let is_announced = new.started_id.is_some();
            match self.review(&name, &recorded, is_announced, findings).await {
                // Its start has settled whose environment this is, so only a warning is lost.
                Err(error) if is_announced => {
                    let error = error.at("it was not asked whether what now runs is Defective");
                    findings.warnings.push(error.sentences());
                }
                outcome => outcome?,
            }
        }
        Ok(recorded)
    }

    /// Reports what no gate has stopped. The apply is a fact, so its record stays.
    async fn review(
        &self,
        name: &EnvironmentRef,
        recorded: &Deployment,
        is_announced: bool,
        findings: &mut Findings,
    ) -> Result<()> {
        let has_succeeded = recorded.status == DeploymentStatus::Succeeded;
        let mut versions = Vec::new();
        for ran in recorded.modules.iter().filter(|_| has_succeeded) {
            versions.push(VersionRequest {
                module_id: (&ran.module_id).into(),
                module_version_id: Some(ran.semantic_version.parse().map_err(Error::internal)?),
            });
        }
        if is_announced && versions.is_empty() {
            return Ok(());
        }
        let question = EnvironmentQuestion::new(name, versions);
        let (environment, answers) = self.identifier.ask(vec![question]).await?.remove(0);
        if !is_announced
            && let (Some(owner), Some(own)) = (&environment.origin, &recorded.origin)
            && !own.has_the_state_of(owner)
        {
            let refusal = owner.refusal(name).sentences();
            findings.errors.push(format!("{}: {refusal}", self.root.label()));
        }
        // A version can become Defective after the gate has passed it, as while the CLI waits for a yes.
        for (ran, answer) in recorded.modules.iter().zip(answers) {
            if is_defective(&answer) && answer.pinned_version.is_none() {
                findings.warnings.push(format!(
                    "{name} now runs {} {}, which is Defective. Move it to another version.",
                    ran.module_id, ran.semantic_version
                ));
            }
        }
        Ok(())
    }

    fn deployment(
        &self,
        status: DeploymentStatus,
        scope: &ApplyScope,
        state: Option<&StateSummary>,
    ) -> NewDeployment {
        let (mut evidence, mut positions, mut calls) = (Vec::new(), HashMap::new(), Vec::new());
        for (call, _) in
            scope.calls.iter().filter(|(_, it)| !scope.is_destroy && *it != Reached::NotAtAll)
        {
            let position = call.evidence.as_ref().ok().map(|it| {
                *positions.entry(it).or_insert_with(|| {
                    evidence.push(self.identifier.in_context(self.estate, it.clone()));
                    evidence.len() - 1
                })
            });
            let is_anything = position.is_none() && call.key.is_empty();
            let key = if is_anything { ANY_CALL.into() } else { call.key.clone() };
            calls.push(AppliedCall { key, evidence: position });
        }
        let origin = self.root.origin(self.estate, state);
        let takes_over = self.root.takes_over && status != DeploymentStatus::Cancelled;
        NewDeployment {
            root: Some(self.root.label()),
            applied: Some(AppliedCode { origin, takes_over, evidence, calls, partial: None }),
            ..NewDeployment::new(status, Vec::new())
        }
    }

    async fn send(&self, name: &EnvironmentRef, new: &NewDeployment) -> Result<Deployment> {
        self.identifier.orchestrator.record_deployment(name, new, &IdempotencyKey::random()).await
    }

    /// It is created if it is new.
    async fn environment(&self, findings: &mut Findings) -> Result<EnvironmentRef> {
        let mut environment = self.root.environment(self.estate)?;
        let question = EnvironmentQuestion::new(&environment.name, Vec::new());
        let (answer, _) = self.identifier.ask(vec![question]).await?.remove(0);
        if answer.origin.is_none() {
            self.root.check_sole_claim(self.estate, &environment.name, answer.root.as_deref())?;
        }
        if !answer.exists {
            let holder = self.identifier.holders(&[(self.root, &environment)]).await?.remove(0);
            if !self.root.follow_state(self.estate, &mut environment, holder.as_ref(), findings) {
                self.create(&environment).await?;
            }
        }
        Ok(environment.name)
    }

    /// Creates whatever is missing, so a caller needs rights only for that.
    async fn create(
        &self,
        RootEnvironment { name, environment_type, .. }: &RootEnvironment,
    ) -> Result<()> {
        let orchestrator = &self.identifier.orchestrator;
        let env_type_id = naming::slug(environment_type).unwrap_or_else(|_| name.id.clone());
        let new = NewEnvironment {
            id: name.id.clone(),
            env_type_id: env_type_id.clone(),
            settings: Default::default(),
        };
        let created =
            Error::unless_exists(orchestrator.create_environment(&name.project, &new).await);
        if Error::optional(created)?.is_some() {
            return Ok(());
        }
        let project = NewProject { id: name.project.clone(), display_name: None };
        let is_production = Some(matches!(&*env_type_id, "prod" | "production"));
        let settings = EnvironmentTypeUpdate { display_name: None, is_production };
        let kind = NewEnvironmentType { id: env_type_id, settings };
        Error::unless_exists(orchestrator.create_project(&project).await)?;
        Error::unless_exists(orchestrator.create_environment_type(&kind).await)?;
        Error::unless_exists(orchestrator.create_environment(&name.project, &new).await).map(drop)
    }
}

impl PendingApply {
    /// Sets what a destroy or a targeted apply was expected to reach against the state that it left.
    fn settle(&mut self, state: &StateSummary) -> Option<PartialApply> {
        let left = calls_with_resources(&state.resources);
        if self.scope.is_destroy && left.is_empty() {
            return None;
        }
        let was_there = |key: &String| self.before.as_ref().is_none_or(|(_, it)| it.contains(key));
        let mut partial = PartialApply::default();
        for (call, reached) in &mut self.scope.calls {
            let has_resources = left.contains(&call.key);
            if *reached == Reached::NotAtAll && has_resources && !was_there(&call.key) {
                *reached = Reached::Partly;
            }
            if if self.scope.is_destroy { !has_resources } else { *reached == Reached::Wholly } {
                partial.replaced_calls.push(call.key.clone());
            }
        }
        let has_unit = self.scope.calls.iter().any(|(call, _)| call.key.is_empty());
        let replaced: BTreeSet<_> = partial.replaced_calls.iter().collect();
        let is_other = |key: &String| (has_unit || !key.is_empty()) && !replaced.contains(key);
        partial.other_calls =
            left.into_iter().filter(|key| is_other(key) && was_there(key)).collect();
        Some(partial)
    }
}
