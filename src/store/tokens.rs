use jiff::Timestamp;

use super::Tx;
use super::cell::{Row, cells};
use crate::domain::access::Token;
use crate::domain::{OrgId, Storable, TokenName};
use crate::error::Result;

const COLUMNS: &str =
    "name, org, actor, grants, sign_in, created_at, expires_at, last_used_at, overlap_until";

fn read(row: &mut Row) -> Result<Token> {
    Ok(Token {
        name: row.take()?,
        org_id: row.take()?,
        actor: row.take()?,
        grants: row.take_record()?,
        sign_in: row.take_record()?,
        created_at: row.take()?,
        expires_at: row.take()?,
        last_used_at: row.take()?,
        overlap_until: row.take()?,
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

    /// Of every organisation.
    pub fn tokens_of_sign_ins(&mut self) -> Result<Vec<Token>> {
        self.all(&format!("SELECT {COLUMNS} FROM tokens WHERE discard_at > 0"), cells![], read)
    }

    /// With whether `hash` is that of the secret from before its last rotation.
    pub fn token_with_hash(&mut self, hash: &str) -> Result<Option<(Token, bool)>> {
        let sql = format!(
            "SELECT {COLUMNS}, secret_hash FROM tokens WHERE secret_hash = $1 OR previous_hash = $1"
        );
        self.first(&sql, cells![hash], |row| Ok((read(row)?, row.take::<String>()? != hash)))
    }

    pub fn token_for_update(&mut self, org: &OrgId, name: &TokenName) -> Result<Option<Token>> {
        let sql = format!(
            "SELECT {COLUMNS} FROM tokens WHERE org = $1 AND name = $2 {}",
            self.lock_if_writing()
        );
        self.first(&sql, cells![org, name], read)
    }

    /// With a `new_hash`, the present one becomes the previous one.
    pub fn update_token(&mut self, it: &Token, new_hash: Option<&str>) -> Result<()> {
        if let Some(hash) = new_hash {
            let sql = "UPDATE tokens SET previous_hash = secret_hash, secret_hash = $3 WHERE org = \
                 $1 AND name = $2";
            self.execute(sql, cells![it.org_id, it.name, hash])?;
        }
        let sql =
            "UPDATE tokens SET expires_at = $3, overlap_until = $4 WHERE org = $1 AND name = $2";
        self.execute(sql, cells![it.org_id, it.name, it.expires_at, it.overlap_until])
    }

    pub fn note_token_use(&mut self, it: &Token, at: Timestamp) -> Result<()> {
        let sql = "UPDATE tokens SET last_used_at = $4 WHERE org = $1 AND name = $2 AND actor = $3";
        self.execute(sql, cells![it.org_id, it.name, it.actor, at])
    }

    /// False if the name is taken.
    pub fn add_token(&mut self, token: &Token, hash: &str) -> Result<bool> {
        let sql = format!(
            "INSERT INTO tokens ({COLUMNS}, secret_hash, discard_at)
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8, NULL, $9, $10)
             ON CONFLICT (org, name) DO NOTHING RETURNING name"
        );
        let discard_at = token.expires_at.filter(|_| token.sign_in.is_some());
        self.exists(
            &sql,
            cells![
                token.name,
                token.org_id,
                token.actor,
                token.grants.stored_json(),
                token.sign_in.as_ref().map(Storable::stored_json),
                token.created_at,
                token.expires_at,
                token.last_used_at,
                hash,
                discard_at.map_or(0, |it| it.as_microsecond()),
            ],
        )
    }

    /// Those that came from signing in, and have expired.
    pub fn discard_tokens(&mut self, now: Timestamp) -> Result<()> {
        let sql = "DELETE FROM tokens WHERE discard_at > 0 AND discard_at <= $1";
        self.execute(sql, cells![now.as_microsecond()])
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
        let sql = "INSERT INTO signing_keys VALUES ($1, $2) ON CONFLICT (purpose) DO UPDATE SET \
             purpose = $1 RETURNING secret";
        self.one(sql, cells![purpose, secret], |row| row.take())
    }
}
