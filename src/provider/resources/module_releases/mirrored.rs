//! Which versions are to get their packages from other registries.

use super::ModuleReleasesResource;
use crate::domain::SemVer;
use crate::domain::versions::{ModuleReleases, ReleaseStep, RemoteSource, Version};
use crate::release::Mirror;

pub struct MirroredVersion {
    pub number: SemVer,
    pub source: RemoteSource,
    /// `None` if the batch publishes it.
    pub published: Option<Version>,
}

/// Reads nothing from the other registry.
pub fn to_mirror(
    module: &ModuleReleases,
    config: &ModuleReleasesResource,
    steps: &[ReleaseStep],
) -> Vec<MirroredVersion> {
    if config.mirror.as_option() != Some(true) {
        return Vec::new();
    }
    let (published, mut wanted) = (module.by_number(), Vec::new());
    for (number, entry) in config.entries() {
        let published = published.get(&number).map(|record| record.version.clone());
        let lacks_package = match &published {
            Some(version) => version.package_id.is_none(),
            None => steps.iter().any(|step| step.semantic_version == number),
        };
        if lacks_package
            && let Some(source) =
                entry.written_definition(None).as_ref().and_then(Mirror::source_of)
        {
            wanted.push(MirroredVersion { number, source, published });
        }
    }
    wanted.sort_by(|a, b| a.number.precedence(&b.number));
    wanted
}
