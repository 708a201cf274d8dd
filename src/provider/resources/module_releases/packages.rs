//! The packages of a batch. They go to the store before it does, and neither into a plan nor into state.

use super::planned_batch::PlannedBatch;
use crate::provider::context::Context;
use crate::provider::failure::{On, Outcome};
use crate::release::Mirror;

/// Everything is fetched before anything is stored. The steps get the ids of their packages.
pub async fn upload(cx: &Context<'_>, planned: &mut PlannedBatch) -> Outcome<()> {
    let orchestrator = cx.orchestrator()?;
    if !planned.to_mirror.is_empty() {
        let (mut mirror, mut packages) = (Mirror::new()?, Vec::new());
        for version in &planned.to_mirror {
            packages.push(mirror.fetch(&version.source).await.on("mirror")?);
        }
        orchestrator.upload_packages(&Vec::from_iter(&packages), mirror.repository()).await?;
        for (version, package) in planned.to_mirror.iter().zip(&packages) {
            if let Some(published) = &version.published {
                orchestrator.give_package(published, package).await?;
            }
            for step in &mut planned.batch.steps {
                if step.semantic_version == version.number && step.definition.is_some() {
                    step.package_id = Some(package.id.clone());
                }
            }
        }
    }
    if let Some(clone) = &planned.clone {
        let published =
            planned.batch.definitions().filter_map(|(number, _)| planned.new.packages.get(number));
        orchestrator.upload_packages(&Vec::from_iter(published), &clone.repository).await?;
    }
    Ok(())
}
