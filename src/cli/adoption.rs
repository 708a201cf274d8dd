//! `octl get adoption`.

use itertools::Itertools;

use crate::cli::body::one_of;
use crate::cli::output::{self, Format};
use crate::cli::session::CliSession;
use crate::cli::tables::{or_empty, row, time};
use crate::domain::environments::AdoptionFilter;
use crate::domain::environments::{AdoptionStatus, VersionInUse};
use crate::domain::{Constraint, ModuleRef};
use crate::error::Result;

#[derive(clap::Args)]
pub struct GetAdoption {
    module: Option<ModuleRef>,
    /// Only these versions, as in Terraform: "~> 1.0", or a number
    #[arg(long, value_name = "CONSTRAINT")]
    version: Option<Constraint>,
    /// Only these; attention is Defective, unknown, or Deprecated without support
    #[arg(long, value_parser = one_of::<AdoptionStatus>())]
    status: Option<AdoptionStatus>,
}

row!(VersionInUse, it =>
    Environment: it.environment(),
    Type: it.environment_type,
    Module: it.module_id.as_deref().unwrap_or("(any)"),
    Version: or_empty(it.semantic_version.as_ref()),
    Status: it.lifecycle_status.map_or("unknown".into(), |status| format!("{status}{}", if it.supported && status.is_history() { ", supported" } else { "" })),
    Pinned: match (it.pin_id, it.running) { (None, _) => "", (_, true) => "yes", (_, false) => "yes, not seen running" },
    ObservedAt: or_empty(it.observed_at.map(time)),
);

impl GetAdoption {
    pub async fn run(self, session: &CliSession) -> Result<()> {
        let mut rows = session
            .connect_existing()?
            .versions_in_use(&AdoptionFilter { module: self.module.clone() })
            .await?;
        // What is unknown may be anything, so no filter but that for pins leaves it out.
        rows.retain(|it| match &it.semantic_version {
            Some(number) => {
                self.version.as_ref().is_none_or(|wanted| wanted.allows(number))
                    && self.status.is_none_or(|wanted| it.is(wanted))
            }
            None => self.status != Some(AdoptionStatus::Pinned),
        });
        session.show(&rows)?;
        if session.format == Format::Table {
            let count = |is_known| {
                rows.iter()
                    .filter(|it| it.semantic_version.is_some() == is_known)
                    .unique_by(|it| it.environment())
                    .count()
            };
            output::note(format_args!(
                "Environments that match: {}. Unknown, so they may too: {}.",
                count(true),
                count(false)
            ));
        }
        Ok(())
    }
}
