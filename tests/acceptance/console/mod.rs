mod appearance;
mod back;
mod guards;
mod journeys;
mod stale;

use crate::support::browser::Browser;
use crate::support::{Sandbox, Server, in_project};

/// A server over the catalogue of `examples/console`.
struct Site {
    operator: Sandbox,
    server: Server,
}

impl Site {
    fn new() -> Self {
        Self::on(Sandbox::new())
    }

    fn on(operator: Sandbox) -> Self {
        operator.run(in_project("examples/console/populate").to_str().unwrap(), &[]).succeeded();
        Self { server: Server::start(&operator, &[]), operator }
    }

    fn token(&self, name: &str, permissions: &str) -> String {
        let mut user = self.operator.clone();
        self.server.admit(&mut user, name, &format!("--permission '{permissions}'"));
        user.variable("PO_AUTH_TOKEN")
    }

    fn at(&self, path: &str) -> String {
        format!("{}{path}", self.server.url)
    }

    fn browser(&self) -> Browser {
        let browser = Browser::start();
        browser
            .open(&self.at("/"))
            .fill("Token", &self.token("release-desk", "*"))
            .press("Sign in");
        browser
    }

    fn pin_of(&self, project: &str) -> String {
        let filter = format!(r#".[] | select(.project_id == "{project}").id"#);
        self.operator.sh(&format!("octl get module-version-pins -o json | jq -r '{filter}'")).text()
    }
}
