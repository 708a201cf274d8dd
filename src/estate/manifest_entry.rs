//! One entry of the manifest: a module, its version, and the template of its source.

use serde::Serialize;

use crate::domain::versions::address::GitAddress;
use crate::format::input::{self, FromInput, Input};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ManifestEntry {
    pub module: String,
    /// A git ref, usually a tag such as `network/v1.8.0`.
    pub version: String,
    /// Once loaded, every entry has its template here.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub source: String,
}

impl FromInput for ManifestEntry {
    fn from_input(input: &Input<'_>) -> Option<Self> {
        let mut fields = input.fields()?;
        let (module, version): (Option<String>, Option<String>) =
            (fields.required("module"), fields.required("version"));
        let source: Option<String> = fields.optional("source");
        for (key, outcome) in [
            ("module", module.as_deref().map(check_word)),
            ("version", version.as_deref().map(check_word)),
            ("source", source.as_deref().map(check_template)),
        ] {
            if let Some(Err(problem)) = outcome {
                fields.refuse(key, problem);
            }
        }
        fields.finish();
        Some(Self { module: module?, version: version?, source: source.unwrap_or_default() })
    }
}

impl ManifestEntry {
    pub fn source_at(&self, reference: &str) -> String {
        self.source.replace("{module}", &self.module).replace("{version}", &encode(reference))
    }

    /// If `git` points into this entry's module, the path that remains below it.
    pub fn contains<'a>(&self, git: &GitAddress<'a>) -> Option<&'a str> {
        let filled = self.source_at("any");
        let own = GitAddress::parse(&filled).filter(|own| own.identity() == git.identity())?;
        let rest = git
            .subdirectory
            .unwrap_or_default()
            .strip_prefix(own.subdirectory.unwrap_or_default().trim_end_matches('/'))?;
        (rest.is_empty() || own.subdirectory.is_none() || rest.starts_with('/'))
            .then(|| rest.trim_matches('/'))
    }
}

/// These go into a URL, where they must not end the path or add a parameter.
pub fn check_word(text: &str) -> Result<(), String> {
    let allowed = |c: char| c.is_alphanumeric() || "-_./+@".contains(c);
    if text.starts_with(char::is_alphanumeric) && text.chars().all(allowed) && !text.contains("..")
    {
        return Ok(());
    }
    Err(format!(
        "{:?} is not a name or a git ref: use letters, digits and any of `-_./+@`",
        input::excerpt(text)
    ))
}

pub fn check_template(template: &str) -> Result<(), String> {
    let filled = template.replace("{module}", "m").replace("{version}", "v");
    match GitAddress::parse(&filled) {
        _ if filled.contains(['{', '}']) => {
            Err("may hold only the placeholders {module} and {version}".into())
        }
        Some(git) if git.has_secret() => {
            Err("holds a password or key; leave credentials to git's own configuration".into())
        }
        Some(_) if template.contains("ref={version}") => Ok(()),
        _ => Err("must be a git address with ?ref={version}".into()),
    }
}

/// Escapes only what would mean something else in a query, so that a tag's `/` stays readable.
pub fn encode(reference: &str) -> String {
    reference.replace('%', "%25").replace('+', "%2B").replace('&', "%26").replace('#', "%23")
}
