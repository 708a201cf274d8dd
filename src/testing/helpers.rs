//! Helpers for the tests inside this crate.

#[allow(dead_code)] // The acceptance tests use the rest.
#[path = "../../tests/acceptance/support/postgres.rs"]
pub mod postgres;
#[path = "../../tests/acceptance/support/scenario.rs"]
pub mod scenario;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use tempfile::TempDir;

use crate::domain::access::{Grant, Permission};
use crate::engine::tokens;
use crate::server;
use crate::store::{OpenMode, PostgresAddress, Store};

pub fn temporary_store() -> (Arc<Store>, TempDir) {
    let dir = tempfile::tempdir().unwrap();
    (Arc::new(Store::sqlite(&dir.path().join("store.db"), OpenMode::SetUp).unwrap().0), dir)
}

pub fn postgres_address(url: &str) -> PostgresAddress {
    PostgresAddress::parse(url, |_| None, None).unwrap()
}

/// Serves a new store on a loopback port for as long as the runtime lives.
pub struct TestServer {
    pub url: String,
    pub store: Arc<Store>,
    pub dir: TempDir,
}

impl TestServer {
    pub fn start() -> Self {
        let (store, dir) = temporary_store();
        let (listener, address) = server::bind("127.0.0.1:0", "").unwrap();
        let state = server::ServerState::new(Arc::clone(&store), server::ServerLimits::USUAL);
        tokio::spawn(server::serve(
            server::router(&state, server::Scheme::Http, None),
            state,
            listener,
            None,
        ));
        Self { url: format!("http://{address}"), store, dir }
    }

    pub fn token(&self, org: &str, name: &str, permissions: &[Permission]) -> String {
        self.token_with(org, name, Grant::of(permissions))
    }

    pub fn token_with(&self, org: &str, name: &str, grant: Grant) -> String {
        let operator =
            tokens::Operator { store: &self.store, org: &org.parse().unwrap(), name: "operator" };
        operator.create_token(name.parse().unwrap(), grant, None).unwrap().1
    }
}

pub fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The path in the project and the text of each file below `dir` that has this extension.
pub fn files_below(dir: &str, extension: &str) -> Vec<(String, String)> {
    let mut found = Vec::new();
    for entry in fs::read_dir(in_project(dir)).unwrap().map(Result::unwrap) {
        let (path, name) = (entry.path(), format!("{dir}/{}", entry.file_name().display()));
        if path.is_dir() {
            found.extend(files_below(&name, extension));
        } else if path.extension().is_some_and(|it| it == extension) {
            found.push((name, fs::read_to_string(path).unwrap()));
        }
    }
    found
}

/// Fails unless the checked-in file has this text. Under `make docs` it writes the file instead.
pub fn assert_fresh(path: &str, text: &str) {
    let file = in_project(path);
    if std::env::var_os("UPDATE_DOCS").is_some() {
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(&file, text).unwrap();
    }
    let found = fs::read_to_string(&file).unwrap_or_default().replace("\r\n", "\n");
    assert!(found == text, "{path} is stale; run `make docs`");
}
