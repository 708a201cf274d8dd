//! Kills, crashes, full disks and locks. `make soak` runs more rounds, and the ignored tests.
//!
//! The commands are seeded, but the moment at which a fault meets them is the machine's.

mod crashes;
mod files;
mod ledger;
mod obstacles;
mod overload;

use crate::support::{Sandbox, postgres};

fn rounds(usually: usize, in_soak: usize) -> usize {
    if std::env::var_os("SOAK").is_some() { in_soak } else { usually }
}

fn on_database(url: impl Into<std::ffi::OsString>) -> Sandbox {
    let mut sandbox = Sandbox::new();
    sandbox.set("PO_DATABASE_URL", url);
    sandbox
}

fn on_postgres() -> Sandbox {
    on_database(postgres::new_database())
}
