//! Supported lines.

use uuid::Uuid;

use super::Tx;
use super::cell::cells;
use crate::domain::catalogue::Entry;
use crate::domain::versions::{ReleaseLine, SupportLine};
use crate::error::Result;

impl Tx<'_> {
    /// Lowest first.
    pub fn support_lines(&mut self, module: &Entry) -> Result<Vec<SupportLine>> {
        let sql = "SELECT line, last_day, head, reason, actor_name, updated_at FROM support_lines
                   WHERE module_uuid = $1";
        let mut lines = self.all(sql, cells![module.uuid], |row| {
            Ok(SupportLine {
                module_id: module.slug.clone(),
                line: row.take()?,
                until: row.take()?,
                head: row.take()?,
                reason: row.take()?,
                actor_name: row.take()?,
                updated_at: row.take()?,
            })
        })?;
        lines.sort_by_key(|it| it.line);
        Ok(lines)
    }

    pub fn save_support_line(&mut self, module: Uuid, it: &SupportLine) -> Result<()> {
        self.execute(
            "INSERT INTO support_lines VALUES ($1, $2, $3, $4, $5, $6, $7)
             ON CONFLICT (module_uuid, line) DO UPDATE
             SET last_day = $3, head = $4, reason = $5, actor_name = $6, updated_at = $7",
            cells![module, it.line, it.until, it.head, it.reason, it.actor_name, it.updated_at],
        )
    }

    pub fn delete_support_line(&mut self, module: Uuid, line: ReleaseLine) -> Result<()> {
        let sql = "DELETE FROM support_lines WHERE module_uuid = $1 AND line = $2";
        self.execute(sql, cells![module, line])
    }
}
