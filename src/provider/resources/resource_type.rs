use async_trait::async_trait;
use serde::{Deserialize, Serialize};
use tf_provider::schema::Schema;

use super::retention::{DeletionPolicy, StatusChange, status_attributes};
use super::{check_reusable, import_id};
use crate::domain::catalogue::{
    CatalogueFilter, CatalogueStatus, Contract, Entry, ResourceType, TypeInterface,
};
use crate::domain::{IdempotencyKey, Revision, Slug};
use crate::error::{Code, Error};
use crate::format::difference;
use crate::format::json::{self, Object};
use crate::plugin::Identity;
use crate::provider::attributes::*;
use crate::provider::context::{Context, unless_forbidden};
use crate::provider::failure::{Failure, Outcome};
use crate::provider::managed::{ManagedResource, changed};
use crate::provider::report::{Reporter, listing};
use crate::provider::session::Subject;
use crate::provider::values::*;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct ResourceTypeResource {
    id: Text,
    output_schema: Text,
    description: Text,
    module_contract: Text,
    is_developer_accessible: Value<bool>,
    status: Text,
    transition_reason: Text,
    deletion_policy: Text,
    resource_version: Value<Number>,
    store_id: Text,
}

impl ResourceTypeResource {
    /// `None` while any part is unknown.
    fn interface(&self) -> Option<TypeInterface> {
        let unknown = self.description.is_unknown()
            || self.module_contract.is_unknown()
            || self.is_developer_accessible.is_unknown();
        (!unknown).then_some(TypeInterface {
            id: self.id.parsed()?,
            description: self.description.clone().unwrap_or_default(),
            output_schema: self.output_schema.document()?,
            module_contract: self.module_contract.document(),
            is_developer_accessible: self.is_developer_accessible.unwrap_or(true),
        })
    }

    fn status_change(&self, actual: Option<CatalogueStatus>) -> Outcome<Option<StatusChange>> {
        StatusChange::from(actual, &self.status, &self.transition_reason)
    }

    fn observe(self, record: &ResourceType) -> Self {
        let interface = &record.interface;
        let contract = interface.module_contract.as_ref().map(json::to_string);
        let same_description =
            self.description.known().unwrap_or_default() == interface.description;
        Self {
            output_schema: same_json_or(
                &self.output_schema,
                text(json::to_string(&interface.output_schema)),
            ),
            module_contract: same_json_or(&self.module_contract, contract.into()),
            description: if same_description {
                self.description
            } else {
                non_empty(&interface.description)
            },
            is_developer_accessible: interface.is_developer_accessible.into(),
            status: text(record.catalogue_status),
            deletion_policy: DeletionPolicy::or_default(&self.deletion_policy),
            resource_version: number(record.resource_version),
            ..self
        }
    }

    /// The stored type, if there is one and it is what `wanted` describes.
    async fn reusable(cx: &Context<'_>, wanted: &TypeInterface) -> Outcome<Option<ResourceType>> {
        let found = Error::optional(cx.orchestrator()?.resource_type(&wanted.id).await)?;
        // An organisation may shadow a built-in type of an upstream server.
        let Some(existing) = found.filter(|found| !found.built_in) else { return Ok(None) };
        let module_contract =
            wanted.module_contract.clone().or(existing.interface.module_contract.clone());
        let wanted = TypeInterface { module_contract, ..wanted.clone() };
        check_reusable(format_args!("resource type {}", wanted.id), &existing.interface, &wanted)?;
        Ok(Some(existing))
    }

    async fn settle_status(
        &self,
        cx: &Context<'_>,
        record: &ResourceType,
    ) -> Outcome<ResourceType> {
        let Some(change) = self.status_change(Some(record.catalogue_status))? else {
            return Ok(record.clone());
        };
        let decision = change.decided_at(record.resource_version);
        let key = IdempotencyKey::derived(&decision);
        Ok(cx
            .orchestrator()?
            .set_resource_type_status(&record.interface.id, change.0, &decision, &key)
            .await?)
    }

