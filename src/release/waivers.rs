//! The checks that a release may be excused from, and how each surface asks for that.

use std::fmt;
use std::str::FromStr;

use strum::VariantNames;

use crate::format::input::{excerpt, suggest};
use crate::source::{Changes, Rule};

/// The ids are public: `--allow` and `allow` take them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Waiver {
    Rule(Rule),
    SameAsDefective,
    SourceMoved,
}

impl Waiver {
    pub const BESIDE_SEMVER: [Self; 2] = [Self::SameAsDefective, Self::SourceMoved];

    /// Ids, separated by commas.
    pub fn parse_list(text: &str) -> Result<Vec<Self>, String> {
        text.split(',').map(|id| id.trim().parse()).collect()
    }

    fn id(self) -> &'static str {
        match self {
            Self::Rule(rule) => rule.into(),
            Self::SameAsDefective => "same-as-defective",
            Self::SourceMoved => "source-moved",
        }
    }
}

impl fmt::Display for Waiver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.id())
    }
}

impl FromStr for Waiver {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let found = Self::BESIDE_SEMVER.into_iter().find(|waiver| waiver.id() == text);
        found.or(text.parse().ok().map(Self::Rule)).ok_or_else(|| {
            let ids = Rule::VARIANTS.iter().copied().chain(Self::BESIDE_SEMVER.map(Self::id));
            format!("{:?} is not valid; {}", excerpt(text), suggest(text, ids))
        })
    }
}

#[derive(Clone, Default)]
pub struct Waivers {
    pub named: Vec<Waiver>,
    /// Every finding of the SemVer check.
    pub breaking: bool,
}

impl Waivers {
    /// The findings that still count.
    pub fn apply_to(&self, changes: &Changes) -> Changes {
        let mut counted = changes.clone();
        counted
            .findings
            .retain(|it| !self.breaking && !self.named.contains(&Waiver::Rule(it.rule)));
        counted
    }
}

/// Where a version is being published from. A refusal names a step that can be taken there.
#[derive(Clone, Copy, PartialEq)]
pub enum Surface {
    CommandLine,
    ReleasesEntry,
    SourceDataSource,
    Console,
}

impl Surface {
    pub(super) fn how_to_allow(self, id: impl fmt::Display) -> String {
        match self {
            Self::CommandLine => format!("give --allow {id} with --reason"),
            Self::ReleasesEntry => format!("give its entry allow = \"{id}\""),
            Self::SourceDataSource => format!("give its module_source allow = \"{id}\""),
            Self::Console => "tick the box below".into(),
        }
    }

    pub(super) fn how_to_allow_breaking(self) -> &'static str {
        match self {
            Self::CommandLine | Self::Console => "give --allow-breaking with --reason",
            Self::ReleasesEntry => "give its entry allow_breaking = \"why\"",
            Self::SourceDataSource => "give its module_source allow_breaking = \"why\"",
        }
    }
}
