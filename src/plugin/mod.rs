//! Plugin protocol 6 for anything written on `tf-provider`'s traits.
//!
//! The crate's own server cannot load nested attributes, move state or survive Ctrl-C, and it
//! serves clients without a certificate. This one replaces it.

mod calls;
mod controller;
mod identity;
mod list;
mod listener;
mod log;
mod registry;
mod resource;
mod schema;
mod service;
mod stream;
mod tls;
mod value;

#[allow(clippy::all, dead_code)]
mod proto {
    tonic::include_proto!("tfplugin6");

    pub mod controller {
        tonic::include_proto!("plugin");
    }
}

use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

use futures_util::TryStreamExt;
use tokio_util::sync::CancellationToken;

use self::calls::Service;
use self::controller::Controller;
use self::listener::Listener;
use self::proto::controller::grpc_controller_server::GrpcControllerServer;
use self::proto::provider_server::ProviderServer;

pub use identity::Identity;
pub use list::ListResource;
pub use registry::Registry;
pub use resource::ResourceExt;

type Fault = Box<dyn std::error::Error + Send + Sync>;

/// The CLIs set this for every plugin. It is a convention, not a secret.
const COOKIE: (&str, &str) =
    ("TF_PLUGIN_MAGIC_COOKIE", "d602bf8f470bc67ca7faa0386276bbdd4330efaf76d1a219cb4d6991ca9872b2");

/// A plan carries a value three times, so gRPC's usual 4 MiB is soon reached.
const MESSAGE_BYTES: usize = 256 << 20;

/// Enough for the ten calls that the CLIs make at once. Without a bound, bursts leave three times
/// as many behind, each with its memory.
const BLOCKING_THREADS: usize = 14;

const USAGE: &str = "This is a plugin that OpenTofu or Terraform starts. To install it, run `octl \
    install-provider`. To attach a debugger, start it with --debug.";

/// `address` is the one under which the provider is usually installed.
pub fn serve(address: &str, registry: fn() -> Registry) -> ExitCode {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    // Providers written in Go take `-debug`, and their authors type it.
    let debugging = matches!(&arguments[..], [flag] if flag == "--debug" || flag == "-debug");
    if !debugging && std::env::var(COOKIE.0).as_deref() != Ok(COOKIE.1) {
        eprintln!("{USAGE}");
        return ExitCode::FAILURE;
    }
    log::to_stderr();
    let runtime = tokio::runtime::Builder::new_multi_thread()
        .worker_threads(2)
        .max_blocking_threads(BLOCKING_THREADS)
        .enable_all()
        .build();
    let outcome = runtime.map_err(Fault::from).and_then(|runtime| {
        let outcome = if debugging {
            runtime.block_on(debug(address, registry))
        } else {
            runtime.block_on(run(registry()))
        };
        // Long enough to close the store; not so long that the CLI kills us for lingering.
        runtime.shutdown_timeout(Duration::from_secs(1));
        outcome
    });
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(fault) => {
            // Before the handshake, the CLI shows what it reads on stdout.
            println!("the provider cannot start: {fault}");
            ExitCode::FAILURE
        }
    }
}

async fn run(registry: Registry) -> Result<(), Fault> {
    // Ctrl-C reaches the whole process group. The CLI answers it with StopProvider and needs us
    // alive to report what was applied; polling once replaces the default handler for good.
    _ = futures_util::poll!(std::pin::pin!(tokio::signal::ctrl_c()));

    let client_certificate = std::env::var("PLUGIN_CLIENT_CERT").ok().filter(|pem| !pem.is_empty());
    let listener = Listener::bind(client_certificate.as_deref()).await?;
    println!("{}", listener.handshake());

    let shutdown = CancellationToken::new();
    let server = services(registry, shutdown.clone())
        .serve_with_incoming_shutdown(listener.connections(), shutdown.cancelled());
    let overdue = async {
        shutdown.cancelled().await;
        tokio::time::sleep(Duration::from_millis(500)).await;
    };
    tokio::select! {
        served = server => served?,
        () = overdue => {}
        () = orphaned() => tracing::warn!("the CLI is gone; exiting"),
    }
    Ok(())
}

fn services(registry: Registry, shutdown: CancellationToken) -> tonic::transport::server::Router {
    let provider = ProviderServer::new(Service::new(Arc::new(registry)))
        .max_decoding_message_size(MESSAGE_BYTES)
        .max_encoding_message_size(MESSAGE_BYTES);
    tonic::transport::Server::builder()
        .add_service(provider)
        .add_service(GrpcControllerServer::new(Controller(shutdown)))
}

/// Serves any number of runs until Ctrl-C.
async fn debug(address: &str, registry: fn() -> Registry) -> Result<(), Fault> {
    let listener = Listener::bind(None).await?;
    let (network, place) = listener.address();
    let reattach = serde_json::json!({address: {
        "Protocol": "grpc", "ProtocolVersion": 6, "Pid": std::process::id(), "Test": true,
        "Addr": {"Network": network, "String": place},
    }});
    println!("Started. To use this process, set:\n\nTF_REATTACH_PROVIDERS='{reattach}'");

    // The CLI connects anew wherever it would start a process, so each connection gets a provider
    // of its own, which remembers nothing of earlier runs.
    let serving = listener.connections().try_for_each(async |connection| {
        let only = futures_util::stream::iter([Ok::<_, std::io::Error>(connection)]);
        tokio::spawn(services(registry(), CancellationToken::new()).serve_with_incoming(only));
        Ok(())
    });
    tokio::select! {
        served = serving => Ok(served?),
        _ = tokio::signal::ctrl_c() => Ok(()),
    }
}

/// A killed CLI sends no Shutdown.
async fn orphaned() {
    #[cfg(unix)]
    {
        let parent = std::os::unix::process::parent_id();
        while std::os::unix::process::parent_id() == parent {
            tokio::time::sleep(Duration::from_millis(500)).await;
        }
    }
    #[cfg(not(unix))]
    std::future::pending::<()>().await;
}