    /// History is permanent, and so is whatever it refers to.
    async fn check_deletable(&self, cx: &Context<'_>, id: &Slug) -> Outcome<()> {
        let (orchestrator, name) = (cx.orchestrator()?, format!("resource type {id}"));
        let was_archived = known_revision(&self.resource_version) > Some(Revision::FIRST);
        if was_archived && cx.connected()?.rules.archiving_is_history {
            return Err(DeletionPolicy::refusal(&name, "its archiving is part of history"));
        }
        let entries = orchestrator.catalogue(CatalogueFilter::ALL).await?;
        for Entry { slug, status, .. } in entries.iter().filter(|it| it.resource_type == *id) {
            if orchestrator.has_versions(&slug.into()).await? {
                return Err(DeletionPolicy::refusal(
                    &name,
                    format!("module {slug} has published versions"),
                ));
            } else if *status == CatalogueStatus::Archived {
                return Err(DeletionPolicy::refusal(&name, format!("module {slug} is archived")));
            }
        }
        DeletionPolicy::check_unreferenced(cx, &name).await
    }
}

#[async_trait]
impl ManagedResource for ResourceTypeResource {
    const NAME: &'static str = "resource_type";
    const IDENTITY: Option<Identity> = Identity::of(&["id"]);

    fn schema() -> Schema {
        let attributes = [
            required("id", STRING, "The type's id. Changing it creates another type."),
            required(
                "output_schema",
                STRING,
                "A JSON object. Unless it is `{}`, every version of a module of this type must \
                 declare exactly this schema.",
            ),
            optional("description", STRING, "Up to 200 characters."),
            defaulted(
                "module_contract",
                STRING,
                "A JSON schema, in a subset of OpenAPI 3.0, that every definition must meet. Left \
                 out, an imported type keeps its contract.",
            ),
            defaulted(
                "is_developer_accessible",
                BOOL,
                "Whether application developers may ask for it. Defaults to `true`.",
            ),
            DeletionPolicy::attribute(),
            store_id(),
            computed("resource_version", NUMBER, "Grows with each archive and unarchive."),
        ];
        schema(
            "The interface that a module's versions must fit. Only its status can change; a \
             changed interface needs a new `id`.",
            attributes.into_iter().chain(status_attributes()),
        )
    }

    fn store_id(&mut self) -> Option<&mut Text> {
        Some(&mut self.store_id)
    }

    fn subject(&self) -> Subject {
        Subject::ResourceType(self.id.clone().unwrap_or_default())
    }

    fn validate(&self, report: &mut Reporter<'_>) {
        report.check("id", &self.id, |id| TypeInterface::check_id(&id.parse()?));
        report
            .check("description", &self.description, |text| TypeInterface::check_description(text));
        report.document::<Object>("output_schema", &self.output_schema);
        if let Some(Err(error)) = report
            .document("module_contract", &self.module_contract)
            .as_ref()
            .map(Contract::compile)
        {
            report.fail(Failure::on("module_contract", error));
        }
        report.keyword::<CatalogueStatus>("status", &self.status);
        report.keyword::<DeletionPolicy>("deletion_policy", &self.deletion_policy);
    }

