//! `last_change`: what a batch does, for the person who reviews its plan.

use itertools::Itertools;

use super::ModuleReleasesResource;
use super::planned_batch::PlannedBatch;
use crate::domain::SemVer;
use crate::domain::versions::address::is_commit_id;
use crate::domain::versions::{ConsequenceKind, PlannedStep, Status, Version, consequences};
use crate::format::prose::first_few;

const MOST_NAMED: usize = 5;

/// `None` if there is nothing to do.
pub fn of(planned: &PlannedBatch, config: &ModuleReleasesResource) -> Option<String> {
    let mut lines = steps(planned);
    if let [old, new] = &planned.batch.repository_aliases[..] {
        lines.push(format!("Record that {new} is the repository that was {old}."));
    }
    if !planned.to_mirror.is_empty() {
        let numbers = planned.to_mirror.iter().map(|it| &it.number).collect_vec();
        lines.push(format!("Mirror the files of {}.", first_few(&numbers, MOST_NAMED)));
    }
    if lines.is_empty() {
        return None;
    }
    let unpublished = planned.plan.unpublished(&planned.wanted);
    if !unpublished.is_empty() {
        let numbers = first_few(&unpublished, MOST_NAMED);
        lines.push(format!("Leave {numbers} unpublished, until promoted or passed."));
    }

    let (before, after) = (&planned.module.state, planned.plan.after.state());
    let [old, new] = [before, after].map(|it| it.default_version().map_or("none", Version::number));
    if old != new {
        lines.push(format!("The Default goes from {old} to {new}."));
    }
    let is_said = |kind| matches!(kind, ConsequenceKind::Promotion | ConsequenceKind::Restore);
    lines.extend(
        consequences(before, after).into_iter().filter(|it| !is_said(it.kind)).map(|it| it.fact),
    );

    // With its commit, a tag that moves after the plan was saved makes for another plan.
    for (number, checked) in
        planned.new.checked.iter().sorted_by_key(|(number, _)| number.parts()).rev()
    {
        let review = checked.review();
        match config.entry(number).and_then(|entry| entry.tag()) {
            Some(tag) => {
                let commit = &checked.publication.definition.source_revision;
                lines.push(format!("\n{number}, from the tag {tag} at {commit:.12}:{review}"));
            }
            None if review.is_empty() => {}
            None => lines.push(format!("\n{number}:{review}")),
        }
    }
    Some(lines.join("\n") + "\n")
}

/// A sentence for each run of like steps.
pub fn steps(planned: &PlannedBatch) -> Vec<String> {
    let name = |number: &SemVer| match planned
        .new
        .publication(number)
        .map(|it| &it.definition.source_revision)
    {
        Some(commit) if is_commit_id(commit) => format!("{number} ({commit:.7})"),
        _ => number.to_string(),
    };
    let sentence = |run: &[PlannedStep]| {
        let names = match run {
            [first, .., last] if run.len() > MOST_NAMED => {
                format!(
                    "{} versions from {} to {}",
                    run.len(),
                    name(&first.number),
                    name(&last.number)
                )
            }
            _ => run.iter().map(|step| name(&step.number)).join(", "),
        };
        match (run[0].from, run[0].to) {
            (None, Status::Default) if run.len() > 1 => {
                format!("Publish and promote {names} in turn.")
            }
            (None, Status::Default) => format!("Publish and promote {names}."),
            (None, Status::Deprecated) => {
                format!(
                    "Publish {names} as Deprecated: history, which can never become the Default."
                )
            }
            (None, to) => format!("Publish {names} as {}.", to.title()),
            (Some(Status::Deprecated), Status::Default) => format!("Restore {names}."),
            (Some(_), Status::Default) => format!("Promote {names}."),
            (Some(_), to) => format!("Mark {names} {}.", to.title()),
        }
    };
    let is_alike = |a: &PlannedStep, b: &PlannedStep| {
        (a.from.is_none(), a.action()) == (b.from.is_none(), b.action())
    };
    planned.plan.steps.chunk_by(is_alike).map(sentence).collect()
}
