//! A version that some roots get before the others.

use std::path::Path;

use glob::{MatchOptions, Pattern};
use serde::Serialize;

use crate::format::input::{FromInput, Input, from_fields};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Rollout {
    pub version: String,
    pub roots: Vec<RootGlob>,
}

from_fields!(Rollout { version: required, roots: required });

impl Rollout {
    pub fn includes(&self, root: &str) -> bool {
        self.roots.iter().any(|glob| glob.matches(root))
    }
}

/// A pattern for paths from the manifest's directory. It takes in all that lies below a match.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(into = "String")]
pub struct RootGlob(Pattern);

impl RootGlob {
    pub fn matches(&self, root: &str) -> bool {
        let options = MatchOptions { require_literal_separator: true, ..MatchOptions::new() };
        Path::new(root).ancestors().any(|path| self.0.matches_path_with(path, options))
    }
}

impl std::str::FromStr for RootGlob {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let pattern = Pattern::new(
            text.trim_start_matches("./").trim_end_matches("/**").trim_end_matches('/'),
        );
        pattern.map(Self).map_err(|cause| format!("is not a glob: {}", cause.msg))
    }
}

impl From<RootGlob> for String {
    fn from(glob: RootGlob) -> Self {
        glob.0.as_str().into()
    }
}

impl FromInput for RootGlob {
    fn from_input(input: &Input<'_>) -> Option<Self> {
        input.accept(input.text()?.parse())
    }
}
