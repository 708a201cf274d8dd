//! Which outputs of a module call the rest of its directory reads.

use std::collections::{BTreeSet, HashSet};

use super::ModuleCall;
use crate::format::hcl::{Expr, Group, TokenKind};

impl ModuleCall<'_> {
    /// Where the call is used as a whole, this errs towards too many names.
    pub fn referenced_outputs(self) -> BTreeSet<String> {
        // Each local is a scope of its own, since it may be another name for the call.
        let mut scopes = Vec::new();
        for file in &self.directory.files {
            for block in &file.hcl.body.blocks {
                match block.kind.as_str() {
                    "locals" => scopes.extend(
                        block
                            .body
                            .attributes
                            .iter()
                            .map(|local| (Some(&*local.name), file.hcl.value(local))),
                    ),
                    "moved" | "removed" | "import" => {}
                    _ => scopes.push((None, file.hcl.contents(block))),
                }
            }
        }

        let mut names = BTreeSet::new();
        let (mut aliases, mut seen) = (vec![("module", self.name())], HashSet::new());
        while let Some((root, name)) = aliases.pop() {
            for &(local, code) in &scopes {
                for at in (0..code.len()).filter(|&at| {
                    starts_reference(code, at, root)
                        && code.word(at + 1) == "."
                        && code.word(at + 2) == name
                }) {
                    let start =
                        if self.has_instances() { after_key(code, at + 3) } else { Some(at + 3) };
                    match start.and_then(|start| attribute_at(code, start)) {
                        Some(output) => _ = names.insert(output),
                        None if is_dependency(code, at) => {}
                        None => {
                            names.extend(read_indirectly(code));
                            aliases.extend(
                                local
                                    .filter(|local| seen.insert(*local))
                                    .map(|local| ("local", local)),
                            );
                        }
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
