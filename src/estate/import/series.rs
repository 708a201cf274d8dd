//! Which module of a repository a call is of, and which tags release that.

use std::collections::HashSet;

use crate::domain::naming;
use crate::domain::tags::{TagName, TagPattern};
use crate::domain::versions::RemoteSource;
use crate::source::Repository;

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct TagSeries {
    /// The module's directory, which may lie above the one that is called.
    pub directory: String,
    /// The name that its tags have. `None` for plain tags such as `v1.2.3`.
    pub name: Option<String>,
}

fn holds_module(repository: &Repository, tag: &str, directory: &str) -> bool {
    let found = repository.commit_of(tag).and_then(|it| repository.directory(&it, directory));
    found.is_ok_and(|it| !it.is_empty())
}

impl TagSeries {
    /// A tag that names a directory on the way to the call names its module. With plain tags it is
    /// the whole repository if that is a module, and else the directory that is called.
    pub fn of(call: &RemoteSource, repository: &Repository, pattern: Option<&TagPattern>) -> Self {
        let read = |tag| Some((tag, TagName::read(tag, pattern)?));
        let called = call.reference.as_deref().and_then(read);
        // A call may have the tag of another module by mistake, so the other tags are looked at too.
        let tags: Vec<_> = match called {
            Some(tag) if tag.1.module.is_none() => vec![tag],
            _ => called.into_iter().chain(repository.tags().filter_map(read)).collect(),
        };
        let parts: Vec<_> = call.directory.split('/').collect();
        for length in (1..=parts.len()).rev() {
            let directory = parts[..length].join("/");
            let Ok(last) = naming::slug(parts[length - 1]) else { continue };
            let names_it =
                |it: &&(_, TagName)| it.1.module.is_some() && it.1.is_of(&last, &directory);
            if let Some((_, tag)) = tags.iter().find(names_it) {
                return Self { directory, name: tag.module.clone() };
            }
        }
        let name = call.reference.as_deref().and_then(read).and_then(|(_, it)| it.module);
        let plain = tags.iter().filter(|(_, it)| it.module.is_none() && name.is_none());
        let latest = plain.max_by(|a, b| a.1.number.precedence(&b.1.number));
        let is_one_module = latest.is_some_and(|(tag, _)| holds_module(repository, tag, ""));
        let directory = if is_one_module { String::new() } else { call.directory.clone() };
        Self { directory, name }
    }

    /// Those at which the directory holds a module.
    pub fn tags(&self, repository: &Repository, pattern: Option<&TagPattern>) -> HashSet<String> {
        let is_ours = |tag: &&str| {
            let Some(read) = TagName::read(tag, pattern) else { return false };
            // In `aws/iam/v1.0.0` and `gcp/iam/v1.0.0`, only the rest tells them apart.
            let is_of_another = read.directory.as_ref().is_some_and(|it| {
                it.contains('/') && !self.directory.is_empty() && !self.directory.ends_with(it)
            });
            read.module == self.name
                && !is_of_another
                && holds_module(repository, tag, &self.directory)
        };
        repository.tags().filter(is_ours).map(String::from).collect()
    }
}
