//! The calls that scanned roots declare, whether or not any apply of them is recorded.

use std::fmt;

use itertools::Itertools;
use jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::status::Status;
use super::version::Version;
use crate::domain::{SemVer, Slug};
use crate::format::input::from_fields;
use crate::format::json::Time;
use crate::format::prose::first_few;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
pub struct CallSite {
    /// Both paths start from the top of the estate.
    pub root: String,
    pub file: String,
    /// 0 where the whole file is meant.
    pub line: usize,
}

from_fields!(CallSite { root: required, file: required, line: required });

impl fmt::Display for CallSite {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            0 => f.write_str(&self.file),
            line => write!(f, "{}:{line}", self.file),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Scan {
    pub repository: String,
    pub roots: usize,
    #[schemars(with = "Time")]
    pub scanned_at: Timestamp,
}

/// Without a version, it may be any of that module's. Without a module, it may be anything.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct DeclaredCall {
    pub repository: String,
    #[serde(flatten)]
    pub site: CallSite,
    #[schemars(with = "Time")]
    pub scanned_at: Timestamp,
    pub module_id: Option<Slug>,
    pub semantic_version: Option<SemVer>,
    pub lifecycle_status: Option<Status>,
    /// The constraint of a call that has no exact version.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub range: Option<String>,
    /// Why it has no version.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub problem: Option<String>,
}

impl DeclaredCall {
    pub fn root_name(&self) -> String {
        format!("{} in {}", self.site.root, self.repository)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Declarations {
    /// All that was looked at. While it is empty, `calls` says nothing.
    pub scans: Vec<Scan>,
    pub calls: Vec<DeclaredCall>,
}

impl Declarations {
    pub fn is_empty(&self) -> bool {
        self.scans.is_empty()
    }

    pub fn known(&self) -> impl Iterator<Item = &DeclaredCall> {
        self.calls.iter().filter(|it| it.semantic_version.is_some())
    }

    pub fn unknown(&self) -> impl Iterator<Item = &DeclaredCall> {
        self.calls.iter().filter(|it| it.semantic_version.is_none())
    }

    pub fn known_roots(&self) -> Vec<String> {
        self.known().map(DeclaredCall::root_name).unique().collect()
    }

    /// Tells "none" from "nobody has looked".
    pub fn coverage(&self) -> String {
        let Some(oldest) = self.scans.iter().map(|it| it.scanned_at).min() else {
            return "No repository has been scanned, so only recorded applies count.".into();
        };
        let roots: usize = self.scans.iter().map(|it| it.roots).sum();
        let names = self.scans.iter().map(|it| &it.repository).collect_vec();
        let which = if names.len() > 1 { "the oldest " } else { "" };
        format!("Scanned: {roots} roots in {}, {which}at {}.", first_few(&names, 3), minute(oldest))
    }

    /// For the calls of one version. It lists `most` roots, and fewer of what is unknown.
    pub fn describe(&self, most: usize) -> String {
        if self.is_empty() {
            return self.coverage();
        }
        let by_root = self.known().chunk_by(|it| it.root_name());
        let by_root = by_root.into_iter().map(|(_, calls)| calls.collect_vec()).collect_vec();
        let unknown = self.unknown().collect_vec();
        let mut lines =
            vec![format!("Roots: {} declare it. Calls unknown: {}.", by_root.len(), unknown.len())];
        for calls in by_root.iter().take(most) {
            let place = |it: &&DeclaredCall| match &it.range {
                Some(range) => format!("{} (by the range {range})", it.site),
                None => it.site.to_string(),
            };
            let places = first_few(&calls.iter().map(place).unique().collect_vec(), 2);
            let time = minute(calls[0].scanned_at);
            lines.push(format!("  {}: {places}, as of {time}", calls[0].root_name()));
        }
        if by_root.len() > most {
            lines.push(format!("  and {} more", by_root.len() - most));
        }
        for it in unknown.iter().take(5) {
            let problem = it.problem.as_deref().unwrap_or_default();
            lines.push(format!("  unknown: {} in {}: {problem}", it.site, it.repository));
        }
        if unknown.len() > 5 {
            lines.push(format!("  and {} more that are unknown", unknown.len() - 5));
        }
        lines.push(self.coverage());
        lines.join("\n")
    }
}

fn minute(at: Timestamp) -> impl fmt::Display {
    at.strftime("%F %R UTC")
}

/// The calls that may be of some module, each with every version that it may be.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct PossibleCalls {
    pub scans: Vec<Scan>,
    pub sources: Vec<PossibleSource>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct PossibleSource {
    /// Each under the likeliest version.
    pub calls: Vec<DeclaredCall>,
    pub versions: Vec<SemVer>,
}

impl PossibleCalls {
    fn collect(&self, calls: impl Iterator<Item = DeclaredCall>) -> Declarations {
        let calls = calls.sorted_by(|a, b| (&a.repository, &a.site).cmp(&(&b.repository, &b.site)));
        Declarations { scans: self.scans.clone(), calls: calls.collect() }
    }

    /// Those that may be `version`. A range counts for every version that it allows.
    pub fn of(&self, version: &Version) -> Declarations {
        let mut found = Vec::new();
        for PossibleSource { calls, versions } in &self.sources {
            if versions.is_empty() {
                found.extend(calls.iter().cloned());
            } else if version.semantic_version.as_ref().is_some_and(|it| versions.contains(it)) {
                found.extend(calls.iter().map(|call| DeclaredCall {
                    semantic_version: version.semantic_version.clone(),
                    lifecycle_status: Some(version.lifecycle_status),
                    ..call.clone()
                }));
            }
        }
        self.collect(found.into_iter())
    }

    pub fn all(&self) -> Declarations {
        self.collect(self.sources.iter().flat_map(|it| &it.calls).cloned())
    }
}
