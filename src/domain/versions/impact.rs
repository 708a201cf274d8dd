//! What a change of status means for environments.

use std::collections::BTreeSet;
use std::fmt;

use itertools::Itertools;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::breaks::breaks_between;
use super::declarations::Declarations;
use super::definition::Definition;
use super::status::Status;
use super::version::Version;
use crate::domain::Slug;
use crate::format::difference;
use crate::format::prose::first_few;

/// Who is touched when a version leaves its status.
#[derive(Debug, PartialEq, Serialize)]
pub struct Impact {
    pub module_id: Slug,
    /// The version that is deprecated or marked Defective. In a promotion it is the old Default.
    pub affected_version: String,
    pub becomes: Status,
    #[serde(skip)]
    pub was: Status,
    pub environments: Vec<Affected>,
    pub unknown_environments: usize,
    /// Those of them that were last seen with the version.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub last_seen_in: Vec<String>,
    #[serde(skip_serializing_if = "Declarations::is_empty")]
    pub declared: Declarations,
    /// How the definition of the new Default differs, if there is a new one.
    pub changed_fields: Option<Vec<String>>,
    /// What in the new Default breaks callers.
    pub breaks: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Affected {
    pub name: String,
    pub environment_type: String,
    pub pinned: bool,
}

impl Impact {
    pub fn new(
        version: &Version,
        becomes: Status,
        environments: Vec<Affected>,
        unknown_environments: usize,
    ) -> Self {
        Self {
            module_id: version.module_slug.clone(),
            affected_version: version.number().to_owned(),
            becomes,
            was: version.lifecycle_status,
            environments,
            unknown_environments,
            last_seen_in: Vec::new(),
            declared: Declarations::default(),
            changed_fields: None,
            breaks: Vec::new(),
        }
    }

    /// For a Default with the definition `old` that makes way for one with `new`.
    pub fn with_changes(self, old: &Definition, new: &Definition) -> Self {
        let changes = difference::between(old, new);
        let fields: BTreeSet<_> = changes
            .iter()
            .map(|change| change.path[..change.path.len().min(2)].join("."))
            .collect();
        let [old, new] =
            [old, new].map(|it| (&it.content.module_params, it.content.output_schema.as_ref()));
        Self {
            changed_fields: Some(fields.into_iter().collect()),
            breaks: breaks_between(old, new),
            ..self
        }
    }

    /// Where not all fit, the pinned ones come first, as they will not follow.
    pub fn first_environments(&self, most: usize) -> impl Iterator<Item = &Affected> {
        let is_cut = self.environments.len() > most;
        self.environments.iter().sorted_by_key(|it| is_cut && !it.pinned).take(most)
    }

    pub fn headline_of_copy(&self) -> String {
        format!("{} is the same version under another number.", self.affected_version)
    }

    pub fn headline(&self) -> String {
        let verb = if self.was == self.becomes { "stays" } else { "becomes" };
        format!("{} {} {verb} {}.", self.module_id, self.affected_version, self.becomes.title())
    }

    pub fn touches_environments(&self) -> bool {
        !self.environments.is_empty()
            || self.unknown_environments > 0
            || !self.declared.calls.is_empty()
    }
}

impl fmt::Display for Impact {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const MOST_LISTED: usize = 25;

        let (running, pinned) =
            (self.environments.len(), self.environments.iter().filter(|it| it.pinned).count());
        writeln!(f, "{}", self.headline())?;
        write!(
            f,
            "Environments: {running} running it ({pinned} pinned), {} unknown.",
            self.unknown_environments
        )?;
        for Affected { name, environment_type, pinned } in self.first_environments(MOST_LISTED) {
            write!(f, "\n  {name} ({environment_type}{})", if *pinned { ", pinned" } else { "" })?;
        }
        if running > MOST_LISTED {
            write!(f, "\n  and {} more", running - MOST_LISTED)?;
        }
        if !self.last_seen_in.is_empty() {
            let names = first_few(&self.last_seen_in, MOST_LISTED);
            write!(f, "\nUnknown, and last seen with it: {names}.")?;
        }
        // An incident must reach every root.
        let most = if self.becomes == Status::Defective { 500 } else { MOST_LISTED };
        write!(f, "\n{}", self.declared.describe(most))?;
        if !self.breaks.is_empty() {
            write!(f, "\nBreaks callers: {}.", self.breaks.iter().take(MOST_LISTED).join("; "))?;
        }
        if self.breaks.len() > MOST_LISTED {
            write!(f, " And {} more.", self.breaks.len() - MOST_LISTED)?;
        }
        match self.changed_fields.as_deref() {
            None => Ok(()),
            Some([]) => write!(f, "\nThe new Default has the same definition."),
            Some(fields) => {
                write!(f, "\nThe new Default changes: {}.", first_few(fields, MOST_LISTED))
            }
        }
    }
}

#[test]
fn a_list_that_is_cut_keeps_the_pinned_environments() {
    let affected =
        |n| Affected { name: format!("p/e{n}"), environment_type: "prod".into(), pinned: n == 299 };
    let impact = Impact {
        module_id: "net".parse().unwrap(),
        affected_version: "1.0.0".into(),
        becomes: Status::Defective,
        was: Status::Defective,
        environments: (0..300).map(affected).collect(),
        unknown_environments: 0,
        last_seen_in: Vec::new(),
        declared: Declarations::default(),
        changed_fields: Some((0..1000).map(|n| format!("module_params.p{n}")).collect()),
        breaks: Vec::new(),
    };
    let text = impact.to_string();
    for part in [
        "1.0.0 stays Defective",
        "p/e299 (prod, pinned)\n  p/e0",
        "and 275 more",
        "p24 and 975 more",
    ] {
        assert!(text.contains(part), "{text}");
    }
}
