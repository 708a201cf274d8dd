//! What makes a definition valid on its own, without looking at any store.

use std::fmt;

use super::placeholders::{self, is_word};
use super::{Definition, Dependency};
use crate::domain::catalogue::ProviderRef;
use crate::domain::versions::address::{GitAddress, SourceAddress, is_commit_id, is_lowercase_hex};
use crate::domain::versions::remote_source::exact_version;
use crate::format::hcl;
use crate::format::input::{Problems, check_text, excerpt};
use crate::limits;

impl Definition {
    /// The rules that every published definition meets, wherever it was published.
    pub fn problems(&self) -> Problems {
        let mut problems = Problems::default();
        self.check_source(&mut problems);
        self.check_collections(&mut problems);
        for (path, text, most) in [
            ("description", &self.content.description, limits::DESCRIPTION_CHARS),
            ("release_notes", &self.release_notes, limits::RELEASE_NOTES_CHARS),
            ("source_revision", &self.source_revision, limits::SOURCE_REVISION_CHARS),
        ] {
            problems.check(path, check_text(text, most));
        }
        problems
    }

    /// The further rules of our engine for new versions. Existing ones may break them, and must
    /// still import.
    pub fn publication_problems(&self) -> Problems {
        let mut problems = self.problems();
        match SourceAddress::parse(&self.content.module_source) {
            Ok(SourceAddress::Git(git)) => self.check_new_git_source(&git, &mut problems),
            Ok(SourceAddress::Registry) => self.check_new_registry_source(&mut problems),
            Ok(SourceAddress::Inline | SourceAddress::Path) | Err(_) => {}
        }
        problems
    }

    fn check_new_registry_source(&self, problems: &mut Problems) {
        if self.content.module_source.contains('?') {
            let message = "a registry address takes no query; give its version as source_revision";
            problems.add("module_source", message);
        }
        let revision = &self.source_revision;
        if !revision.trim().is_empty() && exact_version(revision).is_none() {
            let message = "must be one exact version, such as 5.0.1, because a range or a name \
                           would mean other code later";
            problems.add("source_revision", message);
        }
    }

    fn check_new_git_source(&self, git: &GitAddress<'_>, problems: &mut Problems) {
        if git.query.iter().any(|(key, _)| *key == "depth") {
            let message = "the CLIs cannot fetch a commit with `depth`; leave that out";
            problems.add("module_source", message);
        }
        if git.query.iter().filter(|(key, _)| *key == "ref").count() > 1 {
            problems.add("module_source", "has more than one `ref`; keep the commit id");
        }
        if git.has_secret() {
            let message = "holds a password or key, and published versions can never be erased; \
                           leave credentials to git's own configuration";
            problems.add("module_source", message);
        }
        if git.in_long_form().is_some() {
            problems.add(
                "module_source",
                "the CLIs take user@host:path only for the user git; write \
                 git::ssh://user@host/path",
            );
        }
        match git.reference().filter(|reference| is_commit_id(reference)) {
            None => problems.add(
                "module_source",
                "a git source needs ?ref= with a full commit id, because tags and branches move; \
                 `git rev-parse TAG^{commit}` prints it",
            ),
            Some(commit) if commit != self.source_revision => problems
                .add("source_revision", format!("must equal the ref in module_source, {commit}")),
            Some(_) => {}
        }
    }

    fn check_source(&self, problems: &mut Problems) {
        let code = self.content.module_source_code.as_deref();
        match SourceAddress::parse(&self.content.module_source) {
            Err(message) => problems.add("module_source", message),
            Ok(SourceAddress::Inline) => {
                problems.check("module_source_code", check_inline_code(code));
                if self.artifact_digest.is_some() {
                    problems.add("artifact_digest", "must be left out for inline source");
                }
            }
            Ok(_) => {
                if code.is_some() {
                    problems.add("module_source_code", "is only for module_source \"inline\"");
                }
                if self.source_revision.trim().is_empty() {
                    problems.add("source_revision", "is required for an external source");
                }
            }
        }
        let is_digest = |text: &str| {
            text.strip_prefix("sha256:").is_some_and(|hex| hex.len() == 64 && is_lowercase_hex(hex))
        };
        if self.artifact_digest.as_deref().is_some_and(|digest| !is_digest(digest)) {
            let message = "must be `sha256:` and 64 lowercase hexadecimal digits; \
                           leave it out if you do not know it";
            problems.add("artifact_digest", message);
        }
    }

    fn check_collections(&self, problems: &mut Problems) {
        let content = &self.content;
        for (path, entries) in [
            ("module_inputs", content.module_inputs.len()),
            ("module_params", content.module_params.len()),
            ("provider_mapping", content.provider_mapping.len()),
            ("dependencies", content.dependencies.len()),
            ("coprovisioned", content.coprovisioned.len()),
        ] {
            if entries > limits::COLLECTION_ENTRIES {
                let most = limits::COLLECTION_ENTRIES;
                problems.add(path, format!("has {entries} entries; the limit is {most}"));
            }
        }
        for (name, value) in &content.module_inputs {
            let path = format!("module_inputs.{}", excerpt(name));
            problems.check(&path, check_variable_name(name));
            problems.check(path, placeholders::check(value));
        }
        for name in content.module_params.keys() {
            let path = fmt::from_fn(|f| write!(f, "module_params.{}", excerpt(name)));
            problems.check(&path, check_variable_name(name));
            if content.module_inputs.contains_key(name) {
                problems.add(path, "is also in module_inputs; a variable is fixed or a parameter");
            }
        }
        for (name, provider) in &content.provider_mapping {
            let path = format!("provider_mapping.{}", excerpt(name));
            if name.len() < 2 || name.starts_with(|c: char| c.is_ascii_digit()) || !is_word(name) {
                problems.add(&path, "use 2 or more letters, digits, `_` and `-`, no digit first");
            }
            problems.check(path, provider.parse::<ProviderRef>().map(drop));
        }
        for (path, resource) in content.resources() {
            check_resource(&path, resource, problems);
        }
    }
}

fn check_inline_code(code: Option<&str>) -> Result<(), String> {
    let code = code.ok_or("is required when module_source is \"inline\"")?;
    if code.len() > limits::INLINE_CODE_BYTES {
        return Err("is larger than 1 MiB; publish it from git instead".into());
    }
    hcl::File::parse(code).map(drop).map_err(|error| format!("is not valid HCL: {error}"))
}

fn check_variable_name(name: &str) -> Result<(), String> {
    if name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_') && is_word(name) {
        return Ok(());
    }
    Err("use letters, digits, `_` and `-` in the name, starting with a letter or `_`".into())
}

fn check_resource(path: &str, resource: &Dependency, problems: &mut Problems) {
    let is_label = |text: &str| {
        is_word(text) && !text.contains('_') && !text.starts_with('-') && !text.ends_with('-')
    };
    for (key, name) in [("type", Some(&resource.resource_type)), ("class", resource.class.as_ref())]
    {
        if name.is_some_and(|name| !is_label(name) || !(2..=63).contains(&name.len())) {
            problems.add(format!("{path}.{key}"), "use 2 to 63 letters, digits and inner hyphens");
        }
    }
    let is_id =
        |id: &str| id.len() <= 63 && id == id.to_ascii_lowercase() && id.split('.').all(is_label);
    if resource.id.as_deref().is_some_and(|id| !is_id(id)) {
        let message = "use at most 63 lowercase letters, digits, inner hyphens and dots";
        problems.add(format!("{path}.id"), message);
    }
}
