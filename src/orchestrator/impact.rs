//! What a change of status would do, worked out from reads alone, so that it holds on any backend.

use std::sync::Arc;

use super::Orchestrator;
use crate::domain::environments::PinFilter;
use crate::domain::versions::{
    Action, ChangeImpact, Definition, Impact, ModuleSimulation, ModuleState, RollbackTarget,
    Status, Version, consequences, consequences_of_action,
};
use crate::error::Result;
use crate::source::Interface;

/// The version that is about to become the Default.
pub struct IncomingDefault {
    pub definition: Definition,
    pub interface: Option<Arc<Interface>>,
}

impl From<Definition> for IncomingDefault {
    fn from(definition: Definition) -> Self {
        Self { definition, interface: None }
    }
}

impl Orchestrator {
    /// Of an action that the lifecycle allows.
    pub async fn impact(
        &self,
        module: &ModuleState,
        version: &Version,
        action: Action,
    ) -> Result<ChangeImpact> {
        let mut after = ModuleSimulation::new(module, []);
        after.take(version.clone(), action);
        let environments = match action.target() {
            Status::Default => self.impact_on_latest_default(module, &after, version).await?,
            status => Some(self.impact_of_becoming(version, status).await?),
        };
        let consequences = consequences_of_action(module, after.state(), version, action);
        let copies = match action {
            Action::MarkDefective => self.impact_on_copies(version).await?,
            _ => Vec::new(),
        };
        Ok(ChangeImpact { consequences, environments, copies })
    }

    pub async fn impact_of_rollback(
        &self,
        module: &ModuleState,
        target: &RollbackTarget,
        mark_defective: bool,
    ) -> Result<ChangeImpact> {
        let mut after = ModuleSimulation::new(module, []);
        after.roll_back(target, mark_defective);
        let copies = match module.latest_default.as_ref().filter(|_| mark_defective) {
            Some(withdrawn) => self.impact_on_copies(withdrawn).await?,
            None => Vec::new(),
        };
        Ok(ChangeImpact {
            consequences: consequences(module, after.state()),
            environments: self.impact_on_latest_default(module, &after, &target.version).await?,
            copies,
        })
    }

    pub async fn impact_on_copies(&self, defective: &Version) -> Result<Vec<Impact>> {
        let module = (&defective.module_slug).into();
        let mut impacts = Vec::new();
        for number in self.usage(&module, &defective.uuid.into()).await?.copies {
            let copy = self.version(&module, &(&number).into()).await?.version;
            impacts.push(self.impact_of_becoming(&copy, Status::Defective).await?);
        }
        Ok(impacts)
    }

    /// After an incident there may be no Default, and environments still run the one that was.
    async fn impact_on_latest_default(
        &self,
        module: &ModuleState,
        after: &ModuleSimulation,
        incoming: &Version,
    ) -> Result<Option<Impact>> {
        let outgoing = module.latest_default.as_ref().filter(|it| it.uuid != incoming.uuid);
        let Some(outgoing) = outgoing else { return Ok(None) };
        let becomes = (module.floor().and_then(|number| after.version(number)))
            .map_or(Status::Deprecated, |version| version.lifecycle_status);
        let impact = self.impact_of_replacing(outgoing, &self.incoming(incoming).await?).await?;
        Ok(Some(Impact { becomes, ..impact }))
    }

    pub async fn definition_of(&self, version: &Version) -> Result<Definition> {
        Ok(self
            .version(&(&version.module_slug).into(), &version.uuid.into())
            .await?
            .to_definition())
    }

    pub async fn incoming(&self, version: &Version) -> Result<IncomingDefault> {
        let interface = self.interface_of(version).await?;
        Ok(IncomingDefault { definition: self.definition_of(version).await?, interface })
    }

    pub async fn impact_of_replacing(
        &self,
        default: &Version,
        incoming: &IncomingDefault,
    ) -> Result<Impact> {
        let impact = self.impact_of_becoming(default, Status::Deprecated).await?;
        let impact = impact.with_changes(&self.definition_of(default).await?, &incoming.definition);
        self.with_findings(impact, default, incoming).await
    }

    /// Where both versions have files, those say what breaks, and not the definitions.
    pub async fn with_findings(
        &self,
        mut impact: Impact,
        default: &Version,
        incoming: &IncomingDefault,
    ) -> Result<Impact> {
        if let Some(changes) = self.changes_from(default, incoming.interface.as_deref()).await? {
            impact.breaks = changes.breaks();
        }
        Ok(impact)
    }

    pub async fn impact_of_becoming(&self, version: &Version, becomes: Status) -> Result<Impact> {
        let usage = self.usage(&(&version.module_slug).into(), &version.uuid.into()).await?;
        let filter = PinFilter { module_uuid: Some(version.module_uuid), ..PinFilter::default() };
        let pins = if usage.active_pins > 0 { self.pins(filter).await? } else { Vec::new() };
        let unknown = usage.unknown_environments.len();
        let impact = Impact::new(version, becomes, usage.affected(&pins), unknown);
        Ok(Impact { last_seen_in: usage.last_seen_in, declared: usage.declared, ..impact })
    }
}
