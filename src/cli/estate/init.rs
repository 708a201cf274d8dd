//! `octl estate init`.

use std::path::Path;

use crate::cli::output;
use crate::error::Result;
use crate::estate::file_names::{HOOKS_FILE, SETTINGS_FILE, TERRAGRUNT_FILE};
use crate::estate::roots::discovery::configuration_dirs;
use crate::estate::roots::terragrunt::HOOKS;
use crate::estate::{Estate, canonical};
use crate::files;

#[derive(clap::Args)]
pub struct Init {
    /// What a refusal does
    #[arg(long, default_value = "warn", value_parser = ["off", "warn", "protect", "enforce"])]
    gate: String,
    /// Write the hooks even if there is no Terragrunt unit yet
    #[arg(long)]
    terragrunt: bool,
}

impl Init {
    pub fn run(self) -> Result<()> {
        let here = canonical(Path::new("."))?;
        let top = Estate::find(&here).unwrap_or(&here);
        let write = |name: &str, text: &str| {
            let path = top.join(name);
            if path.exists() {
                output::note(format_args!(
                    "{} is there already, and stays as it is.",
                    files::shown(&path)
                ));
                return Ok(());
            }
            files::write(&path, text)
                .map(|()| output::note(format_args!("Wrote {}.", files::shown(&path))))
        };
        let has_units = self.terragrunt
            || configuration_dirs(top)?.iter().any(|dir| dir.join(TERRAGRUNT_FILE).exists());
        write(
            SETTINGS_FILE,
            &format!(
                "# warn only reports. protect stops a Defective or unpublished version, and enforce a Deprecated one too.\n\
             gate = \"{}\"\n\n\
             # A root at shop/prod is the environment prod of the project shop. For other paths:\n\
             # layout = \"{{type}}/{{region}}/{{project}}\"\n",
                self.gate
            ),
        )?;
        if has_units {
            write(HOOKS_FILE, HOOKS)?;
            output::note(format_args!(
                "\nInclude the hooks in each unit:\n\n  include \"octl\" {{\n    path = find_in_parent_folders(\"{HOOKS_FILE}\")\n  }}"
            ));
        } else {
            output::note(
                "\nIn each root, run `octl estate check` after init, and `octl estate record` after the apply.",
            );
        }
        output::note("\n`octl estate status` shows what the catalogue makes of each call.");
        Ok(())
    }
}
