//! The settings of one source.

use url::Url;

use super::target::server_url;

/// Not `Debug`, because it holds secrets.
#[derive(Clone, Default, PartialEq)]
pub struct SettingsLayer {
    pub database_url: Option<String>,
    pub api_url: Option<String>,
    pub org_id: Option<String>,
    pub auth_token: Option<String>,
    pub ca_file: Option<String>,
}

impl SettingsLayer {
    /// A token that stands beside a server's URL is that server's secret, and goes to no other.
    pub(super) fn token_for(&self, server: &Url) -> Option<&str> {
        let is_same = |url: &str| server_url(url).is_ok_and(|it| it.origin() == server.origin());
        given(&self.auth_token).filter(|_| given(&self.api_url).is_none_or(is_same))
    }
}

/// A blank one counts as absent.
pub fn given(setting: &Option<String>) -> Option<&str> {
    setting.as_deref().map(str::trim).filter(|text| !text.is_empty())
}
