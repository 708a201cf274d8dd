use std::collections::BTreeMap;
use std::time::Duration;

use async_trait::async_trait;
use serde::{Deserialize, Serialize};
use tf_provider::schema::{NestedBlock, Schema};

use super::{display_name, import_id};
use crate::domain::environments::{
    DeleteOptions, Environment, EnvironmentRef, EnvironmentUpdate, NewEnvironment,
};
use crate::domain::{DisplayName, Slug};
use crate::error::Error;
use crate::plugin::Identity;
use crate::provider::attributes::*;
use crate::provider::context::Context;
use crate::provider::failure::Outcome;
use crate::provider::managed::{ManagedResource, changed};
use crate::provider::report::Reporter;
use crate::provider::session::Subject;
use crate::provider::values::*;

const DELETE_TIMEOUT: Duration = Duration::from_secs(20 * 60);

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct EnvironmentResource {
    id: Text,
    project_id: Text,
    env_type_id: Text,
    display_name: Text,
    labels: Value<BTreeMap<String, Text>>,
    force_delete: Value<bool>,
    delete_rules: Value<bool>,
    timeouts: Value<Timeouts>,
    uuid: Text,
    project_uuid: Text,
    status: Text,
    status_message: Text,
    runner_id: Text,
    created_at: Text,
    updated_at: Text,
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Timeouts {
    delete: Text,
}

fn duration(text: &str) -> Result<Duration, String> {
    let parsed =
        text.parse::<jiff::SignedDuration>().ok().and_then(|signed| signed.try_into().ok());
    parsed.ok_or_else(|| "delete must be a duration such as 30s or 2h45m".into())
}

impl EnvironmentResource {
    fn name(&self) -> Option<EnvironmentRef> {
        Some(EnvironmentRef { project: self.project_id.parsed()?, id: self.id.parsed()? })
    }

    fn settings(&self) -> EnvironmentUpdate {
        let label =
            |(key, value): (&String, &Text)| Some((key.clone(), value.clone().as_option()?));
        EnvironmentUpdate {
            display_name: self.display_name.parsed(),
            labels: self
                .labels
                .as_ref_option()
                .and_then(|labels| labels.iter().map(label).collect()),
        }
    }

    fn with_defaults(self) -> Self {
        Self {
            force_delete: configured_or(&self.force_delete, false.into()),
            delete_rules: configured_or(&self.delete_rules, false.into()),
            ..self
        }
    }

    fn observe(self, record: &Environment) -> Self {
        let observed = Self {
            id: text(&record.id),
            project_id: text(&record.project_id),
            env_type_id: text(&record.env_type_id),
            display_name: same_name_or(self.display_name, &record.display_name),
            labels: text_map(&record.labels),
            uuid: text(record.uuid),
            project_uuid: text(record.project_uuid),
            status: text(&record.status),
            status_message: record.status_message.clone().into(),
            runner_id: record.runner_id.clone().into(),
            created_at: text(record.created_at),
            updated_at: text(record.updated_at),
            ..self
        };
        observed.with_defaults()
    }

    async fn reusable(
        &self,
        cx: &Context<'_>,
        name: &EnvironmentRef,
    ) -> Outcome<Option<Environment>> {
        super::reusable(
            format!("environment {name}"),
            cx.orchestrator()?.environment(name).await,
            |wanted| {
                overlay(&mut wanted.env_type_id, self.env_type_id.parsed::<Slug>());
                overlay(&mut wanted.display_name, self.display_name.known().map(str::trim));
                overlay(&mut wanted.labels, self.settings().labels);
            },
        )
    }
}

#[async_trait]
impl ManagedResource for EnvironmentResource {
    const NAME: &'static str = "environment";
    const IDENTITY: Option<Identity> = Identity::of(&["project_id", "id"]);

    fn schema() -> Schema {
        let upstream_only = "Passed to an upstream server on deletion. Our engine deploys \
                             nothing, so it has nothing to tear down.";
        let mut all = schema(
            "A place where module versions run. Deleting it removes its pins; its deployments \
             stay on record.",
            [
                required(
                    "id",
                    STRING,
                    "Its id within the project. Changing it creates another environment.",
                ),
                required(
                    "project_id",
                    STRING,
                    "The project's id. Changing it creates another environment.",
                ),
                required(
                    "env_type_id",
                    STRING,
                    "The environment type's id. Changing it creates another environment.",
                ),
                display_name(),
                defaulted("labels", string_map(), "Up to 50 labels."),
                defaulted("force_delete", BOOL, upstream_only),
                defaulted("delete_rules", BOOL, upstream_only),
                computed("uuid", STRING, "Its permanent identity."),
                computed("project_uuid", STRING, "The project's UUID."),
                computed("status", STRING, "`active`."),
                computed("status_message", STRING, "Set only by an upstream server."),
                computed("runner_id", STRING, "Set only by an upstream server."),
                computed("created_at", STRING, "When it was created, in RFC 3339."),
                computed("updated_at", STRING, "When it last changed."),
            ],
        );
        let timeouts = schema(
            "An upstream server deletes in the background.",
            [optional(
                "delete",
                STRING,
                "How long to wait for that, such as `30s`. Defaults to `20m`.",
            )],
        );
        all.block.blocks.insert("timeouts".into(), NestedBlock::Optional(timeouts.block));
        all
    }

    fn subject(&self) -> Subject {
        Subject::Environment(self.name().map(|name| name.to_string()).unwrap_or_default())
    }

    fn validate(&self, report: &mut Reporter<'_>) {
        for (attribute, id) in
            [("id", &self.id), ("project_id", &self.project_id), ("env_type_id", &self.env_type_id)]
        {
            report.parse::<Slug>(attribute, id);
        }
        report.parse::<DisplayName>("display_name", &self.display_name);
        report.problems(self.settings().problems());
        report.no_nulls("labels", &self.labels);
        report.check("timeouts", &self.timeouts.clone().unwrap_or_default().delete, |text| {
            duration(text)
        });
    }

    fn replaced_by(&self, prior: &Self) -> Vec<&'static str> {
        changed!(self, prior; id, project_id, env_type_id)
    }

    async fn read(self, cx: &mut Context<'_>) -> Outcome<Option<Self>> {
        let found =
            Error::optional(cx.orchestrator()?.environment(&need("id", self.name())?).await)?;
        Ok(found.map(|record| self.observe(&record)))
    }

    async fn plan_create(self, cx: &mut Context<'_>) -> Outcome<Self> {
        if let Some(name) = self.name().filter(|_| cx.may_reuse())
            && self.reusable(cx, &name).await?.is_some()
        {
            cx.warn_reusing(format_args!("Environment {name}"));
        }
        cx.note_planned(self.subject());
        Ok(Self {
            display_name: configured_or(&self.display_name, Value::Unknown),
            labels: configured_or(&self.labels, Value::Unknown),
            uuid: Value::Unknown,
            project_uuid: Value::Unknown,
            status: Value::Unknown,
            status_message: Value::Unknown,
            runner_id: Value::Unknown,
            created_at: Value::Unknown,
            updated_at: Value::Unknown,
            ..self.with_defaults()
        })
    }

    async fn plan_update(self, _: &mut Context<'_>, prior: Self) -> Outcome<Self> {
        let Self { display_name, labels, force_delete, delete_rules, timeouts, .. } =
            self.with_defaults();
        let display_name = configured_or(&display_name, prior.display_name.clone());
        let labels = configured_or(&labels, prior.labels.clone());
        let unchanged = display_name == prior.display_name && labels == prior.labels;
        let updated_at = if unchanged { prior.updated_at.clone() } else { Value::Unknown };
        Ok(Self { display_name, labels, force_delete, delete_rules, timeouts, updated_at, ..prior })
    }

    async fn create(self, cx: &mut Context<'_>, config: Self) -> Outcome<Self> {
        let name = need("id", self.name())?;
        let record = match config.reusable(cx, &name).await? {
            Some(existing) => cx.reuse(existing),
            None => {
                let new = NewEnvironment {
                    id: name.id,
                    env_type_id: need("env_type_id", self.env_type_id.parsed())?,
                    settings: config.settings(),
                };
                cx.orchestrator()?.create_environment(&name.project, &new).await?
            }
        };
        Ok(self.observe(&record))
    }

    async fn update(self, cx: &mut Context<'_>, _: Self, config: Self) -> Outcome<Self> {
        if !self.updated_at.is_unknown() {
            return Ok(self);
        }
        let record = cx
            .orchestrator()?
            .update_environment(&need("id", self.name())?, &config.settings())
            .await?;
        Ok(self.observe(&record))
    }

    async fn destroy(self, cx: &mut Context<'_>) -> Outcome<()> {
        let (orchestrator, name) = (cx.orchestrator()?, need("id", self.name())?);
        let options = DeleteOptions {
            force: self.force_delete.unwrap_or_default(),
            delete_rules: self.delete_rules.unwrap_or_default(),
        };
        Error::optional(orchestrator.delete_environment(&name, options).await)?;
        let patience =
            self.timeouts.unwrap_or_default().delete.known().and_then(|text| duration(text).ok());
        Ok(orchestrator.wait_until_deleted(&name, patience.unwrap_or(DELETE_TIMEOUT)).await?)
    }

    async fn import(cx: &mut Context<'_>, id: &str) -> Outcome<Self> {
        Ok(Self::default().observe(
            &cx.orchestrator()?.environment(&import_id("<project>/<id>", id.parse())?).await?,
        ))
    }
}
