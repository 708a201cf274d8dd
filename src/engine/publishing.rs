//! The ways in which a version comes to exist. Each one starts it as Proposed.

use uuid::Uuid;

use super::UnitOfWork;
use super::transitions::EventContext;
use crate::domain::catalogue::Entry;
use crate::domain::versions::{
    Generation, Graduation, Launch, ModuleState, Publication, PublicationCheck, Reference,
    Replaces, Status, Successor, UNVERIFIED, Version, lifecycle,
};
use crate::domain::{ModuleRef, Reason, Revision, VersionRef};
use crate::error::Result;
use crate::format::json::Object;
use crate::store::NewEvent;

impl UnitOfWork<'_, '_> {
    /// With a reason to `supersede`, a Proposed version makes way instead of being a conflict.
    pub fn publish(
        &mut self,
        module: &ModuleRef,
        publication: &Publication,
        supersede: Option<&Reason>,
    ) -> Result<Version> {
        let module = self.module_for_publication(module, publication)?;
        self.check_publication(&module, publication, Replaces::proposed_if_given(supersede))?;
        if let Some((reason, mut proposed)) = supersede.zip(module.proposed) {
            let context = EventContext { reason, correlation_id: None };
            self.set_status(&mut proposed, Status::Deprecated, context, Object::new())?;
        }
        self.add_version(&module.entry, publication, None)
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
        let module = self.module_for_publication(module, publication)?;
        let mut prerelease = self.version(&module.entry, prerelease)?;
        lifecycle::check_revision(&prerelease, command.expected_prerelease_resource_version)?;
        self.check_publication(&module, publication, Replaces::Prerelease(&prerelease))?;

        let correlation_id = Uuid::now_v7();
        let context =
            EventContext { reason: &command.reason, correlation_id: Some(correlation_id) };
        self.set_status(&mut prerelease, Status::Deprecated, context, Object::new())?;
        let stable = self.add_version(&module.entry, publication, context.correlation_id)?;
        Ok(Graduation { prerelease, stable, correlation_id })
    }

    /// Locks the module. A definition that is invalid in itself is refused before that.
    fn module_for_publication(
        &mut self,
        module: &ModuleRef,
        publication: &Publication,
    ) -> Result<ModuleState> {
        publication.definition.publication_problems().into_result()?;
        let row = self.module_for_update(module)?;
        self.state_of(&row)
    }

    fn check_publication(
        &mut self,
        module: &ModuleState,
        publication: &Publication,
        replaces: Replaces<'_>,
    ) -> Result<()> {
        let mut missing = Vec::new();
        for reference in publication.definition.content.references() {
            let exists = match &reference {
                Reference::ResourceType { id, .. } => {
                    self.tx.resource_type(self.org, id)?.is_some()
                }
                Reference::Provider { name, .. } => self.tx.provider(self.org, name)?.is_some(),
            };
            missing.extend((!exists).then_some(reference));
        }
        let interface = self.resource_type(&module.entry.resource_type)?.interface;
        let holder = self.tx.version(&module.entry, &(&publication.semantic_version).into())?;
        let check = PublicationCheck {
            publication,
            replaces,
            module: Some(module),
            interface: Some(&interface),
            holder: holder.as_ref(),
            missing: &missing,
        };
        check.require_none()
    }

    fn add_version(
        &mut self,
        entry: &Entry,
        publication: &Publication,
        correlation_id: Option<Uuid>,
    ) -> Result<Version> {
        let Publication { semantic_version: number, definition } = publication;
        for reference in definition.content.references() {
            match reference {
                Reference::ResourceType { id, .. } => {
                    self.tx.keep_type_for_history(self.org, &id)?
                }
                Reference::Provider { name, .. } => {
                    self.tx.keep_provider_for_history(self.org, &name)?
                }
            }
        }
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
