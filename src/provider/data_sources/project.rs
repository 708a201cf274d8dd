use async_trait::async_trait;
use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};
use tf_provider::schema::Schema;

use super::ManagedDataSource;
use crate::domain::Slug;
use crate::domain::environments::Project;
use crate::provider::attributes::*;
use crate::provider::context::Context;
use crate::provider::failure::Outcome;
use crate::provider::report::Reporter;
use crate::provider::values::*;

fn attributes() -> [Named; 5] {
    [
        computed("display_name", STRING, "Its name for people."),
        computed("uuid", STRING, "Its permanent identity."),
        computed("status", STRING, "`active`."),
        computed("created_at", STRING, "When it was created, in RFC 3339."),
        computed("updated_at", STRING, "When it last changed."),
    ]
}

const DELETE_RULES: &str =
    "Has no effect. It is here for configurations written for upstream's provider.";

fn describe(project: &Project, delete_rules: Option<bool>) -> Json {
    json!({
        "id": project.id,
        "display_name": project.display_name,
        "uuid": project.uuid,
        "status": project.status,
        "created_at": project.created_at,
        "updated_at": project.updated_at,
        "delete_rules": delete_rules.unwrap_or_default(),
    })
}

#[derive(Serialize, Deserialize)]
pub struct ProjectDataSource {
    id: Text,
    delete_rules: Value<bool>,
}

#[async_trait]
impl ManagedDataSource for ProjectDataSource {
    const NAME: &'static str = "project";
    type Attributes = Json;

    fn schema() -> Schema {
        let own = [
            required("id", STRING, "The project's id."),
            defaulted("delete_rules", BOOL, DELETE_RULES),
        ];
        schema("A project.", own.into_iter().chain(attributes()))
    }

    fn validate(&self, report: &mut Reporter<'_>) {
        report.parse::<Slug>("id", &self.id);
    }

    async fn read(self, cx: &mut Context<'_>) -> Outcome<Json> {
        let project = cx.orchestrator()?.project(&need("id", self.id.parsed())?).await?;
        Ok(describe(&project, self.delete_rules.as_option()))
    }
}

#[derive(Serialize, Deserialize)]
pub struct ProjectsDataSource {}

#[async_trait]
impl ManagedDataSource for ProjectsDataSource {
    const NAME: &'static str = "projects";
    type Attributes = Json;

    fn schema() -> Schema {
        let own = [
            computed("id", STRING, "The project's id."),
            computed("delete_rules", BOOL, DELETE_RULES),
        ];
        let project = list_of(own.into_iter().chain(attributes()));
        schema("All projects.", [computed("projects", project, "The projects, by id.")])
    }

    fn validate(&self, _: &mut Reporter<'_>) {}

    async fn read(self, cx: &mut Context<'_>) -> Outcome<Json> {
        let projects = cx.orchestrator()?.all_projects().await?;
        Ok(json!({"projects": projects.iter().map(|it| describe(it, None)).collect::<Json>()}))
    }
}
