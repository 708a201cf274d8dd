//! Adding to the feed, and reading it.

use itertools::Itertools;

use super::UnitOfWork;
use crate::domain::Slug;
use crate::domain::access::Permission;
use crate::domain::environments::{Pin, PinEvent};
use crate::domain::feed::{
    EventKind, EventType, FeedEvent, FeedPage, FeedQuery, permission_to_read, readable_topics,
};
use crate::domain::page::PageRequest;
use crate::domain::versions::{Status, SupportChange, Version};
use crate::error::{Error, Result};

impl UnitOfWork<'_, '_> {
    pub fn event(&self, event_type: EventType, module: &Slug) -> FeedEvent {
        FeedEvent::new(event_type, self.org, &self.caller.actor.name, self.now).about(module, None)
    }

    pub fn announce_module(&mut self, event_type: EventType, module: &Slug, reason: Option<&str>) {
        self.tx.announce(self.event(event_type, module).because(reason), None);
    }

    /// `version` has just come to its status.
    pub fn announce_version(
        &mut self,
        version: &Version,
        from: Option<Status>,
        reason: Option<&str>,
    ) -> Result<()> {
        let (event_type, module) =
            (EventType::of_status(from, version.lifecycle_status), &version.module_slug);
        let mut event =
            self.event(event_type, module).about(module, Some(version.number())).because(reason);
        if event_type == EventType::VersionDefective {
            self.identify_recorded_calls()?;
            event.last_seen_in = self.tx.last_seen_in(version)?;
            let declared = self.possible_calls(Some(module))?.of(version);
            event.declared = Some(declared).filter(|it| !it.is_empty());
            let running = self.tx.observations(version)?.into_iter();
            event.affected_environments = Some(
                running
                    .map(|it| format!("{}/{}", it.project_id, it.environment_id))
                    .sorted()
                    .collect(),
            );
            event.unknown_environments =
                Some(self.tx.unknown_environments(self.org, Some(version.module_uuid))?.len());
        }
        self.tx.announce(event, None);
        Ok(())
    }

    /// `to` has been announced, and has just taken the place of `from`.
    pub fn announce_rollback(&mut self, from: &Version, to: &Version) {
        if let Some(event) = self.tx.announced_about(to) {
            event.rolled_back_from = Some(from.number().into());
        }
    }

    pub fn announce_support(
        &mut self,
        event_type: EventType,
        module: &Slug,
        change: &SupportChange,
    ) {
        let event = self.event(event_type, module).because(Some(&change.reason));
        self.tx.announce(
            FeedEvent {
                line: Some(change.line.to_string()),
                until: change.until.map(|it| it.to_string()),
                ..event
            },
            None,
        );
    }

    /// Every change of a pin comes through here. It stores the event in the pin's history too, and returns it as it is there.
    pub fn add_pin_event(&mut self, pin: &Pin, event: &PinEvent) -> Result<PinEvent> {
        let entry = self.entry(&pin.module_uuid.into())?;
        let version = self.version(&entry, &pin.version_uuid.into())?;
        let (announced, scope) = FeedEvent::of_pin(pin, event, &entry.slug, version.number());
        self.require_change(&entry.slug, Some(scope.clone()))?;
        self.tx.announce(announced, Some(scope));
        self.tx.add_pin_event(event)
    }

    pub fn feed(&mut self, query: &FeedQuery) -> Result<FeedPage> {
        let (topics, scope) = readable_topics(self.caller);
        if topics.is_empty() {
            self.caller.require(Permission::VersionRead)?;
        }
        if let Some(topic) = query.kind.map(EventKind::topic).filter(|it| !topics.contains(it)) {
            self.caller.require(permission_to_read(topic))?;
        }
        let page = PageRequest { per_page: query.per_page, token: None };
        let end = self.tx.feed_cursor(self.org, i64::MAX)?;
        if let Some(after) = query.after
            && (after.position > end.position
                || after.names_its_event()
                    && self.tx.feed_cursor(self.org, after.position)? != after)
        {
            return Err(Error::invalid("after: this feed has no event with that cursor").hint(
                "It is of another store, or this one was restored from a backup. Start \
                 again from a time.",
            ));
        }
        let mut items = self.tx.feed(self.org, query, &topics, scope, page.probe())?;
        let has_more = items.len() > page.size();
        items.truncate(page.size());
        if query.latest {
            items.reverse();
        }
        let stops_short =
            has_more && !query.latest || query.before.is_some() || query.until.is_some();
        let next_cursor = items.last().filter(|_| stops_short).map_or(end, |it| it.cursor);
        Ok(FeedPage { items, next_cursor, has_more })
    }
}
