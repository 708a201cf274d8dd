//! Small validated types. `parse` is for what users type; serde trusts a store or a server.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use uuid::Uuid;

use super::SemVer;
use crate::error::{Code, Error, Result};
use crate::format::input::{FromInput, Input, check_text, excerpt};
use crate::format::json;
use crate::limits;

macro_rules! validated_text {
    ($(#[$doc:meta])* $name:ident, $rule:expr) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
        #[serde(transparent)]
        pub struct $name(String);

        impl std::str::FromStr for $name {
            type Err = String;

            fn from_str(text: &str) -> Result<Self, String> {
                let rule: fn(&str) -> Result<&str, String> = $rule;
                rule(text).map(|accepted| Self(accepted.to_owned()))
            }
        }

        impl FromInput for $name {
            fn from_input(input: &Input<'_>) -> Option<Self> {
                input.accept(input.text()?.parse())
            }
        }

        impl std::ops::Deref for $name {
            type Target = str;

            fn deref(&self) -> &str {
                &self.0
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(&self.0)
            }
        }
    };
}

validated_text!(
    /// The id of a module or a resource type.
    Slug,
    slug
);

validated_text!(
    /// The organisation that everything else belongs to.
    OrgId,
    |text| word(text, "an organisation id", "-_.")
);

validated_text!(
    /// Names a token, and its holder in history.
    TokenName,
    |text| word(text, "a token name: use letters, digits and any of `-_.@`", "-_.@")
);

validated_text!(
    /// A module's id, in which `*` stands for any text and `?` for one character.
    ModuleGlob,
    |text| {
        let is_allowed = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || "-*?".contains(c);
        let is_valid = text.chars().all(is_allowed) && glob::Pattern::new(text).is_ok();
        if is_valid && (1..=limits::ID_CHARS).contains(&text.len()) {
            return Ok(text);
        }
        Err(format!("{:?} is neither a module's id nor a glob such as 'network-*'", excerpt(text)))
    }
);

impl ModuleGlob {
    pub fn matches(&self, module: &Slug) -> bool {
        glob::Pattern::new(self).is_ok_and(|it| it.matches(module))
    }
}

validated_text!(
    /// Either half of a module provider's `<type>.<id>`.
    ProviderName,
    |text| {
        let allowed = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || "_-".contains(c);
        let has_valid_characters = starts_lowercase(text) && text.chars().all(allowed);
        check_id(text, has_valid_characters, "lowercase letters, digits, `_` and `-`, starting with a letter")
    }
);

validated_text!(
    /// Why a change was made. Surrounding white space is dropped.
    Reason,
    |text| prose(text, limits::REASON_CHARS)
);

validated_text!(
    /// What people call a project or an environment. Surrounding white space is dropped.
    DisplayName,
    |text| prose(text, limits::DISPLAY_NAME_CHARS)
);

validated_text!(
    /// Makes a retry of a command return the first answer.
    IdempotencyKey,
    |text| {
        let printable = text.bytes().all(|b| (b' '..=b'~').contains(&b)) && text == text.trim();
        if printable && (8..=200).contains(&text.len()) {
            return Ok(text);
        }
        Err("must be 8 to 200 printable ASCII characters".into())
    }
);

validated_text!(
    /// A module's slug or UUID.
    ModuleRef,
    |text| if is_uuid(text) { Ok(text) } else { slug(text) }
);

validated_text!(
    /// A version's UUID or SemVer, or the opaque id of history that predates SemVer.
    VersionRef,
    |text| match text.strip_prefix('v').map(str::parse::<SemVer>) {
        Some(Ok(meant)) => Err(format!("write {meant}, without the leading `v`")),
        _ => word(text, "a version's SemVer or UUID", "-_.+"),
    }
);

fn prose(text: &str, most_chars: usize) -> Result<&str, String> {
    check_text(text, most_chars)?;
    Some(text.trim()).filter(|text| !text.is_empty()).ok_or_else(|| "must not be blank".into())
}

fn starts_lowercase(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_lowercase())
}

fn is_uuid(text: &str) -> bool {
    text.len() == uuid::fmt::Hyphenated::LENGTH && Uuid::try_parse(text).is_ok()
}

fn slug(text: &str) -> Result<&str, String> {
    let part = |part: &str| {
        !part.is_empty() && part.bytes().all(|b| b.is_ascii_lowercase() || b.is_ascii_digit())
    };
    let has_valid_characters = starts_lowercase(text) && text.split('-').all(part);
    check_id(
        text,
        has_valid_characters,
        "lowercase letters, digits and single hyphens, starting with a letter",
    )
}

