//! The file in which both CLIs keep a token for each host. `octl` and the provider share it.

use std::path::PathBuf;

use serde_json::{Value, json};
use url::Url;

use crate::domain::access::is_on_loopback;
use crate::error::{Error, Result};
use crate::files;
use crate::format::json;

pub struct LoginFile(pub PathBuf);

/// A token that was got over TLS must not travel without.
pub fn can_have_login(url: &Url) -> bool {
    url.scheme() == "https" || is_on_loopback(url)
}

impl LoginFile {
    fn read(&self) -> Result<Value> {
        let text = files::read_if_present(&self.0)?.filter(|it| !it.trim().is_empty());
        let document = text.map_or(Ok(json!({})), |text| json::parse(&text));
        let has_shape = |it: &Value| {
            it.is_object() && (it["credentials"].is_object() || it["credentials"].is_null())
        };
        let document = document.ok().filter(has_shape);
        document.ok_or_else(|| {
            Error::invalid(format!("{} is not a JSON file of credentials", self.0.display()))
                .hint("Correct the file, or remove it and log in again.")
        })
    }

    pub fn token(&self, server: &Url) -> Result<Option<String>> {
        if !can_have_login(server) {
            return Ok(None);
        }
        Ok(self.read()?["credentials"][server.authority()]["token"].as_str().map(String::from))
    }

    /// `None` removes it. Other hosts keep theirs.
    pub fn set(&self, server: &Url, token: Option<&str>) -> Result<()> {
        let mut document = self.read()?;
        let hosts = &mut document["credentials"];
        match token {
            Some(token) => hosts[server.authority()] = json!({"token": token}),
            None => _ = hosts.as_object_mut().map(|it| it.remove(server.authority())),
        }
        files::write_privately(&self.0, &format!("{document:#}\n"))
    }
}
