//! What the two ends of the HTTP API agree on, besides the records in `domain`.

mod errors;
pub mod oauth;
pub mod wire;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

pub use self::errors::{ErrorBody, status_of};

pub const IDEMPOTENCY_KEY: &str = "Idempotency-Key";

/// Raise it whenever a client comes to rely on something that earlier servers lack.
pub const REVISION: u32 = 1;

#[derive(Clone, Copy, Serialize, Deserialize, JsonSchema)]
pub struct StoreIdentity {
    pub store_uuid: Uuid,
    /// A client refuses a server whose revision is lower than its own.
    #[serde(default)]
    pub api_revision: u32,
}

/// Our dependencies leave the choice of a crypto provider to us.
pub fn choose_tls_provider() {
    _ = rustls::crypto::aws_lc_rs::default_provider().install_default();
}

/// It follows no redirect: a redirected POST comes back as a GET, whose 200 would pass for success.
pub fn http_client() -> reqwest::ClientBuilder {
    choose_tls_provider();
    let builder = reqwest::Client::builder().redirect(reqwest::redirect::Policy::none());
    builder.user_agent(concat!("octl/", env!("CARGO_PKG_VERSION")))
}
