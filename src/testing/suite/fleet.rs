//! Short ways to act on environments. All live in project `app`.

use uuid::Uuid;

use super::world::*;
use crate::domain::environments::{
    BulkAction, BulkCommand, BulkResult, BulkSelection, Deployment, DeploymentStatus, Environment,
    EnvironmentRef, EnvironmentTypeUpdate, ModuleVersionRef, NewDeployment, NewEnvironment,
    NewEnvironmentType, NewPin, NewProject, Pin, Resolution, ResolutionRequest, VersionRequest,
};
use crate::error::{Error, Result};

pub fn at(environment: &str) -> EnvironmentRef {
    id(&format!("app/{environment}"))
}

impl World {
    /// Its type is `live`, which is production.
    pub async fn add_environment(&self, name: &str) -> Environment {
        if Error::optional(self.project(&id("app")).await).unwrap().is_none() {
            self.create_project(&NewProject { id: id("app"), display_name: None }).await.unwrap();
            let settings = EnvironmentTypeUpdate { display_name: None, is_production: Some(true) };
            self.create_environment_type(&NewEnvironmentType { id: id("live"), settings })
                .await
                .unwrap();
        }
        let new =
            NewEnvironment { id: id(name), env_type_id: id("live"), settings: Default::default() };
        self.create_environment(&id("app"), &new).await.unwrap()
    }

    pub async fn record(
        &self,
        environment: &str,
        status: DeploymentStatus,
        versions: &[(&str, &str)],
    ) -> Result<Deployment> {
        let modules = versions.iter().map(|(module, number)| ModuleVersionRef {
            module_id: id(module),
            module_version_id: id(number),
        });
        self.record_deployment(
            &at(environment),
            &NewDeployment::new(status, modules.collect()),
            &key(),
        )
        .await
    }

    /// Records a success with these versions of `net`.
    pub async fn deploy(&self, environment: &str, numbers: &[&str]) -> Deployment {
        let versions: Vec<_> = numbers.iter().map(|number| ("net", *number)).collect();
        self.record(environment, DeploymentStatus::Succeeded, &versions).await.unwrap()
    }

    pub async fn new_pin(&self, environment: &str, module: &str, number: &str) -> NewPin {
        let (environment, version) =
            (self.environment(&at(environment)).await.unwrap(), self.get(module, number).await);
        NewPin {
            project_uuid: environment.project_uuid,
            environment_uuid: environment.uuid,
            module_uuid: version.module_uuid,
            version_uuid: version.uuid,
            reason: id("hold"),
            confirm_defective_version_uuid: None,
        }
    }

    pub async fn pin_net(&self, environment: &str, number: &str) -> Result<Pin> {
        self.create_pin(&self.new_pin(environment, "net", number).await, &key()).await
    }

    /// `wanted` is `module` or `module@number`.
    pub async fn resolution(
        &self,
        environment: &str,
        wanted: &str,
        confirmed: &[Uuid],
    ) -> Resolution {
        let (module, number) = wanted
            .split_once('@')
            .map_or((wanted, None), |(module, number)| (module, Some(id(number))));
        let modules = vec![VersionRequest { module_id: id(module), module_version_id: number }];
        let request =
            ResolutionRequest { modules, confirm_defective_version_uuids: confirmed.into() };
        self.resolve(&at(environment), &request).await.unwrap().modules.remove(0)
    }

    /// `number by basis`, or the refusal's code.
    pub async fn verdict(&self, environment: &str, wanted: &str, confirmed: &[Uuid]) -> String {
        let answer = self.resolution(environment, wanted, confirmed).await;
        match (answer.version, answer.basis, answer.refusal) {
            (Some(release), Some(basis), None) => {
                format!("{} by {basis}", release.version.number())
            }
            (None, None, Some(refusal))
                if !refusal.reason.is_empty() && !refusal.hint.is_empty() =>
            {
                refusal.code.to_string()
            }
            other => panic!("neither an answer nor a refusal: {other:?}"),
        }
    }

    pub async fn bulk(&self, selection: &BulkSelection) -> Result<BulkResult> {
        let preview_fingerprint = self.preview_bulk(selection).await?.fingerprint;
        self.run_bulk(
            &BulkCommand { selection: selection.clone(), preview_fingerprint, reason: id("all") },
            &key(),
        )
        .await
    }
}

pub fn select(action: BulkAction, module_uuid: Uuid, environment_uuids: &[Uuid]) -> BulkSelection {
    BulkSelection {
        action,
        module_uuid,
        environment_uuids: environment_uuids.into(),
        confirm_defective_version_uuids: Vec::new(),
    }
}
