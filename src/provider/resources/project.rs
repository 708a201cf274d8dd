use async_trait::async_trait;
use serde::{Deserialize, Serialize};
use tf_provider::schema::Schema;

use super::{display_name, import_id};
use crate::domain::environments::{DeleteOptions, NewProject, Project, ProjectUpdate};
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

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct ProjectResource {
    id: Text,
    display_name: Text,
    delete_rules: Value<bool>,
    uuid: Text,
    status: Text,
    created_at: Text,
    updated_at: Text,
}

impl ProjectResource {
    fn observe(self, project: &Project) -> Self {
        Self {
            id: text(&project.id),
            display_name: same_name_or(self.display_name, &project.display_name),
            delete_rules: configured_or(&self.delete_rules, false.into()),
            uuid: text(project.uuid),
            status: text(&project.status),
            created_at: text(project.created_at),
            updated_at: text(project.updated_at),
        }
    }

    async fn reusable(&self, cx: &Context<'_>, id: &Slug) -> Outcome<Option<Project>> {
        super::reusable(format!("project {id}"), cx.orchestrator()?.project(id).await, |wanted| {
            overlay(&mut wanted.display_name, self.display_name.known().map(str::trim));
        })
    }
}

#[async_trait]
impl ManagedResource for ProjectResource {
    const NAME: &'static str = "project";
    const IDENTITY: Option<Identity> = Identity::of(&["id"]);

    fn schema() -> Schema {
        schema(
            "A group of environments. It can be deleted once it has none.",
            [
                required("id", STRING, "The project's id. Changing it creates another project."),
                display_name(),
                defaulted(
                    "delete_rules",
                    BOOL,
                    "Passed to an upstream server on deletion. Our engine has no rules.",
                ),
                computed("uuid", STRING, "Its permanent identity."),
                computed("status", STRING, "`active`."),
                computed("created_at", STRING, "When it was created, in RFC 3339."),
                computed("updated_at", STRING, "When it last changed."),
            ],
        )
    }

    fn subject(&self) -> Subject {
        Subject::Project(self.id.clone().unwrap_or_default())
    }

    fn validate(&self, report: &mut Reporter<'_>) {
        report.parse::<Slug>("id", &self.id);
        report.parse::<DisplayName>("display_name", &self.display_name);
    }

    fn replaced_by(&self, prior: &Self) -> Vec<&'static str> {
        changed!(self, prior; id)
    }

    async fn read(self, cx: &mut Context<'_>) -> Outcome<Option<Self>> {
        let found =
            Error::optional(cx.orchestrator()?.project(&need("id", self.id.parsed())?).await)?;
        Ok(found.map(|project| self.observe(&project)))
    }

    async fn plan_create(self, cx: &mut Context<'_>) -> Outcome<Self> {
        if let Some(id) = self.id.parsed().filter(|_| cx.may_reuse())
            && self.reusable(cx, &id).await?.is_some()
        {
            cx.warn_reusing(format_args!("Project {id}"));
        }
        Ok(Self {
            display_name: configured_or(&self.display_name, Value::Unknown),
            delete_rules: configured_or(&self.delete_rules, false.into()),
            uuid: Value::Unknown,
            status: Value::Unknown,
            created_at: Value::Unknown,
            updated_at: Value::Unknown,
            ..self
        })
    }

    async fn plan_update(self, _: &mut Context<'_>, prior: Self) -> Outcome<Self> {
        let display_name = configured_or(&self.display_name, prior.display_name.clone());
        let updated_at = if display_name == prior.display_name {
            prior.updated_at.clone()
        } else {
            Value::Unknown
        };
        Ok(Self {
            display_name,
            updated_at,
            delete_rules: configured_or(&self.delete_rules, false.into()),
            ..prior
        })
    }

    async fn create(self, cx: &mut Context<'_>, config: Self) -> Outcome<Self> {
        let id = need("id", self.id.parsed())?;
        let project = match config.reusable(cx, &id).await? {
            Some(existing) => cx.reuse(existing),
            None => {
                cx.orchestrator()?
                    .create_project(&NewProject { id, display_name: config.display_name.parsed() })
                    .await?
            }
        };
        Ok(self.observe(&project))
    }

    async fn update(self, cx: &mut Context<'_>, _: Self, _: Self) -> Outcome<Self> {
        if !self.updated_at.is_unknown() {
            return Ok(self);
        }
        let update =
            ProjectUpdate { display_name: need("display_name", self.display_name.parsed())? };
        let project =
            cx.orchestrator()?.update_project(&need("id", self.id.parsed())?, &update).await?;
        Ok(self.observe(&project))
    }

    async fn destroy(self, cx: &mut Context<'_>) -> Outcome<()> {
        let options =
            DeleteOptions { delete_rules: self.delete_rules.unwrap_or_default(), force: false };
        Error::optional(
            cx.orchestrator()?.delete_project(&need("id", self.id.parsed())?, options).await,
        )?;
        Ok(())
    }

    async fn import(cx: &mut Context<'_>, id: &str) -> Outcome<Self> {
        Ok(Self::default().observe(
            &cx.orchestrator()?.project(&import_id("the project's id", id.parse())?).await?,
        ))
    }
}
