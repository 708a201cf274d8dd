//! `octl serve` and `octl console`.

use std::path::PathBuf;
use std::sync::Arc;

use super::log::LogFormat;
use super::output;
use super::session::CliSession;
use crate::backend::{Notice, OpenMode, Target};
use crate::domain::access::{Caller, IssuerUrl};
use crate::error::{Error, Result};
use crate::server::{self, IssuerClient, OneTimeLink, Scheme, ServerLimits, ServerState};

#[derive(clap::Args)]
pub struct ServeCommand {
    /// Where to listen; port 0 picks a free one
    #[arg(long, value_name = "ADDR", default_value = "127.0.0.1:8080")]
    listen: String,
    /// Serve HTTPS with this PEM certificate chain
    #[arg(long, value_name = "FILE", requires = "tls_key")]
    tls_cert: Option<PathBuf>,
    /// The certificate's PEM private key
    #[arg(long, value_name = "FILE", requires = "tls_cert")]
    tls_key: Option<PathBuf>,
    /// Serve Prometheus metrics at /metrics on this address, without a token
    #[arg(long, value_name = "ADDR")]
    metrics_listen: Option<String>,
    /// Sign people in to the console through this OIDC issuer. Its client secret, if any, is PO_OIDC_CLIENT_SECRET
    #[arg(long, value_name = "URL", requires = "oidc_client_id")]
    oidc_issuer: Option<IssuerUrl>,
    /// The console's client id there. Its redirect address is /sign-in/callback on this server
    #[arg(long, value_name = "ID", requires = "oidc_issuer")]
    oidc_client_id: Option<String>,
    /// More scopes to ask for, besides openid, email, profile and, where it is offered, groups
    #[arg(long, value_name = "SCOPE", num_args = 1.., requires = "oidc_issuer")]
    oidc_scope: Vec<String>,
    /// How to write the log
    #[arg(long, value_name = "FORMAT", default_value = "text")]
    pub log_format: LogFormat,
    #[command(flatten)]
    limits: ServerLimits,
}

impl ServeCommand {
    pub async fn run(self, session: &CliSession) -> Result<()> {
        let tls = self
            .tls_cert
            .zip(self.tls_key)
            .map(|(certificate, key)| server::load_tls(&certificate, &key));
        let tls = tls.transpose()?;
        // A log in JSON must hold nothing else.
        let say = |text: String| match self.log_format {
            LogFormat::Text => output::note(text),
            LogFormat::Json => tracing::info!("{text}"),
        };
        let store = session.settings()?.open(OpenMode::SetUp, &mut |notice| match notice {
            Notice::NewStore(text) | Notice::Migrated(text) => say(text),
            Notice::NetworkFileSystem(text) | Notice::IgnoredVariable(text) => {
                tracing::warn!("{text}")
            }
        })?;
        let state = ServerState::new(Arc::new(store), self.limits);
        let (listener, address) = server::bind(&self.listen, "--listen")?;
        if let Some(address) = &self.metrics_listen {
            let (listener, address) = server::bind(address, "--metrics-listen")?;
            tokio::spawn(axum::serve(listener, server::metrics(&state)).into_future());
            say(format!("Metrics are at http://{address}/metrics"));
        }
        let webhooks = tokio::spawn(server::webhooks::deliver(Arc::clone(&state)));
        stop_on_signal(&state);
        let scheme = if tls.is_some() { Scheme::Https } else { Scheme::Http };
        say(format!("Listening on {scheme}://{address}"));
        if tls.is_none() && !address.ip().is_loopback() {
            tracing::warn!(
                "tokens will cross the network in the clear; use --tls-cert and --tls-key, or a \
                 proxy that adds TLS",
            );
        }
        let issuer = self.oidc_issuer.zip(self.oidc_client_id).map(|(issuer, id)| IssuerClient {
            issuer,
            id,
            secret: session.machine.variable("PO_OIDC_CLIENT_SECRET"),
            scopes: self.oidc_scope,
        });
        server::serve(server::router(&state, scheme, issuer), state, listener, tls).await;
        webhooks.await.map_err(Error::internal)
    }
}

#[derive(clap::Args)]
pub struct ConsoleCommand {
    /// The loopback port to listen on [default: a free one]
    #[arg(long, default_value_t = 0, hide_default_value = true)]
    port: u16,
}

impl ConsoleCommand {
    pub async fn run(self, session: &CliSession) -> Result<()> {
        let settings = session.settings()?;
        if let Target::Http(_) = settings.target {
            let message = format!("the settings name {}, not a database", settings.target);
            return Err(Error::invalid(message)
                .hint("Open that address in a browser: `octl serve` has the console built in."));
        }
        let store = Arc::new(settings.open(OpenMode::SetUp, &mut output::notice)?);
        let state = ServerState::new(store, ServerLimits::USUAL);
        let (listener, address) = server::bind(&format!("127.0.0.1:{}", self.port), "--port")?;
        let link =
            OneTimeLink::new(settings.org, Caller::unrestricted(settings.actor), address.port())?;
        stop_on_signal(&state);
        output::note(format_args!(
            "Serving {} until you press Ctrl-C. This link signs in one browser:",
            settings.target
        ));
        output::data(&format!("http://{address}{}\n", link.path()))?;
        server::serve(server::local_console(&state, link), state, listener, None).await;
        Ok(())
    }
}

/// On Ctrl-C or SIGTERM.
fn stop_on_signal(state: &ServerState) {
    #[cfg(unix)]
    let terminate = tokio::signal::unix::signal(tokio::signal::unix::SignalKind::terminate());
    #[cfg(windows)]
    let terminate = tokio::signal::windows::ctrl_shutdown();
    let stopping = state.stopping.clone();
    tokio::spawn(async move {
        let terminated = async { terminate.ok()?.recv().await };
        tokio::select! {
            Some(()) = terminated => {}
            _ = tokio::signal::ctrl_c() => {}
        }
        stopping.cancel();
    });
}
