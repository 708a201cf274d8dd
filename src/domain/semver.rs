//! Version numbers. Identity includes build metadata; precedence ignores it.

use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::format::input::{FromInput, Input, check_text, excerpt};
use crate::limits;

/// Deliberately not `Ord`: callers must mean either identity (`==`) or [`SemVer::precedence`].
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(transparent)]
pub struct SemVer(#[schemars(with = "String")] semver::Version);

impl SemVer {
    pub fn new(major: u64, minor: u64, patch: u64) -> Self {
        Self(semver::Version::new(major, minor, patch))
    }

    pub fn precedence(&self, other: &Self) -> Ordering {
        self.0.cmp_precedence(&other.0)
    }

    pub fn is_above(&self, other: &Self) -> bool {
        self.precedence(other).is_gt()
    }

    pub fn is_prerelease(&self) -> bool {
        !self.0.pre.is_empty()
    }

    pub fn next_patch(&self) -> Self {
        Self::new(self.0.major, self.0.minor, self.0.patch.saturating_add(1))
    }

    pub fn parts(&self) -> &semver::Version {
        &self.0
    }
}

impl FromStr for SemVer {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        check_text(text, limits::SEMVER_CHARS)?;
        semver::Version::parse(text).map(Self).map_err(|cause| {
            let advice = match text.strip_prefix(['v', 'V']).map(semver::Version::parse) {
                Some(Ok(meant)) => format!("write {meant}, without the leading `v`"),
                _ => format!("{cause}; write it like 1.2.3 or 1.3.0-rc.1"),
            };
            format!("{:?} is not a semantic version: {advice}", excerpt(text))
        })
    }
}

impl FromInput for SemVer {
    fn from_input(input: &Input<'_>) -> Option<Self> {
        input.accept(input.text()?.parse())
    }
}

impl fmt::Display for SemVer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn v(text: &str) -> SemVer {
        text.parse().unwrap()
    }

    #[test]
    fn only_canonical_versions_parse() {
        for bad in ["v1.2.3", "1.2", "01.2.3", "1.2.3-01", " 1.2.3", "18446744073709551616.0.0"] {
            assert!(bad.parse::<SemVer>().is_err(), "{bad}");
        }
    }

    #[test]
    fn build_metadata_is_identity_but_not_precedence() {
        assert_ne!(v("1.0.0+a"), v("1.0.0+b"));
        assert!(v("1.0.0+b").precedence(&v("1.0.0+a")).is_eq());
        assert!(v("1.0.0").is_above(&v("1.0.0-rc.10")));
        assert!(v("1.0.0-rc.10").is_above(&v("1.0.0-rc.9")));
    }
}
