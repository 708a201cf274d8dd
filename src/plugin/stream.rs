//! One connection from the CLI.

use std::pin::Pin;

use tokio::io::{AsyncRead, AsyncWrite};
use tonic::transport::server::Connected;

pub trait Io: AsyncRead + AsyncWrite + Send {}
impl<T: AsyncRead + AsyncWrite + Send> Io for T {}

/// A unix or TCP stream, with or without TLS.
pub type ClientStream = Pin<Box<dyn Io>>;

impl Connected for ClientStream {
    type ConnectInfo = ();

    fn connect_info(&self) {}
}
