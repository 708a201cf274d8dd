//! Accepting clients, no more than the process has files for, and dropping those that stall.

use std::collections::BTreeMap;
use std::net::SocketAddr;
use std::path::Path;
use std::pin::pin;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use axum::Router;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio_io_timeout::TimeoutStream;
use tokio_rustls::TlsAcceptor;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;
use tower_service::Service;

use super::state::ServerState;
use crate::error::{Code, Error, Result};

/// For the next request's headers to arrive.
const IDLE_LIMIT: Duration = Duration::from_secs(30);
/// For a client to take more of its answer, or to finish its handshake.
const STALL_LIMIT: Duration = Duration::from_secs(10);
/// A connection that has been idle for less than this may be about to send its request.
const GRACE_BEFORE_DROP: Duration = Duration::from_secs(1);
const GRACE_AT_STOP: Duration = Duration::from_secs(10);

pub fn bind(address: &str, flag: &str) -> Result<(TcpListener, SocketAddr)> {
    let bound = std::net::TcpListener::bind(address).and_then(|listener| {
        listener.set_nonblocking(true)?;
        // With the usual backlog of 128, the rest of a burst would wait for seconds to retransmit.
        socket2::SockRef::from(&listener).listen(4096)?;
        let address = listener.local_addr()?;
        Ok((TcpListener::from_std(listener)?, address))
    });
    bound.map_err(|cause| {
        Error::new(Code::Unavailable, format!("cannot listen on {address}: {cause}"))
            .hint(format!("Choose another with {flag}, as a bare HOST:PORT."))
    })
}

pub fn load_tls(certificate: &Path, key: &Path) -> Result<TlsAcceptor> {
    let load = || -> Result<_, Box<dyn std::error::Error>> {
        let chain = CertificateDer::pem_file_iter(certificate)?.collect::<Result<_, _>>()?;
        let builder = rustls::ServerConfig::builder_with_provider(
            rustls::crypto::aws_lc_rs::default_provider().into(),
        )
        .with_safe_default_protocol_versions()?
        .with_no_client_auth();
        Ok(builder.with_single_cert(chain, PrivateKeyDer::from_pem_file(key)?)?)
    };
    load().map(|config| Arc::new(config).into()).map_err(|cause| {
        Error::invalid(format!(
            "cannot use {} with {}: {cause}",
            certificate.display(),
            key.display()
        ))
        .hint("Give a PEM certificate chain as --tls-cert, and its PEM private key as --tls-key.")
    })
}

/// The connections without a request under way, longest idle first, and how to close each.
#[derive(Clone, Default)]
struct IdleList(Arc<Mutex<BTreeMap<(Instant, u64), CancellationToken>>>);

impl IdleList {
    fn lock(&self) -> MutexGuard<'_, BTreeMap<(Instant, u64), CancellationToken>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn drop_oldest(&self) -> bool {
        let mut idle = self.lock();
        let oldest = idle.first_entry().filter(|it| it.key().0.elapsed() > GRACE_BEFORE_DROP);
        oldest.map(|it| it.remove().cancel()).is_some()
    }
}

struct ClientConnection {
    number: u64,
    idle: IdleList,
    idle_since: Mutex<Option<Instant>>,
    closing: CancellationToken,
    state: Arc<ServerState>,
    _place: OwnedSemaphorePermit,
}

impl ClientConnection {
    fn set_idle_since(&self, now: Option<Instant>) {
        let mut since = self.idle_since.lock().unwrap_or_else(PoisonError::into_inner);
        let mut idle = self.idle.lock();
        std::mem::replace(&mut *since, now).map(|before| idle.remove(&(before, self.number)));
        idle.extend(now.map(|now| ((now, self.number), self.closing.clone())));
    }

    async fn serve(self: Arc<Self>, stream: TcpStream, tls: Option<TlsAcceptor>, app: Router) {
        self.state.metrics.clients.inc();
        self.set_idle_since(Some(Instant::now()));
        _ = stream.set_nodelay(true);
        let mut stream = TimeoutStream::new(stream);
        stream.set_write_timeout(Some(STALL_LIMIT));
        let stream = Box::pin(stream);
        let Some(tls) = tls else { return self.speak_http(stream, app).await };
        let handshake = tokio::time::timeout(STALL_LIMIT, tls.accept(stream));
        if let Some(Ok(Ok(stream))) = self.closing.run_until_cancelled(handshake).await {
            self.speak_http(stream, app).await;
        }
    }

