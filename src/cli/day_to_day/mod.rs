//! The commands for a person at a terminal: by name, with no revision or UUID to look up.

mod adoption;
mod confirmation;
mod lifecycle;
mod pins;
mod status;

pub use self::adoption::GetAdoption;
use self::lifecycle::{ChangeStatus, RollbackCommand};
use self::pins::PinCommand;
use super::session::CliSession;
use crate::domain::ModuleRef;
use crate::domain::versions::Status;
use crate::error::Result;

#[derive(clap::Subcommand)]
pub enum DayToDay {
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
}

impl DayToDay {
    pub async fn run(self, session: &CliSession) -> Result<()> {
        match self {
            Self::Status { module } => status::show(session, module).await,
            Self::Promote(command) => command.run(session, Status::Default).await,
            Self::Deprecate(command) => command.run(session, Status::Deprecated).await,
            Self::MarkDefective(command) => command.run(session, Status::Defective).await,
            Self::Rollback(command) => command.run(session).await,
            Self::Pin { command, confirm_defective } => {
                command.pin(session, confirm_defective).await
            }
            Self::Unpin(command) => command.unpin(session).await,
        }
    }
}
