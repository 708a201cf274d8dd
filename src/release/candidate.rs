//! A definition derived from git alone.
//!
//! Configurations hold this result, and a published definition cannot change. So for the same tag
//! it must come out the same on every machine and in every later release of ours.

use std::sync::Arc;

use serde_json::{Value, json};

use super::Tag;
use crate::domain::SemVer;
use crate::domain::packages::normalised;
use crate::domain::versions::address::AddressParts;
use crate::domain::versions::address::GitAddress;
use crate::domain::versions::{Content, Definition, Param, Publication, SourceTag};
use crate::error::{Error, Result};
use crate::format::json::Object;
use crate::source::{Changes, Interface, LocalPackage, Repository};

/// Leaves room within the limit for the notes of what was waived.
const NOTES_CHARS: usize = 6_000;

/// Where modules are read, and how consumers reach them.
pub struct Origin<'a> {
    pub repository: &'a Repository,
    pub url: Option<&'a str>,
    pub path: Option<&'a str>,
}

pub struct TaggedModule<'a> {
    pub(super) repository: &'a Repository,
    pub tag: Tag,
    pub commit: String,
    path: String,
    pub module_source: String,
    pub interface: Arc<Interface>,
}

impl<'a> Origin<'a> {
    /// As a git address, without credentials.
    pub fn address(&self) -> Result<String> {
        let unusable = |why: &str| {
            Error::invalid(format!("the repository's URL {why}")).hint(
                "Give the URL that consumers clone, as https://, ssh://, file:// or \
                 user@host:path.",
            )
        };
        let given = self
            .url
            .map(str::to_owned)
            .or_else(|| self.repository.remote_url())
            .ok_or_else(|| unusable("is unknown, as it has no remote; use --url"))?;
        let bare = AddressParts::of(given.trim().trim_start_matches("git::"))
            .location
            .trim_end_matches('/');
        let address = match bare.split_once("://") {
            Some((scheme, rest)) => {
                let (authority, path) = rest.split_once('/').unwrap_or((rest, ""));
                let (login, host) = authority.rsplit_once('@').unwrap_or(("", authority));
                // Over HTTPS the user name is often a token. Over SSH it is needed, and harmless.
                let user =
                    login.split(':').next().filter(|user| scheme == "ssh" && !user.is_empty());
                format!(
                    "git::{scheme}://{}{host}/{path}",
                    user.map(|user| format!("{user}@")).unwrap_or_default()
                )
            }
            None if bare.starts_with('/') => format!("git::file://{bare}"),
            None => bare.to_owned(),
        };
        let git = GitAddress::parse(&address)
            .filter(|git| git.subdirectory.is_none())
            .ok_or_else(|| unusable("is not one that a version can hold"))?;
        Ok(git.in_long_form().unwrap_or(address))
    }

    /// Whether `git` names this repository. `None` if our own address is unknown.
    pub(super) fn is_at(&self, git: &GitAddress<'_>) -> Option<bool> {
        Some(GitAddress::parse(&self.address().ok()?)?.identity() == git.identity())
    }

    /// The given path, or else the first that holds a module of `modules/<module>`, the directory
    /// in the tag, and for a repository of one module the top.
    pub(super) fn locate(
        &self,
        tag: &Tag,
        has_module: impl Fn(&str) -> Result<bool>,
    ) -> Result<String> {
        let checked = |path: &str| {
            normalised("", path).filter(|path| !path.contains(['?', '#', '%'])).ok_or_else(|| {
                Error::invalid(
                    "the path must lie within the repository, and hold no `?`, `#` or `%`",
                )
            })
        };
        if let Some(path) = self.path {
            return checked(path);
        }
        let usual = checked(&format!("modules/{}", tag.module))?;
        for path in [Some(&usual), tag.parts.directory.as_ref()].into_iter().flatten() {
            if has_module(&checked(path)?)? {
                return checked(path);
            }
        }
        Ok(if tag.may_be_top { String::new() } else { usual })
    }

    pub fn candidate(&self, tag: Tag) -> Result<TaggedModule<'a>> {
        let (repository, commit) = (self.repository, self.repository.commit_of(&tag.name)?);
        let has_module = |path: &str| Ok(!repository.directory(&commit, path)?.is_empty());
        let path = self.locate(&tag, has_module)?;
        let interface =
            repository.interface(&commit, &path).map_err(|error| error.at(&tag.name))?;
        if let Some(place) = interface.marker_calls.first() {
            let message = format!(
                "{}:{}: this source is an estate's marker, which no consumer of the module can install",
                place.file, place.line
            );
            return Err(Error::invalid(message)
                .at(&tag.name)
                .hint("Give the real address there, and tag again."));
        }
        let subdirectory = Some(&*path).filter(|path| !path.is_empty());
        let module_source = GitAddress {
            repository: &self.address()?,
            subdirectory,
            query: vec![("ref", &commit)],
        }
        .to_string();
        Ok(TaggedModule { repository, tag, commit, path, module_source, interface })
    }
}

