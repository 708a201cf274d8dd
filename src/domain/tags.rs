//! How release tags are spelt.

use std::str::FromStr;
use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;

use super::{SemVer, Slug, naming};
use crate::format::input::{FromInput, Input};

/// A tag, taken apart.
#[derive(Clone, Debug, PartialEq)]
pub struct TagName {
    /// As the tag spells it. `None` for a plain tag such as `v1.2.3`.
    pub module: Option<String>,
    /// Where the tag suggests that the module is, as `modules/aws/vpc` for `modules/aws/vpc/v1.0.0`.
    pub directory: Option<String>,
    pub number: SemVer,
    /// What stands before the number and its `v`, and what after. All tags of a module share it.
    pub series: [String; 2],
}

/// Such as `release-{module}-{version}`. Without `{module}`, its tags are plain.
#[derive(Clone, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub struct TagPattern(String);

impl FromInput for TagPattern {
    fn from_input(input: &Input<'_>) -> Option<Self> {
        input.accept(input.text()?.parse())
    }
}

impl FromStr for TagPattern {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let rest = text.replacen("{version}", "", 1).replacen("{module}", "", 1);
        if text.contains("{version}") && !rest.contains(['{', '}']) {
            return Ok(Self(text.into()));
        }
        Err("must have {version} once, and may have {module} once".into())
    }
}

fn parse_number(text: &str) -> Option<SemVer> {
    text.strip_prefix('v').unwrap_or(text).parse().ok()
}

impl TagName {
    /// Without a pattern: `net/v1.8.0`, `net-v1.8.0`, `net@1.8.0` or `v1.8.0`, each with or without `v`.
    pub fn parse(tag: &str, pattern: Option<&TagPattern>) -> Result<Self, String> {
        Self::parse_preferring(tag, pattern, None)
    }

    /// Of several readings, the one that names `module` wins.
    pub fn parse_preferring(
        tag: &str,
        pattern: Option<&TagPattern>,
        module: Option<&str>,
    ) -> Result<Self, String> {
        let mut readings = pattern.map_or_else(|| Self::usual_readings(tag), |it| it.readings(tag));
        if readings.iter().any(|reading| reading.module.as_deref() == module) {
            readings.retain(|reading| reading.module.as_deref() == module);
        }
        match (&readings[..], pattern) {
            ([_], _) => Ok(readings.remove(0)),
            ([], None) => Err(format!("the tag {tag:?} does not end in a semantic version")),
            ([], Some(TagPattern(pattern))) => {
                Err(format!("the tag {tag:?} does not match {pattern}"))
            }
            ([one, other, ..], _) => Err(format!(
                "the tag {tag:?} is ambiguous: its number could be {} or {}",
                one.number, other.number
            )),
        }
    }

    /// For refs that are called: an estate's pattern need not fit every repository.
    pub fn read(tag: &str, pattern: Option<&TagPattern>) -> Option<Self> {
        Self::parse(tag, pattern).or_else(|_| Self::parse(tag, None)).ok()
    }

    fn usual_readings(tag: &str) -> Vec<Self> {
        let start = tag.rfind('/').map_or(0, |slash| slash + 1);
        let reading = |start: usize| {
            let directory = start.checked_sub(1).map(|end| &tag[..end]);
            Some(Self {
                number: parse_number(&tag[start..])?,
                module: directory.and_then(|it| it.rsplit('/').next()).map(String::from),
                directory: directory.map(String::from),
                series: [tag[..start].into(), String::new()],
            })
        };
        let joints = tag.match_indices(['-', '@']).filter(|&(at, _)| at > start);
        reading(start)
            .map_or_else(|| joints.filter_map(|(at, _)| reading(at + 1)).collect(), |it| vec![it])
    }

    /// Whether it can be a tag of `module`, whose code is in `directory`.
    pub fn is_of(&self, module: &Slug, directory: &str) -> bool {
        let names = [&self.directory, &self.module]
            .into_iter()
            .flatten()
            .filter_map(|it| naming::slug(it).ok());
        let directory = naming::slug(directory).map(|it| format!("-{it}")).unwrap_or_default();
        self.module.is_none()
            || names.into_iter().any(|it| it == *module || directory.ends_with(&format!("-{it}")))
    }

    /// The number of another tag of the same series.
    pub fn number_of_sibling(&self, tag: &str) -> Option<SemVer> {
        parse_number(tag.strip_prefix(&self.series[0])?.strip_suffix(&self.series[1])?)
    }
}

