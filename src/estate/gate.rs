//! Asks the catalogue what each call of some roots may run, in a few requests however many they are.

use std::collections::HashMap;
use std::sync::Arc;

use itertools::Itertools;
use uuid::Uuid;

use super::calls::RemoteCall;
use super::choice::SourceChoice;
use super::environment::{RootEnvironment, shared_environment};
use super::identify::{CallIdentity, Identifier};
use super::unit::CalledCode;
use super::{Estate, Findings, GateLevel, Root, VersionOrigin, env_file};
use crate::domain::environments::{
    EnvironmentAnswer, EnvironmentQuestion, EnvironmentRef, FleetRequest, RefusalCode, Release,
    Resolution, Wanted,
};
use crate::domain::tags::TagName;
use crate::domain::versions::Status;
use crate::domain::versions::address::is_commit_id;
use crate::domain::{SemVer, naming, tags};
use crate::error::{Error, Result};
use crate::limits;

pub struct CatalogueGate {
    pub identifier: Identifier,
    pub level: GateLevel,
}

/// A call with what the catalogue said of it.
pub struct GatedCall {
    pub call: RemoteCall,
    pub identity: CallIdentity,
    pub answer: Option<Arc<Resolution>>,
}

/// A root that calls a module of the catalogue.
pub(super) struct AskingRoot {
    pub index: usize,
    pub environment: RootEnvironment,
    pub confirmed: Vec<Uuid>,
    pub exists: bool,
}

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

impl GatedCall {
    pub fn wanted(&self) -> Option<Wanted> {
        let (module, number) = match &self.identity {
            CallIdentity::Version(module, numbers) => (module, numbers.first()),
            // A pin may yet replace it.
            CallIdentity::Unpublished(module) => (module, None),
            _ => return None,
        };
        Some(Wanted { module_id: module.into(), module_version_id: number.map(Into::into) })
    }

    pub fn release(&self) -> Option<&Release> {
        self.answer
            .as_ref()
            .filter(|_| matches!(self.identity, CallIdentity::Version(..)))?
            .release()
    }

    pub fn is_running(&self) -> bool {
        self.release()
            .zip(self.answer.as_ref())
            .is_some_and(|(release, it)| it.running.iter().any(|it| it == release.version.number()))
    }

    /// A pin beats the manifest but not an inline ref. It also settles which of a commit's versions is meant.
    fn take_pin(&mut self, root: &Root) -> Option<()> {
        let pinned: SemVer = self.answer.as_ref()?.pinned_version.as_ref()?.parse().ok()?;
        let (CallIdentity::Version(module, _) | CallIdentity::Unpublished(module)) = &self.identity
        else {
            return None;
        };
        let shares_commit = matches!(&self.identity, CallIdentity::Version(_, numbers) if numbers.contains(&pinned));
        (self.follows_manifest(root) || shares_commit)
            .then(|| CallIdentity::Version(module.clone(), vec![pinned]))
            .map(|it| self.identity = it)
    }

    fn follows_manifest(&self, root: &Root) -> bool {
        let choice = self.call.slot.and_then(|slot| root.marker(slot)).map(|(_, choice)| choice);
        matches!(choice, Some(SourceChoice::Version { why, .. }) if *why != VersionOrigin::Inline)
    }
}

