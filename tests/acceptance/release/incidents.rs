//! Releasing after a rollback.

use super::*;

/// 1.1.0 was rolled back as Defective while `candidate` was Proposed.
fn rolled_back_beside(candidate: &str) -> Sandbox {
    let repo = released();
    tag(&repo, "net/v1.1.0", "one", "bad");
    tag(&repo, &format!("net/v{candidate}"), "one", "still bad");
    repo.sh(&format!(
        "octl release net/v1.1.0 --promote --reason go; octl release net/v{candidate}
         octl rollback net --defective --reason incident --yes"
    ))
    .succeeded()
    .says(&format!("{candidate} was Proposed or committed before 1.1.0 was rolled back"));
    wait_for_the_next_second();
    repo
}

#[test]
fn only_a_person_promotes_the_candidate() {
    let repo = rolled_back_beside("1.2.0");
    repo.sh("octl release --all")
        .succeeded()
        .says(
            "net 1.2.0 was not promoted: it was Proposed or committed before 1.1.0 was rolled back",
        )
        .says("run `octl promote net 1.2.0");
    assert_eq!(ledger(&repo, "net"), "1.0.0 default 1.2.0 proposed");
    repo.sh("octl status net").says("1.2.0 was Proposed or committed before 1.1.0 was rolled back");
    repo.sh("octl promote net --reason sound --yes").succeeded().says("may have the same defect");
}

#[test]
fn a_backfill_promotes_the_fix_in_place_of_the_candidate() {
    let repo = rolled_back_beside("1.2.0");
    tag(&repo, "net/v1.2.1", "one", "good");
    for flags in ["--dry-run", ""] {
        repo.sh(&format!("octl release --all {flags}"))
            .succeeded()
            .says("deprecate the candidate net 1.2.0")
            .says("1 released, 3 already there")
            .omits("octl promote");
    }
    assert_eq!(ledger(&repo, "net"), "1.0.0 deprecated 1.2.0 deprecated 1.2.1 default");
}

#[test]
fn a_backfill_does_not_graduate_the_commit_of_the_candidate() {
    let repo = rolled_back_beside("1.2.0-rc.1");
    repo.sh("git tag net/v1.2.0; octl release --all")
        .succeeded()
        .says("net 1.2.0 was not promoted");
    assert_eq!(ledger(&repo, "net"), "1.0.0 default 1.2.0-rc.1 deprecated 1.2.0 proposed");
    repo.sh("octl release net/v1.2.0 --promote --reason go").failed("was not promoted");
    repo.sh("octl promote net --reason sound --yes").succeeded();
}

#[test]
fn the_files_of_a_defective_version_are_recognised() {
    let repo = rolled_back_beside("1.2.0");
    tag(&repo, "net/v1.2.1", "one", "bad");
    for command in ["net/v1.2.1 --supersede --reason fix --dry-run", "--all"] {
        repo.sh(&format!("octl release {command}"))
            .failed("1.2.1 has the same code as 1.1.0, which is Defective");
    }
}

#[test]
fn a_promotion_says_when_it_loses_the_way_back() {
    let repo = released();
    tag(&repo, "net/v1.0.1", "one", "bad");
    tag(&repo, "net/v1.0.2", "one", "good");
    repo.sh(
        "octl release net/v1.0.1 --promote --reason go; octl mark-defective net --reason bad --yes
             octl release net/v1.0.2; octl promote net --reason fix",
    )
    .failed("Give --yes")
    .says("After this, 1.0.0 cannot be restored")
    .says("may have the same defect");
    repo.sh("octl promote net 1.0.0 --reason back --yes")
        .failed("--action=restore --expected-version=3");
    repo.sh("octl promote net --reason fix --yes; octl promote net 1.0.0 --reason back --yes")
        .failed("it is not the preceding Default");
}

#[test]
fn a_backfill_supersedes_a_candidate_without_a_tag_when_told_to() {
    let repo = released();
    tag(&repo, "net/v1.0.1", "one", "two");
    tag(&repo, "net/v1.0.2", "one", "three");
    repo.sh("octl release net/v1.0.1; git tag -d net/v1.0.1; octl release --all")
        .says("--supersede");
    assert_eq!(ledger(&repo, "net"), "1.0.0 default 1.0.1 proposed");
    repo.sh("octl release --all --supersede --reason newer").succeeded();
    assert_eq!(ledger(&repo, "net"), "1.0.0 deprecated 1.0.1 deprecated 1.0.2 default");
}
