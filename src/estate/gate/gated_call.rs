//! One call, with what the catalogue said of it.

use std::collections::HashSet;
use std::sync::Arc;

use itertools::Itertools;

use super::identify::{CallIdentity, Identities};
use crate::domain::environments::{RefusalCode, Release, Resolution, Verdict, VersionRequest};
use crate::domain::evidence::parts_of_callers;
use crate::domain::versions::address::is_commit_id;
use crate::domain::versions::{Status, defect_of_commit};
use crate::domain::{GateLevel, SemVer};
use crate::estate::roots::calls::RemoteCall;
use crate::estate::roots::choice::SourceChoice;
use crate::estate::roots::loaded::CallRole;
use crate::estate::roots::unit::CalledCode;
use crate::estate::{Estate, Findings, Root, VersionOrigin};

/// A call with what the catalogue said of it.
pub struct GatedCall {
    pub call: RemoteCall,
    /// In the module that decides, where several have published it.
    pub identity: CallIdentity,
    in_each_module: Vec<CallIdentity>,
    /// For the version that decides, where it may be several.
    pub answer: Option<Arc<Resolution>>,
    /// It is reached by a relative path from a version, which was released with these very files.
    pub is_in_published_caller: bool,
}

pub(super) fn is_defective(answer: &Resolution) -> bool {
    answer.release().is_some_and(|it| it.version.lifecycle_status == Status::Defective)
}

fn is_pinned_elsewhere(answer: &Resolution) -> bool {
    answer.refusal.as_ref().is_some_and(|it| it.code == RefusalCode::PinConflict)
}

fn is_stopped_by_defect(answer: &Resolution, level: GateLevel) -> bool {
    is_defective(answer) && answer.verdict(level) == Verdict::Refused
}

/// Versions with the same files are as good as the best of them. Those that may differ are as
/// bad as a Defective one.
fn deciding_answer(
    identity: &CallIdentity,
    answers: impl Iterator<Item = Arc<Resolution>>,
    level: GateLevel,
) -> Option<Arc<Resolution>> {
    let answers = answers.collect_vec();
    let versions = answers.iter().filter_map(|it| Some(&it.release()?.version));
    if let (CallIdentity::Version(..), Some(likeliest)) = (identity, answers.first())
        && is_stopped_by_defect(likeliest, level)
        && likeliest.pinned_version.is_none()
        && defect_of_commit(versions).is_some()
    {
        return Some(Arc::clone(likeliest));
    }
    let may_differ = matches!(identity, CallIdentity::AnyOf { may_differ: true, .. });
    answers.into_iter().min_by_key(|it| {
        let is_ruled_out =
            if is_pinned_elsewhere(it) { is_defective(it) } else { !is_defective(it) };
        (!(may_differ && is_stopped_by_defect(it, level)), it.verdict(level), is_ruled_out)
    })
}

/// What one module says of a call that several have published. The first decides.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum ModuleRuling {
    /// The marker will move to the pin, so its present version does not matter.
    MovesMarker,
    Defective,
    PinnedElsewhere,
    Pinned,
    Otherwise(Verdict),
    NotItsVersion,
}

impl GatedCall {
    /// The calls of one root. Those that are part of the module that calls them are left out.
    pub fn all(calls: &[RemoteCall], identities: &Identities<'_>) -> Vec<Self> {
        let is_local = |it: &RemoteCall| matches!(&it.code, CalledCode::Loaded(it) if it.is_local);
        let ordinary = calls.iter().filter(|it| it.role != CallRole::Precaution);
        let outline = ordinary
            .filter_map(|it| Some((&*it.key, is_local(it), identities.identification(&it.code)?)));
        let parts = parts_of_callers(&outline.collect_vec());

        let (mut gated, mut published) = (Vec::new(), HashSet::new());
        for call in calls {
            let identity = identities.of(&call.code);
            let caller = call.key.rsplit_once('.').map_or("", |(caller, _)| caller);
            let is_in_published_caller = is_local(call) && published.contains(caller);
            if is_in_published_caller
                || matches!(identity, CallIdentity::Version(..) | CallIdentity::AnyOf { .. })
            {
                published.insert(&*call.key);
            }
            if !parts.contains(&*call.key) {
                gated.push(Self {
                    call: call.clone(),
                    identity,
                    in_each_module: identities.in_each_module(&call.code),
                    answer: None,
                    is_in_published_caller,
                });
            }
        }
        gated
    }

    pub fn wanted(&self) -> Vec<VersionRequest> {
        self.in_each_module.iter().flat_map(CallIdentity::requests).collect()
    }

