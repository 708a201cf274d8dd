//! What the gate says of a call, at each level.

use super::gated_call::GatedCall;

use super::identify::CallIdentity;
use crate::domain::environments::{RefusalCode, Resolution};
use crate::domain::tags::TagName;
use crate::domain::versions::Status;
use crate::error::{Error, Result};
use crate::estate::roots::unit::CalledCode;
use crate::estate::{Findings, GateLevel, Root};

impl GateLevel {
    /// Files a refusal as this level says.
    pub fn refuse(self, findings: &mut Findings, line: String) {
        if self == Self::Warn { &mut findings.warnings } else { &mut findings.errors }.push(line);
    }

    /// For an orchestrator that cannot be asked.
    pub fn tolerate(self, error: Error, findings: &mut Findings) -> Result<()> {
        if self != Self::Warn {
            return Err(error.at("the gate cannot ask the catalogue"));
        }
        findings
            .warnings
            .push(format!("the catalogue was not asked, so no pin applies: {}", error.sentences()));
        Ok(())
    }
}

pub fn report(gate_level: GateLevel, it: &GatedCall, root: &Root, findings: &mut Findings) {
    let subject = || it.call.subject();
    // A root cannot change a call inside a fetched module, so only a Defective one stops it.
    let is_defective =
        it.release().is_some_and(|it| it.version.lifecycle_status == Status::Defective);
    let level =
        if it.call.parent.is_some() && !is_defective { GateLevel::Warn } else { gate_level };
    match (&it.identity, &it.call.code, it.answer.as_deref()) {
        (CallIdentity::Unreadable(why), ..) => {
            gate_level
                .refuse(findings, format!("{}: {why}, so what it runs cannot be told.", subject()));
        }
        (CallIdentity::Unpublished(module), CalledCode::Remote(source), _) => {
            let reference = source.reference.as_deref().unwrap_or("its default branch");
            let tag =
                TagName::read(reference, None).filter(|it| it.is_of(module, &source.directory));
            let version = tag.map_or(format!("at {reference}"), |it| it.number.to_string());
            let commit = source
                .commit
                .as_ref()
                .map(|it| format!(" from the commit that is installed, {it:.12}"));
            let line = format!(
                "{}: {module} {version} is not published{}. Call a version that is, or \
                     release this one.",
                subject(),
                commit.unwrap_or_default()
            );
            level.refuse(findings, line);
        }
        (CallIdentity::Outside, CalledCode::Remote(source), _) if it.call.slot.is_some() => {
            let marker =
                it.call.slot.and_then(|slot| root.marker(slot)).map_or("", |((it, _), _)| &it.name);
            findings.warnings.push(format!(
                "{marker}: no module of the catalogue was published from {}, so it is \
                     not gated",
                source.without_version()
            ));
        }
        (CallIdentity::Version(..), _, Some(Resolution { refusal: Some(refusal), .. })) => {
            let may_stay = level == GateLevel::Protect
                && refusal.code == RefusalCode::Deprecated
                && it.is_running();
            let how = match refusal.code {
                RefusalCode::ConfirmationRequired => {
                    " Confirm it with PO_CONFIRM_DEFECTIVE in the root's .env."
                }
                _ => "",
            };
            (if may_stay { GateLevel::Warn } else { level })
                .refuse(findings, format!("{}: {}{how}", subject(), refusal.sentences()));
        }
        (CallIdentity::Version(..), _, Some(Resolution { warning: Some(warning), .. })) => {
            findings.warnings.push(format!("{}: {warning}", subject()));
        }
        _ => {}
    }
}
