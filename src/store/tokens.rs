use super::Tx;
use super::cell::{Row, cells};
use crate::domain::access::Token;
use crate::domain::{Frozen, OrgId, TokenName};
use crate::error::Result;

const COLUMNS: &str = "name, org, actor, permissions, scope, created_at, registry_gate";

fn read(row: &mut Row) -> Result<Token> {
    Ok(Token {
        name: row.take()?,
        org_id: row.take()?,
        actor: row.take()?,
        permissions: row.take_json()?,
        scope: row.take_json()?,
        created_at: row.take()?,
        registry_gate: row.take()?,
    })
}

impl Tx<'_> {
    pub fn tokens(&mut self, org: &OrgId) -> Result<Vec<Token>> {
        let order = self.dialect().bytewise;
        self.all(
            &format!("SELECT {COLUMNS} FROM tokens WHERE org = $1 ORDER BY name COLLATE {order}"),
            cells![org],
            read,
        )
    }

    pub fn token_with_hash(&mut self, hash: &str) -> Result<Option<Token>> {
        self.first(
            &format!("SELECT {COLUMNS} FROM tokens WHERE secret_hash = $1"),
            cells![hash],
            read,
        )
    }

    /// False if the name is taken.
    pub fn add_token(&mut self, token: &Token, hash: &str) -> Result<bool> {
        let sql = format!(
            "INSERT INTO tokens ({COLUMNS}, secret_hash) VALUES ($1, $2, $3, $4, $5, $6, $7, $8)
             ON CONFLICT (org, name) DO NOTHING RETURNING name"
        );
        self.exists(
            &sql,
            cells![
                token.name,
                token.org_id,
                token.actor,
                token.permissions,
                token.scope.as_ref().map(Frozen::stored),
                token.created_at,
                token.registry_gate,
                hash
            ],
        )
    }

    /// False if there is none.
    pub fn delete_token(&mut self, org: &OrgId, name: &TokenName) -> Result<bool> {
        self.exists(
            "DELETE FROM tokens WHERE org = $1 AND name = $2 RETURNING name",
            cells![org, name],
        )
    }

    pub fn signing_key(&mut self, purpose: &str) -> Result<Option<String>> {
        self.first("SELECT secret FROM signing_keys WHERE purpose = $1", cells![purpose], |row| {
            row.take()
        })
    }

    /// Returns the key that is kept, which is another if somebody was quicker.
    pub fn add_signing_key(&mut self, purpose: &str, secret: &str) -> Result<String> {
        let sql = "INSERT INTO signing_keys VALUES ($1, $2) ON CONFLICT (purpose) DO UPDATE SET purpose = $1 RETURNING secret";
        self.one(sql, cells![purpose, secret], |row| row.take())
    }
}