    /// `answers` are in the order of [`Self::wanted`].
    pub fn take_answers(&mut self, answers: Vec<Arc<Resolution>>, level: GateLevel) {
        let (level, mut answers) = (level.max(GateLevel::Protect), answers.into_iter());
        let mut answered = Vec::new();
        for identity in &self.in_each_module {
            let own = answers.by_ref().take(identity.requests().len());
            answered.extend(deciding_answer(identity, own, level).map(|it| (identity, it)));
        }
        let deciding =
            answered.into_iter().min_by_key(|(identity, it)| self.ruling(identity, it, level));
        self.answer = None;
        if let Some((identity, answer)) = deciding {
            (self.identity, self.answer) = (identity.clone(), Some(answer));
        }
    }

    fn ruling(
        &self,
        identity: &CallIdentity,
        answer: &Resolution,
        level: GateLevel,
    ) -> ModuleRuling {
        let is_roots_own = self.call.parent.is_none() && self.call.role == CallRole::Ordinary;
        let has_pin = is_roots_own && answer.pinned_version.is_some();
        let is_unpublished = matches!(identity, CallIdentity::Unpublished(_));
        let is_held_back = has_pin && (is_unpublished || is_pinned_elsewhere(answer));
        if is_held_back && self.call.slot.is_some() {
            ModuleRuling::MovesMarker
        } else if !is_unpublished && is_stopped_by_defect(answer, level) {
            ModuleRuling::Defective
        } else if is_held_back {
            ModuleRuling::PinnedElsewhere
        } else if is_unpublished {
            ModuleRuling::NotItsVersion
        } else if has_pin {
            ModuleRuling::Pinned
        } else {
            ModuleRuling::Otherwise(answer.verdict(level))
        }
    }

    pub fn release(&self) -> Option<&Release> {
        self.answer
            .as_ref()
            .filter(|_| !matches!(self.identity, CallIdentity::Unpublished(_)))?
            .release()
    }

    pub fn is_defective(&self) -> bool {
        self.release().is_some() && self.answer.as_deref().is_some_and(is_defective)
    }

    pub fn is_running(&self) -> bool {
        self.release().is_some() && self.answer.as_ref().is_some_and(|it| it.is_running())
    }

    pub fn pinned_version(&self) -> Option<SemVer> {
        self.answer.as_ref()?.pinned_version.as_ref()?.parse().ok()
    }

    /// A pin beats the manifest, but not an inline ref. It also settles which of a commit's versions
    /// is meant. Returns whether the call now has the pinned version.
    pub fn take_pin(&mut self, root: &Root) -> bool {
        let Some(pinned) = self.pinned_version() else { return false };
        let (module, shares_commit) = match &self.identity {
            CallIdentity::Version(module, numbers) => (module, numbers.contains(&pinned)),
            CallIdentity::Unpublished(module) => (module, false),
            _ => return false,
        };
        if !shares_commit && !self.follows_manifest(root) {
            return false;
        }
        let at_pin = CallIdentity::Version(module.clone(), vec![pinned]);
        // What other modules say holds only while the code stays the same.
        self.in_each_module.retain(|it| shares_commit && *it != self.identity);
        self.in_each_module.insert(0, at_pin.clone());
        self.identity = at_pin;
        true
    }

    fn follows_manifest(&self, root: &Root) -> bool {
        let choice = self.call.slot.and_then(|slot| root.marker(slot)).map(|(_, choice)| choice);
        matches!(choice, Some(SourceChoice::Version { why, .. }) if *why != VersionOrigin::Inline)
    }

    /// To its pin, and to the published commit, so that a moved tag changes nothing.
    pub fn move_marker(&self, estate: &Estate, root: &mut Root, findings: &mut Findings) {
        let (Some(slot), Some(release)) = (self.call.slot, self.release()) else { return };
        let Some(((_, entry), SourceChoice::Version { tag, why, .. })) = root.marker(slot) else {
            return;
        };
        let (mut tag, mut why, version) = (tag.clone(), *why, &release.version);
        if let Some(pinned) = self.pinned_version().filter(|_| self.follows_manifest(root)) {
            tag = estate.settings.reference_for(entry, release);
            why = VersionOrigin::Pin;
            findings
                .notices
                .push(format!("{}: {} is pinned to {pinned}", root.name, version.module_slug));
        }
        let mut commit = Some(version.source_revision.clone())
            .filter(|it| is_commit_id(it) && !entry.is_registry());
        // A second tag of the same number may be at another commit, and the root must not move to ours.
        if let Some(published) = &version.source_tag
            && published.name != tag
            && why != VersionOrigin::Pin
            && commit.take_if(|_| !is_commit_id(&tag)).is_some()
        {
            findings.warnings.push(format!(
            "{}: it calls the tag {tag}, but {} was published from the tag {}. It stays on {tag}, \
             and `octl estate check` refuses that if it is another commit.",
            self.call.subject(),
            version,
            published.name
        ));
        }
        root.choose(slot, SourceChoice::Version { tag, why, commit });
    }
}
