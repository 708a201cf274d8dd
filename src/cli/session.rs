//! What every command starts from: the global flags and the machine.

use std::sync::Arc;

use super::output::{self, Format, Show};
use crate::backend::{Machine, OpenMode, Settings, SettingsLayer};
use crate::domain::Slug;
use crate::domain::access::Scope;
use crate::domain::environments::EnvironmentRef;
use crate::engine::tokens::Operator;
use crate::error::Result;
use crate::orchestrator::Orchestrator;
use crate::store::Store;

pub struct CliSession {
    org: Option<String>,
    pub format: Format,
    pub machine: Machine,
}

impl CliSession {
    pub fn new(org: Option<String>, format: Format) -> Self {
        Self { org, format, machine: Machine::this_one() }
    }

    pub fn org(&self) -> Option<&str> {
        self.org.as_deref()
    }

    pub fn settings(&self) -> Result<Settings> {
        let settings = Settings::resolve(
            SettingsLayer { org_id: self.org.clone(), ..SettingsLayer::default() },
            None,
            &self.machine,
        )?;
        tracing::debug!("using organisation {} of {}", settings.org, settings.target);
        Ok(settings)
    }

    pub fn connect(&self) -> Result<Arc<Orchestrator>> {
        self.settings()?.connect(OpenMode::SetUp, &mut output::notice)
    }

    /// For commands to which a new, empty store could only give wrong answers.
    pub fn connect_existing(&self) -> Result<Arc<Orchestrator>> {
        self.settings()?.connect(OpenMode::Existing, &mut output::notice)
    }

    /// For commands that work on the database itself.
    pub fn database(&self) -> Result<DatabaseAccess> {
        self.open_database(OpenMode::SetUp)
    }

    /// Revoking something in a new, empty store would leave it working.
    pub fn existing_database(&self) -> Result<DatabaseAccess> {
        self.open_database(OpenMode::Existing)
    }

    fn open_database(&self, mode: OpenMode) -> Result<DatabaseAccess> {
        let settings = self.settings()?;
        let store = Arc::new(settings.open(mode, &mut output::notice)?);
        Ok(DatabaseAccess { store, settings })
    }

    pub fn show(&self, result: &impl Show) -> Result<()> {
        self.format.print(result)
    }
}

pub struct DatabaseAccess {
    store: Arc<Store>,
    settings: Settings,
}

impl DatabaseAccess {
    pub fn operator(&self) -> Operator<'_> {
        Operator { store: &self.store, org: &self.settings.org, name: &self.settings.actor.name }
    }

    /// Fails unless the project and its environment exist.
    pub async fn scope(
        &self,
        project: Option<Slug>,
        environment: Option<Slug>,
    ) -> Result<Option<Scope>> {
        let Some(project) = project else { return Ok(None) };
        let catalogue = self.settings.orchestrator_on(Arc::clone(&self.store));
        Ok(Some(match environment {
            Some(id) => (&catalogue.environment(&EnvironmentRef { project, id }).await?).into(),
            None => (&catalogue.project(&project).await?).into(),
        }))
    }
}
