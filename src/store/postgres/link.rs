//! One connection, driven by the thread that uses it.
//!
//! It has a runtime of its own, so no thread ever waits for one that others may have used up.

use std::time::Duration;

use futures_util::FutureExt;
use tokio::runtime::{Builder, Runtime};
use tokio_postgres::config::{self, ChannelBinding, TargetSessionAttrs};
use tokio_postgres::{Client, Config};
use tokio_postgres_rustls::MakeRustlsConnect;

use super::address::{PostgresAddress, PostgresServer, SslMode};
use super::answers::KnownAnswers;
use super::failure::LinkFailure;
use super::pipeline::{PostgresRequest, PreparedStatements, Rows};
use super::tls;
use crate::error::{Error, Result};

pub const STATEMENT_TIMEOUT: Duration = Duration::from_secs(120);
const USUAL_CONNECT_SECONDS: u64 = 5;

pub struct Connector {
    /// In the order to try them: each server, with and without TLS as `sslmode` says.
    attempts: Vec<Vec<Config>>,
    timeout: Duration,
    tls: MakeRustlsConnect,
}

pub struct Link {
    client: Client,
    prepared: PreparedStatements,
    pub answers: KnownAnswers,
    runtime: LinkRuntime,
    /// An answer is still on its way, so nothing more may be sent.
    is_lost: bool,
}

/// A plain `Runtime` panics when it is dropped in asynchronous code.
struct LinkRuntime(Option<Runtime>);

impl Connector {
    pub fn new(address: &PostgresAddress) -> Result<Self> {
        let invalid = |name| Error::invalid(format!("database_url has an invalid {name}"));
        let mut shared = Config::new();
        shared
            .user(address.user())
            .dbname(address.database())
            .keepalives_idle(Duration::from_secs(60));
        shared.application_name(address.get("application_name").unwrap_or("octl"));
        if let Some(options) = address.get("options") {
            shared.options(options);
        }
        shared.target_session_attrs(match address.get("target_session_attrs") {
            None | Some("any" | "prefer-standby") => TargetSessionAttrs::Any,
            Some("read-write" | "primary") => TargetSessionAttrs::ReadWrite,
            Some("read-only" | "standby") => TargetSessionAttrs::ReadOnly,
            Some(_) => return Err(invalid("target_session_attrs")),
        });
        shared.channel_binding(match address.get("channel_binding") {
            None | Some("prefer") => ChannelBinding::Prefer,
            Some("disable") => ChannelBinding::Disable,
            Some("require") => ChannelBinding::Require,
            Some(_) => return Err(invalid("channel_binding")),
        });
        let seconds = address.get("connect_timeout").map(str::parse).transpose();
        let seconds = seconds.map_err(|_| invalid("connect_timeout"))?.filter(|&it| it > 0);

        let attempts = |server: &PostgresServer| {
            use config::SslMode::{Disable, Prefer, Require};
            let mut config = shared.clone();
            config.host(&server.host).port(server.port);
            server.address.map(|it| config.hostaddr(it));
            address.password(server).map(|it| config.password(it));
            let modes: &[_] = match address.ssl_mode {
                _ if server.is_socket() => &[Disable],
                SslMode::Disable => &[Disable],
                SslMode::Allow => &[Disable, Require],
                SslMode::Prefer => &[Prefer, Disable],
                SslMode::Require | SslMode::VerifyCa | SslMode::VerifyFull => &[Require],
            };
            modes.iter().map(|&mode| config.ssl_mode(mode).clone()).collect()
        };
        Ok(Self {
            attempts: address.servers.iter().map(attempts).collect(),
            timeout: Duration::from_secs(seconds.unwrap_or(USUAL_CONNECT_SECONDS)),
            tls: MakeRustlsConnect::new(tls::config(address)?),
        })
    }

    /// Fails with the first thing that went wrong at the last server.
    pub fn connect(&self) -> Result<Link, LinkFailure> {
        let runtime = LinkRuntime(Some(
            Builder::new_current_thread().enable_all().build().map_err(LinkFailure::Io)?,
        ));
        let mut failure = LinkFailure::Io(std::io::ErrorKind::NotFound.into());
        for configs in &self.attempts {
            let connect = async {
                let mut outcome = configs[0].connect(self.tls.clone()).await;
                for config in &configs[1..] {
                    if let Err(first) = outcome {
                        outcome = config.connect(self.tls.clone()).await.or(Err(first));
                    }
                }
                let (client, connection) = outcome?;
                tokio::spawn(connection);
                Ok(client)
            };
            match runtime.wait(self.timeout, connect) {
                Ok(client) => {
                    return Ok(Link {
                        client,
                        prepared: PreparedStatements::default(),
                        answers: KnownAnswers::default(),
                        runtime,
                        is_lost: false,
                    });
                }
                Err(cause) => failure = cause,
            }
        }
        Err(failure)
    }
}

impl Link {
    pub fn before_transaction(&mut self, limit: Duration) -> Result<(), LinkFailure> {
        if !self.prepared.count_transaction() {
            return Ok(());
        }
        let outcome = self.runtime.wait(limit, self.prepared.start(&self.client));
        self.is_lost |= outcome.is_err();
        outcome
    }

    /// `patience` is for the first answer.
    pub fn exchange(
        &mut self,
        patience: Duration,
        requests: &[PostgresRequest],
    ) -> Result<Rows, LinkFailure> {
        let work = self.prepared.run(&self.client, requests, patience);
        let outcome = self.runtime.wait(STATEMENT_TIMEOUT, work);
        self.is_lost |= matches!(outcome, Err(LinkFailure::Io(_)));
        outcome
    }

    /// Its answer is passed over when the next one is read.
    pub fn send_without_waiting(&mut self, sql: &str) {
        self.runtime.get().block_on(async {
            _ = self.client.batch_execute(sql).now_or_never();
            // The task of the connection writes it meanwhile.
            tokio::task::yield_now().await;
        });
    }

    pub fn is_usable(&self) -> bool {
        !self.is_lost && !self.client.is_closed()
    }
}

impl LinkRuntime {
    fn get(&self) -> &Runtime {
        self.0.as_ref().expect("present until dropped")
    }

    fn wait<T>(
        &self,
        limit: Duration,
        work: impl Future<Output = Result<T, LinkFailure>>,
    ) -> Result<T, LinkFailure> {
        self.get().block_on(async { tokio::time::timeout(limit, work).await? })
    }
}

impl Drop for LinkRuntime {
    fn drop(&mut self) {
        self.0.take().into_iter().for_each(Runtime::shutdown_background);
    }
}
