//! Seeded applies, in every way that a module can be called and a root can be run. Real state is
//! the oracle: each version writes its own number there. `make soak` plays many more.

mod calls;
mod catalogue;
mod oracle;
mod sites;

use std::collections::BTreeMap;

use fastrand::Rng;

use self::calls::Call;
use self::catalogue::Catalogue;
use self::oracle::Oracle;
use self::sites::{Pipeline, Site};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Accident {
    Fails,
    CliIsKilled,
    /// So is whatever ran it, and no end is recorded.
    AllAreKilled,
    DefectiveAfterThePlan,
    NoInit,
    WrongStore,
    /// It goes by the name of an environment that has another state.
    WrongName,
}

const ACCIDENTS: [Accident; 7] = [
    Accident::Fails,
    Accident::CliIsKilled,
    Accident::AllAreKilled,
    Accident::DefectiveAfterThePlan,
    Accident::NoInit,
    Accident::WrongStore,
    Accident::WrongName,
];

fn setting(name: &str, usual: u64) -> u64 {
    std::env::var(name).map_or(usual, |it| it.parse().unwrap())
}

#[test]
fn no_defective_version_reaches_a_state_and_none_is_lost() {
    let (seed, steps) = (setting("SEED", 1), setting("APPLIES", 60));
    let mut rng = Rng::with_seed(seed);
    let mut catalogue = Catalogue::new();
    let sites = Site::all(&catalogue);
    let (mut oracle, mut counts) = (Oracle::default(), BTreeMap::<_, usize>::new());
    for step in 0..steps {
        let what = match rng.u8(..12) {
            _ if step == steps / 2 => catalogue.publish_late_module(),
            0 => catalogue.release(),
            1 => catalogue.have_incident(&mut rng),
            _ => {
                let (what, ending) = apply(&mut catalogue, &sites, &oracle, &mut rng);
                *counts.entry(ending).or_default() += 1;
                what
            }
        };
        println!("seed {seed}, step {step}: {what}");
        oracle.judge(&catalogue, &sites);
    }
    println!("{counts:?}");
    assert!(counts.len() == 3, "{counts:?}");
}

/// Returns what was done, and which kind of apply that was.
fn apply(
    catalogue: &mut Catalogue,
    sites: &[Site],
    oracle: &Oracle,
    rng: &mut Rng,
) -> (String, &'static str) {
    let site = rng.choice(sites).unwrap();
    let pipeline = Pipeline::draw(site, rng);
    let call = Call::draw(catalogue, site, pipeline, rng);
    let is_targeted = rng.u8(..6) == 0 && !site.is_hosted();
    let rival = sites.iter().find(|it| Some(it.environment) == site.rival && oracle.has_state(it));
    let accident = rng.choice(ACCIDENTS).filter(|_| rng.u8(..3) == 0).filter(|it| match it {
        _ if site.is_beyond_the_resource(*it, &call) => false,
        Accident::DefectiveAfterThePlan => {
            pipeline.saves_a_plan() && catalogue.can_be_marked(&call.version)
        }
        Accident::WrongName => rival.is_some() && pipeline != Pipeline::Steps,
        _ => true,
    });
    let what = format!(
        "{} runs {call:?} by {pipeline:?}, targeted: {is_targeted}, {accident:?}",
        site.environment
    );
    println!("  {what}");

    let is_sound = !catalogue.is_defective(&call.version);
    let output = site.run(catalogue, &call, pipeline, is_targeted, accident);
    if accident == Some(Accident::DefectiveAfterThePlan) {
        catalogue.note_defective(call.version.clone());
    }
    match accident {
        None if is_sound => {
            output.succeeded();
            if !is_targeted {
                Oracle::check_known(catalogue, site, &call.version);
            }
            return (what, "sound");
        }
        None => {
            output.failed("Defective");
            return (what, "refused");
        }
        Some(Accident::WrongStore | Accident::WrongName | Accident::DefectiveAfterThePlan) => {
            output.exited(1);
        }
        Some(_) => {}
    }
    (what, "accident")
}
