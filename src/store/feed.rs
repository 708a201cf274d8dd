//! The event feed.

use itertools::Itertools;

use super::Tx;
use super::cell::{Cell, cells};
use crate::domain::access::Scope;
use crate::domain::feed::{FeedEvent, FeedQuery};
use crate::domain::{OrgId, Storable};
use crate::error::Result;

impl Tx<'_> {
    pub fn announce(&mut self, event: FeedEvent, scope: Option<Scope>) {
        self.announced.push((event, scope));
    }

    /// The last step before the commit. PostgreSQL hands out serials in no order of commit, so a reader
    /// could pass one that is not visible yet. Holding this lock to the end rules that out.
    pub(super) fn write_feed(&mut self) -> Result<()> {
        let announced = std::mem::take(&mut self.announced);
        for org in announced.iter().map(|(event, _)| &event.org_id).sorted().dedup() {
            self.lock(&format!("feed {org}"))?;
        }
        announced.iter().try_for_each(|(event, scope)| {
            let (project, environment) = scope.as_ref().map(|it| (it.project_uuid, it.environment_uuid)).unzip();
            self.execute(
                "INSERT INTO feed (org, topic, module_id, project_uuid, environment_uuid, record, reached_at)
                 VALUES ($1, $2, $3, $4, $5, $6, coalesce(
                   (SELECT reached_at FROM feed WHERE org = $1 AND reached_at > $7 ORDER BY reached_at DESC LIMIT 1), $7))",
                cells![event.org_id, event.topic(), event.module_id, project, environment, event.stored_json(), event.created_at.as_microsecond()],
            )
        })
    }

    /// The position of the organisation's latest event, or 0.
    pub fn feed_end(&mut self, org: &OrgId) -> Result<i64> {
        let sql = "SELECT sequence FROM feed WHERE org = $1 ORDER BY sequence DESC LIMIT 1";
        Ok(self.first(sql, cells![org], |row| row.take())?.unwrap_or(0))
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
        let mut after = query.after.unwrap_or(0);
        if let Some(since) = query.since {
            let sql = "SELECT sequence FROM feed WHERE org = $1 AND reached_at >= $2 ORDER BY \
                 reached_at, sequence LIMIT 1";
            let first =
                self.first(sql, cells![org, since.as_microsecond()], |row| row.take::<i64>())?;
            after = after.max(first.unwrap_or(i64::MAX) - 1);
        }
        let mut params = cells![org, after, query.before.unwrap_or(i64::MAX), limit].to_vec();
        let mut sql = String::from(
            "SELECT sequence, record FROM feed WHERE org = $1 AND sequence > $2 AND sequence < $3",
        );
        let filters = [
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
        self.all(&sql, &params, |row| {
            let position = row.take()?;
            Ok(row.take_record::<FeedEvent>()?.at_position(position))
        })
    }
}
