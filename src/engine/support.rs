//! Supporting older lines.

use super::UnitOfWork;
use crate::domain::ModuleRef;
use crate::domain::feed::EventType;
use crate::domain::versions::{ModuleState, SupportChange, SupportLine};
use crate::error::{Code, Error, Result};

impl UnitOfWork<'_, '_> {
    pub fn support_lines(&mut self, module: &ModuleRef) -> Result<Vec<SupportLine>> {
        let entry = self.entry(module)?;
        self.tx.support_lines(&entry)
    }

    /// Returns the line as it now is, or as it was before it ended.
    pub fn change_support(
        &mut self,
        module: &ModuleRef,
        change: &SupportChange,
    ) -> Result<SupportLine> {
        change.check()?;
        let module = self.module_state_for_update(module)?;
        let (entry, line) = (&module.entry, change.line);
        let existing = self.tx.support_lines(entry)?.into_iter().find(|it| it.line == line);
        if change.end {
            let name = format_args!("for line {line} of {}", entry.slug);
            let ended = existing.ok_or_else(|| Error::not_found("support", name))?;
            self.tx.delete_support_line(entry.uuid, line)?;
            self.announce_support(EventType::SupportEnded, &entry.slug, change);
            return Ok(ended);
        }
        let is_same = |it: &&SupportLine| it.until == change.until && it.reason == *change.reason;
        if let Some(same) = existing.as_ref().filter(is_same) {
            return Ok(same.clone());
        }
        entry.check_active()?;
        let versions = self.tx.standings(entry.uuid)?;
        if !versions.iter().any(|version| line.contains(&version.number)) {
            let message = format!("{} has no version in line {line}", entry.slug);
            return Err(Error::new(Code::UnknownReference, message)
                .hint("Check the line, or publish a version first."));
        }
        self.announce_support(
            existing.map_or(EventType::SupportStarted, |_| EventType::SupportChanged),
            &entry.slug,
            change,
        );
        let supported = SupportLine {
            module_id: entry.slug.clone(),
            line,
            until: change.until,
            head: line.head(&versions, module.floor()),
            reason: change.reason.to_string(),
            actor_name: self.caller.actor.name.clone(),
            updated_at: self.now,
        };
        self.tx.save_support_line(entry.uuid, &supported).map(|()| supported)
    }

    /// After a change of status in a module that is locked.
    pub fn refresh_heads(&mut self, module: &ModuleState) -> Result<()> {
        let lines = self.tx.support_lines(&module.entry)?;
        if lines.is_empty() {
            return Ok(());
        }
        let versions = self.tx.standings(module.entry.uuid)?;
        for supported in lines {
            let head = supported.line.head(&versions, module.floor());
            if head != supported.head {
                self.tx.save_support_line(module.entry.uuid, &SupportLine { head, ..supported })?;
            }
        }
        Ok(())
    }
}
