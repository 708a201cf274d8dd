//! `octl get adoption`.

use itertools::Itertools;
use serde::ser::{Serialize, SerializeSeq, Serializer};

use crate::cli::body::one_of;
use crate::cli::output::{self, Format, Show};
use crate::cli::session::CliSession;
use crate::cli::tables::{or_empty, row, time};
use crate::domain::environments::AdoptionFilter;
use crate::domain::environments::{AdoptionStatus, VersionInUse};
use crate::domain::versions::{Declarations, DeclaredCall};
use crate::domain::{Constraint, ModuleRef};
use crate::error::{Error, Result};
use crate::orchestrator::Orchestrator;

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

row!(DeclaredCall, it =>
    Repository: it.repository,
    Root: it.site.root,
    Call: it.site,
    Module: it.module_id.as_deref().unwrap_or("(any)"),
    Version: or_empty(it.semantic_version.as_ref()) + &or_empty(it.range.as_ref().map(|range| format!(" ({range})"))),
    Status: it.lifecycle_status.map_or("unknown".into(), |status| status.to_string()),
    ScannedAt: time(it.scanned_at),
);

/// As JSON it is one list, in which a declared call has a `repository` and no `environment_id`.
struct AdoptionRows {
    applied: Vec<VersionInUse>,
    declared: Vec<DeclaredCall>,
}

impl Serialize for AdoptionRows {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut list = serializer.serialize_seq(None)?;
        self.applied.iter().try_for_each(|it| list.serialize_element(it))?;
        self.declared.iter().try_for_each(|it| list.serialize_element(it))?;
        list.end()
    }
}

impl Show for AdoptionRows {
    fn for_people(&self) -> String {
        let tables = [self.applied.for_people(), self.declared.for_people()];
        tables.iter().filter(|it| !it.is_empty()).join("\n")
    }
}

impl GetAdoption {
    /// A range counts for the one version that is asked for, if it allows that.
    async fn declarations(&self, backend: &Orchestrator) -> Result<Declarations> {
        if let Some(module) = &self.module
            && let Some(number) = self.version.clone().and_then(Constraint::exact)
            && let Some(usage) = Error::optional(backend.usage(module, &(&number).into()).await)?
        {
            return Ok(usage.declared);
        }
        backend.declarations(&AdoptionFilter { module: self.module.clone() }).await
    }

    pub async fn run(self, session: &CliSession) -> Result<()> {
        let backend = session.connect_existing()?;
        let mut rows =
            backend.versions_in_use(&AdoptionFilter { module: self.module.clone() }).await?;
        // What is unknown may be anything, so no filter but that for pins leaves it out.
        rows.retain(|it| match &it.semantic_version {
            Some(number) => {
                self.version.as_ref().is_none_or(|wanted| wanted.allows(number))
                    && self.status.is_none_or(|wanted| it.is(wanted))
            }
            None => self.status != Some(AdoptionStatus::Pinned),
        });
        let mut declared = self.declarations(&backend).await?;
        declared.calls.retain(|it| {
            let is_wanted = |number| self.version.as_ref().is_none_or(|it| it.allows(number));
            let has_status = |wanted: AdoptionStatus| wanted.includes(it.lifecycle_status, false);
            match &it.semantic_version {
                Some(number) => is_wanted(number) && self.status.is_none_or(has_status),
                None => self.status != Some(AdoptionStatus::Pinned),
            }
        });
        session.show(&AdoptionRows { applied: rows.clone(), declared: declared.calls.clone() })?;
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
            if !declared.is_empty() {
                output::note(format_args!(
                    "Roots that match: {}. Calls that are unknown: {}.",
                    declared.known_roots().len(),
                    declared.unknown().count()
                ));
            }
            output::note(declared.coverage());
        }
        Ok(())
    }
}
