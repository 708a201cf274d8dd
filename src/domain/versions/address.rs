//! Module source addresses.

use itertools::Itertools;

use crate::format::input::check_text;
use crate::limits;

/// The `module_source` of a version that holds its own code.
pub const INLINE: &str = "inline";

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SourceAddress<'a> {
    Inline,
    Path,
    Registry,
    Git(GitAddress<'a>),
}

/// `repository[//subdirectory][?query]`, each part as it was spelt.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GitAddress<'a> {
    /// Includes the `git::` prefix if there was one.
    pub repository: &'a str,
    pub subdirectory: Option<&'a str>,
    pub query: Vec<(&'a str, &'a str)>,
}

/// Any source, split as the CLIs split it: `package[//directory][?query]`.
#[derive(Clone, Copy)]
pub struct AddressParts<'a> {
    pub package: &'a str,
    pub directory: Option<&'a str>,
    pub query: &'a str,
    /// The package and the directory together.
    pub location: &'a str,
}

impl<'a> AddressParts<'a> {
    pub fn of(address: &'a str) -> Self {
        let (location, query) = address.split_once('?').unwrap_or((address, ""));
        let after_scheme = location.find("://").map_or(0, |at| at + 3);
        let (package, directory) = match location[after_scheme..].find("//") {
            Some(at) => (&location[..after_scheme + at], Some(&location[after_scheme + at + 2..])),
            None => (location, None),
        };
        Self { package, directory, query, location }
    }

    pub fn parameters(self) -> impl Iterator<Item = (&'a str, &'a str)> {
        let pairs = self.query.split('&').filter(|pair| !pair.is_empty());
        pairs.map(|pair| pair.split_once('=').unwrap_or((pair, "")))
    }
}

impl<'a> SourceAddress<'a> {
    /// Messages never repeat the address, which may hold a password.
    pub fn parse(text: &'a str) -> Result<Self, String> {
        check_text(text, limits::SOURCE_CHARS)?;
        if text == INLINE {
            return Ok(Self::Inline);
        }
        if text != text.trim() || text.contains(char::is_control) {
            return Err("must not have control characters or white space around it".into());
        }
        if let Some(path) = text.strip_prefix('/') {
            if path.split('/').any(|segment| matches!(segment, "" | "." | "..")) {
                return Err("a path must not have empty, `.` or `..` segments".into());
            }
            return Ok(Self::Path);
        }
        let schemes = ["git::https://", "git::ssh://", "git::file://"];
        let may_publish = |git: &GitAddress<'_>| {
            !git.repository.contains("://") || schemes.iter().any(|it| text.starts_with(it))
        };
        if let Some(git) = GitAddress::parse(text).filter(may_publish) {
            return Ok(Self::Git(git));
        }
        if text.starts_with("github.com/") || text.starts_with("bitbucket.org/") {
            return Err("write the full address, starting with git::https://".into());
        }
        let parts: Vec<_> = AddressParts::of(text).package.split('/').collect();
        let is_name = |part: &&str| !matches!(*part, "" | "." | "..") && !part.contains("::");
        if matches!(parts.len(), 3 | 4) && parts.iter().all(is_name) {
            return Ok(Self::Registry);
        }
        Err("must be `inline`, an absolute path, a git address (git::https://, git::ssh://, \
             git::file:// or user@host:path) or a registry address (namespace/name/provider)"
            .into())
    }
}

impl<'a> GitAddress<'a> {
    pub fn parse(text: &'a str) -> Option<Self> {
        let parts = AddressParts::of(text);
        let schemes =
            ["git::https://", "git::ssh://", "git::file://", "git::http://", "git::git://"];
        let path_start = match schemes.iter().find(|scheme| text.starts_with(**scheme)) {
            Some(scheme) => scheme.len(),
            None => scp_path_start(parts.location)?,
        };
        (parts.package.len() > path_start).then(|| Self {
            repository: parts.package,
            subdirectory: parts.directory,
            query: parts.parameters().collect(),
        })
    }

    /// The first `ref`, which is the one that the CLIs use.
    pub fn reference(&self) -> Option<&'a str> {
        self.query.iter().find(|(key, _)| *key == "ref").map(|(_, value)| *value)
    }

    pub fn decoded_reference(&self) -> Option<String> {
        self.reference().map(decode_parameter)
    }

    /// The same for every way of writing one repository: `host/path`.
    pub fn identity(&self) -> String {
        let bare = self.repository.trim_start_matches("git::");
        let place = bare
            .split_once("://")
            .map_or_else(|| bare.replacen(':', "/", 1), |(_, place)| place.to_owned());
        let (authority, path) = place.split_once('/').unwrap_or((&place, ""));
        let host = authority.rsplit('@').next().unwrap_or_default();
        // Hosts such as GitHub, Azure DevOps and Bitbucket spell SSH and HTTPS differently.
        let host = host.split(':').next().unwrap_or_default().trim_start_matches("ssh.");
        let path = path.trim_matches('/').trim_end_matches(".git").replacen("/_git/", "/", 1);
        format!("{host}/{}", path.trim_start_matches("v3/").trim_start_matches("scm/"))
            .to_lowercase()
    }

    /// Where a browser would find the repository.
    pub fn web_address(&self) -> Option<String> {
        match self.repository.strip_prefix("git::https://") {
            Some(place) => {
                Some(format!("https://{}", place.rsplit('@').next()?.trim_end_matches(".git")))
            }
            None => Some(self.identity())
                .filter(|it| !it.starts_with('/'))
                .map(|it| format!("https://{it}")),
        }
    }

    /// A host without a dot or a path is no real address, so an estate takes it for a marker.
    pub fn marker(&self) -> Option<&'a str> {
        self.repository.strip_prefix("git::https://").filter(|host| !host.contains(['.', '/', ':']))
    }

    /// The short form works only for the user `git`. For another, this is the form that does.
    pub fn in_long_form(&self) -> Option<String> {
        let (login, path) = self.repository.trim_start_matches("git::").split_once(':')?;
        let is_short = login.contains('@') && !login.starts_with("git@");
        is_short.then(|| format!("git::ssh://{login}/{}", path.trim_start_matches('/')))
    }

    pub fn has_secret(&self) -> bool {
        let after_scheme = self.repository.split_once("://").map_or("", |(_, rest)| rest);
        let authority = after_scheme.split('/').next().unwrap_or_default();
        // A token can stand in for the user. Those of the common hosts are longer than most names.
        let is_token = |user: &str| self.repository.starts_with("git::https:") && user.len() >= 20;
        let login = authority.rsplit_once('@').map_or("", |(login, _)| login);
        login.contains(':') || is_token(login) || self.query.iter().any(|(key, _)| *key == "sshkey")
    }
}

