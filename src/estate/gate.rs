//! Asks the catalogue what each call of a root may run.

use std::sync::Arc;

use uuid::Uuid;

use super::root::{ResolvedCall, SourceChoice, VersionOrigin};
use super::{Estate, Findings, GateLevel, Root, env_file};
use crate::domain::access::Permission;
use crate::domain::environments::{
    EnvironmentRef, RefusalCode, Resolution, ResolutionRequest, Wanted,
};
use crate::domain::versions::address::is_commit_id;
use crate::domain::{naming, tags};
use crate::error::{Code, Error, Result};
use crate::orchestrator::Orchestrator;

pub struct CatalogueGate {
    pub orchestrator: Arc<dyn Orchestrator>,
    pub level: GateLevel,
    /// What the caller is known to hold.
    pub permissions: &'static [Permission],
}

impl GateLevel {
    /// Files a refusal as this level says.
    fn refuse(self, findings: &mut Findings, line: String) {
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

impl CatalogueGate {
    pub async fn check_root(
        &self,
        estate: &Estate,
        root: &mut Root,
        findings: &mut Findings,
    ) -> Result<()> {
        let mut gated = Vec::new();
        for (index, it) in root.calls.iter().enumerate() {
            match question(it) {
                Some(Ok(wanted)) => gated.push((index, wanted)),
                Some(Err(problem)) => {
                    self.level.refuse(findings, format!("{}: {problem}", it.call().place("source")))
                }
                None => {}
            }
        }
        if gated.is_empty() {
            return Ok(());
        }
        let environment = match root.environment(estate) {
            Ok((environment, _)) => environment,
            Err(error) => {
                self.level.refuse(findings, error.sentences());
                return Ok(());
            }
        };

        let confirmed = self.confirmations(root, findings).await?;
        let mut answers = self
            .ask(&environment, gated.iter().map(|(_, wanted)| wanted.clone()).collect(), &confirmed)
            .await?;
        for ((index, wanted), answer) in gated.iter().zip(&mut answers) {
            // A pin beats the manifest, but not an inline ref.
            if let (
                SourceChoice::Version { tag, why: why @ VersionOrigin::Manifest, .. },
                Some(pinned),
            ) = (&mut root.calls[*index].choice, &answer.pinned_version)
            {
                (*tag, *why) = (tags::retag(tag, pinned), VersionOrigin::Pin);
                findings
                    .notices
                    .push(format!("{}: {} is pinned to {pinned}", root.name, wanted.module_id));
                let unnamed = vec![Wanted { module_version_id: None, ..wanted.clone() }];
                *answer = self
                    .ask(&environment, unnamed, &confirmed)
                    .await?
                    .pop()
                    .unwrap_or(answer.clone());
            }
            self.apply_resolution(&mut root.calls[*index], answer, findings);
        }
        Ok(())
    }

    async fn ask(
        &self,
        environment: &EnvironmentRef,
        modules: Vec<Wanted>,
        confirmed: &[Uuid],
    ) -> Result<Vec<Resolution>> {
        let request =
            ResolutionRequest { modules, confirm_defective_version_uuids: confirmed.into() };
        let answers = match self.orchestrator.resolve(environment, &request).await {
            Err(error) if error.code == Code::NotFound => {
                self.orchestrator.resolve_for_new_environment(&request, self.permissions).await?
            }
            answers => answers?.modules,
        };
        if answers.len() != request.modules.len() {
            return Err(Error::internal("the server did not answer for every module"));
        }
        Ok(answers)
    }

    fn apply_resolution(
        &self,
        it: &mut ResolvedCall,
        answer: &Resolution,
        findings: &mut Findings,
    ) {
        let release = answer
            .version
            .as_ref()
            .or(answer.refusal.as_ref().and_then(|refusal| refusal.version.as_ref()));
        if let Some(refusal) = &answer.refusal {
            let place = it.call().place("source");
            let is_running = release.is_some_and(|release| {
                answer.running.iter().any(|number| number == release.version.number())
            });
            let level = if self.level == GateLevel::Protect
                && refusal.code == RefusalCode::Deprecated
                && is_running
            {
                GateLevel::Warn
            } else {
                self.level
            };
            let how = if refusal.code == RefusalCode::ConfirmationRequired {
                " Confirm it with PO_CONFIRM_DEFECTIVE in the root's .env."
            } else {
                ""
            };
            level.refuse(findings, format!("{place}: {}. {}{how}", refusal.reason, refusal.hint));
        }
        if let SourceChoice::Version { commit, .. } = &mut it.choice {
            *commit = release
                .map(|release| release.version.source_revision.clone())
                .filter(|revision| is_commit_id(revision));
        }
    }

    /// Each item is a version's UUID, or `module@version`.
    async fn confirmations(&self, root: &Root, findings: &mut Findings) -> Result<Vec<Uuid>> {
        let mut uuids = Vec::new();
        for item in root.env.list(env_file::CONFIRM_DEFECTIVE) {
            let named = item
                .split_once('@')
                .and_then(|(module, tag)| naming::slug(module).ok().zip(tags::number(tag)));
            let found = match named {
                Some((module, number)) => Error::optional(
                    self.orchestrator.version(&(&module).into(), &(&number).into()).await,
                )?
                .map(|detail| detail.version.uuid),
                None => item.parse().ok(),
            };
            match found {
                Some(uuid) => uuids.push(uuid),
                None => self.level.refuse(
                    findings,
                    format!(
                        "{}: each item must be a version's UUID, or MODULE@VERSION of a published \
                         one",
                        root.env.place(env_file::CONFIRM_DEFECTIVE)
                    ),
                ),
            }
        }
        Ok(uuids)
    }
}

/// `None` for a call that runs no released version.
fn question(it: &ResolvedCall) -> Option<Result<Wanted, String>> {
    let (SourceChoice::Version { tag, .. }, Some((_, entry))) = (&it.choice, &it.marked) else {
        return None;
    };
    let number = tags::number(tag).ok_or_else(|| {
        format!("{tag} is not the tag of a version, so it cannot have been published")
    });
    Some(naming::slug(&entry.module).and_then(|slug| {
        Ok(Wanted { module_id: (&slug).into(), module_version_id: Some((&number?).into()) })
    }))
}
