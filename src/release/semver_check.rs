//! Whether a new number is high enough for what changed since the latest Default.

use super::candidate::{Origin, interface_at};
use crate::domain::versions::address::GitAddress;
use crate::domain::versions::{Definition, Publication};
use crate::domain::{Reason, SemVer, Slug};
use crate::error::{Error, Result};
use crate::source::{Changes, Interface, Level};

impl Origin<'_> {
    /// `None` unless `since`, which was published as `definition`, came from git.
    pub fn changes_since(
        &self,
        module: &Slug,
        since: &SemVer,
        definition: &Definition,
        new: &Interface,
    ) -> Result<Option<Changes>> {
        let Some(git) = GitAddress::parse(&definition.content.module_source) else {
            return Ok(None);
        };
        let commit = &definition.source_revision;
        if !self.repository.has_commit(commit) {
            return Err(Error::invalid(format!(
                "{module} {since} is at {commit}, which this clone lacks, so there is nothing to check \
                 against"
            ))
            .hint("Run `git fetch --unshallow --tags`."));
        }
        let old = interface_at(self.repository, commit, git.subdirectory.unwrap_or_default())
            .map_err(|error| error.at(format_args!("{module} {since}")))?;
        Ok(Some(Changes::between(since.clone(), &old, new)))
    }
}

/// Refuses too small a step, or with a reason to `allow` it, says so in the release notes.
/// `how_to_allow` ends the hint, in the caller's terms.
pub fn check_step(
    changes: Result<Option<Changes>>,
    publication: &mut Publication,
    allow: Option<&Reason>,
    how_to_allow: &str,
) -> Result<Option<Changes>> {
    let or_allow = |error: Error| match error.hint.clone().filter(|_| !error.code.is_fault()) {
        Some(cure) => error.hint(format!("{}, or {how_to_allow}.", cure.trim_end_matches('.'))),
        None => error,
    };
    let changes = match changes {
        Err(error) if allow.is_some() && !error.code.is_fault() => None,
        changes => changes.map_err(or_allow)?,
    };
    let number = &publication.semantic_version;
    if let Some(changes) = changes.as_ref().filter(|changes| !changes.allow(number)) {
        publication.definition.release_notes +=
            &admit_break(changes, number, allow).map_err(or_allow)?;
    }
    Ok(changes)
}

/// The paragraph for the release notes, or the refusal if there is no reason to allow it.
fn admit_break(changes: &Changes, number: &SemVer, reason: Option<&Reason>) -> Result<String> {
    let grave = changes.findings.iter().filter(|finding| finding.level > Level::Patch);
    let findings: String = grave.map(|finding| format!("\n  {finding}")).collect();
    let summary = format!(
        "the changes since {} call for at least {}:{findings}",
        changes.since,
        changes.smallest_next()
    );
    match reason {
        Some(reason) => {
            Ok(format!("\n\nBreaking changes were allowed: {reason}\nBy SemVer, {summary:.1900}"))
        }
        None => Err(Error::invalid(format!("{number} is too small a step; {summary}"))
            .hint("Tag it with that number.")),
    }
}
