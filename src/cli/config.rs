//! `octl config`.

use std::path::Path;

use serde::Serialize;

use super::output::{self, Show};
use super::session::CliSession;
use crate::backend::{Target, config_file, server_url};
use crate::domain::OrgId;
use crate::error::{Error, Result};
use crate::files;

#[derive(clap::Subcommand)]
pub enum ConfigCommand {
    /// Use the server at this URL
    SetUrl { url: String },
    /// Use this database directly: a file, sqlite://PATH or postgres://…
    SetDatabase { url: String },
    /// Use this organisation
    SetOrg { id: OrgId },
    /// Use this token with the server; - reads it from standard input
    SetToken { token: String },
    /// Show what the file holds, without secrets, and what is in effect
    Show,
}

#[derive(Serialize)]
struct Summary {
    file: String,
    api_url: Option<String>,
    database: Option<String>,
    default_org_id: Option<String>,
    token: Option<&'static str>,
    ca_file: Option<String>,
    in_effect: String,
}

impl Show for Summary {
    fn for_people(&self) -> String {
        yaml_serde::to_string(self).unwrap_or_default()
    }
}

impl ConfigCommand {
    pub fn run(self, session: &CliSession) -> Result<()> {
        let file = session.machine.config_file().ok_or_else(|| {
            Error::invalid("there is no configuration directory").hint("Set HOME.")
        })?;
        match self {
            // A file cannot hold both URLs, so each replaces the other.
            Self::SetUrl { url } => {
                server_url(&url)?;
                config_file::edit(&file, &[("api_url", Some(&url)), ("database_url", None)])?;
            }
            Self::SetDatabase { url } => {
                let url = match session.machine.database(&url)? {
                    Target::Sqlite(absolute) => absolute.display().to_string(),
                    _ => url,
                };
                config_file::edit(&file, &[("database_url", Some(&url)), ("api_url", None)])?;
            }
            Self::SetOrg { id } => config_file::edit(&file, &[("default_org_id", Some(&id))])?,
            Self::SetToken { token } => {
                let token = if token == "-" {
                    files::read_from(std::io::stdin(), Path::new("standard input"))?
                } else {
                    token
                };
                config_file::edit(
                    &file,
                    &[("token", Some(token.trim()).filter(|token| !token.is_empty()))],
                )?;
            }
            Self::Show => return session.show(&summary(session, &file)?),
        }
        output::note(format_args!("Saved in {}", file.display()));
        Ok(())
    }
}

fn summary(session: &CliSession, file: &Path) -> Result<Summary> {
    let saved = config_file::read(file)?;
    let database = saved.database_url.map(|url| session.machine.database(&url)).transpose()?;
    Ok(Summary {
        file: file.display().to_string(),
        api_url: saved.api_url,
        database: database.map(|target| target.to_string()),
        default_org_id: saved.org_id,
        token: saved.auth_token.map(|_| "(set)"),
        ca_file: saved.ca_file,
        in_effect: match session.settings() {
            Ok(settings) => format!("organisation {} of {}", settings.org, settings.target),
            Err(error) => format!("nothing, because {error}"),
        },
    })
}
