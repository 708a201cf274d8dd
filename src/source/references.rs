//! Which outputs of a module call the rest of its directory reads.

use std::collections::{BTreeSet, HashMap, HashSet};

use itertools::Itertools;

use super::directory::NameUse;
use super::{Directory, ModuleCall};
use crate::format::hcl::{Expr, Group, TokenKind};

impl ModuleCall<'_> {
    /// Where the call is used as a whole, this errs towards too many names.
    pub fn referenced_outputs(self) -> BTreeSet<String> {
        let mut names = BTreeSet::new();
        let (mut aliases, mut seen) = (vec![format!("module.{}", self.name())], HashSet::new());
        while let Some(alias) = aliases.pop() {
            for used in self.directory.uses_of(&alias) {
                let file = &self.directory.files[used.file].hcl;
                let block = &file.body.blocks[used.block];
                // Each local is a scope of its own, since it may be another name for the call.
                let local = used.local.map(|index| &block.body.attributes[index]);
                let (code, at) =
                    (local.map_or_else(|| file.contents(block), |it| file.value(it)), used.at);
                let start =
                    if self.has_instances() { after_key(code, at + 3) } else { Some(at + 3) };
                match start.and_then(|start| attribute_at(code, start)) {
                    Some(output) => _ = names.insert(output),
                    None if is_dependency(code, at) => {}
                    None => {
                        names.extend(read_indirectly(code));
                        let local = local.filter(|it| seen.insert(&it.name));
                        aliases.extend(local.map(|it| format!("local.{}", it.name)));
                    }
                }
            }
        }
        names
    }
}

fn starts_reference(code: Expr<'_>, at: usize, root: &str) -> bool {
    code.kind(at) == Some(TokenKind::Name)
        && code.word(at) == root
        && (at == 0 || code.word(at - 1) != ".")
}

/// Whether `at` is an item of a `depends_on` list.
fn is_dependency(code: Expr<'_>, at: usize) -> bool {
    (1..at)
        .rfind(|&before| code.word(before) == "=")
        .is_some_and(|equals| code.word(equals - 1) == "depends_on")
}

/// Where a traversal goes on after the instance key, index or splat at `at`.
fn after_key(code: Expr<'_>, at: usize) -> Option<usize> {
    match code.kind(at)? {
        TokenKind::Symbol(b'.') => Some(at + 2),
        TokenKind::Open(Group::Brackets) => Some(code.after(at)),
        _ => None,
    }
}

/// The first attribute that the traversal from `at` reads.
fn attribute_at(code: Expr<'_>, mut at: usize) -> Option<String> {
    loop {
        let name = match (code.kind(at)?, code.kind(at + 1)?) {
            (TokenKind::Symbol(b'.'), TokenKind::Name) => Some(code.word(at + 1).to_owned()),
            (TokenKind::Open(Group::Brackets), _) => {
                code.slice(at + 1..code.after(at) - 1).string()
            }
            _ => None,
        };
        if name.is_some() {
            return name;
        }
        at = after_key(code, at)?;
    }
}

/// The names read from iterators (`m.id`, `each.value.id`) and from results (`values(…)[*].id`).
fn read_indirectly(code: Expr<'_>) -> Vec<String> {
    let positions = || 0..code.len();
    let iterators: Vec<_> =
        positions().filter(|&at| code.word(at + 1) == "in").map(|at| code.word(at)).collect();
    let starts = positions().filter(|&at| {
        iterators.iter().any(|iterator| starts_reference(code, at, iterator))
            || code.kind(at) == Some(TokenKind::Close(Group::Parentheses))
            || at > 0 && code.word(at - 1) == "." && code.word(at) == "value"
    });
    starts.filter_map(|at| attribute_at(code, at + 1)).collect()
}

impl Directory {
    fn uses_of(&self, name: &str) -> &[NameUse] {
        let find_all = || {
            let mut uses = HashMap::<_, Vec<_>>::new();
            for (f, file) in self.files.iter().enumerate() {
                for (b, block) in file.hcl.body.blocks.iter().enumerate() {
                    let locals = block.body.attributes.iter().enumerate();
                    let scopes = match block.kind.as_str() {
                        "locals" => {
                            locals.map(|(index, it)| (Some(index), file.hcl.value(it))).collect()
                        }
                        "moved" | "removed" | "import" => Vec::new(),
                        _ => vec![(None, file.hcl.contents(block))],
                    };
                    for (local, code) in scopes {
                        let is_use = |&at: &usize| {
                            ["module", "local"].iter().any(|root| starts_reference(code, at, root))
                                && code.word(at + 1) == "."
                        };
                        for at in (0..code.len()).filter(is_use) {
                            let name = format!("{}.{}", code.word(at), code.word(at + 2));
                            uses.entry(name).or_default().push(NameUse {
                                file: f,
                                block: b,
                                local,
                                at,
                            });
                        }
                    }
                }
            }
            uses
        };
        self.uses.get_or_init(find_all).get(name).map_or(&[], Vec::as_slice)
    }

