//! Where a catalogue is.

use std::fmt;
use std::path::PathBuf;

use url::Url;

use crate::client::Endpoint;
use crate::error::{Error, Result};
use crate::store::PostgresAddress;

/// Displays without its secrets.
#[derive(Clone, PartialEq)]
pub enum Target {
    Sqlite(PathBuf),
    Postgres(PostgresAddress),
    Http(Endpoint),
}

pub fn server_url(text: &str) -> Result<Url> {
    let url = Url::parse(text).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
    // Any of these parts may be a secret, and the URL is shown in messages.
    let is_plain =
        |url: &Url| !text.contains('@') && url.query().is_none() && url.fragment().is_none();
    url.filter(is_plain).ok_or_else(|| {
        Error::invalid(
            "api_url must be an http:// or https:// URL without a user, a password or a query",
        )
        .hint("Write it like https://releases.example.com, and give the token as auth_token.")
    })
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Sqlite(path) => write!(f, "SQLite file {}", path.display()),
            Self::Postgres(address) => address.fmt(f),
            Self::Http(endpoint) => write!(f, "server {}", endpoint.url),
        }
    }
}
