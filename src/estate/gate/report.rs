//! What the gate says of a call, at each level.

use super::gated_call::GatedCall;
use super::identify::CallIdentity;
use crate::domain::environments::{Refusal, RefusalCode, Resolution, Verdict};
use crate::domain::tags::TagName;
use crate::domain::versions::RemoteSource;
use crate::domain::{GateLevel, Slug};
use crate::error::{Error, Result};
use crate::estate::roots::choice::SourceChoice;
use crate::estate::roots::loaded::CallRole;
use crate::estate::roots::unit::CalledCode;
use crate::estate::{Findings, Root, VersionOrigin};
use crate::format::prose::first_few;

impl Findings {
    /// Files a refusal as the level says.
    pub fn refuse(&mut self, level: GateLevel, line: String) {
        if level.refuses_anything() { &mut self.errors } else { &mut self.warnings }.push(line);
    }

    /// For a catalogue that cannot be asked.
    pub fn tolerate(&mut self, level: GateLevel, error: Error) -> Result<()> {
        if level.refuses_anything() {
            return Err(error.at("the gate cannot ask the catalogue"));
        }
        self.warnings.push(format!(
            "the catalogue was not asked, so nothing is checked and no pin applies: {}",
            error.sentences()
        ));
        Ok(())
    }
}

impl GatedCall {
    pub fn report(&self, level: GateLevel, root: &Root, findings: &mut Findings) {
        let (call, subject) = (&self.call, || self.call.subject());
        match &self.identity {
            CallIdentity::Unreadable(why) => {
                findings.refuse(
                    level,
                    format!("{}: {why}, so what it runs cannot be told.", subject()),
                );
            }
            CallIdentity::AnyOf { is_copy: true, .. } if call.role == CallRole::Precaution => {
                let line = format!(
                    "{}: this copy has changed since the plan, which shows no files. Give the \
                     saved plan itself and not its JSON, or plan again.",
                    subject()
                );
                findings.refuse(level, line);
            }
            CallIdentity::Modified { module, version, paths, are_leftovers } => {
                let cure = if *are_leftovers {
                    "Another version has left that behind. Delete it."
                } else if root.paths.home == root.paths.work {
                    "Run `init -upgrade` after deleting .terraform/modules. If its tag has moved, \
                     call the published commit."
                } else {
                    "Fetch it afresh. If its tag has moved, call the published commit."
                };
                let paths = first_few(paths, 5);
                let line = format!(
                    "{}: this is not {module} {version} as it was published: it differs in {paths}. {cure}",
                    subject()
                );
                findings.refuse(level, line);
            }
            CallIdentity::Unpublished(module) => self.report_unpublished(module, level, findings),
            CallIdentity::Outside => {
                if let (Some(slot), CalledCode::Remote(source)) = (call.slot, &call.code) {
                    let marker = root.marker(slot).map_or("", |((it, _), _)| &it.name);
                    findings.warnings.push(format!(
                        "{marker}: no module of the catalogue was published from {}, so only its \
                         files are compared",
                        source.without_version()
                    ));
                }
            }
            CallIdentity::Version(..) | CallIdentity::AnyOf { .. } => {
                if let Some(answer) = &self.answer {
                    self.report_answer(answer, level, root, findings);
                }
            }
            CallIdentity::Pending => {}
        }
    }

    fn report_unpublished(&self, module: &Slug, level: GateLevel, findings: &mut Findings) {
        let (call, subject) = (&self.call, self.call.subject());
        let Some(source) = call.code.source() else { return };
        let reference = source.reference.as_deref().unwrap_or("its default branch");
        let tag = TagName::read(reference, None).filter(|it| it.is_of(module, &source.directory));
        let version = tag.map_or(format!("at {reference}"), |it| it.number.to_string());
        let line = format!(
            "{subject}: {module} {version} is not published. Call a version that is, or release this one."
        );
        match call.role {
            CallRole::WorkingCopy => findings.warnings.push(format!(
                "{subject}: this is a working copy of {module}, so an apply leaves the environment \
                 unknown for it."
            )),
            CallRole::Precaution if source.is_registry => {}
            CallRole::Precaution => findings.refuse(level, format!(
                "{subject}: the plan shows no files, so it cannot be told what {module} {version} \
                 was. Call a tag."
            )),
            CallRole::Ordinary if self.is_in_published_caller => findings.warnings.push(format!(
                "{subject}: its caller was released with files of {module} that are no version's, \
                 so an apply leaves the environment unknown for that."
            )),
            // Once it is installed, its files may turn out to be a version's.
            CallRole::Ordinary if call.slot.is_none() && !call.code.is_loaded() => {
                findings.warnings.push(format!(
                    "{subject}: {module} {version} is not published. It passes only if its files \
                     are those of a version that is."
                ));
            }
            CallRole::Ordinary => findings.refuse(level, line),
        }
    }

