//! Tells the catalogue what a root has applied.

use super::root::{ResolvedCall, SourceChoice};
use super::terraform::{Plan, Sources, TerraformCli, is_within};
use super::{Estate, Findings, Root};
use crate::domain::environments::{
    Deployment, DeploymentStatus, EnvironmentRef, EnvironmentTypeUpdate, ModuleVersionRef,
    NewDeployment, NewEnvironment, NewEnvironmentType, NewProject, ResolutionRequest, Wanted,
};
use crate::domain::versions::VersionFilter;
use crate::domain::versions::address::{GitAddress, is_commit_id};
use crate::domain::{IdempotencyKey, ModuleRef, VersionRef, naming, tags};
use crate::error::{Error, Result};
use crate::orchestrator::Orchestrator;

#[derive(Clone, Copy, PartialEq)]
pub enum ApplyOutcome {
    Applied,
    Failed,
    Destroyed,
}

pub struct Recorder<'a> {
    pub orchestrator: &'a (dyn Orchestrator + 'static),
    pub estate: &'a Estate,
    pub root: &'a Root,
}

impl Recorder<'_> {
    pub async fn record(
        &self,
        outcome: ApplyOutcome,
        plan: Option<&Plan>,
        findings: &mut Findings,
    ) -> Result<Deployment> {
        let mut sources = match (plan, outcome) {
            (Some(plan), _) => plan.sources(),
            (None, ApplyOutcome::Applied) => self.installed()?,
            // A failure must be recorded even if init was what failed.
            (None, _) => self.installed().unwrap_or_default(),
        };
        if outcome == ApplyOutcome::Destroyed
            || outcome == ApplyOutcome::Applied && plan.is_some_and(Plan::destroys_everything)
        {
            // After `-target`, some modules are still there.
            let cli = TerraformCli::at(&self.root.paths.work);
            let left =
                if cli.is_initialised() { cli.resources_in_state()? } else { Default::default() };
            sources.retain(|key, _| left.iter().any(|address| is_within(address, key)));
        }
        let environment = self.environment().await?;
        let mut modules = Vec::new();
        for (key, source) in &sources {
            let Some(git) = GitAddress::parse(source) else { continue };
            // The innermost module, should one entry's directory hold another's.
            let entries = self
                .estate
                .manifest
                .entries
                .values()
                .filter_map(|entry| Some((entry.contains(&git)?.len(), entry)));
            let Some((_, entry)) = entries.min_by_key(|(rest, _)| *rest) else { continue };
            let (module, reference) = (
                naming::slug(&entry.module).map_err(Error::invalid)?,
                git.decoded_reference().unwrap_or_default(),
            );
            let module_id = ModuleRef::from(&module);
            match self.identify(&environment, key, &module_id, &reference).await? {
                Some(module_version_id) => {
                    modules.push(ModuleVersionRef { module_id, module_version_id })
                }
                None => findings.warnings.push(format!(
                    "{}: {module} at {reference} is not a published version, so it is left out",
                    self.root.name
                )),
            }
        }
        let status = if outcome == ApplyOutcome::Failed {
            DeploymentStatus::Failed
        } else {
            DeploymentStatus::Succeeded
        };
        self.orchestrator
            .record_deployment(
                &environment,
                &NewDeployment { status, modules },
                &IdempotencyKey::random(),
            )
            .await
    }

    fn installed(&self) -> Result<Sources> {
        let (root, installed) = (self.root, TerraformCli::at(&self.root.paths.work).installed()?);
        if installed.is_empty() && !root.calls.is_empty() {
            return Err(Error::invalid(format!(
                "{} has no modules installed, so nothing says what it applied",
                root.name
            ))
            .hint("Run this where the apply ran, or give --plan."));
        }
        // Drops the calls that linger after their removal. Below a remote module we cannot tell.
        let is_below = |key: &str, it: &ResolvedCall| {
            matches!(it.choice, SourceChoice::Version { .. })
                && key.starts_with(&format!("{}.", it.key))
        };
        let is_current = |key: &str| root.calls.iter().any(|it| it.key == key || is_below(key, it));
        Ok(installed
            .into_iter()
            .filter(|(key, _)| is_current(key))
            .map(|(key, (source, _))| (key, source))
            .collect())
    }

    /// The published version at `reference`.
    async fn identify(
        &self,
        environment: &EnvironmentRef,
        key: &str,
        module: &ModuleRef,
        reference: &str,
    ) -> Result<Option<VersionRef>> {
        let ask = async |number: Option<VersionRef>| -> Result<_> {
            let request = ResolutionRequest {
                modules: vec![Wanted { module_id: module.clone(), module_version_id: number }],
                confirm_defective_version_uuids: Vec::new(),
            };
            let answer = self.orchestrator.resolve(environment, &request).await?.modules.pop();
            Ok(answer.and_then(|answer| {
                Some((
                    answer.version.or(answer.refusal.and_then(|refusal| refusal.version))?.version,
                    answer.pinned_version.is_some(),
                ))
            }))
        };
        if !is_commit_id(reference) {
            let Some(number) = tags::number(reference) else { return Ok(None) };
            return Ok(ask(Some((&number).into())).await?.map(|(version, _)| version.uuid.into()));
        }
        // A candidate and its successor share a commit, so try what the gate would have chosen.
        let written =
            self.root.calls.iter().filter(|it| it.key == key).find_map(|it| it.marked.as_ref());
        let number = written.and_then(|(marker, entry)| {
            tags::number(marker.reference.as_ref().unwrap_or(&entry.version))
        });
        let pinned = ask(None).await?.filter(|(_, is_pinned)| *is_pinned);
        let likely = pinned.into_iter().chain(ask(number.as_ref().map(Into::into)).await?);
        if let Some((version, _)) =
            likely.into_iter().find(|(version, _)| version.source_revision == reference)
        {
            return Ok(Some(version.uuid.into()));
        }
        let all =
            Error::optional(self.orchestrator.version_list(module, VersionFilter::ALL).await)?;
        Ok(all
            .into_iter()
            .flatten()
            .find(|version| version.source_revision == reference)
            .map(|version| version.uuid.into()))
    }

    /// Creates whatever is missing, so a caller needs rights only for that.
    async fn environment(&self) -> Result<EnvironmentRef> {
        let (orchestrator, (name, kind)) = (self.orchestrator, self.root.environment(self.estate)?);
        let nothing =
            ResolutionRequest { modules: Vec::new(), confirm_defective_version_uuids: Vec::new() };
        if Error::optional(orchestrator.resolve(&name, &nothing).await)?.is_some() {
            return Ok(name);
        }
        let env_type_id = naming::slug(&kind).unwrap_or_else(|_| name.id.clone());
        let new = NewEnvironment {
            id: name.id.clone(),
            env_type_id: env_type_id.clone(),
            settings: Default::default(),
        };
        if Error::optional(Error::unless_exists(
            orchestrator.create_environment(&name.project, &new).await,
        ))?
        .is_none()
        {
            let settings = EnvironmentTypeUpdate {
                display_name: None,
                is_production: Some(matches!(&*env_type_id, "prod" | "production")),
            };
            Error::unless_exists(
                orchestrator
                    .create_project(&NewProject { id: name.project.clone(), display_name: None })
                    .await,
            )?;
            Error::unless_exists(
                orchestrator
                    .create_environment_type(&NewEnvironmentType { id: env_type_id, settings })
                    .await,
            )?;
            Error::unless_exists(orchestrator.create_environment(&name.project, &new).await)?;
        }
        Ok(name)
    }
}
