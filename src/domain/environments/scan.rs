//! Telling the catalogue what the roots of a repository declare.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::domain::Slug;
use crate::domain::evidence::Evidence;
use crate::domain::versions::CallSite;
use crate::format::input::{Problems, check_text, from_fields};
use crate::limits;

/// It replaces the last scan of that repository.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct NewScan {
    /// As `host/path`, and after `//` the directory of an estate that is not at the top.
    pub repository: String,
    /// How many roots were read. With no roots and no sources, the repository is forgotten.
    pub roots: usize,
    pub sources: Vec<ScannedSource>,
}

from_fields!(NewScan { repository: required, roots: required, sources: required });

/// One address with all its calls, or one reason why some calls could not be read.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct ScannedSource {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub evidence: Option<Evidence>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub problem: Option<String>,
    pub sites: Vec<CallSite>,
}

from_fields!(ScannedSource { evidence: optional, problem: optional, sites: required });

impl NewScan {
    pub fn problems(&self) -> Problems {
        let mut problems = Problems::default();
        let check = |text: &String| check_text(text, limits::SOURCE_CHARS);
        problems.check("repository", check_text(&self.repository, limits::SHORT_TEXT_CHARS));
        if self.repository.trim().is_empty() {
            problems.check("repository", Err("must not be empty".into()));
        }
        for source in &self.sources {
            if source.evidence.is_some() == source.problem.is_some() {
                problems.check("sources", Err("each needs either evidence or a problem".into()));
            }
            let paths = source.sites.iter().flat_map(|it| [&it.root, &it.file]);
            problems.check("sources", paths.chain(&source.problem).try_for_each(check));
        }
        problems
    }
}

/// Where an environment was last applied from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct EnvironmentOrigin {
    pub project_id: Slug,
    pub environment_id: Slug,
    pub repository: String,
    pub root: String,
    /// Its last apply left its state empty.
    pub is_destroyed: bool,
}
