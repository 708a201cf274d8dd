//! A real OIDC issuer on loopback, from `tests/issuer/`.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use super::{Sandbox, in_project};

pub const CLIENT_SECRET: &str = "a secret: with & odd signs";

pub struct Issuer {
    pub url: String,
    process: Child,
}

impl Issuer {
    pub fn start() -> Self {
        let mut node = Command::new("node");
        node.arg(in_project("tests/issuer/issuer.js")).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut process = node.stderr(Stdio::null()).spawn().expect("`make test` installs node");
        let mut lines = BufReader::new(process.stdout.as_mut().unwrap()).lines();
        let url = lines.find_map(|line| Some(line.ok()?.strip_prefix("Issuing at ")?.to_owned()));
        Self { url: url.expect("the issuer did not start; `make test` installs it"), process }
    }

    /// Gives `job` what a runner of GitHub Actions would. `claims` is a query.
    pub fn run_as_job(&self, job: &mut Sandbox, claims: &str) {
        job.set("ACTIONS_ID_TOKEN_REQUEST_URL", format!("{}/job-token?{claims}", self.url));
        job.set("ACTIONS_ID_TOKEN_REQUEST_TOKEN", "of-the-runner");
    }
}

impl Drop for Issuer {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}
