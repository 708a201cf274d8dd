//! What `ARCHITECTURE.md` says about imports and names, held against the source.

use std::collections::{BTreeMap, BTreeSet};

use syn::visit::{self, Visit};
use syn::{Item, UseTree};

use super::files_below;

/// A path from the crate's root, as `["domain", "names", "Slug"]`.
type ItemPath = Vec<String>;

#[derive(Default)]
struct SourceFile {
    module: ItemPath,
    /// What each `use` brings in, by name.
    imports: BTreeMap<String, ItemPath>,
    /// Those, and every other path that leads into the crate.
    mentions: Vec<ItemPath>,
    types: Vec<String>,
}

impl SourceFile {
    fn absolute(&self, path: &[String]) -> Option<ItemPath> {
        let up = path.iter().take_while(|part| *part == "super").count();
        match &*path[0] {
            "crate" => Some(path[1..].to_vec()),
            "self" => Some([&self.module, &path[1..]].concat()),
            "super" => Some([&self.module[..self.module.len() - up], &path[up..]].concat()),
            _ => None,
        }
    }

    fn import(&mut self, tree: &UseTree, prefix: &[String]) {
        let with = |last: &syn::Ident| [prefix, &[last.to_string()]].concat();
        let (name, path) = match tree {
            UseTree::Path(inner) => return self.import(&inner.tree, &with(&inner.ident)),
            UseTree::Group(group) => {
                return group.items.iter().for_each(|it| self.import(it, prefix));
            }
            UseTree::Name(it) => (it.ident.to_string(), with(&it.ident)),
            UseTree::Rename(it) => (it.rename.to_string(), with(&it.ident)),
            UseTree::Glob(_) => ("*".into(), prefix.to_vec()),
        };
        if let Some(path) = self.absolute(&path) {
            self.mentions.push(path.clone());
            self.imports.insert(name, path);
        }
    }
}

impl Visit<'_> for SourceFile {
    fn visit_item(&mut self, item: &Item) {
        match item {
            Item::Mod(inner) if inner.ident == "tests" => return,
            Item::Fn(function) if function.attrs.iter().any(|it| it.path().is_ident("test")) => {
                return;
            }
            Item::Use(import) => self.import(&import.tree, &[]),
            Item::Struct(it) => self.types.push(it.ident.to_string()),
            Item::Enum(it) => self.types.push(it.ident.to_string()),
            Item::Trait(it) => self.types.push(it.ident.to_string()),
            Item::Type(it) => self.types.push(it.ident.to_string()),
            _ => {}
        }
        visit::visit_item(self, item);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        let parts: Vec<_> = path.segments.iter().map(|part| part.ident.to_string()).collect();
        self.mentions.extend(self.absolute(&parts));
        visit::visit_path(self, path);
    }
}

fn sources() -> BTreeMap<ItemPath, SourceFile> {
    let read = |(name, text): (String, String)| {
        let parts = name.strip_prefix("src/")?.strip_suffix(".rs")?.split('/');
        let module: ItemPath = parts.filter(|part| *part != "mod").map(String::from).collect();
        let mut file = SourceFile { module: module.clone(), ..SourceFile::default() };
        file.visit_file(&syn::parse_file(&text).expect(&name));
        Some((module, file))
    };
    files_below("src", "rs").into_iter().filter_map(read).collect()
}

/// The module that defines `path`, through any re-exports.
fn home_of(path: &[String], sources: &BTreeMap<ItemPath, SourceFile>) -> ItemPath {
    let length = (0..=path.len()).rfind(|&n| sources.contains_key(&path[..n])).unwrap_or(0);
    let (module, name) = (&path[..length], path.get(length));
    match name.and_then(|name| sources.get(module)?.imports.get(name)) {
        Some(original) if original != path => home_of(original, sources),
        _ => module.to_vec(),
    }
}

/// Each pair of sibling modules of which the first, or something in it, imports from the second.
fn dependencies() -> BTreeSet<(String, String)> {
    let (sources, mut found) = (sources(), BTreeSet::new());
    let is_test =
        |module: &ItemPath| module.iter().any(|part| part == "tests" || part == "testing");
    for (from, file) in sources.iter().filter(|(module, _)| !is_test(module)) {
        for to in file.mentions.iter().map(|path| home_of(path, &sources)) {
            if let Some(fork) = from.iter().zip(&to).position(|(a, b)| a != b) {
                found.insert((from[..=fork].join("::"), to[..=fork].join("::")));
            }
        }
    }
    found
}

#[test]
fn imports_form_no_cycle() {
    let mut rest = dependencies();
    assert!(rest.contains(&("engine".into(), "store".into())));
    // What is left once no edge starts at a source or ends at a sink lies on a cycle.
    loop {
        let (starts, ends): (BTreeSet<_>, BTreeSet<_>) = rest.iter().cloned().unzip();
        let before = rest.len();
        rest.retain(|(from, to)| ends.contains(from) && starts.contains(to));
        if rest.len() == before {
            break;
        }
    }
    assert!(rest.is_empty(), "{rest:#?}");
}

#[test]
fn rules_and_formats_know_nothing_above_them() {
    for (from, to) in dependencies() {
        let allowed: &[_] = match &*from {
            "format" => &["error", "limits"],
            "domain" => &["error", "limits", "format"],
            _ => continue,
        };
        assert!(allowed.contains(&&*to), "{from} imports {to}");
    }
}

#[test]
fn a_type_name_means_one_thing() {
    let mut homes = BTreeMap::<_, Vec<_>>::new();
    for (module, file) in sources() {
        file.types
            .into_iter()
            .for_each(|name| homes.entry(name).or_default().push(module.join("::")));
    }
    homes.retain(|_, modules| modules.len() > 1);
    assert!(homes.is_empty(), "{homes:#?}");
}
