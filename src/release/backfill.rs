//! Publishing every tag of a repository, in order.
//!
//! Each step is a release that skips what is already done, so a run that was interrupted resumes.

use serde::Serialize;

use super::{Allowed, Options, Publisher, ReleaseReport, Tag, TagReader};
use crate::error::{Code, Error, Result};

#[derive(Default, Serialize)]
pub struct Backfill {
    pub released: Vec<ReleaseReport>,
    pub skipped: Vec<Skipped>,
}

#[derive(Serialize)]
pub struct Skipped {
    pub tag: String,
    pub reason: String,
}

impl Backfill {
    fn skip(&mut self, tag: &str, error: &Error) {
        self.skipped.push(Skipped { tag: tag.into(), reason: error.sentences() });
    }
}

impl Publisher<'_> {
    /// `progress` is told the total before each tag.
    pub async fn backfill(
        &self,
        reader: TagReader<'_>,
        options: &Options,
        progress: impl Fn(usize),
    ) -> Result<Backfill> {
        let mut outcome = Backfill::default();
        let (tags, left_out) = reader.all(self.origin.repository);
        left_out.iter().for_each(|(name, error)| outcome.skip(name, error));

        for tag in &tags {
            progress(tags.len());
            let options = Options {
                promote: !tag.number.is_prerelease(),
                supersede: self.may_supersede(tag, &tags).await?,
                // History cannot be retagged, so findings are reported and noted, not refused.
                allowed: Allowed::Everything,
                reason: options
                    .reason
                    .clone()
                    .or_else(|| format!("Backfilled from {}", tag.name).parse().ok()),
                ..options.clone()
            };
            match self.release(tag.clone(), &options).await {
                Ok(report) => outcome.released.push(report),
                Err(error)
                    if error.code.is_fault()
                        || matches!(error.code, Code::Forbidden | Code::Unauthenticated) =>
                {
                    return Err(error.at(&tag.name));
                }
                Err(error) => outcome.skip(&tag.name, &error),
            }
        }
        Ok(outcome)
    }

    /// Only an earlier tag makes way; a version that somebody proposed by hand does not.
    async fn may_supersede(&self, tag: &Tag, all: &[Tag]) -> Result<bool> {
        let current =
            Error::optional(self.orchestrator.current_versions(&(&tag.slug).into()).await)?;
        let number = current.and_then(|current| current.proposed?.version.semantic_version);
        Ok(number.is_some_and(|number| {
            tag.number.is_above(&number)
                && all.iter().any(|other| other.slug == tag.slug && other.number == number)
        }))
    }
}