impl CatalogueGate {
    /// Judges the `calls` of each root, and moves markers to their pins and their commits.
    pub async fn judge(
        &self,
        estate: &Estate,
        roots: &mut [Root],
        calls: Vec<Vec<RemoteCall>>,
        findings: &mut Findings,
    ) -> Result<Vec<Vec<GatedCall>>> {
        let identities = self.identifier.calls(estate, calls.iter().flatten()).await?;
        let identify = |call: RemoteCall| GatedCall {
            identity: identities.of(&call.code),
            call,
            answer: None,
        };
        let mut gated = calls
            .into_iter()
            .map(|calls| calls.into_iter().map(identify).collect_vec())
            .collect_vec();
        let mut asking = self.asking_roots(estate, roots, &gated, findings).await?;

        let claims = self.resolve(&mut asking, &mut gated, |_| true).await?;
        let mut is_pinned = vec![false; roots.len()];
        for (index, calls) in gated.iter_mut().enumerate() {
            calls
                .iter_mut()
                .for_each(|it| is_pinned[index] |= it.take_pin(&roots[index]).is_some());
        }
        self.resolve(&mut asking, &mut gated, |index| is_pinned[index]).await?;

        for (it, recorded) in asking.iter().zip(claims) {
            if let Err(error) =
                roots[it.index].check_sole_claim(estate, &it.environment.name, recorded.as_deref())
            {
                self.level.refuse(findings, error.sentences());
            }
        }
        self.report_lost_pins(roots, &asking, &gated, findings).await?;
        for (root, calls) in roots.iter_mut().zip(&gated) {
            for it in calls {
                self.report(it, root, findings);
                move_marker(it, estate, root, findings);
            }
        }
        Ok(gated)
    }

    async fn asking_roots(
        &self,
        estate: &Estate,
        roots: &[Root],
        gated: &[Vec<GatedCall>],
        findings: &mut Findings,
    ) -> Result<Vec<AskingRoot>> {
        let (mut asking, mut claimed) = (Vec::new(), HashMap::new());
        for (index, root) in roots
            .iter()
            .enumerate()
            .filter(|(index, _)| gated[*index].iter().any(|it| it.wanted().is_some()))
        {
            match root.environment(estate) {
                Err(error) => self.level.refuse(findings, error.sentences()),
                Ok(environment) => {
                    if let Some(other) = claimed.insert(environment.name.clone(), root) {
                        self.level.refuse(
                            findings,
                            shared_environment(&root.label(), &other.label(), &environment.name)
                                .sentences(),
                        );
                    }
                    let confirmed = self.confirmations(root, &environment.name, findings).await?;
                    asking.push(AskingRoot { index, environment, confirmed, exists: true });
                }
            }
        }
        Ok(asking)
    }

    /// Fills in the answers for the chosen roots, and returns which root each environment last recorded.
    async fn resolve(
        &self,
        asking: &mut [AskingRoot],
        gated: &mut [Vec<GatedCall>],
        is_chosen: impl Fn(usize) -> bool,
    ) -> Result<Vec<Option<String>>> {
        let mut chosen = asking.iter_mut().filter(|it| is_chosen(it.index)).collect_vec();
        let question = |it: &&mut AskingRoot| EnvironmentQuestion {
            project_id: it.environment.name.project.clone(),
            environment_id: it.environment.name.id.clone(),
            modules: gated[it.index].iter().filter_map(GatedCall::wanted).collect(),
            confirm_defective_version_uuids: it.confirmed.clone(),
        };
        let answers = self.ask(chosen.iter().map(question).collect()).await?;
        let mut claims = Vec::new();
        for (it, (environment, resolutions)) in chosen.iter_mut().zip(answers) {
            let asked = gated[it.index].iter_mut().filter(|call| call.wanted().is_some());
            asked.zip(resolutions).for_each(|(call, answer)| call.answer = Some(answer));
            it.exists = environment.exists;
            claims.push(environment.root);
        }
        Ok(claims)
    }

    pub(super) async fn ask(
        &self,
        questions: Vec<EnvironmentQuestion>,
    ) -> Result<Vec<(EnvironmentAnswer, Vec<Arc<Resolution>>)>> {
        // Half the limit keeps a request below that on its size too.
        let widest = questions.iter().map(|it| 1 + it.modules.len()).max().unwrap_or(1);
        let mut answers = Vec::new();
        for chunk in questions.chunks((limits::FLEET_ITEMS / 2 / widest).clamp(1, 5_000)) {
            let all = self
                .identifier
                .orchestrator
                .resolve_fleet(&FleetRequest { environments: chunk.into() })
                .await?;
            let resolutions = all.resolutions.into_iter().map(Arc::new).collect_vec();
            answers.extend(all.environments.into_iter().map(|it| {
                let own = it
                    .modules
                    .iter()
                    .filter_map(|&index| resolutions.get(index).cloned())
                    .collect_vec();
                (it, own)
            }));
        }
        if !answers.iter().map(|(_, it)| it.len()).eq(questions.iter().map(|it| it.modules.len())) {
            return Err(Error::internal("the server did not answer for every module"));
        }
        Ok(answers)
    }

