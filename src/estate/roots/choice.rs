//! What a call or a unit is to run.

use std::path::PathBuf;

use crate::estate::manifest::entry::{ManifestEntry, VersionOrigin};
use crate::estate::manifest::marker::Marker;

#[derive(Clone, Debug, PartialEq)]
pub enum SourceChoice {
    /// It has no marker and is not skipped.
    AsWritten,
    Skipped,
    Local(PathBuf),
    Version {
        tag: String,
        why: VersionOrigin,
        commit: Option<String>,
    },
}

impl SourceChoice {
    /// An inline ref beats a rollout, which beats the manifest. The gate then applies any pin.
    pub fn version(marker: &Marker, entry: &ManifestEntry, root: &str) -> Self {
        let inline = marker.reference.as_deref().map(|tag| (tag, VersionOrigin::Inline));
        let (tag, why) = inline.unwrap_or_else(|| entry.version_for(root));
        Self::Version { tag: tag.into(), why, commit: None }
    }
}
