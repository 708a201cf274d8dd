//! What a module offers its callers, and what it keeps in their state.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::rc::Rc;

use super::declarations::{OutputValue, OutputValues, Variable, Variables};
use super::finding::SourceLine;
use super::moves::{MovedBlock, address_in};
use super::providers::{Requirements, full_source};
use super::uses::{VariableUse, variable_uses};
use super::{ConfigFile, Directory};
use crate::domain::packages::normalised;
use crate::domain::packages::{PackageTexts, join_path};
use crate::domain::versions::address::GitAddress;
use crate::error::{Code, Error, Result};
use crate::format::hcl::{Block, Expr, Group, TokenKind};
use crate::limits;

const SUBMODULES: &str = "modules";

#[derive(Debug)]
pub struct StateObject {
    pub repetition: Repetition,
    pub place: SourceLine,
}

#[derive(Clone, Copy, Debug, PartialEq, strum::Display)]
#[strum(serialize_all = "snake_case")]
pub enum Repetition {
    #[strum(to_string = "a single instance")]
    Single,
    Count,
    ForEach,
}

#[derive(Debug, Default)]
pub struct Interface {
    pub variables: Variables,
    /// Empty if every variable has a type.
    pub variable_uses: HashMap<String, Vec<VariableUse>>,
    pub outputs: OutputValues,
    /// By their directory within the module, such as `modules/role`. `None` if one does not parse.
    pub submodules: BTreeMap<String, Option<Interface>>,
    pub requirements: Requirements,

    /// Resources and calls, also inside local children, without instance keys.
    pub addresses: BTreeMap<String, StateObject>,
    /// The calls whose contents we cannot see.
    pub remote_calls: BTreeSet<String>,
    pub unseen_children: BTreeSet<String>,
    /// Where it calls a marker, which only an estate can resolve.
    pub marker_calls: Vec<SourceLine>,
    pub moved: Vec<MovedBlock>,
    pub removed: Vec<String>,
}

/// Reads the directory at a path within the repository.
pub type Tree<'a> = &'a dyn Fn(&str) -> Result<Directory>;

/// One directory as OpenTofu reads it: base blocks first, then overrides.
struct View<'a>(&'a Directory, &'a str);

impl<'a> View<'a> {
    fn blocks(&self, kind: &'a str) -> Vec<(&'a ConfigFile, &'a Block)> {
        let mut blocks: Vec<_> =
            self.0.blocks(kind).filter(|(file, _)| file.readers.tofu).collect();
        blocks.sort_by_key(|(file, _)| file.is_override);
        blocks
    }

    fn place(&self, file: &ConfigFile, block: &Block, attribute: &str) -> SourceLine {
        SourceLine {
            file: match self.1 {
                "" => file.name.clone(),
                directory => [directory, "/", &file.name].concat(),
            },
            line: file.line(block, attribute),
        }
    }
}

/// Reads each directory once, however often it is called.
struct LocalModules<'a> {
    tree: Tree<'a>,
    read: HashMap<String, Rc<Directory>>,
    calls: usize,
}

impl LocalModules<'_> {
    fn call(&mut self, path: &str) -> Result<Rc<Directory>> {
        self.calls += 1;
        limits::check_module_calls(self.calls)?;
        if !self.read.contains_key(path) {
            self.read.insert(path.to_owned(), (self.tree)(path)?.into());
        }
        Ok(Rc::clone(&self.read[path]))
    }
}

impl Interface {
    pub fn of_package(texts: &PackageTexts) -> Result<Self> {
        Self::read(&|path| Ok(Directory::of_package(texts, path)), &texts.directory)
    }

    pub fn read(tree: Tree<'_>, path: &str) -> Result<Self> {
        let mut modules = LocalModules { tree, read: HashMap::new(), calls: 0 };
        let directory = modules.call(path)?;
        if directory.is_empty() {
            return Err(Error::invalid(format!("there are no Terraform files in {path:?}"))
                .hint("If the module is elsewhere, give its directory as the path."));
        }
        let mut interface = Self::of_directory(&mut modules, &View(&directory, path))?;
        if directory.subdirectories.iter().any(|name| name == SUBMODULES) {
            interface.read_submodules(&mut modules, path)?;
        }
        Ok(interface)
    }

    /// Somewhere to point at, for a finding about the whole module.
    pub(super) fn first_place(&self) -> Option<SourceLine> {
        let variables = self.variables.values().map(|it| &it.common.place);
        let outputs = self.outputs.values().map(|it| &it.common.place);
        variables.chain(outputs).chain(self.addresses.values().map(|it| &it.place)).next().cloned()
    }

    fn of_directory(modules: &mut LocalModules<'_>, view: &View<'_>) -> Result<Self> {
        let mut interface = Self { requirements: requirements_in(view), ..Self::default() };
        interface.read_state(modules, view, "", &mut Vec::new())?;
        for (file, block) in view.blocks("variable") {
            let new = || Variable::new(view.place(file, block, ""));
            interface.variables.entry(block.name().into()).or_insert_with(new).read(file, block);
        }
        for (file, block) in view.blocks("output") {
            let new = || OutputValue::new(view.place(file, block, "sensitive"));
            interface.outputs.entry(block.name().into()).or_insert_with(new).read(file, block);
        }
        if interface.variables.values().any(|variable| variable.written_type.is_none()) {
            interface.variable_uses = variable_uses(view.0);
        }
        Ok(interface)
    }

