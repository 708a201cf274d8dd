use async_trait::async_trait;
use serde::{Deserialize, Serialize};
use tf_provider::schema::Schema;

use super::retention::DeletionPolicy;
use super::{check_reusable, import_id};
use crate::domain::ProviderName;
use crate::domain::catalogue::{NewProvider, ProviderRef, ProviderSettings, ProviderUpdate};
use crate::error::Error;
use crate::format::json::{self, Object};
use crate::plugin::Identity;
use crate::provider::attributes::*;
use crate::provider::context::{Context, unless_forbidden};
use crate::provider::failure::{On, Outcome};
use crate::provider::managed::{ManagedResource, changed};
use crate::provider::report::Reporter;
use crate::provider::session::Subject;
use crate::provider::values::*;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct ModuleProviderResource {
    id: Text,
    provider_type: Text,
    source: Text,
    version_constraint: Text,
    description: Text,
    configuration: Text,
    deletion_policy: Text,
}

impl ModuleProviderResource {
    fn name(&self) -> Option<ProviderRef> {
        Some(ProviderRef { provider_type: self.provider_type.parsed()?, id: self.id.parsed()? })
    }

    /// The settings, taking from `base` whatever is unknown, and a configuration that is left out.
    fn settings_over(&self, base: &ProviderSettings) -> ProviderSettings {
        let known_or = |value: &Text, base: &String| match value {
            Value::Unknown => base.clone(),
            value => value.clone().unwrap_or_default(),
        };
        ProviderSettings {
            source: known_or(&self.source, &base.source),
            version_constraint: known_or(&self.version_constraint, &base.version_constraint),
            description: known_or(&self.description, &base.description),
            configuration: self
                .configuration
                .document()
                .unwrap_or_else(|| base.configuration.clone()),
        }
    }

    fn observe(self, settings: &ProviderSettings) -> Self {
        let same_description = self.description.known().unwrap_or_default() == settings.description;
        let configuration = match self.configuration.known() {
            None if settings.configuration.is_empty() => Value::Null,
            _ => same_json_or(&self.configuration, text(json::to_string(&settings.configuration))),
        };
        Self {
            source: text(&settings.source),
            version_constraint: text(&settings.version_constraint),
            description: if same_description {
                self.description
            } else {
                non_empty(&settings.description)
            },
            configuration,
            deletion_policy: DeletionPolicy::or_default(&self.deletion_policy),
            ..self
        }
    }

    async fn reusable(
        &self,
        cx: &Context<'_>,
        name: &ProviderRef,
    ) -> Outcome<Option<ProviderSettings>> {
        let Some(existing) = Error::optional(cx.orchestrator()?.provider(name).await)? else {
            return Ok(None);
        };
        let existing = existing.settings;
        check_reusable(
            format_args!("module provider {name}"),
            &existing,
            &self.settings_over(&existing),
        )?;
        Ok(Some(existing))
    }
}

#[async_trait]
impl ManagedResource for ModuleProviderResource {
    const NAME: &'static str = "provider";
    const IDENTITY: Option<Identity> =
        Some(Identity { attributes: &["provider_type", "id"], separator: "." });

    fn schema() -> Schema {
        schema(
            "A Terraform provider that definitions can name in `provider_mapping`, as \
             `<provider_type>.<id>`.",
            [
                required(
                    "id",
                    STRING,
                    "Tells it from others of its type. Changing it creates another provider.",
                ),
                required(
                    "provider_type",
                    STRING,
                    "Such as `aws`. Changing it creates another provider.",
                ),
                required("source", STRING, "Its registry address, such as `hashicorp/aws`."),
                required("version_constraint", STRING, "Such as `~> 5.0`."),
                optional("description", STRING, "Up to 200 characters."),
                defaulted(
                    "configuration",
                    STRING,
                    "Its settings, as a JSON object. Left out, the stored ones stay.",
                ),
                DeletionPolicy::attribute(),
            ],
        )
    }

    fn subject(&self) -> Subject {
        Subject::Provider(self.name().map(|name| name.to_string()).unwrap_or_default())
    }

