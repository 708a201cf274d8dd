//! What one provider process knows: its backend, and what the run has done so far.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use uuid::Uuid;

use super::reads::Reads;
use crate::domain::catalogue::TypeInterface;
use crate::domain::versions::{Definition, Version, VersionChange};
use crate::domain::{OrgId, SemVer, Slug};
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
    pub reads: Reads,
    pub org: OrgId,
    /// `None` for an upstream server.
    pub store: Option<Uuid>,
    pub is_remote: bool,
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
    /// What receipts and `module_releases` do to the versions or the pins of one module.
    OperationsOn(String),
    ReleasesOf(String),
    /// A module and a line.
    SupportLine([String; 2]),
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
    modules: HashMap<String, ModuleRun>,
    /// What the plan destroys and what it creates, replacements aside.
    pub leaving: HashSet<Subject>,
    pub arriving: HashSet<Subject>,

    pub created: HashSet<Subject>,
    pub destroyed: HashSet<Subject>,
    locks: HashMap<Subject, Arc<tokio::sync::Mutex<()>>>,
}

/// What the resources of one module have planned and done so far.
#[derive(Default)]
pub struct ModuleRun {
    /// The latest planned definition, if there is a Default to compare it with.
    pub publication: Option<Definition>,
    /// The planned changes that bear on each other, and the existing versions among them.
    pub changes: Vec<VersionChange>,
    pub changed_versions: Vec<Version>,
    pub has_order_warning: bool,
    pub gets_new_default: bool,
    pub deprecates_default: bool,
    /// A version that is newly configured as the Default, but has moved on.
    pub lapsed_default: Option<String>,
    /// Whether a `module_releases` has steps to take.
    pub has_batch: bool,

    pub has_made_default: bool,
    pub highest_promoted: Option<SemVer>,
    /// The Default that this apply has deprecated.
    pub withdrawn: Option<SemVer>,
    /// The version that this apply failed to make the Default.
    pub failed_default: Option<SemVer>,
}

impl Run {
    pub fn module(&mut self, id: &str) -> &mut ModuleRun {
        self.modules.entry(id.to_owned()).or_default()
    }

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
