//! A team's months under the real CLIs, in a seeded order. `make soak` plays many more.
//!
//! Each month has one thing that the team means to do, and then some that must move nothing.

mod oracle;
mod pipeline;
mod team;

use fastrand::Rng;
use semver::{Prerelease, Version};

use self::oracle::Asked;
use self::pipeline::{Checkout, Pipeline, tag_of};
use self::team::Team;
use crate::provider::{step, transaction};
use crate::support::Workspace;

under_both_clis!(with_a_list, with_tags, with_module_versions);

fn with_a_list(w: Workspace) {
    play(w.cli, Pipeline::List);
}

fn with_tags(w: Workspace) {
    play(w.cli, Pipeline::Tags);
}

fn with_module_versions(w: Workspace) {
    play(w.cli, Pipeline::ModuleVersions);
}

type Event = (&'static str, fn(&mut Team, &mut Rng));

const INTENTIONS: [Event; 7] = [
    ("a release", |team, rng| release(team, rng.u64(1..=2))),
    ("a candidate is promoted", promote_candidate),
    ("a candidate is rejected", reject_candidate),
    ("a revert and a re-land", revert_and_reland),
    ("an incident", incident),
    ("an incident beside a candidate", incident_beside_candidate),
    ("a rollback as code", roll_back_as_code),
];

const ACCIDENTS: [Event; 5] = [
    ("the next ticket number", |team, _| routine_apply(team)),
    ("a backport", backport),
    ("the state is lost", lose_state),
    ("an old checkout without state", apply_old_checkout),
    ("a test meets the real store", run_test),
];

const ACCIDENTS_OF_GIT: [Event; 4] = [
    ("a stale clone", |team, _| {
        apply_from_clone(team, "", "git tag -d $NEWEST; git reset --hard HEAD~")
    }),
    ("a shallow clone", |team, _| apply_from_clone(team, "--depth 1 --branch net/v1.0.0", "")),
    ("a deleted tag", |team, _| apply_from_clone(team, "", "git tag -d $DEFAULT")),
    ("a moved tag", |team, _| {
        apply_from_clone(team, "", "git commit -qm other --allow-empty; git tag -f $DEFAULT")
    }),
];

fn play(cli: &'static str, pipeline: Pipeline) {
    let first = u64::from(cli == "terraform") * 1000;
    let count = if std::env::var_os("SOAK").is_some() { 12 } else { 1 };
    for seed in first..first + count {
        let mut rng = Rng::with_seed(seed);
        let mut team = Team::new(Workspace::new(cli), pipeline);
        let (mut intentions, mut accidents) = (INTENTIONS, Vec::new());
        rng.shuffle(&mut intentions);
        for intention in intentions {
            if accidents.len() < 3 {
                accidents.extend(ACCIDENTS);
                accidents
                    .extend(ACCIDENTS_OF_GIT.into_iter().filter(|_| pipeline == Pipeline::Tags));
                rng.shuffle(&mut accidents);
            }
            for (name, event) in [intention].into_iter().chain(accidents.drain(..3)) {
                team.story.push(format!("Seed {seed}: {name}"));
                event(&mut team, &mut rng);
            }
        }
        release(&mut team, 1);
        team.w.plan_is_empty();
    }
}

fn next_number(team: &Team) -> Version {
    let numbers =
        team.oracle.sight.statuses.keys().chain(&team.checkout.versions).chain(&team.tagged);
    Version::new(1, numbers.max().unwrap().minor + 1, 0)
}

/// The checkout with `count` new versions, of which the last is the default.
fn with_release(team: &Team, count: u64) -> Checkout {
    let mut checkout = Checkout { candidate: None, ..team.checkout.clone() };
    for patch in 0..count {
        checkout.default = Version { patch, ..next_number(team) };
        checkout.versions.push(checkout.default.clone());
    }
    checkout
}

/// Whatever came before, a new version can be released.
fn release(team: &mut Team, count: u64) {
    let checkout = with_release(team, count);
    let number = checkout.default.clone();
    team.apply(checkout, Asked::Promotion(number.clone())).succeeded();
    assert_eq!(team.default(), number);
}

/// A pipeline that follows tags would promote a stable one.
fn propose(team: &mut Team) -> Version {
    let (mut checkout, mut number) = (team.checkout.clone(), next_number(team));
    if team.pipeline == Pipeline::Tags {
        number.pre = Prerelease::new("rc.1").unwrap();
    }
    checkout.versions.push(number.clone());
    checkout.candidate = Some(number.clone());
    team.apply(checkout, Asked::Nothing).succeeded();
    assert_eq!(team.oracle.sight.with_status("proposed"), Some(&number));
    number
}

fn with_default(team: &Team, number: &Version) -> Checkout {
    let mut checkout =
        Checkout { default: number.clone(), candidate: None, ..team.checkout.clone() };
    if !checkout.versions.contains(number) {
        checkout.versions.push(number.clone());
    }
    checkout
}

fn promote_candidate(team: &mut Team, _: &mut Rng) {
    let number = Version { pre: Prerelease::EMPTY, ..propose(team) };
    team.apply(with_default(team, &number), Asked::Promotion(number.clone())).succeeded();
    assert_eq!(team.default(), number);
}

/// Then somebody who has not heard of that tries to promote it.
fn reject_candidate(team: &mut Team, _: &mut Rng) {
    let number = propose(team);
    team.octl(&format!("deprecate net {number}"), Asked::Nothing).succeeded();
    if number.pre.is_empty() {
        team.apply(with_default(team, &number), Asked::Promotion(number));
    }
    release(team, 1);
}

/// After the first release, the checkout agrees with the store.
fn revert_and_reland(team: &mut Team, rng: &mut Rng) {
    release(team, 1);
    let before = team.checkout.clone();
    release(team, rng.u64(1..=2));
    let released = team.checkout.clone();
    team.apply(before.clone(), Asked::Rollback).succeeded();
    assert_eq!(team.default(), before.default);
    team.wait_for_next_second();

    let number = released.default.clone();
    let relanded = team.apply(released, Asked::Return(number.clone()));
    assert_eq!(relanded.code == Some(0), team.default() == number, "green means done");
}

fn roll_back_by_hand(team: &mut Team, rng: &mut Rng) {
    let expected = team.oracle.preceding_default().cloned();
    let flag = if rng.bool() { "--defective" } else { "" };
    team.octl(&format!("rollback net {flag}"), Asked::Rollback).succeeded();
    assert_eq!(Some(team.default()), expected);
    team.wait_for_next_second();
}

fn incident(team: &mut Team, rng: &mut Rng) {
    release(team, 2);
    roll_back_by_hand(team, rng);
    routine_apply(team);
}

fn incident_beside_candidate(team: &mut Team, rng: &mut Rng) {
    release(team, 1);
    let number = if team.pipeline == Pipeline::Tags { next_number(team) } else { propose(team) };
    let promotion = with_default(team, &number);
    team.cut_tags(&promotion);
    roll_back_by_hand(team, rng);
    team.apply(promotion, Asked::Promotion(number));
}

/// A receipt stays in the configuration for the rest of the months.
fn roll_back_as_code(team: &mut Team, rng: &mut Rng) {
    release(team, 1);
    let number = team.oracle.preceding_default().unwrap().clone();
    let mut checkout = with_default(team, &number);
    if team.pipeline == Pipeline::ModuleVersions {
        let shown = team.w.sh(&format!("octl get module-version net {number} -o json")).json();
        let revision = shown["version"]["resource_version"].to_string();
        let receipt =
            transaction("back", &[&step("restore", "net", &format!("\"{number}\""), &revision)]);
        checkout = Checkout { more: receipt, ..team.checkout.clone() };
        if team.oracle.restored.contains(&number) {
            // A new receipt for an old rollback looks just like a lost state, so a person must do it.
            let before = team.checkout.clone();
            team.apply(checkout, Asked::Nothing).failed("octl rollback net");
            team.checkout = before;
            return roll_back_by_hand(team, rng);
        }
    }
    team.apply(checkout, Asked::Rollback).succeeded();
    assert_eq!(team.default(), number);
    team.wait_for_next_second();
}

fn routine_apply(team: &mut Team) {
    team.apply(team.checkout.clone(), Asked::Nothing).succeeded();
}

fn backport(team: &mut Team, _: &mut Rng) {
    let Some(line) = team.oracle.preceding_default().map(|it| it.minor) else { return };
    let in_line = team.oracle.sight.statuses.keys().filter(|it| it.minor == line);
    let number = Version::new(1, line, in_line.map(|it| it.patch).max().unwrap() + 1);
    let mut checkout = team.checkout.clone();
    checkout.versions.push(number.clone());
    team.apply(checkout, Asked::Nothing).succeeded();
    assert!(team.oracle.sight.installable.contains(&number));
}

fn lose_state(team: &mut Team, _: &mut Rng) {
    team.w.remove("terraform.tfstate");
    let applied = team.apply(team.checkout.clone(), Asked::Nothing);
    if applied.code != Some(0) {
        applied.says("import {");
        let more = team.pipeline.import_block().into();
        team.apply(Checkout { more, ..team.checkout.clone() }, Asked::Nothing).succeeded();
        team.checkout.more.clear();
    }
}

/// The checkout as it was when the Default before this one was released.
fn old_checkout(team: &Team) -> Checkout {
    let default = team.oracle.preceding_default().cloned().unwrap_or(team.default());
    let mut checkout = with_default(team, &default);
    checkout.versions.retain(|number| *number <= default);
    checkout
}

fn apply_old_checkout(team: &mut Team, _: &mut Rng) {
    let laptop = team.w.colleague(&format!("laptop-{}", team.story.len()));
    let applied =
        laptop.config(&[&team.configuration(&old_checkout(team))]).tf("apply -auto-approve");
    team.judge("apply elsewhere", Asked::Nothing, applied);
}

fn run_test(team: &mut Team, rng: &mut Rng) {
    let checkout = if rng.bool() && team.pipeline != Pipeline::ModuleVersions {
        with_default(team, &old_checkout(team).default)
    } else {
        let mut checkout = Checkout { defective: Some(team.default()), ..old_checkout(team) };
        checkout.versions.push(team.default());
        checkout.versions.dedup();
        checkout
    };
    team.w.write("it.tftest.hcl", "run \"it\" {}");
    let tested = team.w.config(&[&team.configuration(&checkout)]).tf("test");
    team.w.remove("it.tftest.hcl");
    team.judge("test", Asked::Nothing, tested);
}

/// The pipeline runs once from a clone that is wrong, and then from a good one again.
fn apply_from_clone(team: &mut Team, flags: &str, damage: &str) {
    let (newest, default) = (tag_of(team.tagged.last().unwrap()), tag_of(&team.default()));
    let script = format!(
        "NEWEST={newest} DEFAULT={default}; rm -rf ../clone
         git clone -q {flags} file://$PWD ../clone; cd ../clone; git remote remove origin\n{damage}"
    );
    team.repository.sh(&script).succeeded();
    let configuration =
        team.configuration(&team.checkout).replace("../terraform-modules", "../clone");
    let applied = team.w.config(&[&configuration]).tf("apply -auto-approve");
    team.judge("apply from the clone", Asked::Nothing, applied);
    routine_apply(team);
}
