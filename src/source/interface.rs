//! What a module offers its callers, and what it keeps in their state.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::rc::Rc;

use super::finding::SourceLine;
use super::moves::{MovedBlock, address_in};
use super::providers::{Requirements, full_source};
use super::types::{Slot, Type, canonical};
use super::{ConfigFile, Directory};
use crate::domain::versions::address::GitAddress;
use crate::error::{Error, Result};
use crate::format::hcl::{Block, Expr, Group, TokenKind};
use crate::limits;

#[derive(Debug)]
pub struct Variable {
    pub slot: Slot,
    pub nullable: bool,
    pub description: String,
    pub place: SourceLine,
}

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
    pub variables: BTreeMap<String, Variable>,
    /// Whether each is sensitive.
    pub outputs: BTreeMap<String, (bool, SourceLine)>,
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

/// `base` joined with `path`, without `.` and `..`. `None` if that leaves the repository.
pub fn normalised(base: &str, path: &str) -> Option<String> {
    let mut parts = Vec::new();
    for part in base.split('/').chain(path.split('/')).filter(|part| !matches!(*part, "" | ".")) {
        if part == ".." { parts.pop().map(drop)? } else { parts.push(part) }
    }
    Some(parts.join("/"))
}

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
    pub fn read(tree: Tree<'_>, path: &str) -> Result<Self> {
        let directory = tree(path)?;
        if directory.is_empty() {
            return Err(Error::invalid(format!("there are no Terraform files in {path:?}"))
                .hint("If the module is elsewhere, give its directory as the path."));
        }
        let (mut interface, view) = (Self::default(), View(&directory, path));
        interface.read_state(
            &mut LocalModules { tree, read: HashMap::new(), calls: 0 },
            &view,
            "",
            &mut Vec::new(),
        )?;
        interface.read_variables(&view);
        interface.read_requirements(&view);
        for (file, block) in view.blocks("output") {
            let output = interface
                .outputs
                .entry(block.name().into())
                .or_insert_with(|| (false, view.place(file, block, "sensitive")));
            output.0 = file
                .hcl
                .value_of(block, "sensitive")
                .map_or(output.0, |flag| flag.name() == "true");
        }
        Ok(interface)
    }

    fn read_variables(&mut self, view: &View<'_>) {
        for (file, block) in view.blocks("variable") {
            let unset = || Variable {
                slot: Slot { kind: Type::Any, default: None },
                nullable: true,
                description: String::new(),
                place: view.place(file, block, ""),
            };
            let variable = self.variables.entry(block.name().into()).or_insert_with(unset);
            for attribute in &block.body.attributes {
                let value = file.hcl.value(attribute);
                match attribute.name.as_str() {
                    "type" => variable.slot.kind = Type::parse(value),
                    "default" => variable.slot.default = Some(canonical(value)),
                    "nullable" => variable.nullable = value.name() != "false",
                    "description" => {
                        variable.description = value.text().unwrap_or_default().trim().to_owned()
                    }
                    _ => {}
                }
            }
        }
    }

    fn read_requirements(&mut self, view: &View<'_>) {
        let constraint = |value: Expr<'_>| value.name().split_whitespace().collect::<String>();
        for (file, block) in view.blocks("terraform") {
            if let Some(version) = file.hcl.value_of(block, "required_version") {
                self.requirements.required_version =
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
                        self.requirements
                            .constraints
                            .insert(provider.name.clone(), (constraint(version), place.clone()));
                    }
                    let source = entries.get("source").and_then(|it| it.string());
                    self.requirements.sources.insert(
                        provider.name.clone(),
                        (full_source(&provider.name, source.as_deref()), place.clone()),
                    );
                    let aliases = entries
                        .get("configuration_aliases")
                        .and_then(|list| list.inside(Group::Brackets));
                    let aliases = aliases.into_iter().flat_map(|list| {
                        list.split(|kind| {
                            matches!(kind, TokenKind::Symbol(b',') | TokenKind::Newline)
                        })
                    });
                    self.requirements
                        .aliases
                        .extend(aliases.map(|alias| (alias.name(), place.clone())));
                }
            }
        }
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
            self.read_state(modules, &View(&directory, &child), &format!("{address}."), trail)?;
        }
        trail.pop();
        Ok(())
    }
}
