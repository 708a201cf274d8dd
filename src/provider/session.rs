//! What one provider process knows: its backend, and what the run has done so far.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use uuid::Uuid;

use crate::domain::catalogue::TypeInterface;
use crate::domain::versions::Definition;
use crate::domain::{OrgId, Slug};
use crate::error::Error;
use crate::orchestrator::Orchestrator;

#[derive(Default)]
pub struct Session {
    /// Stays empty while a provider setting is unknown.
    pub connection: OnceLock<ConnectedBackend>,
    run: Mutex<Run>,
}

pub struct ConnectedBackend {
    pub orchestrator: Arc<dyn Orchestrator>,
    pub org: OrgId,
    /// `None` for an upstream server.
    pub store: Option<Uuid>,
    /// Names the backend in messages.
    pub location: String,
}

/// Something in the store that a resource stands for.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Subject {
    ResourceType(String),
    Provider(String),
    Module(String),
    /// All versions of one module, since only one of them can be Proposed.
    VersionsOf(String),
    Operation(String),
    Project(String),
    EnvironmentType(String),
    Environment(String),
    /// An environment and a module.
    Pin([String; 2]),
    /// All pins of one module.
    PinsOf(Uuid),
    /// A pin and a text.
    Note([String; 2]),
}

/// The CLI plans and applies a resource after those that it depends on. So what this process has
/// already seen is what will have happened first.
#[derive(Default)]
pub struct Run {
    /// What the plan creates or changes; obstacles there may be gone in time.
    pub planned: HashSet<Subject>,
    /// The interfaces of planned resource types, where they are known.
    pub interfaces: HashMap<Slug, Option<TypeInterface>>,
    /// The resource types of planned modules, where they are known.
    pub bindings: HashMap<Slug, Option<Slug>>,
    /// The latest planned definition of each module that has a Default to compare it with.
    pub publications: HashMap<Slug, Definition>,
    /// What the plan destroys and what it creates, replacements aside.
    pub leaving: HashSet<Subject>,
    pub arriving: HashSet<Subject>,

    pub created: HashSet<Subject>,
    pub destroyed: HashSet<Subject>,
    locks: HashMap<Subject, Arc<tokio::sync::Mutex<()>>>,
}

impl Run {
    /// A block that is renamed without `moved` is destroyed and created in no fixed order. For
    /// these subjects, a destroy that comes first cannot be undone by the create.
    pub fn check_not_renamed(&self, subject: &Subject) -> Result<(), Error> {
        let loses_something =
            matches!(subject, Subject::Module(_) | Subject::Environment(_) | Subject::Pin(_));
        if !(loses_something && self.leaving.contains(subject) && self.arriving.contains(subject)) {
            return Ok(());
        }
        Err(Error::invalid(
            "this plan destroys one resource and creates another for the same object",
        )
        .hint("If the block was renamed, add a `moved` block from its old address to the new one."))
    }
}

impl Session {
    pub fn run(&self) -> MutexGuard<'_, Run> {
        self.run.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Waits until no other resource is being applied to `subject`.
    pub async fn lock_subject(&self, subject: &Subject) -> tokio::sync::OwnedMutexGuard<()> {
        let lock = Arc::clone(self.run().locks.entry(subject.clone()).or_default());
        lock.lock_owned().await
    }
}
