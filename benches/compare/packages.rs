//! Installing from the registry against installing from git, and what downloads cost the server.

use crate::measure::{Scoreboard, medians, seconds};
use crate::support::http::Http;
use crate::support::sandbox::Sandbox;
use crate::support::server::Server;

const MODULES: usize = 20;
const RELEASE: &str =
    "git init -q; git config user.name bench; git config user.email bench@example.com
    git add .; git commit -qm all; for module in $(ls modules); do git tag $module/v1.0.0; done
    octl release --all --create --url file://$PWD";

pub fn run(board: &mut Scoreboard) {
    installs(board);
    downloads(board);
}

fn serve(repo: &Sandbox, token_name: &str) -> (Server, String) {
    let (server, mut user) = (Server::start(repo, &[]), repo.clone());
    server.admit(&mut user, token_name, "--permission module.version.read");
    (server, user.variable("PO_AUTH_TOKEN"))
}

fn installs(board: &mut Scoreboard) {
    let repo = Sandbox::new().enter("monorepo");
    // 240 modules of 100 kB, as text that compresses about as well as code.
    let mut rng = fastrand::Rng::with_seed(1);
    for module in 0..240 {
        for file in 0..10 {
            let local = |n| {
                format!(
                    "locals {{\n  # What it is for.\n  value{file}_{n} = \"{:032x}\"\n}}\n\n",
                    rng.u128(..)
                )
            };
            repo.write(
                &format!("modules/m{module}/f{file}.tf"),
                &(0..120).map(local).collect::<String>(),
            );
        }
    }
    repo.sh(&format!("{RELEASE}; git gc -q")).succeeded();
    let (server, token) = serve(&repo, "reader");

    let roots = ["registry", "git"].map(|name| {
        let mut root = repo.enter(&format!("../{name}"));
        let call = |n| match name {
            "git" => format!("module \"m{n}\" {{ source = \"git::file://{}//modules/m{n}?ref=m{n}/v1.0.0\" }}\n", repo.dir.display()),
            _ => format!("module \"m{n}\" {{ source = \"modules.example/default/m{n}/any\" }}\n"),
        };
        root.write("main.tf", &(0..MODULES).map(call).collect::<String>());
        root.write("settings.tfrc", &format!(
            "host \"modules.example\" {{ services = {{ \"modules.v1\" = \"{}/registry/v1/modules/\" }} }}\n\
             credentials \"modules.example\" {{ token = \"{token}\" }}", server.url));
        root.set("TF_CLI_CONFIG_FILE", root.dir.join("settings.tfrc"));
        root
    });
    let [ours, git] = medians(3, &roots, |root| {
        root.sh("rm -rf .terraform").succeeded();
        seconds(|| root.sh("tofu get").succeeded())
    });
    board.at_most(
        &format!("{MODULES} modules of a 24 MB monorepo: ours {ours:.2} s, git {git:.2} s"),
        ours / git,
        0.2,
    );
    let megabytes = |root: &Sandbox| {
        root.sh("du -sk .terraform | cut -f1").text().trim().parse::<f64>().unwrap() / 1000.0
    };
    let [ours, git] = roots.each_ref().map(megabytes);
    board.at_most(&format!("their disk: ours {ours:.1} MB, git {git:.0} MB"), ours / git, 0.02);
}

fn downloads(board: &mut Scoreboard) {
    let repo = Sandbox::new().enter("large");
    for (module, megabytes) in [("small", 5), ("large", 50)] {
        repo.write(&format!("modules/{module}/main.tf"), "");
        repo.sh(&format!("head -c {megabytes}000000 /dev/urandom >modules/{module}/image"))
            .succeeded();
    }
    repo.sh(RELEASE).succeeded();
    let [small, large] = ["small", "large"].map(|module| {
        let (server, token) = serve(&repo, module);
        let (http, address) = (
            Http::new(),
            format!("{}/registry/v1/modules/default/{module}/any/1.0.0/", server.url),
        );
        let located = http.send(
            http.request(reqwest::Method::GET, &format!("{address}download")).bearer_auth(token),
        );
        let url =
            url::Url::parse(&address).unwrap().join(located.header("x-terraform-get")).unwrap();
        repo.sh(&format!(
            "seq 100 | xargs -P 100 -I N curl -fsS --noproxy '*' -o /dev/null '{url}'"
        ))
        .succeeded();
        let status =
            std::fs::read_to_string(format!("/proc/{}/status", server.process.id())).unwrap();
        let peak = status.split("VmHWM:").nth(1).unwrap().split_whitespace().next().unwrap();
        peak.parse::<f64>().unwrap() / 1000.0
    });
    let what = format!(
        "peak memory while 100 clients download: {large:.0} MB for 50 MB each, {small:.0} MB for 5 MB each"
    );
    board.at_most(&what, large / small, 2.0);
}
