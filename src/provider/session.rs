//! What one provider process knows: its backend, and what the run has done so far.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use uuid::Uuid;

use super::reads::Reads;
use super::tag_source::DerivedTag;
use crate::domain::catalogue::TypeInterface;
use crate::domain::versions::{
    Action, Consequence, ConsequenceKind, Definition, ModuleSimulation, ModuleState, Version,
    VersionChange, consequences_of_action,
};
use crate::domain::{OrgId, SemVer, Slug};
use crate::error::{Code, Error};
use crate::estate::gate::record::PendingApply;
use crate::orchestrator::{Orchestrator, ServerRules};

#[derive(Default)]
pub struct Session {
    /// Stays empty while a provider setting is unknown.
    pub connection: OnceLock<ConnectedBackend>,
    run: Mutex<Run>,
}

pub struct ConnectedBackend {
    pub orchestrator: Arc<Orchestrator>,
    pub reads: Reads,
    pub org: OrgId,
    /// `None` for an upstream server.
    pub store: Option<Uuid>,
    pub rules: ServerRules,
    pub is_remote: bool,
    /// Names the backend in messages.
    pub location: String,
    /// The server's host, which is also a module registry.
    pub registry_host: Option<String>,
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
    /// The apply of the root that the provider runs in.
    Deployment,
}

/// The CLI plans and applies a resource after those that it depends on. So what this process has
/// already seen is what will have happened first.
#[derive(Default)]
pub struct Run {
    /// What the delete of a `deployment` has recorded, for its create to end.
    pub started_apply: Option<PendingApply>,
    /// What the plan creates or changes; obstacles there may be gone in time.
    pub planned: HashSet<Subject>,
    /// The interfaces of planned resource types, where they are known.
    pub interfaces: HashMap<Slug, Option<TypeInterface>>,
    /// The resource types of planned modules, where they are known.
    pub bindings: HashMap<Slug, Option<Slug>>,
    /// Boxed, as a table keeps room for up to twice its entries, and has two copies while it grows.
    modules: HashMap<String, Box<ModuleRun>>,
    /// By number and commit.
    pub derived_tags: HashMap<(SemVer, String), DerivedTag>,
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
    pub withdraws_default: bool,
    /// The module before and after the planned changes of status, and what has been said of them.
    simulated: Option<Box<(ModuleState, ModuleSimulation)>>,
    told: Vec<ConsequenceKind>,
    /// A version that is configured as the Default, but is not and will not be.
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

impl ModuleRun {
    /// Adds an action to those that are planned. Returns the module as it was before any of them,
    /// and the consequences that are new.
    pub fn new_consequences(
        &mut self,
        state: &ModuleState,
        version: &Version,
        action: Action,
    ) -> (ModuleState, Vec<Consequence>) {
        let start = || Box::new((state.clone(), ModuleSimulation::new(state, [])));
        let (before, after) = &mut **self.simulated.get_or_insert_with(start);
        let as_planned = version.semantic_version.as_ref().and_then(|number| after.version(number));
        let version = as_planned.unwrap_or(version).clone();
        if version.lifecycle_status != action.target() {
            after.take(version.clone(), action);
        }
        let mut found = consequences_of_action(before, after.state(), &version, action);
        found.retain(|consequence| !self.told.contains(&consequence.kind));
        self.told.extend(found.iter().map(|consequence| consequence.kind));
        (before.clone(), found)
    }
}

impl Run {
    pub fn derived_tag(&self, number: &SemVer, commit: &str) -> Option<DerivedTag> {
        self.derived_tags.get(&(number.clone(), commit.into())).cloned()
    }

    /// Destroying a catalogue entry archives its module, whoever else manages that.
    pub fn check_not_archived(&self, module: &str) -> Result<(), Error> {
        let entry = Subject::Module(module.into());
        let is_released_here = self.planned.contains(&Subject::ReleasesOf(module.into()));
        if !(is_released_here && self.leaving.contains(&entry)) {
            return Ok(());
        }
        let message = format!(
            "this plan destroys the catalogue entry of {module}, which would archive the module \
             that a module_releases manages"
        );
        Err(Error::new(Code::Conflict, message).hint(
            "Keep the entry, or forget it with a `removed` block that has `lifecycle { destroy = false }`.",
        ))
    }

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