    fn replaced_by(&self, prior: &Self) -> Vec<&'static str> {
        changed!(self, prior; id)
    }

    async fn read(self, cx: &mut Context<'_>) -> Outcome<Option<Self>> {
        let id = need("id", self.id.parsed())?;
        let found = Error::optional(cx.orchestrator()?.resource_type(&id).await)?;
        if found.is_none() {
            cx.report.warn(
                "Resource type is gone",
                format!("Resource type {id} was deleted outside this configuration."),
            );
        }
        Ok(found.map(|record| self.observe(&record)))
    }

    async fn plan_create(self, cx: &mut Context<'_>) -> Outcome<Self> {
        let mut interface = self.interface();
        let mut status = CatalogueStatus::Active;
        if let Some(wanted) = interface.as_ref().filter(|_| cx.may_reuse())
            && let Some(existing) = Self::reusable(cx, wanted).await?
        {
            cx.warn_reusing(format_args!("Resource type {}", wanted.id));
            (interface, status) = (Some(existing.interface), existing.catalogue_status);
        }
        self.status_change(Some(status))?;
        cx.note_planned(self.subject());
        cx.run().interfaces.extend(self.id.parsed().map(|id| (id, interface)));
        Ok(Self {
            module_contract: configured_or(&self.module_contract, Value::Unknown),
            is_developer_accessible: configured_or(&self.is_developer_accessible, true.into()),
            status: configured_or(&self.status, Value::Unknown),
            deletion_policy: DeletionPolicy::or_default(&self.deletion_policy),
            resource_version: Value::Unknown,
            ..self
        })
    }

    async fn plan_update(self, cx: &mut Context<'_>, prior: Self) -> Outcome<Self> {
        let mut planned = Self {
            output_schema: same_json_or(&prior.output_schema, self.output_schema.clone()),
            module_contract: same_json_or(
                &prior.module_contract,
                configured_or(&self.module_contract, prior.module_contract.clone()),
            ),
            is_developer_accessible: configured_or(&self.is_developer_accessible, true.into()),
            status: configured_or(&self.status, prior.status.clone()),
            deletion_policy: DeletionPolicy::or_default(&self.deletion_policy),
            resource_version: prior.resource_version.clone(),
            ..self
        };
        if let Some((before, after)) =
            prior.interface().zip(planned.interface()).filter(|(before, after)| before != after)
        {
            let changes = listing(&difference::between(&before, &after));
            let error = Error::new(
                Code::Immutable,
                format!("resource type {} cannot change:{changes}", before.id),
            )
            .hint("Give the changed interface a new id, and bind new modules to that.");
            return Err(Failure::from(error).titled("Resource Type contract is immutable"));
        }
        if planned.status != prior.status {
            planned.status_change(prior.status.parsed())?;
            planned.resource_version = Value::Unknown;
            cx.note_planned(planned.subject());
        }
        Ok(planned)
    }

    async fn plan_destroy(&self, cx: &mut Context<'_>) -> Outcome<()> {
        match (self.deletion_policy.parsed(), self.id.parsed(), cx.connection()) {
            (Some(DeletionPolicy::Delete), Some(id), Some(_)) => {
                unless_forbidden(self.check_deletable(cx, &id).await)
            }
            _ => Ok(()),
        }
    }

    async fn create(self, cx: &mut Context<'_>, config: Self) -> Outcome<Self> {
        let wanted = need("output_schema", config.interface())?;
        let record = match Self::reusable(cx, &wanted).await? {
            Some(existing) => cx.reuse(existing),
            None => cx.orchestrator()?.create_resource_type(&wanted).await?,
        };
        let settled = config.settle_status(cx, &record).await;
        Ok(self.observe(&cx.report_failure(settled).unwrap_or(record)))
    }

    async fn update(self, cx: &mut Context<'_>, prior: Self, config: Self) -> Outcome<Self> {
        if self.status == prior.status {
            return Ok(self);
        }
        let record = cx.orchestrator()?.resource_type(&need("id", self.id.parsed())?).await?;
        Ok(self.observe(&config.settle_status(cx, &record).await?))
    }

    async fn destroy(self, cx: &mut Context<'_>) -> Outcome<()> {
        let id = need("id", self.id.parsed())?;
        let delete = cx.orchestrator()?.delete_resource_type(&id);
        DeletionPolicy::destroy(&self.deletion_policy, cx, format!("Resource type {id}"), delete)
            .await
    }

    async fn import(cx: &mut Context<'_>, id: &str) -> Outcome<Self> {
        let record =
            cx.orchestrator()?.resource_type(&import_id("the type's id", id.parse())?).await?;
        Ok(Self { id: text(id), ..Self::default() }.observe(&record))
    }
}
