//! `module_releases` fed by `module_tags`, as the guide writes it.

use super::*;
use crate::support::{Workspace, guide_file};

under_both_clis!(
    a_flawed_history_is_imported_and_a_flawed_tag_is_not,
    a_wrong_clone_changes_nothing,
    each_entry_gets_the_checks_of_octl_release,
    a_renamed_repository_has_two_addresses,
    a_saved_plan_holds_its_tags,
    odd_tags_are_named,
    following_the_advice_after_a_rollback_is_safe,
);

const REPO: &str = "repo = \"../terraform-modules\"";

/// A repository with net 1.0.0, and the guide's configuration.
fn follow_tags(w: &Workspace) -> Sandbox {
    w.config(&[&guide_file("catalogue", "tags.tf")]);
    crate::release::repository(w, "net")
}

/// Commits `code` as a file of `net`, and tags that.
fn tag(repo: &Sandbox, tag: &str, code: &str) {
    repo.write("modules/net/more.tf", code);
    repo.sh(&format!("git add .; git commit -qm 'Work for {tag}' --allow-empty; git tag {tag}"))
        .succeeded();
}

fn a_flawed_history_is_imported_and_a_flawed_tag_is_not(w: Workspace) {
    let repo = follow_tags(&w);
    tag(&repo, "net/v1.0.1", "variable \"must\" {}");
    tag(&repo, "net/v1.0.2", "this is { not HCL");
    tag(&repo, "net/v1.1.0", "variable \"must\" {}\nvariable \"may\" { default = 1 }");
    let imported = w.apply().says("Creating module net").says("too small for their changes: 1.0.1");
    assert_eq!(
        imported.says("1.0.2: ").text().matches("Warning:").count(),
        2,
        "one is the new store"
    );
    assert_eq!(statuses(&w), "1.0.0 deprecated, 1.0.1 deprecated, 1.1.0 default");

    tag(&repo, "net/v1.1.1", "variable \"must\" {}");
    w.plan_fails("net 1.1.1: 1.1.1 is too small a step")
        .says("modules/net/more.tf:2: major: variable may was removed")
        .says("allow = \"variable-removed\"")
        .omits("Invalid value")
        .omits("--");
    repo.sh("git tag -a net/v2.0.0 -m 'Drops may'").succeeded();
    w.edit(REPO, &format!("{REPO}\n  exclude = [\"net/v1.1.1\"]\n  since = \"1.1.0\""))
        .apply()
        .says("Findings since 1.1.0:")
        .says("modules/net/more.tf:2: major: variable may was removed [variable-removed]")
        .says("Drops may")
        .omits("Warning");
}

fn a_wrong_clone_changes_nothing(w: Workspace) {
    let repo = follow_tags(&w);
    w.apply();
    repo.sh("git clone -q . ../stale; git clone -q --depth 1 file://$PWD ../shallow").succeeded();
    tag(&repo, "net/v1.0.1", "# fixed");
    w.apply();
    w.edit("../terraform-modules", "../stale")
        .plan_fails("So the clone is stale")
        .says("git fetch --tags");
    repo.sh("git clone -q --no-tags . ../bare").succeeded();
    w.edit("../stale", "../terraform-modules").apply();
    repo.sh("mv .git .git.kept; cp -r ../bare/.git .git").succeeded();
    w.plan_fails("this would forget module net");
    repo.sh("rm -rf .git; mv .git.kept .git").succeeded();
    w.edit("../terraform-modules", "../shallow").plan_fails("is a shallow clone");

    // After a rollback the stale clone is right by chance, and the good one must not undo that.
    w.sh("octl rollback net --reason INC-7 --yes").succeeded();
    w.edit("../shallow", "../stale").apply();
    w.edit("../stale", "../terraform-modules").apply().says("add \"net/v1.0.1\" to `exclude`");
    assert_eq!(statuses(&w), "1.0.0 default, 1.0.1 deprecated");
}

