//! Blocking HTTP that uses no proxy and follows no redirect.

use std::time::Duration;

use reqwest::header::HeaderMap;
use reqwest::{Client, Method, RequestBuilder, redirect};
use tokio::runtime::{Builder, Runtime};

pub struct Http {
    client: Client,
    runtime: Runtime,
}

pub struct Answer {
    pub status: u16,
    pub headers: HeaderMap,
    pub body: String,
}

impl Http {
    pub fn new() -> Self {
        _ = rustls::crypto::aws_lc_rs::default_provider().install_default();
        // Nothing runs between requests to notice that a server has closed an idle connection.
        let client = Client::builder().pool_idle_timeout(Duration::from_secs(5));
        Self {
            client: client.no_proxy().redirect(redirect::Policy::none()).build().unwrap(),
            runtime: Builder::new_current_thread().enable_all().build().unwrap(),
        }
    }

    pub fn request(&self, method: Method, url: &str) -> RequestBuilder {
        self.client.request(method, url)
    }

    pub fn send(&self, request: RequestBuilder) -> Answer {
        self.runtime.block_on(async {
            let response = request.send().await.unwrap();
            let (status, headers) = (response.status().as_u16(), response.headers().clone());
            Answer { status, headers, body: response.text().await.unwrap() }
        })
    }
}

impl Answer {
    pub fn header(&self, name: &str) -> &str {
        self.headers.get(name).map_or("", |value| value.to_str().unwrap())
    }
}