    async fn speak_http(
        self: &Arc<Self>,
        stream: impl AsyncRead + AsyncWrite + Unpin,
        app: Router,
    ) {
        let has_asked = AtomicBool::new(false);
        let service = hyper::service::service_fn(|request| {
            has_asked.store(true, Ordering::Relaxed);
            self.set_idle_since(None);
            let (this, answer) = (Arc::clone(self), app.clone().call(request));
            async move { answer.await.inspect(|_| this.set_idle_since(Some(Instant::now()))) }
        });
        let mut http = http1::Builder::new();
        http.timer(TokioTimer::new()).header_read_timeout(IDLE_LIMIT).max_buf_size(64 << 10);
        let mut connection = pin!(http.serve_connection(TokioIo::new(stream), service));
        let mut outcome = self.closing.run_until_cancelled(&mut connection).await;
        // An answer that is on its way is finished first.
        if outcome.is_none() && has_asked.load(Ordering::Relaxed) {
            connection.as_mut().graceful_shutdown();
            outcome = Some(connection.await);
        }
        let cause = outcome.and_then(Result::err);
        let io = cause
            .as_ref()
            .and_then(|it| std::error::Error::source(it)?.downcast_ref::<std::io::Error>());
        if io.is_some_and(|it| it.kind() == std::io::ErrorKind::TimedOut) {
            tracing::warn!("dropped a client that did not read its answer");
        }
    }
}

impl Drop for ClientConnection {
    fn drop(&mut self) {
        self.set_idle_since(None);
        self.state.metrics.clients.dec();
    }
}

/// Serves until the state is told to stop, and then until the requests under way are answered.
pub async fn serve(
    app: Router,
    state: Arc<ServerState>,
    listener: TcpListener,
    tls: Option<TlsAcceptor>,
) {
    let (tasks, idle, most) = (TaskTracker::new(), IdleList::default(), most_connections(&state));
    let places = Arc::new(Semaphore::new(most));
    let mut warned: Option<Instant> = None;
    let accept_all = async {
        for number in 0.. {
            let stream = match listener.accept().await {
                Ok((stream, _)) => stream,
                Err(cause) => {
                    tracing::error!("cannot accept a connection: {cause}");
                    tokio::time::sleep(Duration::from_millis(100)).await;
                    continue;
                }
            };
            let mut place = Arc::clone(&places).try_acquire_owned().ok();
            let place = loop {
                if let Some(place) = place {
                    break place;
                }
                if warned.is_none_or(|at| at.elapsed() > Duration::from_secs(60)) {
                    warned = Some(Instant::now());
                    tracing::warn!("all {most} connections are taken; closing idle ones");
                }
                state.metrics.clients_dropped.inc_by(idle.drop_oldest().into());
                let freed = tokio::time::timeout(
                    Duration::from_millis(20),
                    Arc::clone(&places).acquire_owned(),
                );
                place = freed.await.ok().and_then(Result::ok);
            };
            let connection = ClientConnection {
                number,
                idle: idle.clone(),
                idle_since: Mutex::default(),
                closing: state.stopping.child_token(),
                state: Arc::clone(&state),
                _place: place,
            };
            tasks.spawn(Arc::new(connection).serve(stream, tls.clone(), app.clone()));
        }
    };
    state.stopping.run_until_cancelled(accept_all).await;
    drop(listener);
    tracing::info!("stopping once the requests under way are answered");
    tasks.close();
    if tokio::time::timeout(GRACE_AT_STOP, tasks.wait()).await.is_err() {
        tracing::warn!("gave up on {} requests, which are safe to send again", tasks.len());
    }
}

fn most_connections(state: &ServerState) -> usize {
    let wanted = u64::from(state.limits.max_connections);
    // Each database connection takes up to four files, and the process needs a few itself.
    let reserved = 4 * (u64::from(state.limits.pool_size) + 1) + 64;
    let files = rlimit::increase_nofile_limit(wanted + reserved).unwrap_or(u64::MAX);
    let most = wanted.min(files.saturating_sub(reserved)).max(1);
    if most < wanted {
        tracing::info!("taking at most {most} connections, as only {files} files may be open");
    }
    most as usize
}
