//! `octl store`.

use std::path::{Path, PathBuf};

use super::output;
use super::session::CliSession;
use crate::engine::audit;
use crate::error::{Code, Error, Result};
use crate::files;
use crate::staging::StagedCopy;
use crate::store::{OpenMode, Store};

#[derive(clap::Subcommand)]
pub enum StoreCommand {
    /// Write a consistent copy to a new SQLite file, while the store stays in use
    Backup { file: PathBuf },
    /// Copy everything into an empty database. Terraform state stays valid there
    Copy {
        /// A file, sqlite://PATH or postgres://…
        #[arg(long, value_name = "URL")]
        to: String,
    },
    /// Check every module against its history
    Check,
}

impl StoreCommand {
    pub fn run(self, session: &CliSession) -> Result<()> {
        let source = session.settings()?.target;
        let mode = if matches!(self, Self::Check) { OpenMode::Existing } else { OpenMode::AsItIs };
        let store = source.open(mode, &mut output::notice)?;
        match self {
            Self::Backup { file } => {
                let rows = backup(&store, &file)?;
                output::note(format_args!(
                    "Backed up {rows} rows of {source} to {}",
                    file.display()
                ));
            }
            Self::Copy { to } => {
                let target = session.machine.database(&to)?;
                let rows = store.copy_into(
                    target.open(OpenMode::SetUpAt(store.version_to_copy()?), &mut drop)?,
                )?;
                output::note(format_args!(
                    "Copied {rows} rows to {target}.\nPoint every user at it now: what is written \
                     to the old store from here on stays behind."
                ));
            }
            Self::Check => {
                let audit::AuditReport { modules, versions, events, problems } =
                    audit::check(&store)?;
                if !problems.is_empty() {
                    output::data(&output::printable(&(problems.join("\n") + "\n")))?;
                    return Err(Error::internal(format!("{source} contradicts its own history"))
                        .hint("Restore it from a backup."));
                }
                output::data(&format!(
                    "Consistent: {modules} modules, {versions} versions, {events} events.\n"
                ))?;
            }
        }
        Ok(())
    }
}

/// The file appears only once it is complete, and never in place of another.
fn backup(store: &Store, file: &Path) -> Result<usize> {
    if file.to_string_lossy().contains("://") {
        return Err(Error::invalid("a backup is a file, and this is a URL")
            .hint("Give a path, or use `octl store copy --to URL`."));
    }
    if file.exists() {
        return Err(Error::new(Code::AlreadyExists, format!("{} already exists", file.display()))
            .hint("Choose a new name: a backup never overwrites."));
    }
    let failure = |cause| files::failure("write", file, &cause);
    let staged = StagedCopy::beside(file).map_err(failure)?;
    // Closing the copy, which `copy_into` does, checkpoints its WAL, so it is one file.
    let (copy, _) = Store::sqlite(&staged.path(), OpenMode::SetUpAt(store.version_to_copy()?))?;
    let rows = store.copy_into(copy)?;
    staged.finish().map_err(failure)?;
    Ok(rows)
}
