//! Which backend to use, as whom. One resolver serves the provider and `octl`.

use std::path::Path;

use super::config_file;
use super::layer::{SettingsLayer, given};
use super::machine::Machine;
use super::target::{Target, server_url};
use crate::domain::OrgId;
use crate::domain::access::Actor;
use crate::error::{Error, Result};

pub struct Settings {
    pub target: Target,
    pub org: OrgId,
    /// The actor that events record without a server. A server goes by the token instead.
    pub actor: Actor,
    /// Whether this is a CI job that names no store, and so has fallen back to the default one.
    pub is_unconfigured_ci: bool,
}

impl Settings {
    /// Per setting the first source that has it wins: `explicit`, the named file, the environment,
    /// and the usual file if none was named. The two URLs count as one setting.
    pub fn resolve(
        explicit: SettingsLayer,
        named_file: Option<&Path>,
        machine: &Machine,
    ) -> Result<Self> {
        let file =
            |path: &Path| config_file::read(path).map(|layer| (path.display().to_string(), layer));
        let mut sources = vec![("the configuration".to_owned(), explicit)];
        sources.extend(named_file.map(file).transpose()?);
        sources.push(("the environment".to_owned(), machine.environment()));
        if named_file.is_none() {
            sources.extend(machine.config_file().as_deref().map(file).transpose()?);
        }

        let layers = || sources.iter().map(|(_, layer)| layer);
        let ca_file = layers().find_map(|layer| given(&layer.ca_file));
        let mut chosen = None;
        for (source, layer) in &sources {
            chosen = match (given(&layer.database_url), given(&layer.api_url)) {
                (None, None) => continue,
                (Some(database), None) => Some(machine.database(database)?),
                (None, Some(api)) => {
                    let url = server_url(api)?;
                    let token = layers().find_map(|layer| layer.token_for(&url));
                    Some(machine.server(url, token, ca_file)?)
                }
                (Some(_), Some(_)) => {
                    return Err(Error::invalid(format!(
                        "{source} sets both database_url and api_url"
                    ))
                    .hint(
                        "Keep database_url to use a database directly, or api_url for a server.",
                    ));
                }
            };
            break;
        }
        let is_unconfigured_ci = chosen.is_none() && machine.is_ci();
        let target = match (chosen, layers().find_map(|layer| given(&layer.auth_token))) {
            (Some(target), _) => target,
            (None, None) => machine.default_store()?,
            (None, Some(_)) => {
                return Err(Error::invalid("a token is set, but no api_url to send it to")
                    .hint("Set api_url (PO_API_URL), or remove the token to use a local store."));
            }
        };

        let org = match (layers().find_map(|layer| given(&layer.org_id)), &target) {
            (Some(org), _) => org,
            (None, Target::Http(_)) => {
                return Err(Error::invalid("a server needs an organisation")
                    .hint("Set org_id (PO_ORG_ID)."));
            }
            (None, _) => OrgId::DEFAULT,
        };
        let org = org.parse().map_err(|why| Error::invalid(why).at("org_id"))?;
        Ok(Self { target, org, actor: machine.actor()?, is_unconfigured_ci })
    }
}

#[cfg(test)]
mod tests;