fn check_id<'a>(
    text: &'a str,
    has_valid_characters: bool,
    alphabet: &str,
) -> Result<&'a str, String> {
    if has_valid_characters && (2..=limits::ID_CHARS).contains(&text.len()) {
        return Ok(text);
    }
    Err(format!("{:?} is not a valid id: use 2 to {} {alphabet}", excerpt(text), limits::ID_CHARS))
}

/// Text that is safe as one segment of a URL path.
fn word<'a>(text: &'a str, what: &str, punctuation: &str) -> Result<&'a str, String> {
    let allowed = |c: char| c.is_ascii_alphanumeric() || punctuation.contains(c);
    let starts_well = text.starts_with(|c: char| c.is_ascii_alphanumeric());
    if starts_well && text.len() <= limits::SEMVER_CHARS && text.chars().all(allowed) {
        return Ok(text);
    }
    Err(format!("{:?} is not {what}", excerpt(text)))
}

impl OrgId {
    /// The organisation of a store that is used without a server, unless another is named.
    pub const DEFAULT: &str = "default";
}

impl IdempotencyKey {
    pub fn random() -> Self {
        Self(Uuid::new_v4().to_string())
    }
}

/// The SHA-256 of a value's JSON, in hexadecimal. Only that of a `Storable` may be stored.
pub fn fingerprint(value: &impl Serialize) -> String {
    hex::encode(Sha256::digest(json::to_string(value)))
}

impl ModuleRef {
    pub fn uuid(&self) -> Option<Uuid> {
        is_uuid(self).then(|| Uuid::try_parse(self).ok()).flatten()
    }
}

impl From<&Slug> for ModuleRef {
    fn from(slug: &Slug) -> Self {
        Self(slug.0.clone())
    }
}

impl From<Uuid> for ModuleRef {
    fn from(uuid: Uuid) -> Self {
        Self(uuid.to_string())
    }
}

impl VersionRef {
    pub fn uuid(&self) -> Option<Uuid> {
        Uuid::try_parse(self).ok()
    }
}

impl From<&SemVer> for VersionRef {
    fn from(version: &SemVer) -> Self {
        Self(version.to_string())
    }
}

impl From<Uuid> for VersionRef {
    fn from(uuid: Uuid) -> Self {
        Self(uuid.to_string())
    }
}

/// A `resource_version`: it starts at 1 and grows by 1 with each change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct Revision(i64);

impl Revision {
    pub const FIRST: Self = Self(1);

    pub fn new(number: i64) -> Result<Self, String> {
        if number < 1 { Err("must be 1 or more".into()) } else { Ok(Self(number)) }
    }

    pub fn get(self) -> i64 {
        self.0
    }

    pub fn next(self) -> Self {
        Self(self.0.saturating_add(1))
    }

    /// Refuses a command that was decided on another revision of `record`.
    pub fn require(
        self,
        expected: Self,
        name: impl fmt::Display,
        record: &impl Serialize,
    ) -> Result<()> {
        if self == expected {
            return Ok(());
        }
        let message = format!("{name} is at revision {self}, but the command expected {expected}");
        Err(Error::new(Code::StaleRevision, message)
            .hint(format!("Review its current state, then submit again with revision {self}."))
            .detail("current", record))
    }
}

impl std::str::FromStr for Revision {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Self::new(text.parse().map_err(|_| "must be a whole number")?)
    }
}

impl FromInput for Revision {
    fn from_input(input: &Input<'_>) -> Option<Self> {
        input.accept(Self::new(i64::from_input(input)?))
    }
}

impl fmt::Display for Revision {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slugs_follow_the_id_pattern() {
        for good in ["ab", "a-1", "network-peering", &"a".repeat(100)] {
            assert!(good.parse::<Slug>().is_ok(), "{good}");
        }
        for bad in ["", "a", "1a", "a-", "a--b", "Ab", "a_b", "a/b", "aé", &"a".repeat(101)] {
            assert!(bad.parse::<Slug>().is_err(), "{bad}");
        }
    }

    #[test]
    fn reasons_are_trimmed_and_never_blank() {
        assert_eq!(&*" why \n".parse::<Reason>().unwrap(), "why");
        assert!(" \t".parse::<Reason>().is_err());
        assert!("é".repeat(2000).parse::<Reason>().is_ok());
        assert!("é".repeat(2001).parse::<Reason>().is_err());
    }

    #[test]
    fn a_reference_cannot_leave_its_path_segment() {
        for bad in ["..", "a/b", "a?b", "a#b", "a b", ""] {
            assert!(bad.parse::<VersionRef>().is_err(), "{bad}");
            assert!(bad.parse::<OrgId>().is_err(), "{bad}");
        }
        assert!("v1.2.3".parse::<VersionRef>().unwrap_err().contains("write 1.2.3"));
    }
}
