//! What an OIDC issuer says of a person or a job.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use url::{Host, Url};

use super::Actor;
use crate::format::invisible::is_invisible;
use crate::format::json::Object;
use crate::limits;

/// Without a slash at its end, on which issuers and their documentation disagree.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct IssuerUrl(String);

pub fn is_on_loopback(url: &Url) -> bool {
    match url.host() {
        Some(Host::Domain(name)) => name == "localhost",
        Some(Host::Ipv4(address)) => address.is_loopback(),
        Some(Host::Ipv6(address)) => address.is_loopback(),
        None => false,
    }
}

impl IssuerUrl {
    pub fn is_on_loopback(&self) -> bool {
        Url::parse(&self.0).is_ok_and(|url| is_on_loopback(&url))
    }
}

impl FromStr for IssuerUrl {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let is_safe =
            |url: Url| url.scheme() == "https" || url.scheme() == "http" && is_on_loopback(&url);
        let is_plain = text.bytes().all(|it| it.is_ascii_graphic() && !b"@?#".contains(&it));
        if !is_plain || text.len() > limits::SOURCE_CHARS || !Url::parse(text).is_ok_and(is_safe) {
            return Err(
                "must be an https:// URL without a user or a query, or http:// on loopback",
            );
        }
        if text.contains("/.well-known/") {
            return Err("must be the issuer itself, without /.well-known/ and what follows");
        }
        Ok(Self(text.trim_end_matches('/').into()))
    }
}

impl fmt::Display for IssuerUrl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

#[derive(Clone, Deserialize)]
pub struct Claims(pub Object);

impl Claims {
    pub fn issuer(&self) -> Option<IssuerUrl> {
        self.0.get("iss")?.as_str()?.parse().ok()
    }

    /// One value as text. Anybody can type in an address, so one that is not verified is left out.
    pub fn text(&self, name: &str) -> Option<String> {
        if name == "email" && self.has("email_verified", "false") {
            return None;
        }
        as_text(self.0.get(name)?)
    }

    /// Whether the claim is `value`, or is a list with it.
    pub fn has(&self, name: &str, value: &str) -> bool {
        match self.0.get(name) {
            Some(Value::Array(items)) => items.iter().filter_map(as_text).any(|it| it == value),
            _ => self.text(name).is_some_and(|it| it == value),
        }
    }

    /// The same subject of the same issuer is always the same actor.
    pub fn actor(&self) -> Actor {
        let first = |names: &[&str]| names.iter().find_map(|name| self.text(name));
        let name = match (first(&["actor", "user_login"]), first(&["run_id", "job_id"])) {
            (Some(person), Some(job)) => {
                let repository =
                    first(&["repository", "project_path"]).map(|it| format!(" of {it}"));
                format!("{person} (job {job}{})", repository.unwrap_or_default())
            }
            _ => first(&["email", "preferred_username", "name", "sub"]).unwrap_or_default(),
        };
        let visible = name.chars().filter(|&it| !is_invisible(it) && !it.is_control());
        let [issuer, subject] = ["iss", "sub"].map(|name| self.text(name).unwrap_or_default());
        Actor {
            name: visible.take(limits::SHORT_TEXT_CHARS).collect(),
            ..Actor::named(format!("{issuer}\n{subject}"))
        }
    }
}

fn as_text(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()).filter(|it| !it.is_empty()),
        Value::Bool(_) | Value::Number(_) => Some(value.to_string()),
        Value::Null | Value::Array(_) | Value::Object(_) => None,
    }
}