impl TagPattern {
    fn readings(&self, tag: &str) -> Vec<TagName> {
        let bounds = || tag.char_indices().map(|(at, _)| at).chain([tag.len()]);
        let start =
            self.0.find("{module}").filter(|&at| at < self.0.find("{version}").unwrap_or_default());
        let spans = bounds()
            .filter(|&from| start.is_none_or(|it| it == from))
            .flat_map(|from| bounds().filter(move |&to| to > from).map(move |to| &tag[from..to]));
        let modules: Vec<_> = if self.0.contains("{module}") {
            spans.map(Some).unique().collect()
        } else {
            vec![None]
        };
        let reading = |module: Option<&str>| {
            let (before, after) = self.0.split_once("{version}")?;
            let [before, after] =
                [before, after].map(|it| it.replace("{module}", module.unwrap_or_default()));
            let number = parse_number(tag.strip_prefix(&before)?.strip_suffix(&after)?)?;
            let directory = before
                .rsplit_once('/')
                .map(|(it, _)| it)
                .filter(|it| module.is_some_and(|name| it.ends_with(name)));
            Some(TagName {
                directory: directory.or(module).map(String::from),
                module: module.map(String::from),
                number,
                series: [before, after],
            })
        };
        modules.into_iter().filter_map(reading).collect()
    }
}

/// The number in a tag that has the pattern, or else any usual form.
pub fn number(tag: &str, pattern: Option<&TagPattern>) -> Option<SemVer> {
    TagName::read(tag, pattern).map(|name| name.number)
}

/// What a tag that is nearly a release seems to mean, as `net` and 11.1.0 for `net/v11.1`.
pub fn rough_reading(tag: &str) -> Option<(Option<&str>, SemVer)> {
    static NEARLY: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"^(?:(?:.*/)?([^/]+?)[-/@_])??[vV]?\.?([0-9]+)\.([0-9]+)(?:\.([0-9]+))?[^/]*$")
            .expect("it is valid")
    });
    let found = NEARLY.captures(tag)?;
    let part = |index| found.get(index).map_or(Some(0), |it| it.as_str().parse().ok());
    Some((found.get(1).map(|it| it.as_str()), SemVer::new(part(2)?, part(3)?, part(4)?)))
}

/// A tag of the same form as `like`, for another number.
pub fn retag(like: &str, new: &str, pattern: Option<&TagPattern>) -> String {
    let Some(TagName { series: [before, after], .. }) = TagName::read(like, pattern) else {
        return format!("v{new}");
    };
    let v = if like[before.len()..].starts_with('v') { "v" } else { "" };
    format!("{before}{v}{new}{after}")
}

#[test]
fn tags_are_read_in_one_way_or_not_at_all() {
    for (tag, pattern, expected) in [
        ("v1.2.3", "", "- - 1.2.3"),
        ("1.2.3-1.0.0", "", "- - 1.2.3-1.0.0"),
        ("modules/aws/vpc/v1.0.0", "", "vpc modules/aws/vpc 1.0.0"),
        ("key-vault-v1.0.0-rc.1", "", "key-vault key-vault 1.0.0-rc.1"),
        ("aws/net@1.0.0", "", "net aws/net 1.0.0"),
        ("net-1.0.0-2.0.0", "", "ambiguous"),
        ("net-1.0", "", "does not end in"),
        ("modules/aws/vpc/v1.0.0", "modules/{module}/v{version}", "aws/vpc modules/aws/vpc 1.0.0"),
        ("1.0.0_net", "{version}_{module}", "net net 1.0.0"),
        ("1.0.0-a-b", "{version}-{module}", "ambiguous"),
        ("rel_1.0.0", "rel_{version}", "- - 1.0.0"),
        ("v1.0.0", "rel_{version}", "does not match"),
    ] {
        let show = |it: TagName| {
            let [module, directory] =
                [it.module, it.directory].map(|part| part.unwrap_or("-".into()));
            format!("{module} {directory} {}", it.number)
        };
        let read =
            TagName::parse(tag, pattern.parse().ok().as_ref()).map_or_else(|problem| problem, show);
        assert!(read.contains(expected), "{tag}: {read}");
    }
    assert_eq!(retag("net@1.0.0", "1.1.0", None), "net@1.1.0");
    assert_eq!(retag("net-v1.0.0", "1.1.0", None), "net-v1.1.0");
    assert_eq!(
        retag("v1.0.0_net", "1.1.0", "{version}_{module}".parse().ok().as_ref()),
        "v1.1.0_net"
    );
}

#[test]
fn a_tag_that_is_nearly_a_release_is_noticed() {
    for (tag, expected) in [
        ("network/v11.1", "network 11.1.0"),
        ("modules/aws/vpc/V1.2.3", "vpc 1.2.3"),
        ("key-vault-v1.02.3", "key-vault 1.2.3"),
        ("v1.2.3.4", "- 1.2.3"),
        ("v.1.2.3", "- 1.2.3"),
        ("v1", ""),
        ("nightly", ""),
    ] {
        let read = rough_reading(tag)
            .map(|(module, number)| format!("{} {number}", module.unwrap_or("-")));
        assert_eq!(read.unwrap_or_default(), expected, "{tag}");
    }
}
