//! From settings to a working [`Orchestrator`]. The provider and `octl` both come through here.

mod config_file;
mod settings;

use std::sync::Arc;

pub use settings::{Layer, Machine, Settings, Target};

use crate::domain::Result;
use crate::domain::access::Caller;
use crate::engine::Engine;
use crate::orchestrator::Orchestrator;
use crate::store::{Opened, Store};

pub struct Backend {
    pub orchestrator: Arc<dyn Orchestrator>,
    /// What the user should hear about once, such as a new store.
    pub notice: Option<String>,
}

impl Settings {
    pub fn connect(&self) -> Result<Backend> {
        match &self.target {
            Target::Sqlite(path) => {
                let (store, opened) = Store::sqlite(path)?;
                let caller = Caller::unrestricted(self.actor.clone());
                let engine = Engine::new(Arc::new(store), self.org.clone(), caller);
                let notice = (opened == Opened::New).then(|| {
                    format!("Created a new store at {}. It is the only copy of your release history, so keep it.", path.display())
                });
                Ok(Backend { orchestrator: Arc::new(engine), notice })
            }
            Target::Postgres(_) | Target::Http { .. } => Err(crate::domain::Error::invalid(
                format!("{} is not supported by this release", self.target),
            )
            .hint("Set database_url to a SQLite file.")),
        }
    }
}
