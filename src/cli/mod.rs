//! `octl`: arguments and printing.

mod adoption;
mod annotations;
mod body;
mod config;
mod confirmation;
mod create;
mod delete;
mod diff;
mod durations;
mod estate;
mod events;
mod export;
mod get;
mod hints;
mod install;
mod lifecycle;
mod log;
mod login;
mod names;
mod output;
mod pins;
mod release;
mod serve;
mod session;
mod status;
mod store;
mod support;
mod tables;
mod tokens;
mod trusts;
mod update;
mod verify;
mod webhooks;

use std::process::ExitCode;
use std::time::Duration;

use self::log::LogFormat;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use tracing::Level;

use self::lifecycle::{ChangeStatus, RollbackCommand};
use self::output::Format;
use self::pins::PinCommand;
use self::session::CliSession;
use crate::domain::ModuleRef;
use crate::domain::versions::Status;
use crate::error::{Error, Result};
use crate::files;

/// Module releases by hand or in CI
#[derive(Parser)]
#[command(
    name = "octl",
    version,
    after_help = "Settings come from PO_DATABASE_URL, or from PO_API_URL with PO_AUTH_TOKEN and \
                  PO_ORG_ID, and then from `octl login` and `octl config`. With none, a SQLite file in your data \
                  directory is used."
)]
pub struct Cli {
    /// The organisation
    #[arg(long, global = true)]
    org: Option<String>,
    /// How to print the result [default: yaml for create and update, otherwise table]
    #[arg(short, long, global = true, value_name = "FORMAT", visible_alias = "output")]
    out: Option<Format>,
    /// Log what happens to stderr
    #[arg(short, long, global = true)]
    debug: bool,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Each module's Default, candidate, supported lines and adoption
    Status { module: Option<ModuleRef> },
    /// Make a version the Default. Without a number, the Proposed one
    Promote(ChangeStatus),
    /// Deprecate a version. Without a number, the Default
    Deprecate(ChangeStatus),
    /// Mark a version Defective, for good. Without a number, the Default
    MarkDefective(ChangeStatus),
    /// Go back to the Default before the latest one, or to an earlier release, in one step
    Rollback(RollbackCommand),
    /// Hold an environment on the version that it runs
    Pin {
        #[command(flatten)]
        command: PinCommand,
        /// Even if that version is Defective
        #[arg(long)]
        confirm_defective: bool,
    },
    /// Let an environment follow the Default again
    Unpin(PinCommand),
    /// Create something, or publish a version
    #[command(subcommand)]
    Create(create::Create),
    /// Show or list something
    #[command(subcommand)]
    Get(get::Get),
    /// Edit something, or change its status
    #[command(subcommand)]
    Update(update::Update),
    /// Delete something that has no history
    #[command(subcommand)]
    Delete(delete::Delete),
    /// Publish a module from a git tag, checking its version number
    Release(release::ReleaseCommand),
    /// Check that git still holds what was published, and with --upload add missing packages
    Verify(verify::Verify),
    /// Keep an older line of a module in use beside its Default
    Support(support::SupportCommand),
    /// Set module versions across many root modules from one manifest
    #[command(subcommand)]
    Estate(estate::EstateCommand),
    /// Print HCL that imports what exists
    Export(export::Export),
    /// Serve the HTTP API and the console
    Serve(serve::ServeCommand),
    /// Open the console on this machine, through a one-time link
    Console(serve::ConsoleCommand),
    /// Back up, copy or check the database
    #[command(subcommand)]
    Store(store::StoreCommand),
    /// Sign octl, the provider, OpenTofu and Terraform in to a server: by browser, or as the CI job
    Login(login::LoginCommand),
    /// End that login, on the server and on this machine
    Logout(login::LoginCommand),
    /// Keep settings in a file
    #[command(subcommand)]
    Config(config::ConfigCommand),
    /// Put the provider where OpenTofu and Terraform find it
    InstallProvider(install::Install),
    /// Print a completion script for a shell
    #[command(alias = "completions")]
    Completion { shell: clap_complete::Shell },
}

pub fn main() -> ExitCode {
    let parsed = Cli::command()
        .try_get_matches()
        .and_then(|matches| Ok((Cli::from_arg_matches(&matches)?, matches)));
    let (cli, matches) = match parsed {
        Ok(parsed) => parsed,
        Err(usage) => {
            let (plain, hidden) =
                (usage.to_string(), output::without_passwords(&usage.to_string()));
            if plain == hidden {
                _ = usage.print()
            } else {
                output::note(hidden)
            }
            return if usage.use_stderr() { ExitCode::FAILURE } else { ExitCode::SUCCESS };
        }
    };
    cli.start_logging();
    let logs_json =
        matches!(&cli.command, Command::Serve(it) if matches!(it.log_format, LogFormat::Json));
    let runtime = tokio::runtime::Builder::new_multi_thread().enable_all().build();
    let run = |runtime: tokio::runtime::Runtime| {
        let outcome = runtime.block_on(cli.run());
        // A server's thread may still wait for a database that has stopped answering.
        runtime.shutdown_timeout(Duration::from_secs(1));
        outcome
    };
    match runtime.map_err(Error::internal).and_then(run) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if logs_json => {
            tracing::error!("{}", error.sentences());
            ExitCode::FAILURE
        }
        Err(error) => {
            output::error(&error, hints::next_command(&error, &matches));
            ExitCode::FAILURE
        }
    }
}

impl Cli {
    fn start_logging(&self) {
        let (usual, format) = match &self.command {
            Command::Serve(serve) => (Level::INFO, serve.log_format),
            _ => (Level::WARN, LogFormat::Text),
        };
        log::start(if self.debug { Level::DEBUG } else { usual }, format);
    }

    async fn run(self) -> Result<()> {
        let usual = match &self.command {
            Command::Update(update) if !update.is_dry_run() => Format::Yaml,
            Command::Create(_) => Format::Yaml,
            _ => Format::Table,
        };
        let session = CliSession::new(self.org, self.out.unwrap_or(usual));
        match self.command {
            Command::Status { module } => status::show(&session, module).await,
            Command::Promote(command) => command.run(&session, Status::Default).await,
            Command::Deprecate(command) => command.run(&session, Status::Deprecated).await,
            Command::MarkDefective(command) => command.run(&session, Status::Defective).await,
            Command::Rollback(command) => command.run(&session).await,
            Command::Pin { command, confirm_defective } => {
                command.pin(&session, confirm_defective).await
            }
            Command::Unpin(command) => command.unpin(&session).await,
            Command::Create(create) => create.run(&session).await,
            Command::Get(get) => get.run(&session).await,
            Command::Update(update) => update.run(&session).await,
            Command::Delete(delete) => delete.run(&session).await,
            Command::Estate(estate) => estate.run(&session).await,
            Command::Release(release) => release.run(&session).await,
            Command::Verify(verify) => verify.run(&session).await,
            Command::Support(support) => support.run(&session).await,
            Command::Export(export) => export.run(&session).await,
            Command::Serve(serve) => serve.run(&session).await,
            Command::Console(console) => console.run(&session).await,
            Command::Store(store) => store.run(&session),
            Command::Login(login) => login.log_in(&session).await,
            Command::Logout(login) => login.log_out(&session).await,
            Command::Config(config) => config.run(&session),
            Command::InstallProvider(install) => install.run(),
            Command::Completion { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Self::command(), "octl", &mut script);
                output::data(&files::output_text(&script))
            }
        }
    }
}
