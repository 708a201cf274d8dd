//! `octl serve` and `octl console`.

use std::path::PathBuf;
use std::sync::Arc;

use super::output;
use super::session::CliSession;
use crate::backend::{IfEmpty, Target};
use crate::domain::access::Caller;
use crate::error::{Error, Result};
use crate::server::{self, OneTimeLink, Scheme, Tls};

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
}

impl ServeCommand {
    pub async fn run(self, session: &CliSession) -> Result<()> {
        let tls = match self.tls_cert.zip(self.tls_key) {
            Some((certificate, key)) => Some(Tls { certificate, key }.load().await?),
            None => None,
        };
        let (store, _) = session.store()?;
        let (listener, address) = server::bind(&self.listen)?;
        let stop = stop_signal();
        let scheme = if tls.is_some() { Scheme::Https } else { Scheme::Http };
        output::note(format_args!("Listening on {scheme}://{address}"));
        if tls.is_none() && !address.ip().is_loopback() {
            output::warning(
                "tokens will cross the network in the clear; use --tls-cert and --tls-key, or a \
                 proxy that adds TLS",
            );
        }
        server::serve(server::router(Arc::new(store), scheme), listener, tls, stop).await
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
        let store = Arc::new(settings.target.open(IfEmpty::SetUp, &mut output::notice)?);
        let (listener, address) = server::bind(&format!("127.0.0.1:{}", self.port))
            .map_err(|error| error.hint("Choose another --port, or leave it out."))?;
        let caller = Caller::unrestricted(settings.actor);
        let (link, stop) = (OneTimeLink::new(settings.org, caller, address.port())?, stop_signal());
        output::note(format_args!(
            "Serving {} until you press Ctrl-C. This link signs in one browser:",
            settings.target
        ));
        output::data(&format!("http://{address}{}\n", link.path()))?;
        server::serve(server::local_console(store, link), listener, None, stop).await
    }
}

/// Completes on Ctrl-C or SIGTERM.
fn stop_signal() -> impl Future<Output = ()> {
    #[cfg(unix)]
    let terminate = tokio::signal::unix::signal(tokio::signal::unix::SignalKind::terminate());
    #[cfg(windows)]
    let terminate = tokio::signal::windows::ctrl_shutdown();
    async {
        let terminated = async { terminate.ok()?.recv().await };
        tokio::select! {
            Some(()) = terminated => {}
            _ = tokio::signal::ctrl_c() => {}
        }
    }
}
