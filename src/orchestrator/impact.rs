//! What a change of status would do, worked out from reads alone, so that it holds on any backend.

use super::Orchestrator;
use crate::domain::environments::PinFilter;
use crate::domain::versions::{Action, Definition, Impact, Status, Version};
use crate::error::Result;

impl dyn Orchestrator + '_ {
    /// The impact of `action` on `version`; `None` if it displaces nothing.
    pub async fn impact(
        &self,
        version: &Version,
        action: Action,
        default: Option<&Version>,
    ) -> Result<Option<Impact>> {
        match (action.target(), default) {
            (Status::Default, None) => Ok(None),
            (Status::Default, Some(default)) => {
                let incoming = self.definition_of(version).await?;
                self.impact_of_replacing(default, &incoming).await.map(Some)
            }
            (status, _) => self.impact_of_becoming(version, status).await.map(Some),
        }
    }

    pub async fn definition_of(&self, version: &Version) -> Result<Definition> {
        Ok(self
            .version(&(&version.module_slug).into(), &version.uuid.into())
            .await?
            .to_definition())
    }

    pub async fn impact_of_replacing(
        &self,
        default: &Version,
        incoming: &Definition,
    ) -> Result<Impact> {
        let impact = self.impact_of_becoming(default, Status::Deprecated).await?;
        Ok(impact.with_changes(&self.definition_of(default).await?, incoming))
    }

    pub async fn impact_of_becoming(&self, version: &Version, becomes: Status) -> Result<Impact> {
        let usage = self.usage(&(&version.module_slug).into(), &version.uuid.into()).await?;
        let filter = PinFilter { module_uuid: Some(version.module_uuid), ..PinFilter::default() };
        let pins = if usage.active_pins > 0 { self.pins(filter).await? } else { Vec::new() };
        Ok(Impact::new(version, becomes, usage.affected(&pins), usage.unknown_environments.len()))
    }
}
