//! The ways in which a version comes to exist. Each one starts it as Proposed.

use uuid::Uuid;

use super::UnitOfWork;
use super::definitions::CheckedDefinitions;
use super::transitions::EventContext;
use crate::domain::catalogue::{Entry, TypeInterface};
use crate::domain::versions::{
    Action, Definition, DefinitionCheck, Graduation, Launch, ModuleState, Publication,
    PublicationCheck, Reference, Replaces, Status, Successor, Version, lifecycle,
};
use crate::domain::{ModuleRef, Reason, VersionRef};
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
        checked: &CheckedDefinitions,
    ) -> Result<Version> {
        let mut module = self.module_for_publication(module, publication, checked)?;
        self.check_and_supersede(&mut module, publication, Status::Proposed, supersede, checked)?;
        self.add_version(&module.entry, publication, Status::Proposed, None)
    }

    pub fn launch(
        &mut self,
        module: &ModuleRef,
        command: &Launch,
        checked: &CheckedDefinitions,
    ) -> Result<Version> {
        let Launch { version: publication, action, reason, supersede_reason } = command;
        let mut module = self.module_for_publication(module, publication, checked)?;
        let status = action.target();
        self.check_and_supersede(
            &mut module,
            publication,
            status,
            supersede_reason.as_ref(),
            checked,
        )?;
        let version = self.add_version(&module.entry, publication, status, None)?;
        self.act(&mut module, version, *action, EventContext::new(reason, None))
    }

    /// Checks a publication that is to end in `status`. With a reason to `supersede`, it also
    /// deprecates the candidate.
    pub fn check_and_supersede(
        &mut self,
        module: &mut ModuleState,
        publication: &Publication,
        status: Status,
        supersede: Option<&Reason>,
        checked: &CheckedDefinitions,
    ) -> Result<()> {
        let replaces = Replaces::proposed_if_given(supersede);
        self.check_publication(module, publication, status, replaces, |interface| {
            checked.on(publication, interface)
        })?;
        if let Some((reason, candidate)) = supersede.zip(module.proposed.clone()) {
            self.act(module, candidate, Action::Deprecate, EventContext::new(reason, None))?;
        }
        Ok(())
    }

    pub fn graduate(
        &mut self,
        module: &ModuleRef,
        prerelease: &VersionRef,
        command: &Successor,
        checked: &CheckedDefinitions,
    ) -> Result<Graduation> {
        let publication = &command.version;
        let mut module = self.module_for_publication(module, publication, checked)?;
        let prerelease = self.version(&module.entry, prerelease)?;
        lifecycle::check_revision(&prerelease, command.expected_prerelease_resource_version)?;
        self.check_publication(
            &module,
            publication,
            Status::Proposed,
            Replaces::Prerelease(&prerelease),
            |interface| checked.on(publication, interface),
        )?;

        let correlation_id = Uuid::now_v7();
        let context = EventContext::new(&command.reason, Some(correlation_id));
        let prerelease = self.act(&mut module, prerelease, Action::Deprecate, context)?;
        let stable =
            self.add_version(&module.entry, publication, Status::Proposed, context.correlation_id)?;
        Ok(Graduation { prerelease, stable, correlation_id })
    }

    /// Locks the module. A definition that is invalid in itself is refused before that.
    pub fn module_for_publication(
        &mut self,
        module: &ModuleRef,
        publication: &Publication,
        checked: &CheckedDefinitions,
    ) -> Result<ModuleState> {
        checked.check_valid(&publication.semantic_version)?;
        self.module_state_for_update(module)
    }

    pub fn check_publication(
        &mut self,
        module: &ModuleState,
        publication: &Publication,
        status: Status,
        replaces: Replaces<'_>,
        check_definition: impl FnOnce(&TypeInterface) -> DefinitionCheck,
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
            status,
            replaces,
            module: Some(module),
            interface: Some(&interface),
            holder: holder.as_ref(),
            missing: &missing,
        };
        let obstacles = check.obstacles_given(check_definition(&interface));
        obstacles.into_iter().next().map_or(Ok(()), |obstacle| Err(obstacle.error))
    }

    /// Returns it as Proposed. The caller must move it on to `status`.
    pub fn add_version(
        &mut self,
        entry: &Entry,
        publication: &Publication,
        status: Status,
        correlation_id: Option<Uuid>,
    ) -> Result<Version> {
        let version = self.new_version(entry, publication);
        self.check_may_publish_from(&version, &publication.definition.content.module_source)?;
        self.store_version(entry, version, &publication.definition, status, correlation_id)
    }

    pub(super) fn new_version(&self, entry: &Entry, publication: &Publication) -> Version {
        let Publication { semantic_version: number, definition, source_tag, package_id } =
            publication;
        Version {
            artifact_digest: definition.artifact_digest.clone().unwrap_or_default(),
            source_revision: definition.source_revision.clone(),
            release_notes: definition.release_notes.clone(),
            source_tag: source_tag.clone(),
            package_id: package_id.clone(),
            published_by: Some(self.caller.actor.uuid),
            published_by_name: Some(self.caller.actor.name.clone()),
            ..Version::new(entry, number, Uuid::now_v7(), self.now)
        }
    }

    pub(super) fn store_version(
        &mut self,
        entry: &Entry,
        version: Version,
        definition: &Definition,
        status: Status,
        correlation_id: Option<Uuid>,
    ) -> Result<Version> {
        let package = version.package_id.as_ref().map(|id| self.package_for(id, definition));
        let package = package.transpose()?;
        let is_first = !self.tx.has_versions(entry)?;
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
        // One that passes through Proposed must not take that slot, nor yet the Default's.
        let lifecycle_status = if status == Status::Proposed { status } else { Status::Deprecated };
        self.tx
            .add_version(&Version { lifecycle_status, ..version.clone() }, &definition.content)?;
        self.index_version(
            &version,
            &definition.content.module_source,
            package.as_ref(),
            is_first,
        )?;
        let (actor, payload, at) = (&self.caller.actor, Object::new(), self.now);
        let event =
            NewEvent { from_status: None, actor, reason: None, correlation_id, payload, at };
        self.tx.add_event(&version, &event)?;
        self.announce_version(&version, None, None)?;
        Ok(version)
    }
}
