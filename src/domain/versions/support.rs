//! Older lines of a module that stay in use beside its Default.

use std::fmt;
use std::str::FromStr;

use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::TimeZone;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::version::Standing;
use crate::domain::{Reason, SemVer, Slug};
use crate::error::{Error, Result};
use crate::format::input::{FromInput, Input, excerpt, from_fields};
use crate::format::json::Time;

/// A major number, as `1`, or a major and a minor one, as `1.4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(into = "String", try_from = "String")]
#[schemars(with = "String")]
pub struct ReleaseLine {
    major: u64,
    minor: Option<u64>,
}

impl ReleaseLine {
    pub fn contains(self, number: &SemVer) -> bool {
        let parts = number.parts();
        self.major == parts.major && self.minor.is_none_or(|minor| minor == parts.minor)
    }

    /// The versions that `number` is compatible with. Below 1.0.0, each minor is a line.
    pub fn of(number: &SemVer) -> Self {
        let parts = number.parts();
        Self { major: parts.major, minor: (parts.major == 0).then_some(parts.minor) }
    }

    /// Its highest stable version that is released. `floor` is the number of the latest Default.
    pub fn head(self, versions: &[Standing], floor: Option<&SemVer>) -> Option<SemVer> {
        let released = versions.iter().filter(|version| version.is_released(floor));
        (released.map(|version| &version.number))
            .filter(|number| self.contains(number) && !number.is_prerelease())
            .max_by(|a, b| a.precedence(b))
            .cloned()
    }
}

impl FromStr for ReleaseLine {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (major, minor) =
            text.split_once('.').map_or((text, None), |(major, minor)| (major, Some(minor)));
        let line = major.parse().ok().zip(minor.map(str::parse).transpose().ok());
        line.map(|(major, minor)| Self { major, minor })
            .filter(|line| line.to_string() == text)
            .ok_or_else(|| format!("{:?} is not a line: write it like 1 or 1.4", excerpt(text)))
    }
}

impl fmt::Display for ReleaseLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.major)?;
        self.minor.map_or(Ok(()), |minor| write!(f, ".{minor}"))
    }
}

impl From<ReleaseLine> for String {
    fn from(line: ReleaseLine) -> Self {
        line.to_string()
    }
}

impl TryFrom<String> for ReleaseLine {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl FromInput for ReleaseLine {
    fn from_input(input: &Input<'_>) -> Option<Self> {
        input.accept(input.text()?.parse())
    }
}

pub fn parse_day(text: &str) -> Result<Date, String> {
    (text.parse::<Date>().ok().filter(|day| day.to_string() == text))
        .ok_or_else(|| format!("{:?} is not a day: write it like 2027-03-31", excerpt(text)))
}

impl FromInput for Date {
    fn from_input(input: &Input<'_>) -> Option<Self> {
        input.accept(parse_day(input.text()?))
    }
}

/// A line that is supported, or was until its last day passed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct SupportLine {
    pub module_id: Slug,
    pub line: ReleaseLine,
    /// The last day of support, in UTC.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<String>")]
    pub until: Option<Date>,
    /// The version that any environment may ask for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub head: Option<SemVer>,
    pub reason: String,
    pub actor_name: String,
    #[schemars(with = "Time")]
    pub updated_at: Timestamp,
}

impl SupportLine {
    pub fn is_in_force(&self, now: Timestamp) -> bool {
        self.until.is_none_or(|last| TimeZone::UTC.to_datetime(now).date() <= last)
    }

    pub fn describe(&self, now: Timestamp) -> String {
        let line = self.line;
        let until = self.until.map(|day| format!(" until {day}")).unwrap_or_default();
        match &self.head {
            _ if !self.is_in_force(now) => format!("Line {line} was supported{until}."),
            Some(head) => format!("Line {line} is supported{until}, at {head}."),
            None => format!("Line {line} is supported{until}, but has no usable version."),
        }
    }
}

/// Starts, changes or ends the support of a line.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct SupportChange {
    pub line: ReleaseLine,
    /// The last day of support, in UTC. Left out, there is none.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<String>")]
    pub until: Option<Date>,
    #[serde(default)]
    pub end: bool,
    pub reason: Reason,
}

from_fields!(SupportChange { line: required, until: optional, end: or_default, reason: required });

impl SupportChange {
    pub fn check(&self) -> Result<()> {
        if self.end && self.until.is_some() {
            return Err(Error::invalid("until: support that ends now has no last day"));
        }
        Ok(())
    }
}

#[test]
fn lines_and_days_have_one_spelling() {
    for text in ["1.x", "v1", "01", "+1", "1.4.0", "1.", ""] {
        assert!(text.parse::<ReleaseLine>().is_err(), "{text}");
    }
    assert!(
        ["2027-3-1", "20270301", "2027-03-01T10:00", "2027-02-30"]
            .iter()
            .all(|it| parse_day(it).is_err())
    );
    let line: ReleaseLine = "1.4".parse().unwrap();
    assert!(line.contains(&SemVer::new(1, 4, 9)) && !line.contains(&SemVer::new(1, 40, 0)));
}

#[test]
fn support_lasts_to_the_end_of_its_day_in_utc() {
    let line = serde_json::json!({
        "module_id": "net", "line": "1", "until": "2027-03-31", "reason": "", "actor_name": "",
        "updated_at": "2027-01-01T00:00:00Z",
    });
    let line: SupportLine = serde_json::from_value(line).unwrap();
    let holds = |at: &str| line.is_in_force(at.parse().unwrap());
    assert!(holds("2027-03-31T23:59:59Z") && !holds("2027-03-31T23:00:00-01:00"));
}
