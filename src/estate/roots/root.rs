//! One root module: each of its calls, and what that call is to run.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use itertools::Itertools;

use super::arguments::CliArguments;
use super::choice::SourceChoice;
use super::discovery::local_child;
use super::overrides::{Overrides, Section, Values};
use super::paths::RootPaths;
use super::skips::Skip;
use super::state_summary::StateSummary;
use super::terraform::{TerraformCli, selected_workspace};
use super::terragrunt::{RenderedUnit, UnitConfig, UnitHooks};
use super::unit::UnitSource;
use super::{env_file, unit};
use crate::domain::environments::{DEFAULT_WORKSPACE, EnvironmentRef};
use crate::domain::versions::address::GitAddress;
use crate::error::{Error, Result};
use crate::estate::file_names::{OVERRIDE, STUBS};
use crate::estate::manifest::entry::ManifestEntry;
use crate::estate::manifest::marker::{Marker, PREFIX, is_marker};
use crate::estate::{DirectoryCache, Estate, Findings, canonical, relative};
use crate::format::dotenv::DotEnv;
use crate::format::input::suggest;
use crate::source::{Directory, ModuleCall};
use crate::{files, limits};

pub struct Root {
    pub paths: RootPaths,
    /// Its path within the estate.
    pub name: String,
    pub env: DotEnv,
    pub overrides: Overrides,
    /// Its own directory first, then those of its local children.
    pub directories: Vec<Arc<Directory>>,
    pub calls: Vec<ResolvedCall>,
    pub workspace: String,
    /// Its own source, if it is a Terragrunt unit that fetches one.
    pub unit: Option<UnitSource>,
    /// `None` unless it is a unit.
    pub hooks: Option<UnitHooks>,
    /// Each file and line where its unit may generate a call.
    pub generated_calls: Vec<(PathBuf, usize)>,
    /// Those of the apply at hand.
    pub arguments: CliArguments,
    /// What a `deployment` resource in it says that it is. Only a local state is then read.
    pub declared_environment: Option<RootEnvironment>,
    /// Whether its state is to replace another as that of its environment.
    pub takes_over: bool,
    /// What the gate has learnt of the pins of its workspaces.
    pub workspace_pins: WorkspacePins,
    pub(super) state: OnceLock<StateSummary>,
    rendered: RenderedUnit,
}

#[derive(Clone)]
pub struct RootEnvironment {
    pub name: EnvironmentRef,
    pub environment_type: String,
    /// The environment of the default workspace, where this is another's.
    pub of_default_workspace: Option<EnvironmentRef>,
    /// Somebody has named it, so it does not follow from the path.
    pub is_explicit: bool,
}

/// In which other workspaces a root's generated files would be wrong.
#[derive(Default)]
pub struct WorkspacePins {
    pub is_pinned: bool,
    /// Each as it would stand in an id.
    pub pinned_workspaces: Vec<String>,
}

/// One call, reached by one path of calls.
pub struct ResolvedCall {
    directory: Arc<Directory>,
    /// Its file and block, within its directory.
    pub position: (usize, usize),
    /// The names of the calls that lead to it, as `child.network`.
    pub key: String,
    pub marked: Option<(Marker, ManifestEntry)>,
    pub choice: SourceChoice,
    pub inputs: Values,
    pub stub_outputs: Values,
}

impl ResolvedCall {
    pub fn call(&self) -> ModuleCall<'_> {
        let file = &self.directory.files[self.position.0];
        ModuleCall {
            directory: &self.directory,
            file,
            block: &file.hcl.body.blocks[self.position.1],
        }
    }

    pub fn sets(&self, argument: &str) -> bool {
        self.call().argument(argument).is_some() || self.inputs.0.contains_key(argument)
    }

    pub fn is_overridden(&self) -> bool {
        self.choice != SourceChoice::AsWritten || !self.inputs.0.is_empty()
    }

    /// The source that replaces the written one.
    pub fn source(&self) -> Option<String> {
        match (&self.choice, &self.marked) {
            (SourceChoice::Skipped, _) => Some(format!("./{}/{}", STUBS, self.call().name())),
            (SourceChoice::Local(dir), _) => {
                Some(relative(&self.directory.path, dir)).map(|path| {
                    if path.starts_with("../") || Path::new(&path).is_absolute() {
                        path
                    } else {
                        format!("./{path}")
                    }
                })
            }
            (SourceChoice::Version { tag, commit, .. }, Some((marker, entry))) => {
                Some(marker.source(entry, commit.as_ref().unwrap_or(tag)))
            }
            _ => None,
        }
    }

    /// The `version` that goes with it, for a registry.
    pub fn version(&self) -> Option<&str> {
        match (&self.choice, &self.marked) {
            (SourceChoice::Version { tag, .. }, Some((_, entry))) if entry.is_registry() => {
                Some(tag)
            }
            _ => None,
        }
    }
}

