//! People and jobs sign in through a real issuer, with Chromium and the real CLIs.

mod guide;
mod jobs;
mod people;

use std::time::Duration;

use crate::support::issuer::{CLIENT_SECRET, Issuer};
use crate::support::{Backend, Sandbox, Server};

/// A server with TLS, whose `net` has the Default 1.0.0 and the candidate 1.1.0.
struct Team {
    operator: Sandbox,
    server: Server,
}

impl Team {
    fn start(backend: Backend, issuer: &Issuer) -> Self {
        let mut operator = Sandbox::new();
        _ = backend.attach(&mut operator);
        crate::registry::certify(&operator);
        let repo = crate::release::repository(&operator, "net");
        for (number, flags) in [("1.0.0", "--promote"), ("1.1.0", "")] {
            repo.write(
                "modules/net/main.tf",
                &format!("output \"number\" {{ value = \"{number}\" }}"),
            );
            repo.sh(&format!(
                "git commit -qam {number}; git tag -f net/v{number}
                 octl release net/v{number} --create --reason next {flags}"
            ))
            .succeeded();
        }
        operator.set("PO_OIDC_CLIENT_SECRET", CLIENT_SECRET);
        let flags = format!(
            "--tls-cert server.crt --tls-key server.key --oidc-issuer {} --oidc-client-id octl",
            issuer.url
        );
        Self { server: Server::start(&operator, &flags.split(' ').collect::<Vec<_>>()), operator }
    }

    fn host(&self) -> &str {
        self.server.url.trim_start_matches("https://")
    }

    /// With no setting but the server's certificate, in a root that calls `net`.
    fn new_machine(&self) -> Sandbox {
        let mut machine = Sandbox::new().enter("live/shop/prod");
        for name in ["PO_DATABASE_URL", "TF_CLI_CONFIG_FILE", "TF_INPUT"] {
            machine.unset(name);
        }
        machine.set("SSL_CERT_FILE", self.operator.home("server.crt"));
        let call = format!("source = \"{}/default/net/any\"\n version = \"~> 1.0\"", self.host());
        machine.write("main.tf", &format!("module \"it\" {{\n {call}\n}}\n"));
        machine
    }
}

/// The address that a login has written to this file, once it has.
fn address_to_open(machine: &Sandbox, log: &str) -> String {
    for _ in 0..3000 {
        let text = std::fs::read_to_string(machine.dir.join(log)).unwrap_or_default();
        let mut lines = text.split_inclusive('\n').filter(|it| it.ends_with('\n'));
        if let Some(line) = lines.find(|it| it.contains("/oauth/authorize")) {
            return line.trim().into();
        }
        std::thread::sleep(Duration::from_millis(20));
    }
    panic!("no login has started: {}", machine.read(log));
}
