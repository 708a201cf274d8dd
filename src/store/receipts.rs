use jiff::Timestamp;

use super::Tx;
use super::cell::cells;
use crate::domain::{IdempotencyKey, Loadable, OrgId, Storable};
use crate::error::Result;

/// A key means one command only within its organisation and scope.
pub struct ReceiptId<'a> {
    pub org: &'a OrgId,
    pub scope: String,
    pub key: &'a IdempotencyKey,
}

impl Tx<'_> {
    /// Makes a concurrent duplicate wait for the first one, and then replay it.
    pub fn lock_receipt(&mut self, id: &ReceiptId<'_>) -> Result<()> {
        self.lock(&format!("receipt {} {} {}", id.org, id.scope, id.key))
    }

    /// The fingerprint of the command that used this key, and its response.
    pub fn receipt<T: Loadable>(&mut self, id: &ReceiptId<'_>) -> Result<Option<(String, T)>> {
        self.first(
            "SELECT fingerprint, response FROM receipts
             WHERE org = $1 AND scope = $2 AND idempotency_key = $3",
            cells![id.org, id.scope, id.key],
            |row| Ok((row.take()?, row.take_record()?)),
        )
    }

    pub fn add_receipt(
        &mut self,
        id: &ReceiptId<'_>,
        fingerprint: &str,
        response: &impl Storable,
        at: Timestamp,
    ) -> Result<()> {
        let params = cells![id.org, id.scope, id.key, fingerprint, response.stored_json(), at];
        self.execute("INSERT INTO receipts VALUES ($1, $2, $3, $4, $5, $6)", params)
    }

    pub fn delete_receipts(&mut self, org: &OrgId, scope: &str) -> Result<()> {
        self.execute("DELETE FROM receipts WHERE org = $1 AND scope = $2", cells![org, scope])
    }
}