struct Walk<'a> {
    estate: &'a Estate,
    cache: &'a DirectoryCache,
    local: Option<&'a Path>,
    skips: HashSet<Skip>,
    visited: HashSet<PathBuf>,
    root: Root,
    findings: &'a mut Findings,
}

impl Root {
    /// `local` is a working copy of the modules to use in place of any version.
    pub fn survey(
        estate: &Estate,
        cache: &DirectoryCache,
        paths: RootPaths,
        local: Option<&Path>,
        findings: &mut Findings,
    ) -> Option<Self> {
        let directory = findings.attempt(cache.directory(&paths.work))?;
        let unit_config = findings.attempt(UnitConfig::read(&paths.home))?;
        let written = unit_config.as_ref().and_then(|it| it.source());
        if directory.is_empty() && written.is_none() {
            findings.errors.push(format!(
                "{}: there are no Terraform files here. Go to a root module, or name one.",
                files::shown(&paths.work)
            ));
            return None;
        }
        let mut root = Self::without_calls(estate, paths, findings);
        root.generated_calls = unit_config.iter().flat_map(UnitConfig::generated_calls).collect();
        root.hooks = unit_config.map(|it| it.hooks());
        findings.attempt(root.env.check_readable());
        findings.warnings.extend(root.env.near_misses.iter().cloned());
        // Terragrunt's copy already holds the files of a local source.
        let local_source = written
            .as_ref()
            .and_then(|it| unit::local_directory(&root.paths.home, it))
            .filter(|_| root.paths.home == root.paths.work);
        root.unit = written.and_then(|it| {
            UnitSource::of(estate, &root.name, [&root.paths.home, &root.paths.work], it, findings)
        });
        let mut walk = Walk {
            estate,
            cache,
            local,
            skips: HashSet::new(),
            visited: HashSet::new(),
            root,
            findings,
        };
        walk.read_skips();
        walk.visit(&directory, "", &mut Vec::new());
        if let Some(module) =
            local_source.and_then(|dir| walk.findings.attempt(cache.directory(&dir)))
        {
            walk.visit(&module, "", &mut Vec::new());
        }
        if let Err(error) = limits::check_module_calls(walk.root.calls.len()) {
            walk.findings.errors.push(error.at(&walk.root.name).sentences());
            return None;
        }
        // With a file unread, a name that seems unknown may well be in it.
        if walk.root.directories.iter().all(|directory| directory.problems.is_empty()) {
            walk.check_names();
        }
        Some(walk.root)
    }

    pub fn without_calls(estate: &Estate, paths: RootPaths, findings: &mut Findings) -> Self {
        Self {
            workspace: selected_workspace(&paths.work).unwrap_or_else(|| DEFAULT_WORKSPACE.into()),
            unit: None,
            hooks: None,
            generated_calls: Vec::new(),
            arguments: CliArguments::default(),
            takes_over: false,
            declared_environment: None,
            workspace_pins: WorkspacePins::default(),
            state: OnceLock::new(),
            rendered: RenderedUnit::of(&paths.home),
            name: Some(relative(&estate.dir, &paths.named))
                .filter(|name| !name.is_empty())
                .unwrap_or_else(|| ".".into()),
            env: env_file::load(&paths.home),
            overrides: findings.attempt(Overrides::load(&paths.home)).unwrap_or_default(),
            paths,
            directories: Vec::new(),
            calls: Vec::new(),
        }
    }

