//! Errors and warnings, as the CLIs show them.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt::Write;
use std::str::FromStr;

use serde_json::Value as Json;
use tf_provider::{AttributePath, Diagnostic, Diagnostics};

use super::failure::Failure;
use super::values::{Text, TextExt, Value, configured_or};
use crate::error::{Code, Error};
use crate::format::difference::{Difference, Line};
use crate::format::input::{self, FromInput, Problems, excerpt, parse_uuid};

/// A place in a resource block.
pub trait IntoAttributePath {
    fn path(self) -> AttributePath;
}

impl IntoAttributePath for &str {
    fn path(self) -> AttributePath {
        AttributePath::new(self.to_owned())
    }
}

impl IntoAttributePath for AttributePath {
    fn path(self) -> AttributePath {
        self
    }
}

pub struct Reporter<'a>(pub &'a mut Diagnostics);

impl Reporter<'_> {
    pub fn fail(&mut self, Failure { error, attribute, summary }: Failure) {
        let summary = summary.unwrap_or_else(|| summary_of(error.code));
        let attribute = attribute.map_or_else(AttributePath::root, IntoAttributePath::path);
        self.0.errors.push(diagnostic(summary, sentences(&error), attribute));
    }

    /// The CLIs fold warnings with equal summaries into one, so any that must be seen needs its own.
    pub fn warn(&mut self, summary: impl Into<Cow<'static, str>>, detail: String) {
        self.0.warnings.push(diagnostic(summary, detail, AttributePath::root()));
    }

    /// Warns of an obstacle that something else in the same apply may yet remove.
    pub fn warn_of(&mut self, error: &Error) {
        let hint = error.hint.as_ref().map(|hint| format!("{hint} ")).unwrap_or_default();
        let detail = format!("{hint}Ignore this if an earlier step of this apply sees to it.");
        self.warn(format!("The apply may fail: {error}"), detail);
    }

    pub fn invalid(&mut self, place: impl IntoAttributePath, problem: &str) {
        let path = place.path();
        let detail = format!("{}: {problem}.", path.to_string().replace(".[", "["));
        self.0.errors.push(diagnostic("Invalid value", detail, path));
    }

    /// Checks a value by `rule` if it is known.
    pub fn check<T, U>(
        &mut self,
        place: impl IntoAttributePath,
        value: &Value<T>,
        rule: impl FnOnce(&T) -> Result<U, String>,
    ) -> Option<U> {
        rule(value.as_ref_option()?).map_err(|problem| self.invalid(place, &problem)).ok()
    }

    pub fn parse<T: FromStr<Err = String>>(
        &mut self,
        place: impl IntoAttributePath,
        value: &Text,
    ) -> Option<T> {
        self.check(place, value, |text| text.parse())
    }

    pub fn keyword<T: FromStr + strum::VariantNames>(
        &mut self,
        place: impl IntoAttributePath,
        value: &Text,
    ) -> Option<T> {
        self.check(place, value, |text| input::keyword(text))
    }

    pub fn uuid(&mut self, attribute: &str, value: &Text) {
        self.check(attribute, value, |text| parse_uuid(text));
    }

    pub fn uuids(&mut self, attribute: &str, set: &Value<Vec<Text>>) {
        for item in set.iter().flatten() {
            self.uuid(attribute, &configured_or(item, String::new().into()));
        }
    }

    pub fn no_nulls(&mut self, attribute: &str, map: &Value<BTreeMap<String, Text>>) {
        if map.iter().flat_map(BTreeMap::values).any(Value::is_null) {
            self.invalid(attribute, "a value cannot be null; leave its key out");
        }
    }

    /// Checks a JSON attribute, with one error for each problem in it.
    pub fn document<T: FromInput>(
        &mut self,
        place: impl IntoAttributePath,
        value: &Text,
    ) -> Option<T> {
        let place = place.path();
        let parsed = value.json()?.map_err(|error| self.invalid(place.clone(), &error.message));
        let problems = match input::read(&parsed.ok()?) {
            Ok(document) => return Some(document),
            Err(Problems(problems)) => problems,
        };
        problems.iter().for_each(|problem| self.invalid(place.clone(), &problem.to_string()));
        None
    }

    /// Reports problems whose paths are attribute names.
    pub fn problems(&mut self, Problems(problems): Problems) {
        problems.iter().for_each(|problem| self.invalid(problem.path.as_str(), &problem.message));
    }
}

fn diagnostic(
    summary: impl Into<Cow<'static, str>>,
    detail: String,
    attribute: AttributePath,
) -> Diagnostic {
    Diagnostic { summary: summary.into(), detail: detail.into(), attribute }
}

fn sentences(error: &Error) -> String {
    // A message may end in an indented listing, and may start with a name that must keep its case.
    let stop = if error.message.contains('\n') { "" } else { "." };
    let hint = error.hint.as_ref().map(|hint| format!("\n\n{hint}")).unwrap_or_default();
    format!("{}{stop}{hint}", error.message)
}

fn summary_of(code: Code) -> &'static str {
    match code {
        Code::InvalidInput | Code::ResourceTypeContractInvalid => "Invalid value",
        Code::ModuleOutputDeclarationRequired
        | Code::ModuleOutputContractMismatch
        | Code::ModuleResourceTypeNonconformant => "Definition does not fit its resource type",
        Code::Forbidden | Code::Unauthenticated => "Permission denied",
        Code::NotFound | Code::UnknownReference => "Not found",
        Code::StaleRevision => "Changed since it was reviewed",
        Code::AlreadyExists => "Already exists",
        Code::Unavailable | Code::Contended | Code::UnknownRoute => "Backend unavailable",
        Code::Internal => "Backend error",
        _ => "Refused by the release rules",
    }
}

/// Lists differences as indented lines, which the CLIs do not re-wrap.
pub fn listing(differences: &[Difference]) -> String {
    const MOST_LINES: usize = 20;

    let mut out = String::new();
    for difference in differences.iter().take(MOST_LINES) {
        let name = difference.name();
        // Such values often come from sensitive variables, and a provider cannot tell which do.
        let guarded = ["module_inputs", "params", "dependencies", "coprovisioned", "configuration"];
        if difference.path.iter().any(|key| guarded.contains(&key.as_str())) {
            _ = write!(out, "\n  {name}: differs");
        } else if let Some(lines) = difference.text_lines() {
            _ = write!(out, "\n  {name}:");
            for line in lines.iter().take(MOST_LINES) {
                match line {
                    Line::Removed(text) => _ = write!(out, "\n    - {}", excerpt(text)),
                    Line::Added(text) => _ = write!(out, "\n    + {}", excerpt(text)),
                    Line::Same(_) | Line::Gap => {}
                }
            }
        } else {
            let show = |side: &Option<Json>| {
                side.as_ref().map_or("(absent)".into(), |v| excerpt(&v.to_string()))
            };
            _ = write!(
                out,
                "\n  {name}: {} -> {}",
                show(&difference.before),
                show(&difference.after)
            );
        }
    }
    if differences.len() > MOST_LINES {
        _ = write!(out, "\n  and {} more", differences.len() - MOST_LINES);
    }
    out
}