    fn report(&self, it: &GatedCall, root: &Root, findings: &mut Findings) {
        let subject = || it.call.subject();
        // A root cannot change a call inside a fetched module, so only a Defective one stops it.
        let is_defective =
            it.release().is_some_and(|it| it.version.lifecycle_status == Status::Defective);
        let level =
            if it.call.parent.is_some() && !is_defective { GateLevel::Warn } else { self.level };
        match (&it.identity, &it.call.code, it.answer.as_deref()) {
            (CallIdentity::Unreadable(why), ..) => {
                self.level.refuse(
                    findings,
                    format!("{}: {why}, so what it runs cannot be told.", subject()),
                );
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
                let marker = it
                    .call
                    .slot
                    .and_then(|slot| root.marker(slot))
                    .map_or("", |((it, _), _)| &it.name);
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

    /// Each item is a version's UUID, or `module@version`.
    async fn confirmations(
        &self,
        root: &Root,
        environment: &EnvironmentRef,
        findings: &mut Findings,
    ) -> Result<Vec<Uuid>> {
        let mut uuids = Vec::new();
        for item in root.env.list(env_file::CONFIRM_DEFECTIVE) {
            let named = item
                .split_once('@')
                .and_then(|(module, tag)| naming::slug(module).ok().zip(tags::number(tag, None)));
            let found = match named {
                Some((module, number)) => Error::optional(
                    self.identifier
                        .orchestrator
                        .version_in(environment, &(&module).into(), &(&number).into())
                        .await,
                )?
                .map(|version| version.uuid),
                None => item.parse().ok(),
            };
            match found {
                Some(uuid) => uuids.push(uuid),
                None => self.level.refuse(findings, format!(
                    "{}: each item must be a version's UUID, or MODULE@VERSION of a published one",
                    root.env.place(env_file::CONFIRM_DEFECTIVE)
                )),
            }
        }
        Ok(uuids)
    }
}

/// To its pin, and to the published commit, so that a moved tag changes nothing.
fn move_marker(
    it: &GatedCall,
    estate: &Estate,
    root: &mut Root,
    findings: &mut Findings,
) -> Option<()> {
    let (slot, release) = (it.call.slot?, it.release()?);
    let ((_, entry), SourceChoice::Version { tag, why, .. }) = root.marker(slot)? else {
        return None;
    };
    let (mut tag, mut why) = (tag.clone(), *why);
    if let Some(pinned) =
        it.answer.as_ref()?.pinned_version.as_ref().filter(|_| it.follows_manifest(root))
    {
        (tag, why) = (
            entry.reference_for(release, estate.settings.tag_pattern.as_ref()),
            VersionOrigin::Pin,
        );
        findings
            .notices
            .push(format!("{}: {} is pinned to {pinned}", root.name, release.version.module_slug));
    }
    let mut commit = Some(release.version.source_revision.clone())
        .filter(|it| is_commit_id(it) && !entry.is_registry());
    // A second tag of the same number may be at another commit, and the root must not move to ours.
    if let Some(published) = &release.version.source_tag
        && published.name != tag
        && why != VersionOrigin::Pin
        && commit.take_if(|_| !is_commit_id(&tag)).is_some()
    {
        findings.warnings.push(format!(
            "{}: it calls the tag {tag}, but {} was published from the tag {}. It stays on {tag}, \
             and `octl estate check` refuses that if it is another commit.",
            it.call.subject(),
            release.version,
            published.name
        ));
    }
    root.choose(slot, SourceChoice::Version { tag, why, commit });
    Some(())
}
