//! What a resource works with during one call.

use std::fmt::Display;
use std::sync::MutexGuard;

use tf_provider::Diagnostics;

use super::failure::{Failure, Outcome};
use super::reads::Reads;
use super::report::Reporter;
use super::session::{ConnectedBackend, Run, Session, Subject};
use crate::error::{Code, Error};
use crate::orchestrator::Orchestrator;

pub struct Context<'a> {
    session: &'a Session,
    pub report: Reporter<'a>,
    /// True while creating the new half of a replacement for the same subject.
    pub replacing: bool,
    /// True while planning a resource in the same run that imports it.
    pub just_imported: bool,
    /// True once a create has found its object in place.
    pub has_reused: bool,
    /// What the plan of a create leaves for the destroy of the object that it replaces.
    pub note_for_destroy: Option<String>,
}

impl<'a> Context<'a> {
    pub fn new(session: &'a Session, diags: &'a mut Diagnostics) -> Self {
        Self {
            session,
            report: Reporter(diags),
            replacing: false,
            just_imported: false,
            has_reused: false,
            note_for_destroy: None,
        }
    }

    /// For work whose warnings have been shown already.
    pub fn reporting_to<'b>(&self, diags: &'b mut Diagnostics) -> Context<'b>
    where
        'a: 'b,
    {
        Context { report: Reporter(diags), note_for_destroy: None, ..*self }
    }

    /// `None` during a plan whose provider settings are unknown. That plan goes without the store.
    pub fn connection(&self) -> Option<&'a ConnectedBackend> {
        self.session.connection.get()
    }

    pub fn orchestrator(&self) -> Outcome<&'a Orchestrator> {
        Ok(&*self.connected()?.orchestrator)
    }

    pub fn reads(&self) -> Outcome<&'a Reads> {
        Ok(&self.connected()?.reads)
    }

    pub fn connected(&self) -> Outcome<&'a ConnectedBackend> {
        let connection = self.connection().ok_or_else(|| {
            Error::new(
                Code::Unavailable,
                "the provider's settings are not known until apply, so there is no store to ask",
            )
            .hint("Apply what they depend on first with -target, or make this depend on it too.")
        })?;
        Ok(connection)
    }

    /// Whether a plan can tell that a create will reuse. A replacement destroys the object first.
    pub fn may_reuse(&self) -> bool {
        self.connection().is_some() && !self.replacing
    }

    pub fn run(&self) -> MutexGuard<'a, Run> {
        self.session.run()
    }

    pub fn is_planned(&self, subject: &Subject) -> bool {
        self.run().planned.contains(subject)
    }

    pub fn note_planned(&self, subject: Subject) {
        self.run().planned.insert(subject);
    }

    /// Takes an object into state that somebody else may own, so that a destroy spares it.
    pub fn reuse<T>(&mut self, existing: T) -> T {
        self.has_reused = true;
        existing
    }

    pub fn warn_reusing(&mut self, what: impl Display) {
        let detail = format!(
            "{what} is already in the store as configured. It is taken into state as it is."
        );
        self.report.warn("Reusing what already exists", detail);
    }

    /// Says that destroying a resource leaves its subject alone.
    pub fn warn_forgotten(&mut self, what: impl Display, why: &str) {
        self.report.warn("Removed from state only", format!("{what} stays in the store: {why}."));
    }

    /// Turns a failure into a diagnostic. A not-found error also names the store.
    pub fn report_failure<T>(&mut self, outcome: Outcome<T>) -> Option<T> {
        let report = |mut failure: Failure| {
            if let (Code::NotFound, Some(ConnectedBackend { org, location, .. })) =
                (failure.error.code, self.connection())
            {
                failure.error.message += &format!(" in organisation {org} of {location}");
            }
            self.report.fail(failure);
        };
        outcome.map_err(report).ok()
    }
}

/// Skips a forbidden check: a token may lack the read permissions that plan-time checks need.
pub fn unless_forbidden<T: Default>(outcome: Outcome<T>) -> Outcome<T> {
    match outcome {
        Err(failure) if failure.error.code == Code::Forbidden => Ok(T::default()),
        other => other,
    }
}
