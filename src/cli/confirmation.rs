//! Asking before a change, and saying what was done after it.

use std::io::{IsTerminal, Write, stderr, stdin};

use serde::Serialize;

use crate::cli::output::{self, Show, printable};
use crate::domain::Reason;
use crate::error::{Error, Result};

#[derive(clap::Args)]
pub struct Consent {
    /// Why; the history keeps it
    #[arg(long)]
    pub reason: Reason,
    /// Do not ask. Needed without a terminal
    #[arg(short, long)]
    yes: bool,
}

impl Consent {
    /// Shows what would happen, and fails unless that is agreed to.
    pub fn ask(&self, preview: &str) -> Result<()> {
        ask(preview, self.yes)
    }
}

pub fn ask(preview: &str, is_agreed: bool) -> Result<()> {
    output::note(preview);
    if is_agreed {
        return Ok(());
    }
    if !stdin().is_terminal() {
        return Err(Error::invalid("nothing was changed, because there is no terminal to ask on")
            .hint("Give --yes."));
    }
    _ = write!(stderr(), "Go on? [y/N] ");
    let mut answer = String::new();
    _ = stdin().read_line(&mut answer);
    match &*answer.trim().to_lowercase() {
        "y" | "yes" => Ok(()),
        _ => Err(Error::invalid("nothing was changed").hint("Answer y to go on.")),
    }
}

#[derive(Serialize)]
pub struct Done<T> {
    pub summary: String,
    /// What to do next.
    pub next: String,
    /// False if it was so already.
    pub changed: bool,
    #[serde(flatten)]
    pub result: T,
}

impl<T: Serialize> Show for Done<T> {
    fn for_people(&self) -> String {
        printable(format!("{}\n{}", self.summary, self.next).trim_end()) + "\n"
    }
}
