//! Which backend to use, as whom. One resolver serves the provider and `octl`.

use std::collections::HashMap;
use std::fmt;
use std::path::{Path, PathBuf};

use url::Url;

use super::config_file;
use crate::client::Endpoint;
use crate::domain::OrgId;
use crate::domain::access::Actor;
use crate::error::{Error, Result};
use crate::format::input::check_text;
use crate::limits;
use crate::store::PostgresAddress;

/// What one source says. Not `Debug`, because it holds secrets.
#[derive(Clone, Default, PartialEq)]
pub struct SettingsLayer {
    pub database_url: Option<String>,
    pub api_url: Option<String>,
    pub org_id: Option<String>,
    pub auth_token: Option<String>,
    pub ca_file: Option<String>,
}

/// What the resolver needs to know about the machine that it runs on.
#[derive(Default)]
pub struct Machine {
    variables: HashMap<String, String>,
    home: Option<PathBuf>,
    config_dir: Option<PathBuf>,
    data_dir: Option<PathBuf>,
}

pub struct Settings {
    pub target: Target,
    pub org: OrgId,
    /// The actor that events record without a server. A server goes by the token instead.
    pub actor: Actor,
    /// Whether this is a CI job that names no store, and so has fallen back to the default one.
    pub is_unconfigured_ci: bool,
}

/// Displays without its secrets.
#[derive(Clone, PartialEq)]
pub enum Target {
    Sqlite(PathBuf),
    Postgres(PostgresAddress),
    Http(Endpoint),
}

impl Machine {
    pub fn this_one() -> Self {
        let text = |(name, value): (std::ffi::OsString, std::ffi::OsString)| {
            Some((name.into_string().ok()?, value.to_string_lossy().into_owned()))
        };
        Self {
            variables: std::env::vars_os().filter_map(text).collect(),
            home: dirs::home_dir(),
            config_dir: dirs::config_dir(),
            data_dir: dirs::data_local_dir(),
        }
    }

    fn variable(&self, name: &str) -> Option<String> {
        self.variables.get(name).filter(|value| !value.trim().is_empty()).cloned()
    }

    /// The file that is read when none is named: the first that exists, else the usual one.
    pub fn config_file(&self) -> Option<PathBuf> {
        let dirs = [self.config_dir.clone(), self.home.as_ref().map(|home| home.join(".config"))];
        let files: Vec<_> =
            dirs.into_iter().flatten().map(|dir| dir.join("octl/config.yaml")).collect();
        files.iter().find(|file| file.exists()).or(files.first()).cloned()
    }

    fn environment(&self) -> SettingsLayer {
        SettingsLayer {
            database_url: self.variable("PO_DATABASE_URL"),
            api_url: self.variable("PO_API_URL"),
            org_id: self.variable("PO_ORG_ID"),
            auth_token: self.variable("PO_AUTH_TOKEN"),
            ca_file: self.variable("PO_CA_FILE"),
        }
    }

    fn actor(&self) -> Result<Actor> {
        let named = ["PO_ACTOR", "USER", "USERNAME"].iter().find_map(|name| self.variable(name));
        let name = named.or_else(|| whoami::username().ok()).unwrap_or_else(|| "unknown".into());
        check_text(&name, limits::SHORT_TEXT_CHARS)
            .map_err(|why| Error::invalid(why).at("PO_ACTOR"))?;
        Ok(Actor::named(name.trim().to_owned()))
    }

    /// No shell expands `~` in a configuration, and a directory of that name is never meant.
    pub fn expand(&self, path: &str) -> PathBuf {
        match (path.strip_prefix("~/"), &self.home) {
            (Some(rest), Some(home)) => home.join(rest),
            _ => path.into(),
        }
    }

    fn default_store(&self) -> Result<Target> {
        let dir = self.data_dir.as_ref().ok_or_else(|| {
            Error::invalid("there is no data directory for the default store")
                .hint("Set database_url or HOME.")
        })?;
        Ok(Target::Sqlite(dir.join("octl").join("orchestrator.db")))
    }

    fn is_ci(&self) -> bool {
        self.variable("CI").is_some_and(|value| !matches!(&*value.to_lowercase(), "false" | "0"))
    }

