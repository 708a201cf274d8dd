//! The gate inside a root. A change of versions replaces this resource, so its delete runs before
//! the modules that it depends on change, and its create after them.

use std::collections::BTreeMap;
use std::sync::Arc;

use async_trait::async_trait;
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use tf_provider::schema::Schema;

use crate::domain::environments::EnvironmentRef;
use crate::domain::{GateLevel, Slug};
use crate::error::{Code, Error};
use crate::estate::deployed_root::DeployedRoot;
use crate::estate::{Findings, Identifier};
use crate::format::json;
use crate::provider::attributes::*;
use crate::provider::context::Context;
use crate::provider::failure::{Failure, Outcome};
use crate::provider::managed::{ManagedResource, changed};
use crate::provider::report::Reporter;
use crate::provider::session::Subject;
use crate::provider::values::*;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct DeploymentResource {
    project_id: Text,
    environment_id: Text,
    environment_type_id: Text,
    gate: Text,
    modules: Value<BTreeMap<String, Text>>,
    fingerprint: Text,
    id: Text,
}

/// What the delete of a replacement is told of the create, whose plan it never sees.
#[derive(Serialize, Deserialize)]
struct PlannedApply {
    environment: String,
    environment_type: Option<String>,
    gate: Option<GateLevel>,
    fingerprint: String,
}

impl PlannedApply {
    fn root(&self, cx: &Context<'_>) -> Outcome<DeployedRoot> {
        let backend = cx.connected()?;
        let identifier = Identifier {
            orchestrator: Arc::clone(&backend.orchestrator),
            server_host: backend.registry_host.clone(),
            description: format!("the organisation {} of {}", backend.org, backend.location),
        };
        let name = self.environment.parse().map_err(Error::internal)?;
        Ok(DeployedRoot::read(identifier, name, self.environment_type.clone(), self.gate)?)
    }
}

impl DeploymentResource {
    fn planned_apply(&self) -> Outcome<PlannedApply> {
        let names = self.project_id.parsed().zip(self.environment_id.parsed());
        let is_unknown = self.gate == Value::Unknown || self.environment_type_id == Value::Unknown;
        let (project, id) = names.filter(|_| !is_unknown).ok_or_else(|| {
            Error::invalid("the gate needs this resource's arguments at plan time")
                .hint("Build them from variables, locals and the workspace, and not from other resources.")
        })?;
        Ok(PlannedApply {
            environment: EnvironmentRef { project, id }.to_string(),
            environment_type: self.environment_type_id.known().map(String::from),
            gate: self.gate.known().and_then(|it| it.parse().ok()),
            fingerprint: self.fingerprint.known().unwrap_or_default().into(),
        })
    }
}

fn report(cx: &mut Context<'_>, findings: Findings, consequence: &str) -> Outcome<()> {
    if !findings.warnings.is_empty() {
        cx.report.warn("The gate has warnings", findings.warnings.iter().unique().join("\n"));
    }
    if findings.errors.is_empty() {
        return Ok(());
    }
    let error = Error::new(
        Code::Conflict,
        findings.errors.iter().unique().join("\n").trim_end_matches('.'),
    );
    Err(Failure::from(error.hint(consequence)).titled("The gate refuses this root"))
}

#[async_trait]
impl ManagedResource for DeploymentResource {
    const NAME: &'static str = "deployment";

    fn schema() -> Schema {
        schema(
            "Gates the module versions of the root that it stands in, and records its applies, with \
             no step in the pipeline. `depends_on` must list every call that reaches a module of \
             the catalogue. The guide to pipelines says what a provider cannot stop, such as `-target`.",
            [
                required("project_id", STRING, "The project's id. The first record creates it."),
                required(
                    "environment_id",
                    STRING,
                    "The environment's id, which belongs to one state.",
                ),
                optional(
                    "environment_type_id",
                    STRING,
                    "Its type, if the first record creates it. Defaults to `environment_id`.",
                ),
                optional(
                    "gate",
                    STRING,
                    "`enforce`, `protect`, `warn` or `off`. Defaults to that of `estate.toml`, or else `protect`.",
                ),
                computed(
                    "modules",
                    string_map(),
                    "`module@version` for each call that is a version, by its path, such as `app.network`.",
                ),
                computed(
                    "fingerprint",
                    STRING,
                    "A hash of every call's address and Terraform files.",
                ),
                computed(
                    "id",
                    STRING,
                    "The UUID of the recorded deployment. Empty while the gate is off.",
                ),
            ],
        )
    }

