//! A running `octl serve`, and pointing a sandbox at any kind of backend.

use std::fs::{self, File};
use std::process::Child;
use std::time::Duration;

use super::postgres;
use super::sandbox::Sandbox;

pub struct Server {
    pub url: String,
    pub process: Child,
    log: tempfile::NamedTempFile,
    operator: Sandbox,
}

impl Server {
    /// Serves the sandbox's database.
    pub fn start(operator: &Sandbox, flags: &[&str]) -> Self {
        Self::of(
            operator,
            operator.command("octl", &[&["serve", "--listen", "127.0.0.1:0"], flags].concat()),
        )
    }

    pub fn of(operator: &Sandbox, mut command: std::process::Command) -> Self {
        let log = tempfile::NamedTempFile::new().unwrap();
        let process = command.stderr(File::create(&log).unwrap()).spawn().unwrap();
        let mut server = Self { url: String::new(), process, log, operator: operator.clone() };
        while server.url.is_empty() {
            assert!(server.process.try_wait().unwrap().is_none(), "{}", server.log());
            std::thread::sleep(Duration::from_millis(10));
            let line = server
                .log()
                .split_once("Listening on ")
                .and_then(|(_, rest)| Some(rest.split_once(['\n', '"'])?.0.to_owned()));
            server.url = line.unwrap_or_default();
        }
        server
    }

    pub fn log(&self) -> String {
        fs::read_to_string(&self.log).unwrap()
    }

    /// Makes `user` go through this server, with a new token. `grant` holds the token's flags.
    pub fn admit(&self, user: &mut Sandbox, name: &str, grant: &str) {
        let created = self
            .operator
            .sh(&format!("octl create token {name} {grant} -o json"))
            .succeeded()
            .json();
        user.unset("PO_DATABASE_URL");
        user.set("PO_API_URL", &self.url);
        user.set("PO_ORG_ID", "default");
        user.set("PO_AUTH_TOKEN", created["token"].as_str().unwrap());
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Backend {
    Sqlite,
    Postgres,
    Http,
}

impl Backend {
    pub const ALL: [Self; 3] = [Self::Sqlite, Self::Postgres, Self::Http];

    /// Gives the sandbox an empty backend of this kind. Keep the result for as long as it is used.
    #[must_use]
    pub fn attach(self, sandbox: &mut Sandbox) -> Option<Server> {
        match self {
            Self::Sqlite => {}
            Self::Postgres => sandbox.set("PO_DATABASE_URL", postgres::new_database()),
            Self::Http => {
                let server = Server::start(sandbox, &[]);
                server.admit(sandbox, "tester", "--permission '*'");
                return Some(server);
            }
        }
        None
    }
}
