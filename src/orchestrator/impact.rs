//! What a change of status would do, worked out from reads alone, so that it holds on any backend.

use std::collections::BTreeSet;
use std::fmt;

use serde::Serialize;

use super::Orchestrator;
use crate::domain::Slug;
use crate::domain::environments::{PinFilter, PinStatus};
use crate::domain::versions::{Action, Definition, Status, Version};
use crate::error::Result;
use crate::format::difference;

/// Who is touched when a version leaves its status.
#[derive(Debug, PartialEq, Serialize)]
pub struct Impact {
    pub module_id: Slug,
    /// The version that is deprecated or marked Defective. In a promotion it is the old Default.
    pub affected_version: String,
    pub becomes: Status,
    pub environments: Vec<Affected>,
    pub unknown_environments: usize,
    /// How the definition of the new Default differs, if there is a new one.
    pub changed_fields: Option<Vec<String>>,
}

#[derive(Debug, PartialEq, Serialize)]
pub struct Affected {
    pub name: String,
    pub environment_type: String,
    pub pinned: bool,
}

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

    async fn definition_of(&self, version: &Version) -> Result<Definition> {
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
        let changes = difference::between(&self.definition_of(default).await?, incoming);
        let fields: BTreeSet<_> = changes
            .iter()
            .map(|change| change.path[..change.path.len().min(2)].join("."))
            .collect();
        let impact = self.impact_of_becoming(default, Status::Deprecated).await?;
        Ok(Impact { changed_fields: Some(fields.into_iter().collect()), ..impact })
    }

    pub async fn impact_of_becoming(&self, version: &Version, becomes: Status) -> Result<Impact> {
        let usage = self.usage(&(&version.module_slug).into(), &version.uuid.into()).await?;
        let mut pinned = BTreeSet::new();
        if usage.active_pins > 0 {
            let pins = self
                .pins(PinFilter { module_uuid: Some(version.module_uuid), ..PinFilter::default() })
                .await?;
            let in_use = pins
                .iter()
                .filter(|pin| pin.version_uuid == version.uuid && pin.status == PinStatus::Active);
            pinned.extend(in_use.map(|pin| pin.environment_uuid));
        }
        let environments = usage.environments.into_iter().map(|seen| Affected {
            name: format!("{}/{}", seen.project_id, seen.environment_id),
            pinned: pinned.contains(&seen.environment_uuid),
            environment_type: seen.environment_type,
        });
        Ok(Impact {
            module_id: version.module_slug.clone(),
            affected_version: version.number().to_owned(),
            becomes,
            environments: environments.collect(),
            unknown_environments: usage.unknown_environments.len(),
            changed_fields: None,
        })
    }
}

impl Impact {
    pub fn touches_environments(&self) -> bool {
        !self.environments.is_empty() || self.unknown_environments > 0
    }
}

impl fmt::Display for Impact {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const MOST_LISTED: usize = 25;

        let (running, pinned) =
            (self.environments.len(), self.environments.iter().filter(|it| it.pinned).count());
        writeln!(
            f,
            "{} {} becomes {}.",
            self.module_id,
            self.affected_version,
            self.becomes.title()
        )?;
        write!(
            f,
            "Environments: {running} running it ({pinned} pinned), {} unknown.",
            self.unknown_environments
        )?;
        for Affected { name, environment_type, pinned } in
            self.environments.iter().take(MOST_LISTED)
        {
            write!(f, "\n  {name} ({environment_type}{})", if *pinned { ", pinned" } else { "" })?;
        }
        if running > MOST_LISTED {
            write!(f, "\n  and {} more", running - MOST_LISTED)?;
        }
        match self.changed_fields.as_deref() {
            None => Ok(()),
            Some([]) => write!(f, "\nThe new Default has the same definition."),
            Some(fields) => write!(f, "\nThe new Default changes: {}.", fields.join(", ")),
        }
    }
}
