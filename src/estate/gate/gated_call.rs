//! One call, with what the catalogue said of it.

use std::sync::Arc;

use super::identify::CallIdentity;
use crate::domain::SemVer;
use crate::domain::environments::{Release, Resolution, VersionRequest};
use crate::domain::versions::address::is_commit_id;
use crate::estate::roots::calls::RemoteCall;
use crate::estate::roots::choice::SourceChoice;
use crate::estate::{Estate, Findings, Root, VersionOrigin};

/// A call with what the catalogue said of it.
pub struct GatedCall {
    pub call: RemoteCall,
    pub identity: CallIdentity,
    pub answer: Option<Arc<Resolution>>,
}

impl GatedCall {
    pub fn wanted(&self) -> Option<VersionRequest> {
        let (module, number) = match &self.identity {
            CallIdentity::Version(module, numbers) => (module, numbers.first()),
            // A pin may yet replace it.
            CallIdentity::Unpublished(module) => (module, None),
            _ => return None,
        };
        Some(VersionRequest { module_id: module.into(), module_version_id: number.map(Into::into) })
    }

    pub fn release(&self) -> Option<&Release> {
        self.answer
            .as_ref()
            .filter(|_| matches!(self.identity, CallIdentity::Version(..)))?
            .release()
    }

    pub fn is_running(&self) -> bool {
        let (Some(release), Some(answer)) = (self.release(), &self.answer) else { return false };
        answer.running.iter().any(|number| number == release.version.number())
    }

    fn pinned_version(&self) -> Option<SemVer> {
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
        self.identity = CallIdentity::Version(module.clone(), vec![pinned]);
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
            tag = entry.reference_for(release, estate.settings.tag_pattern.as_ref());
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