    fn subject(&self) -> Subject {
        Subject::Deployment
    }

    fn validate(&self, report: &mut Reporter<'_>) {
        report.parse::<Slug>("project_id", &self.project_id);
        report.parse::<Slug>("environment_id", &self.environment_id);
        report.parse::<Slug>("environment_type_id", &self.environment_type_id);
        report.keyword::<GateLevel>("gate", &self.gate);
    }

    async fn resolve(self, cx: &mut Context<'_>, prior: Option<&Self>) -> Outcome<Self> {
        // The CLI plans the create again once the modules have changed.
        let has_run = cx.run().destroyed.contains(&Subject::Deployment);
        let mut root = self.planned_apply()?.root(cx)?;
        let findings = root.gate(has_run).await?;
        if !has_run {
            report(cx, findings, "Put that right before you apply.")?;
        }
        Ok(Self {
            modules: text_map(&root.modules()),
            fingerprint: text(root.fingerprint()),
            id: prior.filter(|_| !root.lacks_record()).map_or(Value::Unknown, |it| it.id.clone()),
            ..self
        })
    }

    fn replaced_by(&self, prior: &Self) -> Vec<&'static str> {
        changed!(self, prior; project_id, environment_id, modules, fingerprint, id)
    }

    async fn read(self, _: &mut Context<'_>) -> Outcome<Option<Self>> {
        Ok(Some(self))
    }

    async fn plan_create(self, cx: &mut Context<'_>) -> Outcome<Self> {
        cx.note_for_destroy = Some(json::to_string(&self.planned_apply()?));
        Ok(Self { id: Value::Unknown, ..self })
    }

    async fn plan_update(self, _: &mut Context<'_>, _: Self) -> Outcome<Self> {
        Ok(self)
    }

    async fn create(self, cx: &mut Context<'_>, _: Self) -> Outcome<Self> {
        let (mut root, started) = (self.planned_apply()?.root(cx)?, cx.run().started_apply.take());
        if started.is_none() {
            root.gate(true).await?;
        }
        let mut findings = Findings::default();
        let recorded = root.record_success(started, &mut findings).await?;
        report(cx, findings, "The apply has run, and is recorded beside that state's.")?;
        Ok(Self { id: text(recorded.map(|it| it.id.to_string()).unwrap_or_default()), ..self })
    }

    async fn update(self, _: &mut Context<'_>, _: Self, _: Self) -> Outcome<Self> {
        Ok(self)
    }

    async fn destroy(self, cx: &mut Context<'_>) -> Outcome<()> {
        let Some(note) = cx.note_for_destroy.take() else {
            // Nothing runs after a destroy to say what is left.
            let outcome = async { Ok(self.planned_apply()?.root(cx)?.record_start().await?) }.await;
            let detail = match outcome {
                Ok(None) => return Ok(()),
                Ok(Some(_)) => format!(
                    "It is unknown from now on. If its root is destroyed, run `octl delete environment {} {}`.",
                    self.project_id.known().unwrap_or_default(),
                    self.environment_id.known().unwrap_or_default()
                ),
                Err(Failure { error, .. }) => error.sentences(),
            };
            cx.report.warn("The environment is no longer recorded", detail);
            return Ok(());
        };
        let planned: PlannedApply = serde_json::from_str(&note).map_err(Error::internal)?;
        let mut root = planned.root(cx)?;
        let mut findings = root.gate(false).await?;
        findings.warnings.clear();
        if root.fingerprint() != planned.fingerprint {
            findings
                .errors
                .push("The modules that are installed are not the plan's. Plan again.".into());
        }
        report(cx, findings, "No module that this resource depends on has changed.")?;
        let started = root.record_start().await?;
        cx.run().started_apply = started;
        Ok(())
    }
}
