//! The UUIDs that a pin needs, from the ids and numbers that people write.

use uuid::Uuid;

use crate::domain::environments::{Environment, EnvironmentRef};
use crate::domain::{Slug, VersionRef};
use crate::error::{Code, Error};
use crate::provider::context::Context;
use crate::provider::failure::{Failure, Outcome};
use crate::provider::report::Reporter;
use crate::provider::session::Subject;
use crate::provider::values::*;

/// When a name is looked up. A plan leaves open what the apply may yet create.
#[derive(Clone, Copy, PartialEq)]
pub enum Phase {
    Plan,
    /// The old pin would go first, so a name that is missing now is an error.
    PlanOverPin,
    Apply,
}

impl Phase {
    pub async fn environment(
        self,
        cx: &mut Context<'_>,
        name: &EnvironmentRef,
    ) -> Outcome<Option<Environment>> {
        if self != Self::Apply
            && (cx.connection().is_none() || cx.is_planned(&Subject::Environment(name.to_string())))
        {
            return Ok(None);
        }
        let found = cx.orchestrator()?.environment(name).await;
        self.unless_missing(cx, None, found)
    }

    pub async fn module(self, cx: &mut Context<'_>, id: &Slug) -> Outcome<Option<Uuid>> {
        let Some(connection) = cx.connection() else { return Ok(None) };
        let found = connection.orchestrator.entry(&id.into()).await;
        self.unless_missing(cx, Some(id), found.map(|entry| entry.uuid))
    }

    pub async fn version(
        self,
        cx: &mut Context<'_>,
        module: Uuid,
        number: &VersionRef,
    ) -> Outcome<Option<Uuid>> {
        let Some(connection) = cx.connection() else { return Ok(None) };
        let found = connection.orchestrator.version(&module.into(), number).await;
        self.unless_missing(cx, None, found.map(|detail| detail.version.uuid))
    }

    fn unless_missing<T>(
        self,
        cx: &mut Context<'_>,
        module: Option<&Slug>,
        found: Result<T, Error>,
    ) -> Outcome<Option<T>> {
        match found {
            Err(error) if self == Self::Plan && error.code == Code::NotFound => {
                if !module.is_some_and(|module| cx.has_planned_changes(module)) {
                    cx.report.warn_of(&error);
                }
                Ok(None)
            }
            found => Ok(Some(found?)),
        }
    }
}

/// The configured UUID, or else the one that the name in `attribute` was `found` to have.
pub fn uuid_by_name(attribute: &'static str, uuid: &Text, found: Option<Uuid>) -> Outcome<Text> {
    match (uuid.parsed::<Uuid>(), found) {
        (Some(given), Some(found)) if given != found => {
            let error = Error::invalid(format!(
                "{attribute} names {found}, but the UUID beside it is {given}"
            ));
            Err(Failure::on(attribute, error.hint("Leave one of the two out.")))
        }
        _ => Ok(configured_or(uuid, found.map_or(Value::Unknown, text))),
    }
}

pub fn require_either<A, B>(
    report: &mut Reporter<'_>,
    name: (&str, &Value<A>),
    uuid: (&str, &Value<B>),
) {
    if name.1.is_null() && uuid.1.is_null() {
        report.invalid(name.0, &format!("is required, unless there is {}", uuid.0));
    }
}
