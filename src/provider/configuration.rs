//! The `provider` block.

use std::sync::Arc;

use async_trait::async_trait;
use serde::{Deserialize, Serialize};
use tf_provider::Diagnostics;
use tf_provider::schema::Schema;

use super::attributes::{STRING, optional, schema, sensitive};
use super::context::Context;
use super::failure::Outcome;
use super::reads::Reads;
use super::report::Reporter;
use super::session::{ConnectedBackend, Session};
use super::values::{Text, TextExt};
use crate::backend::{Machine, Notice, OpenMode, Settings, SettingsLayer, Target};
use crate::domain::OrgId;

pub struct Provider(pub Arc<Session>);

#[derive(Serialize, Deserialize)]
pub struct ProviderConfig {
    database_url: Text,
    api_url: Text,
    org_id: Text,
    auth_token: Text,
    ca_file: Text,
    octl_config_file: Text,
}

impl ProviderConfig {
    fn is_known(&self) -> bool {
        let Self { database_url, api_url, org_id, auth_token, ca_file, octl_config_file } = self;
        ![database_url, api_url, org_id, auth_token, ca_file, octl_config_file]
            .iter()
            .any(|value| value.is_unknown())
    }

    async fn connect(self, report: &mut Reporter<'_>) -> Outcome<ConnectedBackend> {
        let machine = Machine::this_one();
        let file = self.octl_config_file.known().map(|path| machine.expand(path));
        let explicit = SettingsLayer {
            database_url: self.database_url.as_option(),
            api_url: self.api_url.as_option(),
            org_id: self.org_id.as_option(),
            auth_token: self.auth_token.as_option(),
            ca_file: self.ca_file.as_option(),
        };
        let settings = Settings::resolve(explicit, file.as_deref(), &machine)?;
        tracing::info!("using organisation {} of {}", settings.org, settings.target);
        let orchestrator = settings.connect(OpenMode::SetUp, &mut |notice| match notice {
            Notice::NewStore(text) => report.warn("New release store", text),
            Notice::Migrated(text) => report.warn("The release store was upgraded", text),
            Notice::NetworkFileSystem(text) => report.warn("Unsafe place for the store", text),
            Notice::IgnoredVariable(text) => report.warn("A PostgreSQL setting is ignored", text),
        })?;
        Ok(ConnectedBackend {
            rules: orchestrator.rules().await?,
            store: orchestrator.store_uuid().await?,
            reads: Reads::new(Arc::clone(&orchestrator)),
            orchestrator,
            is_remote: matches!(settings.target, Target::Http(_)),
            location: settings.target.to_string(),
            registry_host: settings.registry_host(),
            org: settings.org,
        })
    }
}

#[async_trait]
impl tf_provider::Provider for Provider {
    type Config<'a> = ProviderConfig;
    type MetaState<'a> = ();

    fn schema(&self, _: &mut Diagnostics) -> Option<Schema> {
        Some(schema(
            "Manages module releases as code. With no settings it keeps them in a SQLite file in \
             your data directory.",
            [
                sensitive(optional(
                    "database_url",
                    STRING,
                    "Runs the engine in process on this database: `sqlite://PATH`, a file path, \
                     or `postgres://…`. Also `PO_DATABASE_URL`.",
                )),
                optional(
                    "api_url",
                    STRING,
                    "Uses the server at this URL instead of a database. Also `PO_API_URL`.",
                ),
                sensitive(optional(
                    "auth_token",
                    STRING,
                    "The token for `api_url`. Also `PO_AUTH_TOKEN`.",
                )),
                optional(
                    "ca_file",
                    STRING,
                    "A PEM file of certificate authorities to trust for `api_url`, besides the \
                     system's. Also `PO_CA_FILE`.",
                ),
                optional(
                    "org_id",
                    STRING,
                    "The organisation. Required with a server; `default` otherwise. Also \
                     `PO_ORG_ID`.",
                ),
                optional(
                    "octl_config_file",
                    STRING,
                    "A settings file to read in place of `octl`'s usual one. It ranks above the \
                     environment.",
                ),
            ],
        ))
    }

    async fn validate<'a>(&self, diags: &mut Diagnostics, config: ProviderConfig) -> Option<()> {
        let mut report = Reporter(diags);
        let is_set = |value: &Text| value.known().is_some_and(|text| !text.trim().is_empty());
        if is_set(&config.database_url) && is_set(&config.api_url) {
            report.invalid("api_url", "cannot be set beside database_url; keep one of the two");
        }
        if is_set(&config.org_id) {
            report.parse::<OrgId>("org_id", &config.org_id);
        }
        Some(())
    }

    async fn configure<'a>(
        &self,
        diags: &mut Diagnostics,
        _: String,
        config: ProviderConfig,
    ) -> Option<()> {
        // An unknown setting must not fall back to the default store, so the plan goes without one.
        if config.is_known() {
            let mut cx = Context::new(&self.0, diags);
            let connection = config.connect(&mut cx.report).await;
            _ = self.0.connection.set(cx.report_failure(connection)?);
        }
        Some(())
    }
}
