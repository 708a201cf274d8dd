//! What the way in which a variable without a type is used says about its values.

use std::collections::HashMap;

use super::Directory;
use super::types::Type;
use crate::format::hcl::{Expr, Group, TokenKind};

/// These take a value of any type, and do something else for each.
const TAKE_ANYTHING: [&str; 8] =
    ["jsonencode", "yamlencode", "try", "can", "flatten", "templatefile", "templatestring", "type"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum VariableUse {
    /// As part of a longer string.
    Text,
    Condition,
    Arithmetic,
    /// It is indexed, or iterated over.
    Collection,
    /// In a way that works for several types.
    Anything,
}

/// By the name of the variable.
pub fn variable_uses(directory: &Directory) -> HashMap<String, Vec<VariableUse>> {
    let mut uses = HashMap::<_, Vec<_>>::new();
    for file in &directory.files {
        for block in &file.hcl.body.blocks {
            let code = file.hcl.contents(block);
            let mut around = Vec::new();
            for at in 0..code.len() {
                match code.kind(at) {
                    Some(TokenKind::Open(_)) => around.push(at),
                    Some(TokenKind::Close(_)) => _ = around.pop(),
                    _ if code.word(at) == "var" && code.word(at + 1) == "." => {
                        let found = uses.entry(code.word(at + 2).to_owned()).or_default();
                        found.extend(use_at(code, at, &around).filter(|it| !found.contains(it)));
                    }
                    _ => {}
                }
            }
        }
    }
    uses
}

/// `around` holds where each group that `at` stands in opens.
fn use_at(code: Expr<'_>, at: usize, around: &[usize]) -> Option<VariableUse> {
    let before = |at: usize| at.checked_sub(1).map_or("", |at| code.word(at));
    let (previous, next) = (before(at), code.word(at + 3));
    let is_beside = |signs: &[&str]| signs.contains(&previous) || signs.contains(&next);
    let is_compared = matches!(next, "=" | "!" | "<" | ">")
        || matches!(previous, "<" | ">")
        || previous == "=" && matches!(before(at - 1), "=" | "!" | "<" | ">");
    let is_in_longer_string = match around {
        &[.., string, slot] if slot + 1 == at && code.after(slot) == at + 4 => {
            let is_alone = string + 1 == slot && code.after(string) == at + 5;
            matches!(code.kind(string), Some(TokenKind::Open(Group::Quotes | Group::Heredoc)))
                && !is_alone
        }
        _ => false,
    };
    if matches!(next, "." | "[") || previous == "in" {
        Some(VariableUse::Collection)
    } else if is_in_longer_string {
        Some(VariableUse::Text)
    } else if is_beside(&["+", "-", "*", "/"]) {
        Some(VariableUse::Arithmetic)
    } else if !is_compared && (previous == "!" || next == "?" || is_beside(&["&", "|"])) {
        Some(VariableUse::Condition)
    } else if around.iter().any(|&open| TAKE_ANYTHING.contains(&before(open))) {
        Some(VariableUse::Anything)
    } else {
        None
    }
}

/// Whether a variable that had no type, and had this default and these uses, took only values of
/// `kind` from the callers that worked.
pub fn imply(kind: &Type, default: Option<&str>, uses: &[VariableUse]) -> bool {
    let is_primitive = |kind: &Type| matches!(kind, Type::String | Type::Number | Type::Bool);
    let default = default.filter(|default| *default != "null");
    let has = |wanted| uses.contains(&wanted);
    if is_primitive(kind) {
        // Numbers and booleans convert to a string, so any of these uses bears that type out.
        let is_proven = has(VariableUse::Condition) && *kind != Type::Number
            || has(VariableUse::Arithmetic) && *kind != Type::Bool
            || has(VariableUse::Text) && *kind == Type::String;
        let is_open = has(VariableUse::Anything) || has(VariableUse::Collection);
        return is_proven || !is_open && default.is_some_and(|it| is_literal_of(kind, it));
    }
    let has_plain_items = match kind {
        Type::List(item) | Type::Set(item) | Type::Map(item) => {
            matches!(**item, Type::String | Type::Any)
        }
        _ => false,
    };
    has_plain_items
        && !has(VariableUse::Anything)
        && default.is_some_and(|it| is_literal_of(kind, it))
}

fn is_literal_of(kind: &Type, literal: &str) -> bool {
    let is_bool = matches!(literal.trim_matches('"'), "true" | "false");
    let is_number = literal.parse::<f64>().is_ok();
    match kind {
        Type::Bool => is_bool,
        Type::Number => is_number,
        Type::String => literal.starts_with('"') || is_bool || is_number,
        Type::List(_) | Type::Set(_) => literal.starts_with('['),
        Type::Map(_) => literal.starts_with('{'),
        _ => false,
    }
}

#[test]
fn a_type_is_implied_only_where_nothing_else_could_have_worked() {
    let list = Type::List(Type::String.into());
    for (kind, default, code, expected) in [
        (&Type::String, Some("\"a\""), "var.x", true),
        (&Type::String, None, "\"name-${var.x}\"", true),
        (&Type::String, None, "\"${var.x}\"", false),
        (&Type::String, None, "var.x", false),
        (&Type::String, Some("\"a\""), "jsonencode({ a = var.x })", false),
        (&Type::String, Some("null"), "var.x", false),
        (&Type::Number, Some("\"a\""), "var.x", false),
        (&Type::Number, None, "\"name-${var.x}\"", false),
        (&Type::Number, None, "var.x * 2", true),
        (&Type::Bool, None, "var.x ? 1 : 0", true),
        (&Type::Bool, None, "1 == var.x ? 1 : 0", false),
        (&Type::Bool, Some("false"), "var.x", true),
        (&list, Some("[]"), "var.x[0]", true),
        (&list, Some("[]"), "flatten([var.x])", false),
        (&list, Some("{}"), "var.x", false),
    ] {
        let text = format!("resource t n {{\n a = {code}\n}}");
        let directory = Directory::of(".".as_ref(), vec![("a.tf".into(), text.into())]);
        assert_eq!(
            imply(kind, default, &variable_uses(&directory)["x"]),
            expected,
            "{kind:?} {code}"
        );
    }
}
