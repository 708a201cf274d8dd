//! The socket that the CLI connects to, and the line that tells it where.

use std::io;
use std::sync::Arc;

use base64::Engine;
use futures_util::{Stream, StreamExt};
use tokio::net::TcpListener;

use super::Fault;
use super::stream::ClientStream;
use super::tls::MutualTls;

pub struct Listener {
    socket: Socket,
    tls: Option<Arc<MutualTls>>,
}

enum Socket {
    /// The directory is private to this user, and goes when the listener does.
    #[cfg(unix)]
    Unix(tokio::net::UnixListener, tempfile::TempDir),
    Tcp(TcpListener, std::net::SocketAddr),
}

impl Listener {
    /// Without a client certificate (`TF_DISABLE_PLUGIN_TLS`), only a private socket will do.
    pub async fn bind(client_certificate: Option<&str>) -> Result<Self, Fault> {
        let tls = client_certificate.map(MutualTls::new).transpose()?.map(Arc::new);
        let socket = match Socket::unix() {
            Ok(socket) => socket,
            Err(cause) if tls.is_none() => return Err(cause.into()),
            Err(cause) => {
                tracing::debug!("no unix socket ({cause}); using TCP");
                let listener = TcpListener::bind("127.0.0.1:0").await?;
                let address = listener.local_addr()?;
                Socket::Tcp(listener, address)
            }
        };
        Ok(Self { socket, tls })
    }

    /// The kind of network, and the place in it.
    pub fn address(&self) -> (&'static str, String) {
        match &self.socket {
            #[cfg(unix)]
            Socket::Unix(_, dir) => ("unix", dir.path().join("plugin").display().to_string()),
            Socket::Tcp(_, address) => ("tcp", address.to_string()),
        }
    }

    pub fn handshake(&self) -> String {
        let (network, place) = self.address();
        let certificate = self.tls.as_ref().map_or(&[][..], |tls| tls.certificate());
        format!(
            "1|6|{network}|{place}|grpc|{}",
            base64::prelude::BASE64_STANDARD_NO_PAD.encode(certificate)
        )
    }

    /// Handshakes run side by side, and a failed one is dropped: a stranger cannot hold up the CLI.
    pub fn connections(self) -> impl Stream<Item = io::Result<ClientStream>> {
        let accepted = futures_util::stream::unfold(self.socket, |socket| async {
            Some((socket.accept().await, socket))
        });
        let secure = move |accepted: io::Result<ClientStream>| {
            let tls = self.tls.clone();
            async move {
                let Some(tls) = tls else { return Some(accepted) };
                match accepted {
                    Ok(plain) => tls.accept(plain).await.map(Ok),
                    Err(cause) => Some(Err(cause)),
                }
            }
        };
        accepted.map(secure).buffer_unordered(64).filter_map(std::future::ready)
    }
}

impl Socket {
    #[cfg(unix)]
    fn unix() -> io::Result<Self> {
        use std::os::unix::fs::PermissionsExt;

        let parent =
            std::env::var_os("PLUGIN_UNIX_SOCKET_DIR").map_or_else(std::env::temp_dir, Into::into);
        let private = std::fs::Permissions::from_mode(0o700);
        let dir = tempfile::Builder::new().prefix("po").permissions(private).tempdir_in(parent)?;
        Ok(Self::Unix(tokio::net::UnixListener::bind(dir.path().join("plugin"))?, dir))
    }

    #[cfg(not(unix))]
    fn unix() -> io::Result<Self> {
        Err(io::Error::new(io::ErrorKind::Unsupported, "this system has no unix sockets"))
    }

    async fn accept(&self) -> io::Result<ClientStream> {
        match self {
            #[cfg(unix)]
            Self::Unix(listener, _) => Ok(Box::pin(listener.accept().await?.0)),
            Self::Tcp(listener, _) => {
                let (stream, _) = listener.accept().await?;
                // Nagle's algorithm would stall each call by some 40 ms.
                stream.set_nodelay(true)?;
                Ok(Box::pin(stream))
            }
        }
    }
}
