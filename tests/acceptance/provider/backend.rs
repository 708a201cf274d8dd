//! Choosing a store, and noticing the wrong one.

use super::*;
use crate::support::Workspace;

under_both_clis!(
    the_default_store_is_announced_once,
    settings_follow_their_precedence,
    state_that_meets_another_store_is_an_error,
    an_unknown_setting_never_means_the_default_store,
);

fn provider(settings: &str) -> String {
    format!("provider \"platform-orchestrator\" {{\n{settings}\n}}")
}

fn the_default_store_is_announced_once(mut w: Workspace) {
    w.unset("PO_DATABASE_URL");
    w.unset("PO_ACTOR");
    w.set("USER", "release-bot");
    w.config(&[&released(), &live("read", "po_module_version.v1.id")]);
    let applied = w.apply().says("octl/orchestrator.db");
    assert_eq!(applied.text().matches("Created a new store").count(), 1);
    assert_eq!(w.attribute("read", "events")[1]["actor"], "release-bot");
    w.plan_is_empty().omits("Warning");
}

fn settings_follow_their_precedence(mut w: Workspace) {
    w.write("named.yaml", "database_url: named.db\n");
    let uses = |w: &Workspace, settings: &str, file: &str| {
        w.config(&[&provider(settings), &module("net")])
            .tf("plan")
            .succeeded()
            .says("Created a new store")
            .says(file);
    };
    w.set("PO_API_URL", "https://releases.invalid");
    uses(
        &w,
        "database_url = \"sqlite://explicit.db\"\noctl_config_file = \"named.yaml\"",
        "main/explicit.db",
    );
    uses(&w, "octl_config_file = \"named.yaml\"", "main/named.db");
    w.config(&[&module("net")]).plan_fails("the environment sets both database_url and api_url");
    w.config(&[
        &provider("database_url = \"a.db\"\napi_url = \"https://b.invalid\""),
        &module("net"),
    ])
    .plan_fails("keep one of the two");

    w.unset("PO_API_URL");
    w.unset("PO_DATABASE_URL");
    w.set("PO_AUTH_TOKEN", "hunter2");
    w.config(&[&module("net")]).plan_fails("a token is set, but no api_url").omits("hunter2");
}

fn state_that_meets_another_store_is_an_error(mut w: Workspace) {
    w.config(&[&module("net")]).apply();
    let (state, original) = (w.read("terraform.tfstate"), w.home("store.db"));
    w.set("PO_DATABASE_URL", "fresh-runner.db");
    for command in ["apply -auto-approve", "plan -refresh=false", "destroy -auto-approve"] {
        w.tf(command).failed("State belongs to another store").says("fresh-runner.db");
    }
    assert_eq!(w.read("terraform.tfstate"), state);

    w.set("PO_DATABASE_URL", original);
    w.set("PO_ORG_ID", "other");
    w.plan_fails("written for organisation default, but the provider is set to other");
}

fn an_unknown_setting_never_means_the_default_store(mut w: Workspace) {
    w.unset("PO_DATABASE_URL");
    let late = late(&format!("{:?}", w.home("store.db")));
    w.config(&[&late, &provider("database_url = terraform_data.late.output"), &live_release()])
        .apply();
    w.config(&[&late, &provider("database_url = terraform_data.late.output"), &released()]).apply();
    w.edit("round 1", "round 2").apply().says("Not refreshed");
    assert_eq!(w.ledger("net"), "1.0.0 deprecated@3, 1.1.0-rc.1 deprecated@2, 1.1.0 default@2");
    assert!(!w.home(".local/share/octl").exists() && !w.home("Library").exists());
}
