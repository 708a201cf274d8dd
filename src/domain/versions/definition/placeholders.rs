//! The `${...}` placeholders that fixed inputs may hold.

use serde_json::Value;

use crate::format::input::{excerpt, suggest};

const CONTEXT_KEYS: [&str; 7] =
    ["org_id", "project_id", "env_id", "env_type_id", "res_type", "res_class", "res_id"];

/// Checks every string in `value`, at any depth.
pub fn check(value: &Value) -> Result<(), String> {
    match value {
        Value::String(text) => expressions(text).try_for_each(check_expression),
        Value::Array(items) => items.iter().try_for_each(check),
        Value::Object(entries) => entries.values().try_for_each(check),
        _ => Ok(()),
    }
}

fn expressions(text: &str) -> impl Iterator<Item = &str> {
    text.split("${").skip(1).filter_map(|rest| {
        let end = rest.find(['{', '}'])?;
        rest[end..].starts_with('}').then(|| &rest[..end])
    })
}

fn check_expression(expression: &str) -> Result<(), String> {
    let (root, rest) = expression.trim().split_once('.').unwrap_or((expression, ""));
    let (valid, form) = match root {
        "context" if CONTEXT_KEYS.contains(&rest) => return Ok(()),
        "context" => {
            let advice = suggest(rest, CONTEXT_KEYS);
            return Err(format!("${{context.{}}} is not known; {advice}", excerpt(rest)));
        }
        "resources" | "shared" => {
            let valid =
                rest.split_once('.').is_some_and(|(alias, r)| is_word(alias) && is_output(r));
            (valid, ".<alias>.outputs.<path>")
        }
        "self" => (is_output(rest), ".outputs.<path>"),
        "select" => (is_selection(rest), ".dependencies('<filter>').outputs.<path>"),
        "var" => return Err("${var.*} is not available; declare it in module_params".into()),
        // The text is not repeated: `${` can just as well be part of a password.
        _ => {
            return Err("a ${...} placeholder must start with context, resources, shared, self \
                        or select"
                .into());
        }
    };
    if valid { Ok(()) } else { Err(format!("write the placeholder as ${{{root}{form}}}")) }
}

pub(super) fn is_word(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|b| b.is_ascii_alphanumeric() || b"_-".contains(&b))
}

fn is_output(text: &str) -> bool {
    let is_step = |step: &str| !step.is_empty() && !step.contains(char::is_whitespace);
    text.strip_prefix("outputs.").is_some_and(|path| path.split('.').all(is_step))
}

fn is_selection(text: &str) -> bool {
    fn after_step(text: &str) -> Option<&str> {
        let call = text.strip_prefix("dependencies('").or_else(|| text.strip_prefix("consumers('"));
        let (filter, rest) = call?.split_once("').")?;
        (!filter.is_empty() && !filter.contains('\'')).then_some(rest)
    }
    std::iter::successors(after_step(text), |rest| after_step(rest)).last().is_some_and(is_output)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn the_documented_forms_pass() {
        for text in [
            "b-${context.res_id}-${context.env_id}",
            "${resources.db.outputs.host}:${shared.dns.outputs.zone.name}",
            "${self.outputs.id}",
            "${select.dependencies('db.default').consumers('app').outputs.url}",
            "no placeholder: ${ {x} } $ {y} ${",
        ] {
            assert_eq!(check(&json!({"deep": [text]})), Ok(()), "{text}");
        }
    }

    #[test]
    fn other_forms_are_refused() {
        for text in [
            "${var.x}",
            "${context.env}",
            "${resources.db.host}",
            "${self.outputs.}",
            "${select.outputs.x}",
            "${}",
        ] {
            assert!(check(&json!([{"deep": text}])).is_err(), "{text}");
        }
    }
}