    /// By custom, a name that starts with `_` is not for callers.
    fn read_submodules(&mut self, modules: &mut LocalModules<'_>, path: &str) -> Result<()> {
        let parent = (modules.tree)(&join_path(path, SUBMODULES))?;
        for name in parent.subdirectories.iter().filter(|name| !name.starts_with(['_', '.'])) {
            let name = join_path(SUBMODULES, name);
            let path = join_path(path, &name);
            modules.calls = 0;
            let read = modules.call(&path).and_then(|directory| {
                let is_module = !directory.is_empty();
                is_module.then(|| Self::of_directory(modules, &View(&directory, &path))).transpose()
            });
            match read {
                Ok(None) => {}
                Ok(submodule) => _ = self.submodules.insert(name, submodule),
                Err(Error { code: Code::InvalidInput | Code::TooLarge, .. }) => {
                    _ = self.submodules.insert(name, None)
                }
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }

    /// A second block for the same address is an override.
    fn add_object(&mut self, address: String, view: &View<'_>, file: &ConfigFile, block: &Block) {
        let single =
            || StateObject { repetition: Repetition::Single, place: view.place(file, block, "") };
        let object = self.addresses.entry(address).or_insert_with(single);
        for repetition in [Repetition::Count, Repetition::ForEach] {
            if file.hcl.value_of(block, &repetition.to_string()).is_some() {
                object.repetition = repetition;
            }
        }
    }

    /// `trail` holds the directories being read, so that a cycle ends.
    fn read_state(
        &mut self,
        modules: &mut LocalModules<'_>,
        view: &View<'_>,
        prefix: &str,
        trail: &mut Vec<String>,
    ) -> Result<()> {
        if let Some(problem) = view.0.problems.first() {
            return Err(Error::invalid(problem.clone())
                .hint("A module that does not parse cannot be released."));
        }
        for (file, block) in view.blocks("moved") {
            self.moved.extend(MovedBlock::of(file, block, prefix, view.place(file, block, "")));
        }
        for (file, block) in view.blocks("removed") {
            self.removed.extend(address_in(file, block, "from", prefix));
        }
        for (file, block) in view.blocks("provider") {
            let has_settings =
                block.body.attributes.iter().any(|it| it.name != "alias" && it.name != "version");
            if has_settings || !block.body.blocks.is_empty() {
                self.requirements
                    .configured
                    .insert(block.name().into(), view.place(file, block, ""));
            }
        }
        for (file, block) in view.blocks("resource") {
            self.add_object(format!("{prefix}{}", block.labels.join(".")), view, file, block);
        }
        for (file, block) in view.blocks("module") {
            self.add_object(format!("{prefix}module.{}", block.name()), view, file, block);
        }
        trail.push(view.1.to_owned());
        for call in view.0.calls().filter(|call| call.file.readers.tofu) {
            let address = format!("{prefix}module.{}", call.name());
            let source = call.file.hcl.value_of(call.block, "source").and_then(|it| it.string());
            if source.as_deref().and_then(GitAddress::parse).is_some_and(|it| it.marker().is_some())
            {
                self.marker_calls.push(view.place(call.file, call.block, "source"));
            }
            let child = call.local_path().and_then(|path| normalised(view.1, &path));
            let Some(child) = child.filter(|child| !trail.contains(child)) else {
                self.remote_calls.insert(address);
                continue;
            };
            let directory = modules.call(&child)?;
            if directory.is_empty() {
                self.unseen_children.insert(address.clone());
            }
            let child_view = View(&directory, &child);
            self.read_state(modules, &child_view, &format!("{address}."), trail)?;
            self.requirements.add_child(requirements_in(&child_view));
        }
        trail.pop();
        Ok(())
    }
}

fn requirements_in(view: &View<'_>) -> Requirements {
    let mut found = Requirements::default();
    let constraint = |value: Expr<'_>| value.name().split_whitespace().collect::<String>();
    for (file, block) in view.blocks("terraform") {
        if let Some(version) = file.hcl.value_of(block, "required_version") {
            found.required_version =
                Some((constraint(version), view.place(file, block, "required_version")));
        }
        for providers in block.body.blocks_of("required_providers") {
            for provider in &providers.body.attributes {
                let (place, value) =
                    (view.place(file, providers, &provider.name), file.hcl.value(provider));
                let entries: BTreeMap<_, _> = value.entries().into_iter().collect();
                if let Some(version) =
                    entries.get("version").copied().or(value.string().map(|_| value))
                {
                    found
                        .constraints
                        .insert(provider.name.clone(), (constraint(version), place.clone()));
                }
                let source = entries.get("source").and_then(|it| it.string());
                found.sources.insert(
                    provider.name.clone(),
                    (full_source(&provider.name, source.as_deref()), place.clone()),
                );
                let aliases = entries
                    .get("configuration_aliases")
                    .and_then(|list| list.inside(Group::Brackets));
                let aliases = aliases.into_iter().flat_map(|list| {
                    list.split(|kind| matches!(kind, TokenKind::Symbol(b',') | TokenKind::Newline))
                });
                found.aliases.extend(aliases.map(|alias| (alias.name(), place.clone())));
            }
        }
    }
    found
}
