//! The console's sessions, drafts and login codes. Adding one clears away those that have ended.

use jiff::Timestamp;

use super::Tx;
use super::cell::cells;
use crate::error::Result;

pub struct LoginCode {
    pub session_hash: String,
    pub challenge: String,
    pub redirect_uri: String,
}

impl Tx<'_> {
    pub fn add_session(
        &mut self,
        hash: &str,
        token_hash: &str,
        [now, end]: [Timestamp; 2],
    ) -> Result<()> {
        self.execute("DELETE FROM sessions WHERE ends_at <= $1", cells![now.as_microsecond()])?;
        self.execute(
            "INSERT INTO sessions VALUES ($1, $2, $3)",
            cells![hash, token_hash, end.as_microsecond()],
        )
    }

    /// The hash of the secret that the session was started with.
    pub fn session(&mut self, hash: &str, now: Timestamp) -> Result<Option<String>> {
        let sql = "SELECT token_hash FROM sessions WHERE secret_hash = $1 AND ends_at > $2";
        self.first(sql, cells![hash, now.as_microsecond()], |row| row.take())
    }

    pub fn delete_session(&mut self, hash: &str) -> Result<()> {
        self.execute("DELETE FROM sessions WHERE secret_hash = $1", cells![hash])
    }

    pub fn add_login_code(
        &mut self,
        hash: &str,
        it: &LoginCode,
        [now, end]: [Timestamp; 2],
    ) -> Result<()> {
        self.execute("DELETE FROM login_codes WHERE ends_at <= $1", cells![now.as_microsecond()])?;
        self.execute(
            "INSERT INTO login_codes VALUES ($1, $2, $3, $4, $5)",
            cells![hash, it.session_hash, it.challenge, it.redirect_uri, end.as_microsecond()],
        )
    }

    pub fn has_login_code(&mut self, hash: &str) -> Result<bool> {
        self.exists("SELECT code_hash FROM login_codes WHERE code_hash = $1", cells![hash])
    }

    /// Only one caller ever gets it.
    pub fn take_login_code(&mut self, hash: &str, now: Timestamp) -> Result<Option<LoginCode>> {
        let sql = "DELETE FROM login_codes WHERE code_hash = $1 AND ends_at > $2
                   RETURNING session_hash, challenge, redirect_uri";
        self.first(sql, cells![hash, now.as_microsecond()], |row| {
            Ok(LoginCode {
                session_hash: row.take()?,
                challenge: row.take()?,
                redirect_uri: row.take()?,
            })
        })
    }

    pub fn save_draft(
        &mut self,
        key: &str,
        fields: &str,
        [now, end]: [Timestamp; 2],
    ) -> Result<()> {
        self.execute("DELETE FROM drafts WHERE ends_at <= $1", cells![now.as_microsecond()])?;
        self.execute(
            "INSERT INTO drafts VALUES ($1, $2, $3) ON CONFLICT (form_key) DO UPDATE SET fields \
             = $2, ends_at = $3",
            cells![key, fields, end.as_microsecond()],
        )
    }

    pub fn draft(&mut self, key: &str) -> Result<Option<String>> {
        self.first("SELECT fields FROM drafts WHERE form_key = $1", cells![key], |row| row.take())
    }
}
