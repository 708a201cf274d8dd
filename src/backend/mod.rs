//! From settings to a working [`Orchestrator`]. The provider and `octl` both come through here.

pub mod config_file;
mod layer;
mod logins;
mod machine;
mod settings;
mod target;

use std::sync::Arc;

use crate::client::Client;
use crate::domain::access::Caller;
use crate::engine::Engine;
use crate::error::{Error, Result};
use crate::orchestrator::Orchestrator;
pub use crate::store::OpenMode;
use crate::store::{Migrated, Opened, Store, network_file_system};

pub use layer::SettingsLayer;
pub use machine::{LoginServer, Machine};
pub use settings::Settings;
pub use target::{Target, server_url};

/// What the user should hear about when a store is opened.
pub enum Notice {
    NewStore(String),
    Migrated(String),
    NetworkFileSystem(String),
    IgnoredVariable(String),
}

pub type Notify<'a> = &'a mut dyn FnMut(Notice);

impl Settings {
    /// The host under which the server, if there is one, is also a module registry.
    pub fn registry_host(&self) -> Option<String> {
        let Target::Http(endpoint) = &self.target else { return None };
        Some(endpoint.url.authority().to_owned())
    }

    pub fn connect(&self, mode: OpenMode, notify: Notify<'_>) -> Result<Arc<Orchestrator>> {
        if let Target::Http(endpoint) = &self.target {
            return Ok(Arc::new(Orchestrator::remote(Client::new(endpoint, &self.org)?)));
        }
        Ok(Arc::new(self.orchestrator_on(Arc::new(self.open(mode, notify)?))))
    }

    pub fn orchestrator_on(&self, store: Arc<Store>) -> Orchestrator {
        let caller = Caller::unrestricted(self.actor.clone());
        Orchestrator::Local(Engine::new(store, self.org.clone(), caller))
    }

    pub fn open(&self, mode: OpenMode, notify: Notify<'_>) -> Result<Store> {
        if self.is_unconfigured_ci && matches!(&self.target, Target::Sqlite(file) if !file.exists())
        {
            let message = "CI is set and no store is configured. A new default store would be \
                           lost with this runner, and all that was released into it";
            return Err(Error::invalid(message)
                .hint("Set PO_API_URL with PO_AUTH_TOKEN and PO_ORG_ID, or PO_DATABASE_URL."));
        }
        self.target.open(mode, notify)
    }
}

impl Target {
    pub fn open(&self, mode: OpenMode, notify: Notify<'_>) -> Result<Store> {
        let (store, opened) = match self {
            Self::Sqlite(path) => Store::sqlite(path, mode)?,
            Self::Postgres(address) => {
                // Said first, because it may be why the connection fails.
                for name in &address.ignored_variables {
                    notify(Notice::IgnoredVariable(format!(
                        "{name} is set, but only libpq supports it, so it has no effect on the \
                         connection to {self}. Check that this is what you want, and unset it."
                    )));
                }
                Store::postgres(address, mode)?
            }
            Self::Http(_) => {
                return Err(Error::invalid(format!(
                    "this works on a database directly, but the settings name {self}"
                ))
                .hint("Set PO_DATABASE_URL to the server's database, and unset PO_API_URL."));
            }
        };
        if opened == Opened::New {
            notify(Notice::NewStore(format!(
                "Created a new store in {self}. Release history lives only there, so keep it."
            )));
        }
        if let Opened::Migrated(Migrated { from, to, copy }) = opened {
            let copy = copy.map(|path| format!(" The store as it was is in {}.", path.display()));
            notify(Notice::Migrated(format!(
                "Migrated {self} from schema version {from} to {to}. Everybody who uses it now \
                 needs this release or a later one.{}",
                copy.unwrap_or_default()
            )));
        }
        if let Self::Sqlite(path) = self
            && let Some(kind) = network_file_system(path)
        {
            notify(Notice::NetworkFileSystem(format!(
                "{self} is on a network file system ({kind}), where SQLite can lose or corrupt \
                 data. Move it to a local disk, or to PostgreSQL with `octl store copy`."
            )));
        }
        Ok(store)
    }
}
