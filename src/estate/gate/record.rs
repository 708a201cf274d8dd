//! Tells the catalogue what a root has applied.

use std::collections::BTreeSet;

use super::coverage::{Coverage, Reached};
use crate::domain::environments::{
    Deployment, DeploymentStatus, EnvironmentAnswer, EnvironmentQuestion, EnvironmentRef,
    EnvironmentTypeUpdate, FleetRequest, ModuleVersionRef, NewDeployment, NewEnvironment,
    NewEnvironmentType, NewProject, Resolution, VersionRequest,
};
use crate::domain::{IdempotencyKey, ModuleRef, SemVer, Slug, naming, tags};
use crate::error::{Error, Result};
use crate::estate::roots::calls::RemoteCall;
use crate::estate::roots::choice::SourceChoice;
use crate::estate::roots::environment::RootEnvironment;
use crate::estate::roots::installed::InstalledModules;
use crate::estate::roots::plan::Plan;
use crate::estate::roots::terraform::{TerraformCli, is_within};
use crate::estate::{CallIdentity, CliArguments, Estate, Findings, Identifier, Root};

#[derive(Clone, Copy, PartialEq)]
pub enum ApplyOutcome {
    Applied,
    Failed,
    Destroyed,
}

pub struct Recorder<'a> {
    pub identifier: &'a Identifier,
    pub estate: &'a Estate,
    pub root: &'a Root,
    pub plan: Option<&'a Plan>,
    pub arguments: &'a CliArguments,
}

