//! Findings as the workflow commands that GitHub shows on a pull request.

use super::output::printable;
use crate::release::Check;
use crate::source::{Finding, Level};

/// A break is an error only if the intended number `is_too_small`, and otherwise a warning.
pub fn for_github(check: &Check, is_too_small: bool) -> String {
    let annotation = |Finding { rule, level, message, place, cure }: &Finding| {
        let kind = match level {
            Level::Major | Level::Minor if is_too_small => "error",
            Level::Major => "warning",
            Level::Minor | Level::Patch => "notice",
        };
        let text = cure.as_ref().map_or(message.clone(), |cure| format!("{message}. Add:\n{cure}"));
        let file = escaped(&place.file).replace(':', "%3A").replace(',', "%2C");
        format!(
            "::{kind} file={file},line={},title={rule} ({level})::{}\n",
            place.line,
            escaped(&text)
        )
    };
    let findings: String =
        check.changes.iter().flat_map(|it| &it.findings).map(annotation).collect();
    format!(
        "{findings}::notice title={}::Smallest valid next version: {}\n",
        check.module_id, check.next_version
    )
}

fn escaped(text: &str) -> String {
    printable(text).replace('%', "%25").replace('\n', "%0A")
}
