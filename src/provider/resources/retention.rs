//! The attributes by which catalogue objects are archived, deleted or left in place.

use std::fmt::Display;

use crate::domain::catalogue::{CatalogueAction, CatalogueStatus};
use crate::domain::{Decision, Reason, Revision};
use crate::error::{Code, Error};
use crate::provider::attributes::{Named, STRING, defaulted, optional};
use crate::provider::context::Context;
use crate::provider::failure::{Failure, Outcome};
use crate::provider::values::{Text, TextExt, configured_or, text};

pub fn status_attributes() -> [Named; 2] {
    [
        defaulted("status", STRING, "`active` or `archived`. Left out, it is only observed."),
        optional(
            "transition_reason",
            STRING,
            "Why `status` changes. Required for each change, and to create it archived.",
        ),
    ]
}

/// A change of `status`, with its reason.
pub struct StatusChange(pub CatalogueAction, Reason);

impl StatusChange {
    /// `None` if the configured status holds, or if it or the reason is not known yet.
    pub fn from(
        actual: Option<CatalogueStatus>,
        status: &Text,
        reason: &Text,
    ) -> Outcome<Option<Self>> {
        let wanted = status.parsed().filter(|wanted| Some(*wanted) != actual);
        let Some(action) = wanted.map(CatalogueAction::towards).filter(|_| !reason.is_unknown())
        else {
            return Ok(None);
        };
        let reason = reason.parsed().ok_or_else(|| {
            let error = Error::invalid(format!("to {action} it, transition_reason must say why"));
            Failure::on("transition_reason", error)
        })?;
        Ok(Some(Self(action, reason)))
    }

    pub fn decided_at(&self, revision: Revision) -> Decision {
        Decision { reason: self.1.clone(), expected_resource_version: revision }
    }
}

#[derive(Clone, Copy, PartialEq, strum::Display, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum DeletionPolicy {
    Delete,
    Retain,
}

impl DeletionPolicy {
    pub fn attribute() -> Named {
        let description = "What destroying does: `delete` (the default) or `retain`, which only \
                           forgets it. Whatever release history refers to needs `retain`.";
        defaulted("deletion_policy", STRING, description)
    }

    pub fn or_default(configured: &Text) -> Text {
        configured_or(configured, text(Self::Delete))
    }

    /// Runs `delete` unless the policy is `retain`. What is already gone counts as deleted.
    pub async fn destroy(
        policy: &Text,
        cx: &mut Context<'_>,
        what: impl Display,
        delete: impl Future<Output = Result<(), Error>>,
    ) -> Outcome<()> {
        if policy.parsed() == Some(Self::Retain) {
            cx.warn_forgotten(what, "its deletion_policy is \"retain\"");
            return Ok(());
        }
        Error::optional(delete.await).map(drop).map_err(Self::advise)
    }

    /// `target` is as a [`Reference`](crate::domain::versions::Reference) names it.
    pub async fn check_unreferenced(cx: &Context<'_>, target: &str) -> Outcome<()> {
        match cx.reads()?.version_that_refers_to(target).await? {
            Some(version) => Err(Self::refusal(target, format!("{version} refers to it"))),
            None => Ok(()),
        }
    }

    pub fn refusal(what: &str, why: impl Display) -> Failure {
        Self::advise(Error::new(Code::InUse, format!("{what} cannot be deleted: {why}")))
    }

    fn advise(error: Error) -> Failure {
        if !error.code.is_conflict() {
            return error.into();
        }
        error
            .hint("Set deletion_policy = \"retain\" and apply; destroying it then only forgets it.")
            .into()
    }
}