impl std::fmt::Display for GitAddress<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.repository)?;
        self.subdirectory.iter().try_for_each(|path| write!(f, "//{path}"))?;
        let separators = std::iter::once('?').chain(std::iter::repeat('&'));
        separators
            .zip(&self.query)
            .try_for_each(|(separator, (key, value))| write!(f, "{separator}{key}={value}"))
    }
}

/// A shorthand such as `github.com/org/repo` as the CLIs expand it. Anything else stays as it is.
pub fn expand_shorthand(source: &str) -> String {
    // Some write the directory after the ref. No ref can hold `//`, so that is what it means.
    if let Some((location, query)) = source.split_once("?ref=")
        && let Some((reference, directory)) =
            query.split_once("//").filter(|_| !query.contains(['&', '?']))
    {
        return expand_shorthand(&format!("{location}//{directory}?ref={reference}"));
    }
    let bare = source.strip_prefix("git::").unwrap_or(source);
    let AddressParts { package, directory, location, .. } = AddressParts::of(bare);
    let (below, query) = (directory.unwrap_or_default(), &bare[location.len()..]);
    match package.trim_end_matches('/').splitn(4, '/').collect::<Vec<_>>()[..] {
        // With four parts, that host means its registry.
        ["gitlab.com", _, _, _] => source.into(),
        [host @ ("github.com" | "bitbucket.org" | "gitlab.com"), owner, name, ref rest @ ..] => {
            let path = rest.iter().chain([&below]).filter(|it| !it.is_empty()).join("/");
            let path = if path.is_empty() { path } else { format!("//{path}") };
            format!(
                "git::https://{host}/{owner}/{}.git{path}{query}",
                name.trim_end_matches(".git")
            )
        }
        _ if source.starts_with("git://") => format!("git::{source}"),
        _ if source.starts_with("git::/") => format!("git::file://{bare}"),
        _ => source.into(),
    }
}

/// Where the path begins in `[git::]user@host:path`.
fn scp_path_start(location: &str) -> Option<usize> {
    let bare = location.strip_prefix("git::").unwrap_or(location);
    let (login, path) = bare.split_once(':')?;
    let (user, host) = login.split_once('@')?;
    let valid = !user.is_empty() && !host.is_empty() && !login.contains('/');
    valid.then_some(location.len() - path.len())
}

/// Whether `text` is a whole SHA-1 or SHA-256 commit id.
pub fn is_commit_id(text: &str) -> bool {
    matches!(text.len(), 40 | 64) && is_lowercase_hex(text)
}

pub fn is_lowercase_hex(text: &str) -> bool {
    text.bytes().all(|b| matches!(b, b'0'..=b'9' | b'a'..=b'f'))
}

/// A `+` stays what it is, as in a version's build metadata.
pub fn decode_parameter(value: &str) -> String {
    let query = format!("it={}", value.replace('+', "%2B"));
    url::form_urlencoded::parse(query.as_bytes()).map(|(_, value)| value).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn git_addresses_split_into_their_parts() {
        for (text, repository, subdirectory) in [
            ("git::https://h/o/r.git//m/n?depth=1&ref=x", "git::https://h/o/r.git", Some("m/n")),
            ("git::file:///srv/r//m?ref=x", "git::file:///srv/r", Some("m")),
            ("git@h:o/r.git?ref=x&depth=1", "git@h:o/r.git", None),
            ("git::git@h:o/r.git//m?ref=x", "git::git@h:o/r.git", Some("m")),
        ] {
            let git = GitAddress::parse(text).unwrap();
            assert_eq!((git.repository, git.subdirectory), (repository, subdirectory));
            assert_eq!(git.reference(), Some("x"));
        }
    }

    #[test]
    fn other_forms_are_classified_or_refused() {
        assert_eq!(SourceAddress::parse("/opt/m"), Ok(SourceAddress::Path));
        assert_eq!(SourceAddress::parse("ns/vpc/aws//sub"), Ok(SourceAddress::Registry));
        assert_eq!(SourceAddress::parse("h.io/ns/vpc/aws"), Ok(SourceAddress::Registry));
        let refused = ["", "/", "/a//b", "/a/../b", "./a/b", "github.com/o/r", "git::http://h/o/r"];
        for bad in refused.into_iter().chain(["git::https://", "https://h/a.zip", "a/b"]) {
            assert!(SourceAddress::parse(bad).is_err(), "{bad}");
        }
    }
}
