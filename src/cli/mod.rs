//! `octl`: arguments and printing.

mod install;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Module releases by hand or in CI.
#[derive(Parser)]
#[command(name = "octl", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Put the provider where OpenTofu and Terraform find it
    InstallProvider(install::Install),
}

pub fn main() -> ExitCode {
    let Command::InstallProvider(install) = Cli::parse().command;
    match install.run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("Error: {error}");
            error.hint.inspect(|hint| eprintln!("Hint: {hint}"));
            ExitCode::FAILURE
        }
    }
}
