//! The ways in which a version comes to exist. Each one starts it as Proposed.

use uuid::Uuid;

use super::Work;
use super::transitions::Cause;
use crate::domain::catalogue::Entry;
use crate::domain::commands::{Launch, Successor};
use crate::domain::definition::{Content, Publication};
use crate::domain::json::Object;
use crate::domain::lifecycle::{self, Status};
use crate::domain::version::{Generation, Graduation, UNVERIFIED, Version};
use crate::domain::{Code, Error, ModuleRef, Reason, Result, Revision, VersionRef, conformance};
use crate::store::{Module, NewEvent};

impl Work<'_, '_> {
    /// With a reason to `supersede`, a Proposed version makes way instead of being a conflict.
    pub fn publish(
        &mut self,
        module: &ModuleRef,
        publication: &Publication,
        supersede: Option<&Reason>,
    ) -> Result<Version> {
        let module = self.begin_publication(module, publication)?;
        module.entry.check_active()?;
        self.check_floor(&module, publication)?;
        self.check_conformance(&module.entry, publication)?;
        if let Some(reason) = supersede
            && let Some(mut proposed) = self.tx.proposed_version(&module.entry)?
        {
            let cause = Cause { reason, correlation_id: None };
            self.set_status(&mut proposed, Status::Deprecated, cause, Object::new())?;
        }
        self.finish_publication(&module.entry, publication, None)
    }

    pub fn launch(&mut self, module: &ModuleRef, command: &Launch) -> Result<Version> {
        let published =
            self.publish(module, &command.version, command.supersede_reason.as_ref())?;
        self.transition(module, &published.uuid.into(), command.action, &command.decision(), None)
    }

    pub fn graduate(
        &mut self,
        module: &ModuleRef,
        prerelease: &VersionRef,
        command: &Successor,
    ) -> Result<Graduation> {
        let publication = &command.version;
        let module = self.begin_publication(module, publication)?;
        let mut prerelease = self.version(&module.entry, prerelease)?;
        lifecycle::check_revision(&prerelease, command.expected_prerelease_resource_version)?;
        lifecycle::check_graduation(&prerelease, &publication.semantic_version)?;
        self.check_conformance(&module.entry, publication)?;
        module.entry.check_active()?;
        self.check_floor(&module, publication)?;

        let correlation_id = Uuid::now_v7();
        let cause = Cause { reason: &command.reason, correlation_id: Some(correlation_id) };
        self.set_status(&mut prerelease, Status::Deprecated, cause, Object::new())?;
        let stable = self.finish_publication(&module.entry, publication, cause.correlation_id)?;
        Ok(Graduation { prerelease, stable, correlation_id })
    }

    fn begin_publication(
        &mut self,
        module: &ModuleRef,
        publication: &Publication,
    ) -> Result<Module> {
        publication.definition.publication_problems().into_result()?;
        let module = self.module_for_update(module)?;
        for (path, resource) in publication.definition.content.resources() {
            let id = &resource.resource_type;
            if self.tx.resource_type(self.org, id)?.is_none() {
                let message = format!("{path}: resource type {id} does not exist");
                return Err(Error::new(Code::UnknownReference, message).hint("Create it first."));
            }
            self.tx.keep_type_for_history(self.org, id)?;
        }
        Ok(module)
    }

    fn check_floor(&mut self, module: &Module, publication: &Publication) -> Result<()> {
        let floor = self.floor(module)?;
        lifecycle::check_above_floor(&module.entry, floor.as_ref(), &publication.semantic_version)
    }

    fn check_conformance(&mut self, entry: &Entry, publication: &Publication) -> Result<()> {
        let resource_type = self.resource_type(&entry.resource_type)?;
        conformance::check(&resource_type.interface, &publication.definition.content)
    }

    fn keep_providers(&mut self, content: &Content) -> Result<()> {
        for (alias, name) in &content.provider_mapping {
            let name = name.parse().map_err(Error::invalid)?;
            if self.tx.provider(self.org, &name)?.is_none() {
                let message =
                    format!("provider_mapping.{alias}: module provider {name} does not exist");
                return Err(Error::invalid(message).hint("Create it first."));
            }
            self.tx.keep_provider_for_history(self.org, &name)?;
        }
        Ok(())
    }

    fn finish_publication(
        &mut self,
        entry: &Entry,
        publication: &Publication,
        correlation_id: Option<Uuid>,
    ) -> Result<Version> {
        let Publication { semantic_version: number, definition } = publication;
        self.keep_providers(&definition.content)?;
        lifecycle::check_number_is_free(self.tx.version(entry, &number.into())?.as_ref())?;
        lifecycle::check_none_proposed(self.tx.proposed_version(entry)?.as_ref())?;

        let actor = &self.caller.actor;
        let version = Version {
            org_id: self.org.clone(),
            module_uuid: entry.uuid,
            module_slug: entry.slug.clone(),
            uuid: Uuid::now_v7(),
            semantic_version: Some(number.clone()),
            opaque_version_id: number.to_string(),
            migration_generation: Generation::Managed,
            lifecycle_status: Status::Proposed,
            verification_status: UNVERIFIED.to_owned(),
            artifact_digest: definition.artifact_digest.clone().unwrap_or_default(),
            source_revision: definition.source_revision.clone(),
            release_notes: definition.release_notes.clone(),
            resource_version: Revision::FIRST,
            published_by: Some(actor.uuid),
            published_by_name: Some(actor.name.clone()),
            created_at: self.now,
        };
        self.tx.add_version(&version, &definition.content)?;
        let (payload, at) = (Object::new(), self.now);
        let event =
            NewEvent { from_status: None, actor, reason: None, correlation_id, payload, at };
        self.tx.add_event(&version, &event)?;
        Ok(version)
    }
}
