//! Webhooks, and which server is delivering to each.

use jiff::Timestamp;
use uuid::Uuid;

use super::Tx;
use super::cell::{Row, cells};
use crate::domain::webhook::{DeliveryProgress, Webhook};
use crate::domain::{OrgId, TokenName};
use crate::error::Result;

const COLUMNS: &str = "name, org, url, secret, format, events, created_at, delivered, last_delivery_at, \
                       failures, last_failure, last_failure_at, disabled_at";

fn read(row: &mut Row) -> Result<Webhook> {
    Ok(Webhook {
        name: row.take()?,
        org_id: row.take()?,
        url: row.take()?,
        secret: row.take()?,
        format: row.take()?,
        events: row.take_json()?,
        created_at: row.take()?,
        progress: DeliveryProgress {
            cursor: row.take()?,
            last_delivery_at: row.take()?,
            failures: row.take()?,
            last_failure: row.take()?,
            last_failure_at: row.take()?,
            disabled_at: row.take()?,
        },
    })
}

impl Tx<'_> {
    pub fn webhooks(&mut self, org: &OrgId) -> Result<Vec<Webhook>> {
        let order = self.dialect().bytewise;
        self.all(
            &format!("SELECT {COLUMNS} FROM webhooks WHERE org = $1 ORDER BY name COLLATE {order}"),
            cells![org],
            read,
        )
    }

    /// False if the name is taken.
    pub fn add_webhook(&mut self, it: &Webhook) -> Result<bool> {
        let sql = format!(
            "INSERT INTO webhooks ({COLUMNS}) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, NULL, 0, NULL, NULL, NULL)
             ON CONFLICT (org, name) DO NOTHING RETURNING name"
        );
        self.exists(
            &sql,
            cells![
                it.name,
                it.org_id,
                it.url,
                it.secret,
                it.format,
                it.events,
                it.created_at,
                it.progress.cursor
            ],
        )
    }

    /// False if there is none.
    pub fn delete_webhook(&mut self, org: &OrgId, name: &TokenName) -> Result<bool> {
        self.exists(
            "DELETE FROM webhooks WHERE org = $1 AND name = $2 RETURNING name",
            cells![org, name],
        )
    }

    /// Those that have events to come, and that no server holds.
    pub fn due_webhooks(&mut self, now: Timestamp) -> Result<Vec<Webhook>> {
        let sql = format!(
            "SELECT {COLUMNS} FROM webhooks w WHERE busy_until <= $1 AND disabled_at IS NULL
             AND delivered < (SELECT max(sequence) FROM feed WHERE feed.org = w.org)"
        );
        self.all(&sql, cells![now.as_microsecond()], read)
    }

    /// Unless it has moved since it was read.
    pub fn pass_over_events(&mut self, it: &Webhook, position: i64) -> Result<()> {
        self.execute(
            "UPDATE webhooks SET delivered = $5
             WHERE org = $1 AND name = $2 AND created_at = $3 AND delivered = $4",
            cells![it.org_id, it.name, it.created_at, it.progress.cursor, position],
        )
    }

    /// `None` if another server was quicker.
    pub fn claim_webhook(
        &mut self,
        org: &OrgId,
        name: &TokenName,
        holder: Uuid,
        [now, until]: [Timestamp; 2],
    ) -> Result<Option<Webhook>> {
        let sql = format!(
            "UPDATE webhooks SET holder = $3, busy_until = $5
             WHERE org = $1 AND name = $2 AND busy_until <= $4 AND disabled_at IS NULL
             RETURNING {COLUMNS}"
        );
        self.first(
            &sql,
            cells![org, name, holder, now.as_microsecond(), until.as_microsecond()],
            read,
        )
    }

    /// False if `holder` has lost it, or it was deleted.
    pub fn save_delivery(
        &mut self,
        holder: Uuid,
        it: &DeliveryProgress,
        busy_until: Timestamp,
    ) -> Result<bool> {
        self.exists(
            "UPDATE webhooks SET busy_until = $2, delivered = $3, last_delivery_at = $4, failures = $5,
               last_failure = $6, last_failure_at = $7, disabled_at = $8
             WHERE holder = $1 RETURNING name",
            cells![holder, busy_until.as_microsecond(), it.cursor, it.last_delivery_at, it.failures, it.last_failure, it.last_failure_at, it.disabled_at],
        )
    }
}