impl TaggedModule<'_> {
    pub(super) fn source_tag(&self) -> Result<SourceTag> {
        let committed_at = self.repository.commit_time(&self.commit)?;
        Ok(SourceTag { name: self.tag.name.clone(), committed_at })
    }

    /// The inner error says why it can have none.
    pub fn package(&self) -> Result<Result<LocalPackage, String>> {
        self.repository.package(&self.commit, &self.path)
    }

    pub fn digest(&self) -> Result<String> {
        self.repository.digest(&self.commit, &self.path)
    }

    /// `output_schema` replaces the derived declaration, once the real outputs bear it out.
    pub fn publication(&self, output_schema: Option<&Object>) -> Result<Publication> {
        let params = self.interface.variables.iter().map(|(name, variable)| {
            (
                name.clone(),
                Param {
                    kind: variable.slot.kind.as_param(),
                    is_optional: variable.slot.default.is_some(),
                    description: variable.common.description.clone(),
                },
            )
        });
        let properties: Value =
            self.interface.outputs.keys().map(|name| (name, json!({}))).collect();
        let derived = Object::from_iter([
            ("type".into(), "object".into()),
            ("properties".into(), properties),
        ]);
        let content = Content {
            module_source: self.module_source.clone(),
            module_params: params.collect(),
            output_schema: Some(output_schema.map_or(Ok(derived), |schema| {
                self.check_outputs(schema).map(|()| schema.clone())
            })?),
            ..Content::default()
        };
        let definition = Definition {
            content,
            source_revision: self.commit.clone(),
            artifact_digest: Some(self.digest()?),
            release_notes: self.notes()?,
        };
        definition.publication_problems().into_result()?;
        Ok(Publication::new(self.tag.number.clone(), definition))
    }

    fn check_outputs(&self, schema: &Object) -> Result<()> {
        let properties = schema
            .get("properties")
            .and_then(Value::as_object)
            .into_iter()
            .flat_map(Object::keys)
            .map(String::as_str);
        let required = schema
            .get("required")
            .and_then(Value::as_array)
            .into_iter()
            .flatten()
            .filter_map(Value::as_str);
        match properties.chain(required).find(|name| !self.interface.outputs.contains_key(*name)) {
            None => Ok(()),
            Some(name) => Err(Error::invalid(format!(
                "the output schema declares {name:?}, but {} has no such output",
                self.tag.name
            ))
            .hint("Add the output, and tag again.")),
        }
    }

    fn notes(&self) -> Result<String> {
        let mut notes = self.repository.tag_message(&self.tag.name)?;
        if notes.is_empty() {
            let since = self.previous_release()?.map(|(_, commit)| commit);
            let subjects = self.repository.subjects(since.as_deref(), &self.commit, &self.path)?;
            notes = subjects
                .iter()
                .map(|subject| format!("- {subject}"))
                .collect::<Vec<_>>()
                .join("\n");
        }
        Ok(notes.chars().filter(|&c| c != '\0').take(NOTES_CHARS).collect())
    }

    /// The highest stable tag of the module that is below this one and in its history.
    fn previous_release(&self) -> Result<Option<(SemVer, String)>> {
        let siblings = self.repository.stable_siblings(&self.tag.parts);
        let earlier =
            &siblings[siblings.partition_point(|(it, _)| !self.tag.number.is_above(it))..];
        let mut commits = earlier.iter().filter_map(|(number, name)| {
            Some((number.clone(), self.repository.commit_of(name).ok()?))
        });
        let previous =
            commits.find(|(_, commit)| self.repository.is_ancestor(commit, &self.commit));
        if self
            .repository
            .lacks_history(previous.as_ref().map(|(_, commit)| &**commit), &self.commit)?
        {
            return Err(Error::invalid(format!(
                "this shallow clone lacks the history between {} and the release before it",
                self.tag.name
            ))
            .hint("Run `git fetch --unshallow --tags`."));
        }
        Ok(previous)
    }

    /// Against the previous tag, which unlike the Default is the same tomorrow.
    pub fn changes_since_previous_release(&self) -> Result<Option<Changes>> {
        let Some((since, commit)) = self.previous_release()? else { return Ok(None) };
        let old = self
            .repository
            .interface(&commit, &self.path)
            .map_err(|error| error.at(format_args!("the previous release, {since}")))?;
        Ok(Some(Changes::between(since, &old, &self.interface)))
    }
}