    /// The calls that applying these blocks brings in, themselves included. Each is named as it is
    /// referred to, as `module.a` or `aws_vpc.main`.
    pub fn calls_needed_by(&self, targets: impl IntoIterator<Item = String>) -> BTreeSet<String> {
        let mut code = Vec::new();
        for file in &self.files {
            for block in &file.hcl.body.blocks {
                let name = if block.kind == "module" {
                    format!("module.{}", block.name())
                } else {
                    block.labels.join(".")
                };
                match block.kind.as_str() {
                    "locals" => code.extend(
                        block
                            .body
                            .attributes
                            .iter()
                            .map(|it| (format!("local.{}", it.name), file.hcl.value(it))),
                    ),
                    "provider" => code.push((String::new(), file.hcl.contents(block))),
                    _ => code.push((name, file.hcl.contents(block))),
                }
            }
        }
        let code = code.into_iter().into_group_map();
        let (mut open, mut seen) =
            (targets.into_iter().chain([String::new()]).collect_vec(), HashSet::new());
        while let Some(name) = open.pop() {
            for code in code.get(&name).into_iter().flatten().filter(|_| !seen.contains(&name)) {
                let dots = (1..code.len()).filter(|&at| code.word(at) == ".");
                open.extend(dots.map(|at| format!("{}.{}", code.word(at - 1), code.word(at + 1))));
            }
            seen.insert(name);
        }
        seen.iter().filter_map(|name| name.strip_prefix("module.")).map(String::from).collect()
    }

    /// The text of an expression, with that of the locals and variables that it is built from.
    pub fn text_behind(&self, expression: Expr<'_>) -> String {
        let (mut open, mut seen, mut text) = (vec![expression], HashSet::new(), String::new());
        while let Some(code) = open.pop() {
            for at in 0..code.len() {
                text += code.word(at);
                let (kind, name) = (code.word(at), code.word(at + 2));
                if !matches!(kind, "local" | "var")
                    || !seen.insert((kind.to_owned(), name.to_owned()))
                {
                    continue;
                }
                let blocks = self.blocks(if kind == "var" { "variable" } else { "locals" });
                open.extend(blocks.filter_map(|(file, block)| match kind {
                    "var" => file.hcl.value_of(block, "default").filter(|_| block.name() == name),
                    _ => file.hcl.value_of(block, name),
                }));
            }
        }
        text
    }
}

#[cfg(test)]
mod tests {
    use crate::source::Directory;

    fn outputs(arguments: &str, file: &str, usage: &str) -> String {
        let call = format!("module \"x\" {{\n source = \"s\"\n {arguments}\n}}");
        let directory = Directory::of(
            ".".as_ref(),
            vec![("a.tf".into(), call.into()), (file.into(), usage.into())],
        );
        assert_eq!(directory.problems, [""; 0]);
        directory
            .calls()
            .next()
            .unwrap()
            .referenced_outputs()
            .into_iter()
            .collect::<Vec<_>>()
            .join(" ")
    }

    #[test]
    fn every_way_of_reading_an_output_is_found() {
        for (arguments, value, expected) in [
            ("", "\"${module.x.a.deep}-${module.x[\"b\"]} module.x.no\" # module.x.no", "a b"),
            ("", "[module.xy.no, var.module.x.no, module.x.a[0]]", "a"),
            ("count = 1", "[module.x[0].a, module.x[*].b, module.x.*.c, module.x.0.d]", "a b c d"),
            ("for_each = {}", "[module.x[\"k\"].a, module.x.k.b, values(module.x)[*].c]", "a b c"),
            ("for_each = {}", "{ for k, m in module.x : k => m.a if var.no }", "a"),
        ] {
            assert_eq!(
                outputs(arguments, "b.tf", &format!("output o {{\n value = {value}\n}}")),
                expected
            );
        }
        let indirect = "locals {\n net = module.x\n}\nresource t n {\n for_each = local.net\n a = \
                        each.value.a\n b = local.net[\"k\"].b\n}
                        resource t m {\n depends_on = [module.x]\n no = f().no\n}";
        assert_eq!(outputs("for_each = {}", "b.tf", indirect), "a b");
        assert_eq!(
            outputs(
                "",
                "b.tf.json",
                r#"{"output": {"o": {"//": "note", "value": "${module.x[\"a\"]}"}}}"#
            ),
            "a"
        );
    }
}
