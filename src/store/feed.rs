//! The event feed.

use itertools::Itertools;
use jiff::Timestamp;

use super::Tx;
use super::cell::{Cell, Row, cells};
use crate::domain::access::Scope;
use crate::domain::feed::{EventKind, FeedCursor, FeedEvent, FeedQuery};
use crate::domain::versions::Version;
use crate::domain::{OrgId, Storable};
use crate::error::Result;

impl Tx<'_> {
    pub fn announce(&mut self, event: FeedEvent, scope: Option<Scope>) {
        self.announced.push((event, scope));
    }

    /// This transaction's latest event about a version, for a fact that is known only afterwards.
    pub fn announced_about(&mut self, version: &Version) -> Option<&mut FeedEvent> {
        self.announced.iter_mut().map(|(event, _)| event).rfind(|event| {
            event.module_id.as_ref() == Some(&version.module_slug)
                && event.semantic_version.as_deref() == Some(version.number())
        })
    }

    /// The last step before the commit. PostgreSQL hands out serials in no order of commit, so a reader
    /// could pass one that is not visible yet. Holding this lock to the end rules that out.
    pub(super) fn write_feed(&mut self) -> Result<()> {
        let announced = std::mem::take(&mut self.announced);
        for org in announced.iter().map(|(event, _)| &event.org_id).sorted().dedup() {
            self.lock_briefly(&format!("feed {org}"))?;
        }
        announced.iter().try_for_each(|(event, scope)| {
            let (project, environment) = scope.as_ref().map(|it| (it.project_uuid, it.environment_uuid)).unzip();
            self.execute(
                "INSERT INTO feed (org, topic, module_id, project_uuid, environment_uuid, record, incident, reached_at)
                 VALUES ($1, $2, $3, $4, $5, $6, $8, coalesce(
                   (SELECT reached_at FROM feed WHERE org = $1 AND reached_at > $7 ORDER BY reached_at DESC LIMIT 1), $7))",
                cells![event.org_id, event.topic(), event.module_id, project, environment, event.stored_json(), event.created_at.as_microsecond(), event.incident().map(|it| it.to_string())],
            )
        })
    }

    /// That of the organisation's last event at or before `position`, or else the beginning.
    pub fn feed_cursor(&mut self, org: &OrgId, position: i64) -> Result<FeedCursor> {
        let sql = "SELECT sequence, record FROM feed WHERE org = $1 AND sequence <= $2
                   ORDER BY sequence DESC LIMIT 1";
        let event = self.first(sql, cells![org, position], read)?;
        Ok(event.map(|it| it.cursor).unwrap_or_default())
    }

    /// The position of the first event from this time on.
    fn position_at(&mut self, org: &OrgId, time: Timestamp) -> Result<i64> {
        let sql = "SELECT sequence FROM feed WHERE org = $1 AND reached_at >= $2
                   ORDER BY reached_at, sequence LIMIT 1";
        let first = self.first(sql, cells![org, time.as_microsecond()], |row| row.take())?;
        Ok(first.unwrap_or(i64::MAX))
    }

    /// At most `limit` events, from the end of the feed that `query` asks for. No `topics` means all.
    pub fn feed(
        &mut self,
        org: &OrgId,
        query: &FeedQuery,
        topics: &[&'static str],
        scope: Option<&Scope>,
        limit: i64,
    ) -> Result<Vec<FeedEvent>> {
        let mut after = query.after.map_or(0, |it| it.position);
        if let Some(since) = query.since {
            after = after.max(self.position_at(org, since)? - 1);
        }
        let mut before = query.before.map_or(i64::MAX, |it| it.position);
        if let Some(until) = query.until {
            before = before.min(self.position_at(org, until)?);
        }
        let mut params = cells![org, after, before, limit].to_vec();
        let mut sql = String::from(
            "SELECT sequence, record FROM feed WHERE org = $1 AND sequence > $2 AND sequence < $3",
        );
        let is_incident = matches!(query.kind, Some(EventKind::Rollback | EventKind::Defective));
        let kind = query.kind.map(|it| Cell::Text(it.to_string()));
        let filters = [
            (if is_incident { "incident" } else { "topic" }, kind),
            ("module_id", query.module.as_ref().map(Cell::of)),
            ("project_uuid", scope.map(|it| Cell::of(&it.project_uuid))),
            ("environment_uuid", scope.and_then(|it| it.environment_uuid.as_ref()).map(Cell::of)),
        ];
        for (column, value) in
            filters.into_iter().filter_map(|(column, value)| Some((column, value?)))
        {
            params.push(value);
            sql += &format!(" AND {column} = ${}", params.len());
        }
        if !topics.is_empty() {
            sql += &format!(" AND topic IN ('{}')", topics.join("', '"));
        }
        sql += if query.latest {
            " ORDER BY sequence DESC LIMIT $4"
        } else {
            " ORDER BY sequence LIMIT $4"
        };
        self.all(&sql, &params, read)
    }
}

fn read(row: &mut Row) -> Result<FeedEvent> {
    let position = row.take()?;
    Ok(row.take_record::<FeedEvent>()?.at_position(position))
}
