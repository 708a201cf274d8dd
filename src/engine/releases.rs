//! All the versions of one module at once.

use std::collections::BTreeMap;

use uuid::Uuid;

use super::UnitOfWork;
use super::definitions::CheckedDefinitions;
use super::transitions::EventContext;
use crate::domain::access::Permission;
use crate::domain::catalogue::{NewEntry, TypeInterface};
use crate::domain::environments::{PinFilter, Usage};
use crate::domain::versions::{
    Action, ModuleReleases, ModuleState, ModuleUsage, Publication, ReleaseBatch,
    ReleaseBatchResult, ReleaseStep, ReleasesQuery, Status, Version,
};
use crate::domain::{ModuleRef, Slug, Storable};
use crate::error::{Code, Error, Result};

impl UnitOfWork<'_, '_> {
    pub fn releases(&mut self, module: &ModuleRef, query: ReleasesQuery) -> Result<ModuleReleases> {
        let state = self.module_state(module)?;
        let entry = &state.entry;
        let mut versions = self.tx.version_records(entry)?;
        // A provider keeps these for every module of its plan.
        versions.shrink_to_fit();
        if query.include_digests {
            for record in &mut versions {
                let version = self.version(entry, &record.version.uuid.into())?;
                record.definition_digest =
                    Some(self.tx.detail(entry, version)?.to_definition().fingerprint());
            }
        }
        let may_read_type = self.caller.require(Permission::TypeRead).is_ok();
        Ok(ModuleReleases {
            position: self.tx.history_position(entry.uuid)?,
            interface: may_read_type
                .then(|| self.resource_type(&entry.resource_type))
                .transpose()?
                .map(|it| it.interface),
            repository_aliases: self.tx.repository_aliases(entry.uuid)?,
            usage: query.include_usage.then(|| self.module_usage(&state)).transpose()?,
            versions,
            state,
        })
    }

    fn module_usage(&mut self, module: &ModuleState) -> Result<ModuleUsage> {
        let entry = &module.entry;
        let pins = self
            .tx
            .pins(self.org, PinFilter { module_uuid: Some(entry.uuid), ..PinFilter::default() })?;
        let mut environments = BTreeMap::new();
        for share in self.tx.shares(self.org, entry.uuid)? {
            let version = self.version(entry, &share.number.parse().map_err(Error::internal)?)?;
            let usage =
                Usage::new(&version, self.tx.observations(&version)?, Vec::new(), &[], self.now);
            environments.insert(share.number, usage.affected(&pins));
        }
        let unknown_environments = self.tx.unknown_environments(self.org, Some(entry.uuid))?.len();
        let declared = self.possible_calls(Some(&entry.slug))?;
        let may_affect = unknown_environments > 0 || !declared.sources.is_empty();
        let default = module
            .default_version()
            .filter(|it| may_affect || environments.contains_key(it.number()));
        let default = default.map(|version| self.tx.detail(entry, version.clone())).transpose()?;
        Ok(ModuleUsage {
            environments,
            unknown_environments,
            declared,
            default_definition: default.map(|it| it.to_definition()),
        })
    }

    pub fn apply_releases(
        &mut self,
        slug: &Slug,
        batch: &ReleaseBatch,
        checked: &CheckedDefinitions,
    ) -> Result<ReleaseBatchResult> {
        batch.problems().into_result()?;
        if let Some(resource_type) = &batch.create_as {
            self.create_if_missing(&NewEntry::bare(slug, resource_type))?;
        }
        let module = slug.into();
        let entry = self.module_for_update(&module)?.entry;
        if self.tx.history_position(entry.uuid)? != batch.expected_position {
            return Err(Error::new(
                Code::StaleRevision,
                format!("the versions of {slug} have changed since they were reviewed"),
            )
            .hint("Nothing was changed. Review them again."));
        }

        for alias in &batch.repository_aliases {
            self.add_repository_alias(&entry, alias)?;
        }

        let (correlation_id, mut published) = (Uuid::now_v7(), BTreeMap::new());
        for step in &batch.steps {
            let number = &step.semantic_version;
            let context = EventContext {
                reason: &step.reason,
                correlation_id: Some(correlation_id),
                is_declared: true,
            };
            let version =
                self.run_step(&module, step, context, checked).map_err(|error| error.at(number))?;
            if step.definition.is_some() {
                published.insert(number.to_string(), version.uuid);
            }
        }
        let position = self.tx.history_position(entry.uuid)?;
        Ok(ReleaseBatchResult { correlation_id, published, position })
    }

    fn create_if_missing(&mut self, new: &NewEntry) -> Result<()> {
        // This lock also makes two batches that create one module take turns.
        if Error::optional(self.resource_type_for_update(&new.resource_type))?.is_none() {
            let interface = TypeInterface::unconstrained(&new.resource_type);
            self.caller
                .require(Permission::TypeWrite)
                .map_err(|error| interface.explain_failed_creation(error))?;
            self.create_resource_type(&interface)?;
        }
        match Error::optional(self.entry(&(&new.slug).into()))? {
            Some(entry) if entry.resource_type == new.resource_type => Ok(()),
            _ => self.create_entry(new).map(drop),
        }
    }

    fn run_step(
        &mut self,
        module: &ModuleRef,
        step: &ReleaseStep,
        context: EventContext<'_>,
        checked: &CheckedDefinitions,
    ) -> Result<Version> {
        let number = &step.semantic_version;
        let (mut module, version) = match (&step.definition, step.action) {
            (None, None) => return Err(Error::invalid("a step needs a definition or an action")),
            (None, Some(_)) => {
                let module = self.module_state_for_update(module)?;
                let version = self.version(&module.entry, &number.into())?;
                (module, version)
            }
            (Some(definition), action) => {
                let publication = Publication {
                    semantic_version: number.clone(),
                    definition: definition.clone(),
                    source_tag: step.source_tag.clone(),
                    package_id: step.package_id.clone(),
                };
                let status = action.map_or(Status::Proposed, Action::target);
                let mut module = self.module_for_publication(module, &publication, checked)?;
                self.check_and_supersede(&mut module, &publication, status, None, checked)?;
                let version =
                    self.add_version(&module.entry, &publication, status, context.correlation_id)?;
                (module, version)
            }
        };
        match step.action {
            Some(action) => self.act(&mut module, version, action, context),
            None => Ok(version),
        }
    }
}