impl Recorder<'_> {
    /// `None` if the apply changed no resource, as under `-refresh-only`.
    pub async fn record(
        &self,
        outcome: ApplyOutcome,
        findings: &mut Findings,
    ) -> Result<Option<Deployment>> {
        let coverage = Coverage::of(self.root, self.plan, self.arguments);
        if matches!(coverage, Coverage::Nothing) {
            return Ok(None);
        }
        let calls = match outcome {
            ApplyOutcome::Applied => self.calls()?,
            // A failure must be recorded even if init was what failed.
            _ => self.calls().unwrap_or_default(),
        };
        let is_destroy = outcome == ApplyOutcome::Destroyed
            || outcome == ApplyOutcome::Applied && self.plan.is_some_and(Plan::destroys_everything);
        let cli = TerraformCli::at(&self.root.paths.work);
        let left = match is_destroy.then(|| cli.resources_in_state()) {
            // A root that needs no provider or module has its state without any data directory.
            Some(Err(_)) if !cli.is_initialised() => BTreeSet::new(),
            left => left.transpose()?.unwrap_or_default(),
        };
        let reached = |key: &str| match is_destroy {
            true if left.iter().any(|address| is_within(address, key)) => Reached::NotAtAll,
            true => Reached::Wholly,
            false => coverage.of_call(key),
        };

        let environment = self.root.environment(self.estate)?;
        let identities = self.identifier.calls(self.estate, calls.iter()).await?;
        let status = if outcome == ApplyOutcome::Failed {
            DeploymentStatus::Failed
        } else {
            DeploymentStatus::Succeeded
        };
        let mut new = NewDeployment {
            root: Some(self.root.label()),
            ..NewDeployment::new(status, Vec::new())
        };
        let (mut replaced, mut kept) = (BTreeSet::new(), BTreeSet::new());
        for call in &calls {
            let (identity, reached) = (identities.of(&call.code), reached(&call.key));
            if let CallIdentity::Version(module, _)
            | CallIdentity::Unpublished(module)
            | CallIdentity::WorkingCopy(module) = &identity
            {
                if reached == Reached::Wholly { &mut replaced } else { &mut kept }
                    .insert(ModuleRef::from(module));
            }
            if !is_destroy && reached != Reached::NotAtAll {
                self.add(&mut new, call, identity, &environment.name, findings).await?;
            }
        }
        let is_partial =
            if is_destroy { !left.is_empty() } else { !matches!(coverage, Coverage::Whole) };
        new.replaced_modules = is_partial.then(|| replaced.difference(&kept).cloned().collect());

        let (answer, _) = self.ask(&environment.name, Vec::new()).await?;
        if !answer.exists {
            self.create(&environment).await?;
        }
        if let Err(error) =
            self.root.check_sole_claim(self.estate, &environment.name, answer.root.as_deref())
        {
            findings.errors.push(error.sentences());
            new.unidentified_calls
                .extend(answer.root.iter().map(|other| format!("those of {other}")));
        }
        let key = IdempotencyKey::random();
        self.identifier
            .orchestrator
            .record_deployment(&environment.name, &new, &key)
            .await
            .map(Some)
    }

    fn calls(&self) -> Result<Vec<RemoteCall>> {
        let (root, installed) = (self.root, InstalledModules::of(&self.root.paths.work)?);
        let has_run_here = root.unit.as_ref().is_none_or(|it| it.is_fetched);
        match self.plan {
            Some(plan) => Ok(root.planned_calls(plan, &installed)),
            None if !has_run_here || installed.by_key.is_empty() && !root.calls.is_empty() => {
                Err(Error::invalid(format!(
                    "{} has no modules installed, so nothing says what it applied",
                    root.name
                ))
                .hint(
                    "Run this where the apply ran, or give --plan. Under Terragrunt, use \
                     the hooks.",
                ))
            }
            None => Ok(root.installed_calls(&installed)),
        }
    }

    async fn add(
        &self,
        new: &mut NewDeployment,
        call: &RemoteCall,
        identity: CallIdentity,
        environment: &EnvironmentRef,
        findings: &mut Findings,
    ) -> Result<()> {
        let mut warn = |what: String| findings.warnings.push(format!("{}: {what}", call.subject()));
        match identity {
            CallIdentity::Version(module, numbers) => {
                let number = self.likeliest(call, &module, &numbers, environment).await?;
                let ran = ModuleVersionRef {
                    module_id: (&module).into(),
                    module_version_id: number.into(),
                };
                new.modules.extend((!new.modules.contains(&ran)).then_some(ran));
            }
            CallIdentity::Unpublished(module) | CallIdentity::WorkingCopy(module) => {
                warn(format!(
                    "this is not a published version, so the environment is unknown for {module}"
                ));
                new.unknown_modules.push((&module).into());
            }
            CallIdentity::Outside => {}
            CallIdentity::Pending | CallIdentity::Unreadable(_) => {
                let why = if let CallIdentity::Unreadable(why) = &identity {
                    why
                } else {
                    "it has no exact version"
                };
                warn(format!("{why}, so the environment is unknown"));
                new.unidentified_calls.push(if call.key.is_empty() {
                    "the unit's source".into()
                } else {
                    call.key.clone()
                });
            }
        }
        Ok(())
    }

    /// A candidate and its successor share a commit, so this tries what the gate would have chosen.
    async fn likeliest<'a>(
        &self,
        call: &RemoteCall,
        module: &Slug,
        numbers: &'a [SemVer],
        environment: &EnvironmentRef,
    ) -> Result<&'a SemVer> {
        if let [only] = numbers {
            return Ok(only);
        }
        let (_, answers) = self
            .ask(
                environment,
                vec![VersionRequest { module_id: module.into(), module_version_id: None }],
            )
            .await?;
        let pinned = answers.into_iter().find_map(|it| it.pinned_version?.parse().ok());
        let choice = match call.slot {
            Some(slot) => self.root.marker(slot).map(|(_, choice)| choice),
            None => self.root.unit.as_ref().filter(|_| call.key.is_empty()).map(|it| &it.choice),
        };
        let written = match choice {
            Some(SourceChoice::Version { tag, .. }) => {
                tags::number(tag, self.estate.settings.tag_pattern.as_ref())
            }
            _ => None,
        };
        let meant = [pinned, written]
            .into_iter()
            .flatten()
            .find_map(|meant| numbers.iter().find(|it| **it == meant));
        meant.or(numbers.first()).ok_or_else(|| Error::internal("the server named no version"))
    }

    async fn ask(
        &self,
        name: &EnvironmentRef,
        modules: Vec<VersionRequest>,
    ) -> Result<(EnvironmentAnswer, Vec<Resolution>)> {
        let question = EnvironmentQuestion {
            project_id: name.project.clone(),
            environment_id: name.id.clone(),
            modules,
            confirm_defective_version_uuids: Vec::new(),
        };
        let mut all = self
            .identifier
            .orchestrator
            .resolve_fleet(&FleetRequest { environments: vec![question] })
            .await?;
        Ok((
            all.environments.pop().ok_or_else(|| Error::internal("the server did not answer"))?,
            all.resolutions,
        ))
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
        Ok(())
    }
}