    fn validate(&self, report: &mut Reporter<'_>) {
        report.parse::<ProviderName>("id", &self.id);
        report.parse::<ProviderName>("provider_type", &self.provider_type);
        report.document::<Object>("configuration", &self.configuration);
        report.keyword::<DeletionPolicy>("deletion_policy", &self.deletion_policy);
        let valid = ProviderSettings {
            source: "any".into(),
            version_constraint: "any".into(),
            ..Default::default()
        };
        report.problems(self.settings_over(&valid).problems());
    }

    fn replaced_by(&self, prior: &Self) -> Vec<&'static str> {
        changed!(self, prior; id, provider_type)
    }

    async fn read(self, cx: &mut Context<'_>) -> Outcome<Option<Self>> {
        let found = Error::optional(cx.orchestrator()?.provider(&need("id", self.name())?).await)?;
        Ok(found.map(|provider| self.observe(&provider.settings)))
    }

    async fn plan_create(self, cx: &mut Context<'_>) -> Outcome<Self> {
        if let Some(name) = self.name().filter(|_| cx.may_reuse())
            && self.reusable(cx, &name).await?.is_some()
        {
            cx.warn_reusing(format_args!("Module provider {name}"));
        }
        cx.note_planned(self.subject());
        Ok(Self {
            configuration: configured_or(&self.configuration, Value::Unknown),
            deletion_policy: DeletionPolicy::or_default(&self.deletion_policy),
            ..self
        })
    }

    async fn plan_update(self, cx: &mut Context<'_>, prior: Self) -> Outcome<Self> {
        if let Some(connection) = cx.connection()
            && self.source.is_value()
            && self.source != prior.source
        {
            let name = need("id", prior.name())?;
            connection.orchestrator.check_source_can_change(&name).await.on("source")?;
        }
        let configuration = configured_or(&self.configuration, prior.configuration.clone());
        Ok(Self {
            configuration: same_json_or(&prior.configuration, configuration),
            deletion_policy: DeletionPolicy::or_default(&self.deletion_policy),
            ..self
        })
    }

    async fn plan_destroy(&self, cx: &mut Context<'_>) -> Outcome<()> {
        match (self.deletion_policy.parsed(), self.name(), cx.connection()) {
            (Some(DeletionPolicy::Delete), Some(name), Some(_)) => unless_forbidden(
                DeletionPolicy::check_unreferenced(cx, &format!("module provider {name}")).await,
            ),
            _ => Ok(()),
        }
    }

    async fn create(self, cx: &mut Context<'_>, config: Self) -> Outcome<Self> {
        let name = need("id", self.name())?;
        let settings = match config.reusable(cx, &name).await? {
            Some(existing) => cx.reuse(existing),
            None => {
                cx.orchestrator()?
                    .create_provider(&NewProvider {
                        name,
                        settings: config.settings_over(&Default::default()),
                    })
                    .await?
                    .settings
            }
        };
        Ok(self.observe(&settings))
    }

    async fn update(self, cx: &mut Context<'_>, prior: Self, _: Self) -> Outcome<Self> {
        let [before, after] = [&prior, &self].map(|state| state.settings_over(&Default::default()));
        if before != after {
            cx.orchestrator()?
                .update_provider(&need("id", self.name())?, &ProviderUpdate::between(before, after))
                .await?;
        }
        Ok(self)
    }

    async fn destroy(self, cx: &mut Context<'_>) -> Outcome<()> {
        let name = need("id", self.name())?;
        let delete = cx.orchestrator()?.delete_provider(&name);
        DeletionPolicy::destroy(
            &self.deletion_policy,
            cx,
            format!("Module provider {name}"),
            delete,
        )
        .await
    }

    async fn import(cx: &mut Context<'_>, id: &str) -> Outcome<Self> {
        let name: ProviderRef = import_id("<provider_type>.<id>", id.parse())?;
        let settings = cx.orchestrator()?.provider(&name).await?.settings;
        Ok(Self { id: text(name.id), provider_type: text(name.provider_type), ..Self::default() }
            .observe(&settings))
    }
}
