//! Giving a publication from git its package.

use super::TaggedModule;
use crate::domain::versions::Publication;
use crate::error::Result;
use crate::orchestrator::Orchestrator;
use crate::source::LocalPackage;

/// Names the package in the publication, and returns it, to be uploaded first. For a version that can
/// have none, `warnings` gets the reason.
pub async fn add_package(
    orchestrator: &Orchestrator,
    tagged: &TaggedModule<'_>,
    publication: &mut Publication,
    warnings: &mut Vec<String>,
) -> Result<Option<LocalPackage>> {
    if !orchestrator.rules().await?.holds_packages {
        return Ok(None);
    }
    match tokio::task::block_in_place(|| tagged.package())? {
        Ok(mut package) => {
            package.artifact_digest = publication.definition.artifact_digest.clone();
            publication.package_id = Some(package.id.clone());
            Ok(Some(package))
        }
        Err(why) => {
            let number = &publication.semantic_version;
            warnings.push(format!(
                "{number} gets no package, so the registry will send its consumers to git: {why}"
            ));
            Ok(None)
        }
    }
}
