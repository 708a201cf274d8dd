//! `octl verify`.

use std::path::PathBuf;

use super::output;
use super::session::CliSession;
use crate::domain::catalogue::CatalogueFilter;
use crate::domain::tags::TagPattern;
use crate::domain::versions::VersionFilter;
use crate::domain::{ModuleRef, VersionRef};
use crate::error::{Error, Result};
use crate::release::Origin;
use crate::release::verify::{TagIndex, Verification};
use crate::source::Repository;

#[derive(clap::Args)]
pub struct Verify {
    module: Option<ModuleRef>,
    version: Option<VersionRef>,
    /// The git repository
    #[arg(long, value_name = "DIR", default_value = ".")]
    repo: PathBuf,
    /// How the tags are spelt, with {module} and {version}, if in no usual way
    #[arg(long, value_name = "PATTERN")]
    tag_pattern: Option<TagPattern>,
    /// Also give each version that has no package its files from this repository
    #[arg(long)]
    upload: bool,
}

super::tables::row!(Verification, it =>
    Module: it.module_id,
    Version: it.semantic_version,
    Result: {
        let verdict = match (it.checked, it.problems.is_empty()) {
            (false, _) => "not from this repository".into(),
            (true, true) => "ok".into(),
            (true, false) => it.problems.join("; "),
        };
        it.upload.as_ref().map_or(verdict.clone(), |upload| format!("{verdict}; {upload}"))
    },
);

impl Verify {
    pub async fn run(self, session: &CliSession) -> Result<()> {
        let (repository, orchestrator) =
            (Repository::open(&self.repo)?, session.connect_existing()?);
        let mut details = Vec::new();
        match (&self.module, &self.version) {
            (Some(module), Some(version)) => {
                details.push(orchestrator.version(module, version).await?)
            }
            (Some(module), None) => {
                details = orchestrator.all_versions(module, VersionFilter::ALL).await?
            }
            (None, _) => {
                for entry in orchestrator.catalogue(CatalogueFilter::ALL).await? {
                    details.extend(
                        orchestrator
                            .all_versions(&(&entry.slug).into(), VersionFilter::ALL)
                            .await?,
                    );
                }
            }
        }
        let origin = Origin { repository: &repository, url: None, path: None };
        let tags = TagIndex::of(&repository, self.tag_pattern.as_ref());
        let (progress, total) = (output::progress(), details.len());
        let mut verdicts = Vec::new();
        for detail in &details {
            let mut verdict = origin.verify(detail, self.module.as_ref(), &tags)?;
            if self.upload && verdict.checked {
                let upload = origin.upload_package(&orchestrator, detail).await;
                verdict.upload = upload.map_err(|error| error.at(&detail.version))?;
            }
            verdicts.push(verdict);
            progress("Verifying", total);
        }
        drop(progress);
        session.show(&verdicts)?;
        match verdicts.iter().filter(|verdict| !verdict.problems.is_empty()).count() {
            0 => Ok(()),
            count => Err(Error::invalid(format!("git no longer matches {count} of the versions"))
                .hint("Fetch everything and look again. If a tag has moved, move it back.")),
        }
    }
}
