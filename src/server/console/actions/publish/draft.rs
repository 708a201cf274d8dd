//! A publication as the fields of a form.

use maud::{Markup, html};

use crate::domain::versions::address::INLINE;
use crate::domain::versions::{Definition, Publication, Version};
use crate::error::{Error, Result};
use crate::format::input;
use crate::format::json::{self, Object};
use crate::server::console::actions::contents;
use crate::server::console::request::ConsoleRequest;
use crate::{files, limits};

/// What the form starts from. Code and notes have fields of their own, where they need no escapes.
pub struct Draft {
    number: String,
    rest: String,
    code: String,
    notes: String,
}

impl Draft {
    pub fn new(number: String, mut definition: Definition) -> Self {
        let code = definition.content.module_source_code.take().unwrap_or_default();
        let notes = std::mem::take(&mut definition.release_notes);
        Self { number, rest: format!("{:#}", json::to_value(&definition)), code, notes }
    }

    pub fn fields(&self, request: &ConsoleRequest, replaced: Option<&Version>) -> Markup {
        // With no version to deprecate there is no reason field, so the notes must say why.
        let notes_are_the_reason = replaced.is_none();
        html! {
            label for="number" { "Version number" }
            input #number name="number" value=(request.typed("number", &self.number)) required
                maxlength=(limits::SEMVER_CHARS) spellcheck="false";
            label for="definition" { "Definition, as JSON" }
            textarea.code #definition name="definition" rows="16" required spellcheck="false" {
                (contents(request.typed("definition", &self.rest)))
            }
            p.help {
                "For a git source, change the " code { "ref" } ", " code { "source_revision" }
                " and " code { "artifact_digest" } " together, or let " code { "octl release" } " do it."
            }
            @let code = request.typed("code", &self.code);
            label for="code" { "Inline source" }
            textarea.code #code name="code" rows=(if code.is_empty() { 2 } else { 12 })
                spellcheck="false" { (contents(code)) }
            p.help { "Only where " code { "module_source" } " is " code { "inline" } "." }
            label for="notes" {
                "Release notes" @if notes_are_the_reason { ": what changes, and why" }
            }
            textarea #notes name="notes" rows="4" required[notes_are_the_reason]
                maxlength=(limits::RELEASE_NOTES_CHARS) {
                    (contents(request.typed("notes", &self.notes)))
                }
        }
    }

    /// What was submitted, if it is fit to publish.
    pub fn publication(&self, request: &ConsoleRequest) -> Result<Publication> {
        let typed = files::without_mark(request.typed("definition", ""));
        let parsed = json::parse(&json::plain_json(typed));
        let mut body: Object = input::read(&parsed.map_err(|error| error.at("definition"))?)?;
        let own_fields = ["semantic_version", "module_source_code", "release_notes"];
        if let Some(key) = own_fields.iter().find(|key| body.contains_key(**key)) {
            return Err(Error::invalid(format!("definition: {key} has a field of its own"))
                .hint("Move it there."));
        }
        let code = unless_edited(request.typed("code", ""), &self.code);
        if !code.is_empty() || body.get("module_source").is_some_and(|source| source == INLINE) {
            body.insert("module_source_code".into(), code.into());
        }
        body.insert(
            "release_notes".into(),
            unless_edited(request.typed("notes", ""), &self.notes).into(),
        );
        body.insert("semantic_version".into(), request.typed("number", "").trim().into());
        let publication: Publication = input::read(&body.into())?;
        publication.definition.publication_problems().into_result()?;
        Ok(publication)
    }
}

/// A browser rewrites line ends, so text that differs in nothing else is taken from the original.
fn unless_edited<'a>(typed: &'a str, original: &'a str) -> &'a str {
    if typed == original.replace("\r\n", "\n").replace('\r', "\n") { original } else { typed }
}