    pub fn database(&self, text: &str) -> Result<Target> {
        let invalid = |why: &str| {
            Error::invalid(format!("database_url {why}")).hint(
                "Use sqlite://PATH, a file path, postgres://USER@HOST/DATABASE, or \
                 libpq's host=… dbname=….",
            )
        };
        let postgres = || {
            let address =
                PostgresAddress::parse(text, |name| self.variable(name), self.home.clone());
            address.map(Target::Postgres).map_err(|why| invalid(&why))
        };
        // What other programs take for an address must not become a file named after a password.
        let first_step = text.split(['/', '\\']).next().unwrap_or_default();
        let path = match text.split_once(':') {
            Some(("postgres" | "postgresql", rest)) if rest.starts_with("//") => return postgres(),
            // On Windows, `sqlite:///C:/x.db` has one slash more than its path.
            Some(("sqlite", rest)) => (["///", "//"].iter())
                .filter_map(|slashes| rest.strip_prefix(slashes))
                .find(|path| Path::new(path).is_absolute())
                .unwrap_or_else(|| rest.strip_prefix("//").unwrap_or(rest)),
            _ if Path::new(text).is_absolute() => text,
            _ if first_step.contains('=') && !text.contains(';') => return postgres(),
            _ if first_step.contains([':', '=', ';'])
                || text.contains(":/")
                || text.contains(':') && text.contains('@') =>
            {
                return Err(invalid("is neither a file nor a PostgreSQL address"));
            }
            _ => text,
        };
        if path.is_empty() || path == ":memory:" {
            return Err(invalid("must name a file"));
        }
        let absolute = std::path::absolute(self.expand(path));
        absolute.map(Target::Sqlite).map_err(|cause| invalid(&format!("is not a path: {cause}")))
    }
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

        let token = sources.iter().find_map(|(_, layer)| given(&layer.auth_token));
        let ca_file = sources.iter().find_map(|(_, layer)| given(&layer.ca_file));
        let mut chosen = None;
        for (source, layer) in &sources {
            chosen = match (given(&layer.database_url), given(&layer.api_url)) {
                (None, None) => continue,
                (Some(database), None) => Some(machine.database(database)?),
                (None, Some(api)) => {
                    Some(server(api, token, ca_file.map(|path| machine.expand(path)))?)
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
        let target = match (chosen, token) {
            (Some(target), _) => target,
            (None, None) => machine.default_store()?,
            (None, Some(_)) => {
                return Err(Error::invalid("a token is set, but no api_url to send it to")
                    .hint("Set api_url (PO_API_URL), or remove the token to use a local store."));
            }
        };

        let org = match (sources.iter().find_map(|(_, layer)| given(&layer.org_id)), &target) {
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

fn given(setting: &Option<String>) -> Option<&str> {
    setting.as_deref().map(str::trim).filter(|text| !text.is_empty())
}

pub fn server_url(text: &str) -> Result<Url> {
    let url = Url::parse(text).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
    // Any of these parts may be a secret, and the URL is shown in messages.
    let is_plain =
        |url: &Url| !text.contains('@') && url.query().is_none() && url.fragment().is_none();
    url.filter(is_plain).ok_or_else(|| {
        Error::invalid(
            "api_url must be an http:// or https:// URL without a user, a password or a query",
        )
        .hint("Write it like https://releases.example.com, and give the token as auth_token.")
    })
}

fn server(url: &str, token: Option<&str>, ca_file: Option<PathBuf>) -> Result<Target> {
    let url = server_url(url)?;
    if token.is_none() && url.host_str() != Some("localhost") {
        return Err(
            Error::invalid(format!("{url} needs a token")).hint("Set auth_token (PO_AUTH_TOKEN).")
        );
    }
    Ok(Target::Http(Endpoint { url, token: token.map(str::to_owned), ca_file }))
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Sqlite(path) => write!(f, "SQLite file {}", path.display()),
            Self::Postgres(address) => address.fmt(f),
            Self::Http(endpoint) => write!(f, "server {}", endpoint.url),
        }
    }
}

#[cfg(test)]
mod tests;
