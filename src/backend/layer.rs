//! The settings of one source.

/// Not `Debug`, because it holds secrets.
#[derive(Clone, Default, PartialEq)]
pub struct SettingsLayer {
    pub database_url: Option<String>,
    pub api_url: Option<String>,
    pub org_id: Option<String>,
    pub auth_token: Option<String>,
    pub ca_file: Option<String>,
}

/// A blank one counts as absent.
pub fn given(setting: &Option<String>) -> Option<&str> {
    setting.as_deref().map(str::trim).filter(|text| !text.is_empty())
}