    fn report_answer(
        &self,
        answer: &Resolution,
        level: GateLevel,
        root: &Root,
        findings: &mut Findings,
    ) {
        let subject = self.call.subject();
        let Some(refusal) = &answer.refusal else {
            findings.warnings.extend(answer.warning.as_ref().map(|it| format!("{subject}: {it}")));
            return;
        };
        let is_copy = matches!(self.identity, CallIdentity::AnyOf { is_copy: true, .. });
        let is_precaution = self.call.role == CallRole::Precaution;
        if !self.is_defective() && is_precaution {
            return;
        }
        // A root cannot change a call inside a fetched module, and a copy is its owner's affair.
        let only_if_defective =
            is_copy || self.call.parent.is_some() || self.call.role == CallRole::WorkingCopy;
        let is_refused = answer.verdict(level) == Verdict::Refused
            && (self.is_defective() || !only_if_defective);

        let (lead, edit) = match self.identity {
            _ if is_precaution => (
                "the plan does not say which version its range picked, and ",
                "Give the call a version or a range that leaves it out, and plan again. ".into(),
            ),
            CallIdentity::AnyOf { may_differ: true, .. } => {
                let edit = match self.call.code.source() {
                    Some(_) => self.edit(refusal, root),
                    None => "Call a version by its address, or copy all of its package. ".into(),
                };
                ("its files do not tell some versions apart, and ", edit)
            }
            CallIdentity::AnyOf { .. } => ("by its files, ", self.edit(refusal, root)),
            _ => ("", self.edit(refusal, root)),
        };
        let mut refusal = Refusal { hint: edit + &refusal.hint, ..refusal.clone() };
        if refusal.code == RefusalCode::ConfirmationRequired {
            refusal.hint +=
                " Confirm it with PO_CONFIRM_DEFECTIVE, in the root's .env or the process.";
        }
        let line = format!("{subject}: {lead}{}", refusal.sentences());
        if is_refused { &mut findings.errors } else { &mut findings.warnings }.push(line);
    }

    /// What would move this call to the version that is allowed, with a space after it.
    fn edit(&self, refusal: &Refusal, root: &Root) -> String {
        let Some(instead) = &refusal.instead else { return String::new() };
        let (version, number) = (&instead.version, instead.version.number());
        if refusal.version.as_ref().is_some_and(|it| it.version.uuid == version.uuid) {
            return String::new();
        }
        if let Some(parent) = &self.call.parent {
            return format!("Move {parent} to a version that calls {number}. ");
        }
        let unit_marker = || root.unit.as_ref().filter(|_| self.call.key.is_empty())?.marker();
        match self.call.slot.and_then(|slot| root.marker(slot)).or_else(unit_marker) {
            Some((_, SourceChoice::Version { why: VersionOrigin::Inline, .. })) => {
                return "Remove the ref from its marker. ".into();
            }
            Some(((marker, _), SourceChoice::Version { .. })) => {
                return format!("Run `octl estate sync {}`. ", marker.name);
            }
            _ => {}
        }
        let published = RemoteSource::parse(&instead.module_source, None).unwrap_or_default();
        match self.call.code.source() {
            Some(source) if source.is_registry && source.package == published.package => {
                format!("Set its version to {}. ", version.source_revision.trim_start_matches('v'))
            }
            Some(source) if source.is_registry => format!("Set its version to {number}. "),
            Some(_) if self.call.role == CallRole::Ordinary => {
                let reference = (version.source_tag.as_ref().map(|it| it.name.clone()))
                    .or(published.reference)
                    .unwrap_or_else(|| version.source_revision.clone());
                format!("Set its ref to {reference}. ")
            }
            _ => format!("Replace its files with those of {number}. "),
        }
    }
}
