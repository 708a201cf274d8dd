use async_trait::async_trait;
use serde::{Deserialize, Serialize};
use tf_provider::schema::Schema;

use super::{display_name, import_id};
use crate::domain::environments::{EnvironmentType, EnvironmentTypeUpdate, NewEnvironmentType};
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
pub struct EnvironmentTypeResource {
    id: Text,
    display_name: Text,
    is_production: Value<bool>,
    uuid: Text,
}

impl EnvironmentTypeResource {
    fn settings(&self) -> EnvironmentTypeUpdate {
        EnvironmentTypeUpdate {
            display_name: self.display_name.parsed(),
            is_production: self.is_production.as_option(),
        }
    }

    fn observe(self, record: &EnvironmentType) -> Self {
        Self {
            id: text(&record.id),
            display_name: same_name_or(self.display_name, &record.display_name),
            is_production: record.is_production.into(),
            uuid: text(record.uuid),
        }
    }

    async fn reusable(&self, cx: &Context<'_>, id: &Slug) -> Outcome<Option<EnvironmentType>> {
        super::reusable(
            format!("environment type {id}"),
            cx.orchestrator()?.environment_type(id).await,
            |wanted| {
                overlay(&mut wanted.display_name, self.display_name.known().map(str::trim));
                overlay(&mut wanted.is_production, self.is_production.as_option());
            },
        )
    }
}

#[async_trait]
impl ManagedResource for EnvironmentTypeResource {
    const NAME: &'static str = "environment_type";
    const IDENTITY: Option<Identity> = Identity::of(&["id"]);

    fn schema() -> Schema {
        schema(
            "A kind of environment, such as staging or production.",
            [
                required("id", STRING, "The type's id. Changing it creates another type."),
                display_name(),
                defaulted(
                    "is_production",
                    BOOL,
                    "Marks its environments as production in bulk previews. Defaults to `false`.",
                ),
                computed("uuid", STRING, "Its permanent identity."),
            ],
        )
    }

    fn subject(&self) -> Subject {
        Subject::EnvironmentType(self.id.clone().unwrap_or_default())
    }

    fn validate(&self, report: &mut Reporter<'_>) {
        report.parse::<Slug>("id", &self.id);
        report.parse::<DisplayName>("display_name", &self.display_name);
    }

    fn replaced_by(&self, prior: &Self) -> Vec<&'static str> {
        changed!(self, prior; id)
    }

    async fn read(self, cx: &mut Context<'_>) -> Outcome<Option<Self>> {
        let found = Error::optional(
            cx.orchestrator()?.environment_type(&need("id", self.id.parsed())?).await,
        )?;
        Ok(found.map(|record| self.observe(&record)))
    }

    async fn plan_create(self, cx: &mut Context<'_>) -> Outcome<Self> {
        if let Some(id) = self.id.parsed().filter(|_| cx.may_reuse())
            && self.reusable(cx, &id).await?.is_some()
        {
            cx.warn_reusing(format_args!("Environment type {id}"));
        }
        Ok(Self {
            display_name: configured_or(&self.display_name, Value::Unknown),
            is_production: configured_or(&self.is_production, Value::Unknown),
            uuid: Value::Unknown,
            ..self
        })
    }

    async fn plan_update(self, _: &mut Context<'_>, prior: Self) -> Outcome<Self> {
        Ok(Self {
            display_name: configured_or(&self.display_name, prior.display_name),
            is_production: configured_or(&self.is_production, prior.is_production),
            ..prior
        })
    }

    async fn create(self, cx: &mut Context<'_>, config: Self) -> Outcome<Self> {
        let id = need("id", self.id.parsed())?;
        let record = match config.reusable(cx, &id).await? {
            Some(existing) => cx.reuse(existing),
            None => {
                cx.orchestrator()?
                    .create_environment_type(&NewEnvironmentType {
                        id,
                        settings: config.settings(),
                    })
                    .await?
            }
        };
        Ok(self.observe(&record))
    }

    async fn update(self, cx: &mut Context<'_>, _: Self, _: Self) -> Outcome<Self> {
        let record = cx
            .orchestrator()?
            .update_environment_type(&need("id", self.id.parsed())?, &self.settings())
            .await?;
        Ok(self.observe(&record))
    }

    async fn destroy(self, cx: &mut Context<'_>) -> Outcome<()> {
        Error::optional(
            cx.orchestrator()?.delete_environment_type(&need("id", self.id.parsed())?).await,
        )?;
        Ok(())
    }

    async fn import(cx: &mut Context<'_>, id: &str) -> Outcome<Self> {
        Ok(Self::default().observe(
            &cx.orchestrator()?.environment_type(&import_id("the type's id", id.parse())?).await?,
        ))
    }
}
