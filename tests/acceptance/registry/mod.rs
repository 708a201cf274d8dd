//! The real CLIs install from `octl serve` over TLS.

mod mirror;
mod packages;

use crate::support::{Backend, Sandbox, Server};

/// A certificate for 127.0.0.1 and its key, in the sandbox's directory. The CLIs refuse `localhost`.
pub fn certify(sandbox: &Sandbox) {
    let pair = rcgen::generate_simple_self_signed(["127.0.0.1".to_owned()]).unwrap();
    sandbox.write("server.crt", &pair.cert.pem());
    sandbox.write("server.key", &pair.key_pair.serialize_pem());
}

struct Registry {
    repo: Sandbox,
    server: Server,
}

impl Registry {
    fn on(backend: Backend) -> Self {
        let mut operator = Sandbox::new();
        _ = backend.attach(&mut operator);
        Self::over(operator)
    }

    fn over(operator: Sandbox) -> Self {
        let operator = operator.enter(operator.home("").to_str().unwrap());
        certify(&operator);
        let server =
            Server::start(&operator, &["--tls-cert", "server.crt", "--tls-key", "server.key"]);
        let repo = crate::release::repository(&operator, "net");
        repo.sh("octl create project app; octl create environment-type live").succeeded();
        Self { repo, server }
    }

    fn release(&self, number: &str, flags: &str) {
        self.repo
            .write("modules/net/main.tf", &format!("output \"number\" {{ value = \"{number}\" }}"));
        self.repo.sh(&format!("git commit -qam {number}; git tag -f net/v{number}; octl release net/v{number} --create --reason next {flags}")).succeeded();
    }

    fn address(&self, module: &str) -> String {
        format!("{}/default/{module}/any", self.server.url.trim_start_matches("https://"))
    }

    /// A root with the token of its own environment, and nothing else.
    fn root(&self, cli: &str, name: &str) -> Sandbox {
        let mut root = self.repo.enter(&format!("live/app/{name}"));
        self.repo
            .sh(&format!("octl create environment app {name} --set env_type_id=live"))
            .succeeded();
        let grant = format!(
            "--permission module.version.read deployment_write --project app --environment {name}"
        );
        self.server.admit(&mut root, name, &grant);
        let (host, token) =
            (self.server.url.trim_start_matches("https://"), root.variable("PO_AUTH_TOKEN"));
        root.write(".tfrc", &format!("credentials \"{host}\" {{ token = \"{token}\" }}"));
        root.set("TF_CLI_CONFIG_FILE", root.dir.join(".tfrc"));
        root.set("TG_TF_REGISTRY_TOKEN", token);
        ["SSL_CERT_FILE", "PO_CA_FILE"]
            .into_iter()
            .for_each(|it| root.set(it, self.repo.home("server.crt")));
        ["TF", "PO_TF_PATH", "TG_TF_PATH"].into_iter().for_each(|it| root.set(it, cli));
        root.set("TF_CLI_ARGS", "-no-color");
        root
    }

    fn call(&self, root: &Sandbox, module: &str, version: &str) {
        let source = self.address(module);
        root.write("main.tf", &format!("module \"it\" {{\n source = \"{source}\"\n version = \"{version}\"\n}}\noutput \"it\" {{ value = module.it.number }}"));
    }
}

const FRESH: &str = "rm -rf .terraform; $TF init; $TF apply -auto-approve; octl estate record";

fn follows_the_lifecycle(backend: Backend, cli: &str) {
    let registry = Registry::on(backend);
    let repo = &registry.repo;
    repo.write("../live/estate.toml", "gate = \"protect\"");
    let [dev, prod] = ["dev", "prod"].map(|name| registry.root(cli, name));
    let runs = |root: &Sandbox, number: &str| {
        drop(
            root.sh(FRESH)
                .succeeded()
                .says(&format!("it = \"{number}\""))
                .says(&format!("net@{number}")),
        )
    };
    [&dev, &prod].into_iter().for_each(|root| registry.call(root, "net", "~> 1.0"));

    registry.release("1.0.0", "--promote");
    registry.release("1.1.0", "");
    runs(&prod, "1.0.0");
    repo.sh("octl pin app/prod net --reason freeze --yes; octl promote net --reason ready --yes")
        .succeeded();
    runs(&dev, "1.1.0");
    runs(&prod, "1.0.0");

    registry.release("1.2.0", "--promote");
    runs(&dev, "1.2.0");
    repo.sh("octl rollback net --defective --reason 'Opens port 22' --yes").succeeded();
    crate::release::wait_for_the_next_second();
    dev.sh("octl estate check").failed("net 1.2.0 is Defective");
    runs(&dev, "1.1.0");

    registry.release("2.0.0", "--promote");
    registry.release("1.3.0", "--backport");
    repo.sh("octl support net 1 --reason audit").succeeded();
    runs(&dev, "1.3.0");
    registry.call(&dev, "net", "1.2.0");
    dev.sh("$TF init").failed("Unresolvable module version constraint");
    // No range could pick the lowest version over another, so it is listed and can say why.
    repo.sh("octl mark-defective net 1.0.0 --reason 'Opens port 22' --yes").succeeded();
    registry.call(&dev, "net", "1.0.0");
    dev.sh("$TF init")
        .failed("net 1.0.0 is Defective")
        .says("The Default is 2.0.0")
        .says("Opens port 22");

    repo.sh(r#"octl create module-catalogue-entry --set id=tiny --set resource_type=terraform-module
        octl create module-version tiny --set-json '{"semantic_version": "1.0.0+a", "module_source": "inline",
          "module_source_code": "output \"number\" { value = \"inline\" }", "module_inputs": {}, "module_params": {},
          "provider_mapping": {}, "dependencies": {}, "coprovisioned": []}'
        octl promote tiny --reason first --yes"#).succeeded();
    registry.call(&dev, "tiny", "~> 1.0");
    dev.sh(FRESH).succeeded().says("it = \"inline\"").says("tiny@1.0.0+a");

    let mut unit = registry.root(cli, "unit");
    // The unit has no backend, so each source starts a state of its own in Terragrunt's cache.
    unit.set("PO_TAKE_OVER", "1");
    unit.sh("octl estate init --terragrunt").succeeded();
    for (module, number, shown) in
        [("net", "2.0.0", "2.0.0"), ("tiny", "1.0.0%2Ba", "inline"), ("net", "1.2.0", "")]
    {
        let source = format!("\"tfr://{}?version={number}\"", registry.address(module));
        unit.write("terragrunt.hcl", &crate::estate::unit(&source));
        let applied = unit.sh("terragrunt apply -auto-approve --non-interactive --no-color");
        match shown {
            "" => applied.failed("1.2.0/download: error receiving HTTP data"),
            _ => applied
                .succeeded()
                .says(&format!("number = \"{shown}\""))
                .says(&format!("succeeded {module}@")),
        };
    }
}

#[test]
fn opentofu_on_sqlite() {
    follows_the_lifecycle(Backend::Sqlite, "tofu");
}

#[test]
fn terraform_on_postgres() {
    follows_the_lifecycle(Backend::Postgres, "terraform");
}
