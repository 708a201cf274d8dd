//! What the settings depend on in the machine that we run on: its variables and directories.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use url::Url;

use super::config_file;
use super::layer::{SettingsLayer, given};
use super::logins::{LoginFile, can_have_login};
use super::target::{Target, server_url};
use crate::client::{Endpoint, JobIdentity};
use crate::domain::OrgId;
use crate::domain::access::Actor;
use crate::error::{Error, Result};
use crate::format::input::check_text;
use crate::limits;
use crate::store::PostgresAddress;

#[derive(Default)]
pub struct Machine {
    pub(super) variables: HashMap<String, String>,
    pub(super) home: Option<PathBuf>,
    pub(super) config_dir: Option<PathBuf>,
    pub(super) data_dir: Option<PathBuf>,
}

pub struct LoginServer {
    pub endpoint: Endpoint,
    pub org: OrgId,
    /// By a flag or a variable. A saved one may be of another server.
    pub is_org_named: bool,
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

    pub fn variable(&self, name: &str) -> Option<String> {
        self.variables.get(name).filter(|value| !value.trim().is_empty()).cloned()
    }

    /// The file that is read when none is named: the first that exists, else the usual one.
    pub fn config_file(&self) -> Option<PathBuf> {
        let dirs = [self.config_dir.clone(), self.home.as_ref().map(|home| home.join(".config"))];
        let files: Vec<_> =
            dirs.into_iter().flatten().map(|dir| dir.join("octl/config.yaml")).collect();
        files.iter().find(|file| file.exists()).or(files.first()).cloned()
    }

    /// The directory in which both CLIs look for providers and credentials.
    pub fn terraform_dir(&self) -> Result<PathBuf> {
        let dir = match cfg!(windows) {
            true => self.config_dir.as_ref().map(|dir| dir.join("terraform.d")),
            false => self.home.as_ref().map(|home| home.join(".terraform.d")),
        };
        dir.ok_or_else(|| Error::invalid("there is no home directory").hint("Set HOME."))
    }

    pub fn login_file(&self) -> Result<LoginFile> {
        Ok(LoginFile(self.terraform_dir()?.join("credentials.tfrc.json")))
    }

    fn job_identity(&self) -> Option<JobIdentity> {
        self.variable("PO_OIDC_TOKEN").map(JobIdentity::Token).or_else(|| {
            Some(JobIdentity::GitHubActions {
                url: self.variable("ACTIONS_ID_TOKEN_REQUEST_URL")?,
                bearer: self.variable("ACTIONS_ID_TOKEN_REQUEST_TOKEN")?,
                audience: self.variable("PO_OIDC_AUDIENCE"),
            })
        })
    }

    /// With no token. A bare host means HTTPS, as it does to the CLIs.
    pub fn server_for_login(&self, url: Option<&str>, org: Option<&str>) -> Result<LoginServer> {
        let saved = self.config_file().as_deref().map(config_file::read).transpose()?;
        let (set, saved) = (self.environment(), saved.unwrap_or_default());
        let url = url.or(given(&set.api_url)).or(given(&saved.api_url)).ok_or_else(|| {
            Error::invalid("no server is named")
                .hint("Give its URL, as in https://modules.example.com.")
        })?;
        let url =
            server_url(&if url.contains("://") { url.into() } else { format!("https://{url}") })?;
        if !can_have_login(&url) {
            return Err(
                Error::invalid(format!("{url} has no TLS")).hint("Use its https:// address.")
            );
        }
        let ca_file = given(&set.ca_file).or(given(&saved.ca_file)).map(|it| self.expand(it));
        let named = org.or(given(&set.org_id));
        let org = named.or(given(&saved.org_id)).unwrap_or(OrgId::DEFAULT);
        Ok(LoginServer {
            endpoint: Endpoint { url, token: None, job: self.job_identity(), ca_file },
            org: org.parse().map_err(|why| Error::invalid(why).at("org_id"))?,
            is_org_named: named.is_some(),
        })
    }

    pub fn variables_that_beat_a_login(&self, server: &Url) -> Vec<String> {
        let for_host =
            format!("TF_TOKEN_{}", server.authority().replace('-', "__").replace('.', "_"));
        let mut names = vec!["PO_AUTH_TOKEN", "PO_DATABASE_URL", "TF_CLI_CONFIG_FILE", &for_host];
        if self.variable("PO_API_URL").is_some_and(|it| server_url(&it).as_ref() != Ok(server)) {
            names.push("PO_API_URL");
        }
        names.into_iter().filter(|name| self.variable(name).is_some()).map(String::from).collect()
    }

    /// A token that is set comes first, then a CI job's identity, and then a login.
    pub(super) fn server(
        &self,
        url: Url,
        token: Option<&str>,
        ca_file: Option<&str>,
    ) -> Result<Target> {
        let mut token = token.map(String::from);
        let job = self.job_identity().filter(|_| token.is_none());
        if token.is_none() && job.is_none() {
            token = self.login_file().map_or(Ok(None), |it| it.token(&url))?;
            if token.is_none() && url.host_str() != Some("localhost") {
                return Err(Error::invalid(format!("{url} needs a token")).hint(
                    "Run `octl login`, or set auth_token (PO_AUTH_TOKEN); one that is set beside \
                     another api_url is not sent here. A CI job can set PO_OIDC_TOKEN, or on \
                     GitHub Actions `permissions: id-token: write`.",
                ));
            }
        }
        Ok(Target::Http(Endpoint { url, token, job, ca_file: ca_file.map(|it| self.expand(it)) }))
    }

    pub(super) fn environment(&self) -> SettingsLayer {
        SettingsLayer {
            database_url: self.variable("PO_DATABASE_URL"),
            api_url: self.variable("PO_API_URL"),
            org_id: self.variable("PO_ORG_ID"),
            auth_token: self.variable("PO_AUTH_TOKEN"),
            ca_file: self.variable("PO_CA_FILE"),
        }
    }

    pub(super) fn actor(&self) -> Result<Actor> {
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

    pub(super) fn default_store(&self) -> Result<Target> {
        let dir = self.data_dir.as_ref().ok_or_else(|| {
            Error::invalid("there is no data directory for the default store")
                .hint("Set database_url or HOME.")
        })?;
        Ok(Target::Sqlite(dir.join("octl").join("orchestrator.db")))
    }

    pub fn is_ci(&self) -> bool {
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