fn each_entry_gets_the_checks_of_octl_release(w: Workspace) {
    let repo = follow_tags(&w);
    tag(&repo, "net/v1.1.0", "output \"more\" { value = 1 }");
    tag(&repo, "net/v2.0.0", "# nothing more");
    w.apply();

    tag(&repo, "net/v1.1.1", "# a backport that loses an output");
    w.plan_fails("output-removed").says("No number of this line allows that");
    repo.sh("git tag -d net/v1.1.1; git tag net/v2.0.1 net/v2.0.0").succeeded();
    w.edit("https://example.com/", "https://example.org/").plan_fails("[source-moved]");
    w.edit("example.org", "example.com");

    w.sh("octl rollback net --defective --reason INC-7 --yes").succeeded();
    w.plan_fails("2.0.1 has the same code as 2.0.0, which is Defective")
        .says("allow = \"same-as-defective\"");
    w.edit("{ tag = tag }", "{ tag = tag, allow = \"same-as-defective\" }")
        .apply()
        .says("Waived:")
        .says("2.0.1 has the same code as 2.0.0")
        .says("net 2.0.1 stays Proposed");
}

fn a_renamed_repository_has_two_addresses(w: Workspace) {
    let repo = follow_tags(&w);
    w.apply();
    w.edit("  url ", "  tag_pattern = \"{module}/v{version}\"\n  url ").apply();
    w.edit("example.com/terraform-modules", "example.com/renamed")
        .apply()
        .says("The repository of net is renamed");
    tag(&repo, "net/v1.0.1", "# fixed");
    w.apply();
    w.sh("octl rollback net --defective --reason INC-7 --yes").succeeded();

    let root = w.enter("live/shop/prod");
    root.write("../../estate.toml", "gate = \"enforce\"");
    for name in ["terraform-modules", "renamed"] {
        let source = format!("git::https://example.com/{name}.git//modules/net?ref=net/v1.0.1");
        root.write("main.tf", &format!("module \"net\" {{ source = \"{source}\" }}"));
        root.sh("octl estate generate").failed("net 1.0.1 is Defective");
    }
}

fn a_saved_plan_holds_its_tags(w: Workspace) {
    let repo = follow_tags(&w);
    w.tf("plan -out=saved").succeeded();
    repo.sh("octl release net/v1.0.0 --create").succeeded();
    w.tf("apply saved").failed("module net already has versions").omits("bug in the provider");
    w.sh("octl promote net --reason first --yes").succeeded();
    w.apply();

    tag(&repo, "net/v1.0.1", "# reviewed");
    w.tf("plan -out=saved").succeeded();
    repo.sh("git tag -d net/v1.0.1").succeeded();
    tag(&repo, "net/v1.0.1", "# not reviewed");
    w.tf("apply saved").failed("the tag net/v1.0.1 has moved").omits("bug in the provider");
    assert_eq!(statuses(&w), "1.0.0 default");
}

fn odd_tags_are_named(w: Workspace) {
    let repo = follow_tags(&w);
    w.apply();
    for name in ["net/v11.1", "net/V1.0.3", "net/v10.0.1"] {
        tag(&repo, name, &format!("# {name}"));
    }
    w.tf("plan").succeeded().says("10.0.1 leaps from 1.0.0").says("net/v11.1").says("net/V1.0.3");
    tag(&repo, "net/10.0.1", "# its twin");
    w.plan_fails("Conflicting tags").says("net/10.0.1").says("net/v10.0.1");
    tag(&repo, "net/v10.0.2", "# which leaves the twins to history");
    w.apply().says("the tags net/10.0.1 and net/v10.0.1 are both net 10.0.1");
    assert_eq!(statuses(&w), "1.0.0 deprecated, 10.0.2 default");
}

fn following_the_advice_after_a_rollback_is_safe(w: Workspace) {
    let repo = follow_tags(&w);
    w.apply();
    tag(&repo, "net/v1.1.0", "# bad");
    w.apply();
    w.sh("octl rollback net --reason INC-7 --yes").succeeded();
    crate::release::wait_for_the_next_second();

    // The bad tag is excluded, deleted, and then pushed again from an old clone.
    let excluding = format!("{REPO}\n  exclude = [\"net/v1.1.0\"]");
    w.edit(REPO, &excluding).apply();
    repo.sh("git tag -d net/v1.1.0").succeeded();
    w.edit(&excluding, REPO).apply();
    repo.sh("git tag net/v1.1.0").succeeded();
    w.plan_fails("1.1.0 was rolled back");

    tag(&repo, "net/v1.1.1", "# bad");
    w.apply().says("1.1.1 has the same code as 1.1.0, which was rolled back");
    tag(&repo, "net/v1.2.0", "# worse");
    w.apply();
    w.sh("octl rollback net --to 1.0.0 --as 1.2.1 --reason INC-8 --yes").succeeded();
    w.plan_is_empty().says("A rollback published 1.2.1, so it has no tag");
    repo.sh("octl release net/v1.2.0 --promote --reason again").failed("it was rolled back");
}
