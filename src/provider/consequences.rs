//! The consequences of a plan for a module's Default, each with a step that the configuration at
//! hand can take.

use super::context::Context;
use crate::domain::versions::{Consequence, ConsequenceKind, Impact, ModuleState, Version};

/// The kind of resource that makes the change.
#[derive(Clone, Copy, PartialEq)]
pub enum ChangedBy {
    Releases,
    /// A `module_version` or a receipt. Their plans cannot see the resources that come later.
    SingleResource,
}

pub fn warn_of(
    cx: &mut Context<'_>,
    before: &ModuleState,
    consequence: &Consequence,
    by: ChangedBy,
) {
    use ConsequenceKind::*;

    let Consequence { kind, number, fact, .. } = consequence;
    let module = &before.entry.slug;
    let old = before.default_version().map_or("none", Version::number);
    let restore = match by {
        ChangedBy::Releases => format!("set default_version = \"{number}\""),
        ChangedBy::SingleResource => format!("restore {number} with a transaction receipt"),
    };
    let (summary, detail) = match kind {
        // What is suspect is not promoted by a plan, and says so itself.
        Promotion | SuspectPromoted => return,
        Restore => (
            format!("Restoring {module} {number}"),
            format!("{fact} The Default of {module} goes from {old} to {number}."),
        ),
        NoDefault => {
            let step = if number.is_empty() {
                String::new()
            } else {
                format!(" To roll back, {restore}.")
            };
            match by {
                ChangedBy::Releases => {
                    (format!("Withdrawing the Default of {module}"), format!("{fact}{step}"))
                }
                ChangedBy::SingleResource => (
                    format!("{module} {old} stops being the Default"),
                    format!("Unless this apply promotes or restores another version, {fact}{step}"),
                ),
            }
        }
        WayBackLost => (
            format!("{module} loses its way back to {number}"),
            format!("{fact} If you need it, first {restore} in an apply of its own."),
        ),
        CandidateStranded => (
            format!("{module} {number} will not be promoted"),
            format!("{fact} If it should be, promote it in an apply of its own first."),
        ),
        DefectInDefault => (
            format!("{module} {number} has the files of a Defective version"),
            format!("{fact} If the defect is in those, mark it Defective too."),
        ),
        CandidateSuspect => (
            format!("{module} {number} becomes suspect"),
            format!(
                "{fact} No apply will promote it: release a later version, or run `octl promote {module}`."
            ),
        ),
    };
    cx.report.warn(summary, detail);
}

/// No configuration names this change, so it is told even if nobody runs the copy.
pub fn warn_of_copy(cx: &mut Context<'_>, copy: &Impact) {
    let summary = format!("{} {} becomes Defective too", copy.module_id, copy.affected_version);
    cx.report.warn(summary, format!("{} {copy}", copy.headline_of_copy()));
}

pub fn warn_of_waiting(
    cx: &mut Context<'_>,
    module: &str,
    number: &str,
    why: impl std::fmt::Display,
) {
    let detail = format!(
        "It {why}. If it is sound, run `octl promote {module}`. Otherwise release a later version, \
         which takes its place."
    );
    cx.report.warn(format!("{module} {number} stays Proposed"), detail);
}