    pub fn cli(&self) -> TerraformCli<'_> {
        TerraformCli::at(&self.paths.work).with_variables(&self.arguments.variables)
    }

    pub fn terragrunt(&self) -> &RenderedUnit {
        &self.rendered
    }

    pub fn is_gated_by_hooks(&self) -> bool {
        self.hooks.is_some_and(|it| it != UnitHooks::Missing)
    }

    /// Where the CLIs read different files, one call has two blocks.
    pub fn calls_by_key(&self) -> HashMap<&str, Vec<&ResolvedCall>> {
        self.calls.iter().into_group_map_by(|it| &*it.key)
    }

    pub fn skipped(&self) -> impl Iterator<Item = &ResolvedCall> {
        self.calls.iter().filter(|it| it.choice == SourceChoice::Skipped)
    }
}

impl Walk<'_> {
    fn read_skips(&mut self) {
        let place = self.root.env.place(env_file::SKIP_MODULES);
        for (number, rule) in (1..).zip(self.root.env.list(env_file::SKIP_MODULES)) {
            // A rule that does not parse is not quoted: a stray quote may have drawn a secret into it.
            let parsed = Skip::parse(rule).ok_or_else(|| {
                format!("skip rule {number} is not MARKER, MARKER?ref=TAG or module:NAME")
            });
            match parsed.and_then(|skip| {
                skip.marker()
                    .map(|marker| self.estate.manifest.entry(marker))
                    .transpose()
                    .map(drop)
                    .map(|()| skip)
            }) {
                Ok(skip) => _ = self.skips.insert(skip),
                Err(problem) => self.findings.errors.push(format!("{place}: {problem}")),
            }
        }
    }

    /// `trail` holds the directories being visited, so that a cycle ends.
    fn visit(&mut self, directory: &Arc<Directory>, prefix: &str, trail: &mut Vec<PathBuf>) {
        if self.visited.insert(directory.path.clone()) {
            self.findings.errors.extend(directory.problems.iter().cloned());
            self.root.directories.push(Arc::clone(directory));
        }
        trail.push(directory.path.clone());
        for (f, file) in directory.files.iter().enumerate().filter(|(_, file)| !file.is_override) {
            for (b, block) in
                file.hcl.body.blocks.iter().enumerate().filter(|(_, block)| block.kind == "module")
            {
                if self.root.calls.len() > limits::MODULE_CALLS {
                    return;
                }
                let call = ModuleCall { directory, file, block };
                let key = format!("{prefix}{}", call.name());
                let found = self.decide(ResolvedCall {
                    directory: Arc::clone(directory),
                    position: (f, b),
                    key: key.clone(),
                    marked: None,
                    choice: SourceChoice::AsWritten,
                    inputs: Values::default(),
                    stub_outputs: Values::default(),
                });
                let child = local_child(call).filter(|_| found.choice == SourceChoice::AsWritten);
                self.root.calls.push(found);
                // A child that is missing or circular is the CLI's to report.
                if let Some(child) =
                    child.and_then(Result::ok).filter(|child| !trail.contains(child))
                    && let Some(child) = self.findings.attempt(self.cache.directory(&child))
                {
                    self.visit(&child, &format!("{key}."), trail);
                }
            }
        }
        trail.pop();
    }

    fn decide(&mut self, mut it: ResolvedCall) -> ResolvedCall {
        let marker = it.call().source_before(OVERRIDE).and_then(|source| Marker::parse(&source));
        self.check_no_hidden_marker(it.call());
        let skipped =
            Skip::all_of(&it.key, marker.as_ref()).iter().any(|it| self.skips.contains(it));
        if let Some(marker) = marker {
            // Each suggestion looks at the whole manifest, and nobody reads hundreds of them.
            let found = match self.findings.errors.len() {
                ..100 => self.estate.manifest.entry(&marker.name),
                _ => self.estate.manifest.entry_without_advice(&marker.name),
            };
            match found {
                Ok(entry) => it.marked = Some((marker, entry.clone())),
                Err(problem) => {
                    self.findings.errors.push(format!("{}: {problem}", it.call().place("source")))
                }
            }
        }
        let values = |section: &Section| section.get(&it.key).cloned().unwrap_or_default();
        (it.inputs, it.stub_outputs) =
            (values(&self.root.overrides.modules), values(&self.root.overrides.skipped_outputs));

        it.choice = match (&it.marked, self.local) {
            _ if skipped => SourceChoice::Skipped,
            (None, _) => SourceChoice::AsWritten,
            (Some((marker, entry)), Some(local)) => {
                let found = working_copy(local, marker, entry)
                    .map_err(|error| error.at(it.call().place("source")));
                self.findings.attempt(found).map_or(SourceChoice::AsWritten, SourceChoice::Local)
            }
            (Some((marker, entry)), None) => SourceChoice::version(marker, entry, &self.root.name),
        };
        if skipped && !std::mem::take(&mut it.inputs).0.is_empty() {
            self.findings.notices.push(format!(
                "{}: module {} is skipped, so its overrides are ignored",
                self.root.name, it.key
            ));
        }
        it
    }

    /// OpenTofu evaluates such a source, and would try to clone the marker.
    fn check_no_hidden_marker(&mut self, call: ModuleCall<'_>) {
        let Some(source) = call.argument("source").filter(|it| it.string().is_none()) else {
            return;
        };
        let text = call.directory.text_behind(source);
        let hosts =
            text.split(PREFIX).skip(1).filter_map(|rest| rest.split(['?', '/', '"']).next());
        if let Some(marker) = hosts.into_iter().find(|it| is_marker(it)) {
            self.findings.errors.push(format!(
                "{}: the marker {marker} works only in a plain string. Write it without \
                 variables or locals.",
                call.place("source")
            ));
        }
    }

    /// Ignoring a misspelt name would leave a plan that looks right and is not.
    fn check_names(&mut self) {
        let (root, findings) = (&self.root, &mut *self.findings);
        let calls = root.calls_by_key();
        let unknown = |name: &str| {
            let names = root.calls.iter().map(|it| it.key.as_str());
            (!calls.contains_key(name)).then(|| {
                format!("there is no module call named {name:?}; {}", suggest(name, names))
            })
        };
        let place = root.env.place(env_file::SKIP_MODULES);
        let rules_of =
            |it: &ResolvedCall| Skip::all_of(&it.key, it.marked.as_ref().map(|(marker, _)| marker));
        let used: HashSet<_> =
            root.calls.iter().filter(|_| !self.skips.is_empty()).flat_map(rules_of).collect();
        for skip in self.skips.difference(&used).sorted() {
            match skip {
                Skip::Call(name) => findings
                    .errors
                    .extend(unknown(name).map(|problem| format!("{place}: {problem}"))),
                Skip::Marker(name) => {
                    findings.notices.push(format!("{place}: no call here uses {name}"))
                }
                Skip::Straggler(name, tag) => findings
                    .notices
                    .push(format!("{place}: no call of {name} is on {tag} any more")),
            }
        }
        for (title, section) in [
            ("modules", &root.overrides.modules),
            ("skipped_outputs", &root.overrides.skipped_outputs),
        ] {
            for (name, values) in section {
                findings.errors.extend(
                    unknown(name).map(|problem| {
                        format!("{}: {problem}", root.overrides.place(&[title, name]))
                    }),
                );
                for reserved in ["source", "version", "depends_on"]
                    .into_iter()
                    .filter(|key| title == "modules" && values.0.contains_key(*key))
                {
                    findings.errors.push(format!(
                        "{}: {reserved} cannot be overridden here",
                        root.overrides.place(&[title, name, reserved])
                    ));
                }
            }
        }
    }
}

/// `local` may be the modules' repository or the directory that holds them.
fn working_copy(local: &Path, marker: &Marker, entry: &ManifestEntry) -> Result<PathBuf> {
    let source = entry.source_at("any");
    let in_repository = GitAddress::parse(&source).and_then(|git| git.subdirectory);
    let mut candidates = in_repository
        .into_iter()
        .chain([&*entry.module])
        .map(|path| local.join(marker.path_below(Some(path))));
    let found = candidates.find(|dir| dir.is_dir());
    canonical(&found.ok_or_else(|| {
        Error::invalid(format!("{} holds no module {}", local.display(), entry.module))
            .hint("Give --local the directory that holds the modules.")
    })?)
}
