//! `octl estate init`.

use std::path::Path;

use crate::cli::body::one_of;
use crate::cli::output;
use crate::cli::session::CliSession;
use crate::domain::GateLevel;
use crate::error::Result;
use crate::estate::file_names::{HOOKS_FILE, SETTINGS_FILE};
use crate::estate::manifest::settings::EstateSettings;
use crate::estate::roots::discovery::{configuration_dirs, is_unit};
use crate::estate::roots::terragrunt::{HOOKS, relabelled};
use crate::estate::{Estate, canonical};
use crate::files;

#[derive(clap::Args)]
pub struct Init {
    /// What a refusal does, in a new estate
    #[arg(long, default_value = "protect", value_parser = one_of::<GateLevel>())]
    gate: GateLevel,
    /// Write the hooks even if there is no Terragrunt unit yet
    #[arg(long)]
    terragrunt: bool,
}

impl Init {
    pub async fn run(self, session: &CliSession) -> Result<()> {
        let here = canonical(Path::new("."))?;
        let top = Estate::find(&here).unwrap_or(&here);
        let has_units = self.terragrunt || configuration_dirs(top)?.iter().any(|dir| is_unit(dir));

        let path = top.join(SETTINGS_FILE);
        let mut catalogue = String::new();
        if !path.exists() || EstateSettings::load(top)?.catalogue.is_none() {
            catalogue = catalogue_setting(session).await;
        }
        let new = format!(
            "# protect refuses what is Defective, unpublished or was never released, and enforce a\n\
             # Deprecated version too. warn only reports.\n\
             gate = \"{}\"\n\n\
             # A root at shop/prod is the environment prod of the project shop. For other paths:\n\
             # layout = \"{{type}}/{{region}}/{{project}}\"\n",
            self.gate
        );
        update(&path, &new, |text| format!("{catalogue}{text}"))?;
        if has_units {
            update(&top.join(HOOKS_FILE), HOOKS, relabelled)?;
            output::note(format_args!(
                "\nInclude the hooks in each unit:\n\n  include \"octl\" {{\n    path = find_in_parent_folders(\"{HOOKS_FILE}\")\n  }}"
            ));
        } else {
            output::note(
                "\nIn each root, run init, and then `octl estate apply` in place of apply.",
            );
        }
        output::note("\n`octl estate status` shows what the catalogue makes of each call.");
        Ok(())
    }
}

/// Empty if there is no catalogue to name yet.
async fn catalogue_setting(session: &CliSession) -> String {
    let asked = async {
        let identifier = super::identifier(session)?;
        identifier.orchestrator.catalogue_summary().await.map(|it| (it, identifier.description))
    };
    match asked.await {
        Ok((summary, description)) => {
            output::note(format_args!("The catalogue is {description}."));
            format!("# The gate asks no other.\ncatalogue = \"{}\"\n\n", summary.id)
        }
        Err(error) => {
            output::warning(format_args!(
                "{SETTINGS_FILE} names no catalogue yet, so the gate would believe any. Run this \
                 again once yours can be asked: {}",
                error.sentences()
            ));
            String::new()
        }
    }
}

/// Edits the file, or else what it starts as.
fn update(path: &Path, new: &str, edit: impl Fn(&str) -> String) -> Result<()> {
    let old = files::read_if_present(path)?;
    let text = edit(old.as_deref().unwrap_or(new));
    if old.as_ref() == Some(&text) {
        output::note(format_args!("{} is there already, and stays as it is.", files::shown(path)));
        return Ok(());
    }
    files::rewrite(path, &text)?;
    output::note(format_args!(
        "{} {}.",
        if old.is_some() { "Updated" } else { "Wrote" },
        files::shown(path)
    ));
    Ok(())
}
