//! Whether a connection has a backend of its own, or goes through a pooler that shares them.
//!
//! At the start, a client is told the process to name when it cancels a query. A pooler makes that
//! number up. The driver shows it only in a request to cancel, so we let it write one into memory.

use std::future::{Ready, ready};
use std::io;
use std::pin::Pin;
use std::task::{Context, Poll};

use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio_postgres::Client;
use tokio_postgres::tls::{ChannelBinding, TlsConnect, TlsStream};

pub async fn is_direct(client: &Client) -> Result<bool, tokio_postgres::Error> {
    let mut written = Vec::new();
    client.cancel_token().cancel_query_raw(WrittenRequest(&mut written), NoHandshake).await?;
    // The request ends with the process and its secret key.
    let told = written.last_chunk::<8>().and_then(|it| it.first_chunk()).copied();
    let backend: i32 = client.query_typed_one("SELECT pg_backend_pid()", &[]).await?.try_get(0)?;
    Ok(told == Some(backend.to_be_bytes()))
}

/// It keeps what is written, and agrees to TLS.
struct WrittenRequest<'a>(&'a mut Vec<u8>);

struct NoHandshake;

impl AsyncRead for WrittenRequest<'_> {
    fn poll_read(
        self: Pin<&mut Self>,
        _: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        buffer.put_slice(b"S");
        Poll::Ready(Ok(()))
    }
}

impl AsyncWrite for WrittenRequest<'_> {
    fn poll_write(
        mut self: Pin<&mut Self>,
        _: &mut Context<'_>,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        self.0.extend(bytes);
        Poll::Ready(Ok(bytes.len()))
    }

    fn poll_flush(self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }

    fn poll_shutdown(self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }
}

impl TlsStream for WrittenRequest<'_> {
    fn channel_binding(&self) -> ChannelBinding {
        ChannelBinding::none()
    }
}

impl<'a> TlsConnect<WrittenRequest<'a>> for NoHandshake {
    type Stream = WrittenRequest<'a>;
    type Error = io::Error;
    type Future = Ready<io::Result<Self::Stream>>;

    fn connect(self, stream: Self::Stream) -> Self::Future {
        ready(Ok(stream))
    }
}
