//! Where a database is, in either of libpq's two notations. No message quotes any of it.

use std::collections::BTreeMap;
use std::fmt;
use std::path::PathBuf;

use itertools::Itertools;
use percent_encoding::percent_decode_str;
use strum::VariantNames;

use crate::files;
use crate::format::input::{keyword, nearest};

/// Each parameter that has an effect, and the variable that it falls back on.
const PARAMETERS: &[(&str, &str)] = &[
    ("host", "PGHOST"),
    ("hostaddr", "PGHOSTADDR"),
    ("port", "PGPORT"),
    ("user", "PGUSER"),
    ("password", "PGPASSWORD"),
    ("passfile", "PGPASSFILE"),
    ("dbname", "PGDATABASE"),
    ("options", "PGOPTIONS"),
    ("application_name", "PGAPPNAME"),
    ("connect_timeout", "PGCONNECT_TIMEOUT"),
    ("target_session_attrs", "PGTARGETSESSIONATTRS"),
    ("channel_binding", "PGCHANNELBINDING"),
    ("sslmode", "PGSSLMODE"),
    ("sslrootcert", "PGSSLROOTCERT"),
    ("sslcert", "PGSSLCERT"),
    ("sslkey", "PGSSLKEY"),
];

/// Tuning that other clients take, which a URL shared with them may hold.
const WITHOUT_EFFECT: &[&str] = &[
    "client_encoding",
    "fallback_application_name",
    "keepalives",
    "keepalives_count",
    "keepalives_idle",
    "keepalives_interval",
    "load_balance_hosts",
    "pgbouncer",
    "statement-cache-capacity",
    "tcp_user_timeout",
];

/// Each parameter that only libpq acts on, with the values that ask for nothing but what we do.
const LIKE_OURS: &[(&str, &[&str])] = &[
    ("gssdelegation", &["0"]),
    ("gssencmode", &["disable", "prefer"]),
    ("ssl_max_protocol_version", &["TLSv1.3"]),
    ("ssl_min_protocol_version", &["TLSv1", "TLSv1.1", "TLSv1.2"]),
    ("sslcertmode", &["allow"]),
    ("sslcompression", &["0"]),
    ("sslnegotiation", &["postgres"]),
    ("sslsni", &["1"]),
];

/// Variables that make `psql` connect elsewhere, or more strictly, than we would.
const UNSUPPORTED_VARIABLES: &[&str] = &[
    "PGSERVICE",
    "PGREQUIREAUTH",
    "PGREQUIREPEER",
    "PGREQUIRESSL",
    "PGSSLCRL",
    "PGSSLCRLDIR",
    "PGSSLMINPROTOCOLVERSION",
];

#[derive(Clone, Copy, PartialEq, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum SslMode {
    Disable,
    Allow,
    Prefer,
    Require,
    VerifyCa,
    VerifyFull,
}

/// Not `Debug`, because of the password.
#[derive(Clone, PartialEq)]
pub struct PostgresAddress {
    parameters: BTreeMap<&'static str, String>,
    pub servers: Vec<PostgresServer>,
    pub ssl_mode: SslMode,
    /// Not refused as their parameters are, because they may be set for another program.
    pub ignored_variables: Vec<&'static str>,
    home: Option<PathBuf>,
}

#[derive(Clone, PartialEq)]
pub struct PostgresServer {
    /// A name, an address, or the directory of a socket.
    pub host: String,
    pub address: Option<std::net::IpAddr>,
    pub port: u16,
}

type Pairs = Vec<(String, String)>;

impl PostgresAddress {
    /// A URL or `key=value` pairs. `variable` reads the environment.
    pub fn parse(
        text: &str,
        variable: impl Fn(&str) -> Option<String>,
        home: Option<PathBuf>,
    ) -> Result<Self, String> {
        let pairs = match text.split_once("://").filter(|(scheme, _)| !scheme.contains('=')) {
            Some((_, rest)) => pairs_of_url(rest)?,
            None => pairs_of_keywords(text)?,
        };
        let mut parameters: BTreeMap<_, String> = BTreeMap::new();
        for (key, value) in pairs.into_iter().filter(|(_, value)| !value.is_empty()) {
            if let Some(setting) = key.strip_prefix("options[").and_then(|it| it.strip_suffix(']'))
            {
                *parameters.entry("options").or_default() += &format!(" -c {setting}={value}");
            } else if let Some((_, values)) = LIKE_OURS.iter().find(|(name, _)| *name == key) {
                if !values.contains(&&*value) {
                    return Err(format!(
                        "has a {key} that only libpq supports; it may be {}",
                        values.join(" or ")
                    ));
                }
            } else if !WITHOUT_EFFECT.contains(&&*key) {
                parameters.insert(parameter_named(&key)?, value);
            }
        }
        for &(name, fallback) in PARAMETERS {
            if let Some(value) = variable(fallback) {
                parameters.entry(name).or_insert(value);
            }
        }
        // These are shown in messages, and a slip can put the password into one of them.
        for name in ["host", "user", "dbname"] {
            if parameters.get(name).is_some_and(|it| it.contains('=') || it.contains("://")) {
                return Err(format!(
                    "has a {name} with `=` or `://` in it; a value or a separator is missing"
                ));
            }
        }
        let usual = if parameters.get("sslrootcert").is_some_and(|it| it == "system") {
            "verify-full"
        } else {
            "prefer"
        };
        let ssl_mode =
            keyword(parameters.get("sslmode").map_or(usual, String::as_str)).map_err(|_| {
                format!("has an sslmode that is none of {}", SslMode::VARIANTS.join(", "))
            })?;
        // Anybody can get a certificate from a public authority, so only its name proves anything.
        if usual == "verify-full" && ssl_mode != SslMode::VerifyFull {
            return Err("has sslrootcert=system, which needs sslmode=verify-full".into());
        }
        let ignored_variables =
            UNSUPPORTED_VARIABLES.iter().copied().filter(|it| variable(it).is_some()).collect();
        Ok(Self { servers: servers(&parameters)?, parameters, ssl_mode, ignored_variables, home })
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.parameters.get(name).map(String::as_str)
    }

    pub fn user(&self) -> String {
        self.get("user").map_or_else(|| whoami::username().unwrap_or_default(), str::to_owned)
    }

    pub fn database(&self) -> String {
        self.get("dbname").map_or_else(|| self.user(), str::to_owned)
    }

    /// The file that the parameter names, or else the `usual` one in the home directory, if it exists.
    pub fn file(&self, parameter: &str, usual: &str) -> Option<PathBuf> {
        let named = self.get(parameter).map(PathBuf::from);
        named.or_else(|| Some(self.home.as_ref()?.join(usual))).filter(|path| path.exists())
    }

    pub fn password(&self, server: &PostgresServer) -> Option<String> {
        self.get("password").map(str::to_owned).or_else(|| {
            let file = self.file("passfile", ".pgpass").filter(|path| files::is_private(path))?;
            let host = if server.is_socket() { "localhost" } else { &server.host };
            let wanted = [host, &server.port.to_string(), &self.database(), &self.user()];
            files::read(&file).ok()?.lines().find_map(|line| password_in(line, wanted))
        })
    }
}

impl PostgresServer {
    pub fn is_socket(&self) -> bool {
        self.host.starts_with('/')
    }
}

fn parameter_named(key: &str) -> Result<&'static str, String> {
    let key = match key {
        "ssl-ca" => "sslrootcert".into(),
        "ssl" | "service" | "sslpassword" | "sslcrl" | "sslcrldir" => {
            return Err(format!("has the parameter {key}, which only libpq supports"));
        }
        _ => key.replace('-', ""),
    };
    let mut names = PARAMETERS.iter().map(|&(name, _)| name);
    // An unknown key may be part of a password, so only the name that it resembles is shown.
    names.clone().find(|name| *name == key).ok_or_else(|| match nearest(&key, names.clone()) {
        Some(meant) => format!("has an unknown parameter; did you mean {meant}?"),
        None => format!("has an unknown parameter; it takes {}", names.join(", ")),
    })
}

/// Not by the `url` crate, which takes neither several hosts nor a user without a host.
fn pairs_of_url(rest: &str) -> Result<Pairs, String> {
    const ESCAPE: &str = "in a password, write / as %2F, ? as %3F, @ as %40 and % as %25";

    let (before, query) = rest.split_once('?').unwrap_or((rest, ""));
    let (authority, database) = before.split_once('/').unwrap_or((before, ""));
    let (login, hosts) = authority.rsplit_once('@').unwrap_or(("", authority));
    let (user, password) = login.split_once(':').unwrap_or((login, ""));
    let split = |server| match str::rsplit_once(server, ':').filter(|(_, port)| !port.contains(']'))
    {
        Some((host, port)) => (host.trim_matches(['[', ']']), port),
        None => (server.trim_matches(['[', ']']), ""),
    };
    let (hosts, ports): (Vec<_>, Vec<_>) = hosts.split(',').map(split).unzip();
    let (hosts, ports) = (hosts.join(","), ports.join(","));
    let named: Option<Vec<_>> =
        query.split('&').filter(|it| !it.is_empty()).map(|it| it.split_once('=')).collect();
    let named =
        named.filter(|_| !database.contains('@')).ok_or(format!("is not a valid URL; {ESCAPE}"))?;

    let parts = [
        ("user", user),
        ("password", password),
        ("host", &hosts),
        ("port", &ports),
        ("dbname", database),
    ];
    let decoded = |text: &str| percent_decode_str(text).decode_utf8_lossy().into_owned();
    // Many clients take `+` for the space in `options=-c+search_path%3Dx`, though libpq does not.
    let decode = |(key, value): (&str, &str)| match key {
        "options" => (key.into(), decoded(&value.replace('+', " "))),
        _ => (decoded(key), decoded(value)),
    };
    Ok(parts.into_iter().chain(named).map(decode).collect())
}

fn pairs_of_keywords(text: &str) -> Result<Pairs, String> {
    let (mut pairs, mut rest) = (Vec::new(), text.trim());
    while !rest.is_empty() {
        let (key, after) = rest
            .split_once('=')
            .ok_or("has a word without `=`; put a value with spaces in single quotes")?;
        let (value, after) = match after.trim_start().strip_prefix('\'') {
            Some(quoted) => unescape_until(quoted, |c| c == '\''),
            None => unescape_until(after.trim_start(), char::is_whitespace),
        };
        pairs.push((key.trim().to_owned(), value));
        rest = after.trim_start();
    }
    Ok(pairs)
}

/// The text before the first `end` that has no backslash before it, and the text after that.
fn unescape_until(text: &str, end: impl Fn(char) -> bool) -> (String, &str) {
    let (mut chars, mut value) = (text.chars(), String::new());
    while let Some(c) = chars.next().filter(|&c| !end(c)) {
        value.extend(if c == '\\' { chars.next() } else { Some(c) });
    }
    (value, chars.as_str())
}

/// A line of a password file is `host:port:database:user:password`, where `*` matches anything.
fn password_in(line: &str, wanted: [&str; 4]) -> Option<String> {
    let rest = wanted.into_iter().try_fold(line, |rest, wanted| {
        let (field, rest) = unescape_until(rest, |c| c == ':');
        (field == "*" || field == wanted).then_some(rest)
    })?;
    Some(unescape_until(rest, |c| c == ':').0)
}

fn servers(parameters: &BTreeMap<&str, String>) -> Result<Vec<PostgresServer>, String> {
    let list = |name| parameters.get(name).map_or_else(Vec::new, |it| it.split(',').collect());
    let (hosts, addresses, ports) = (list("host"), list("hostaddr"), list("port"));
    let server = |index: usize| {
        let given = |list: &[&str], index: usize| {
            list.get(index).map(|it| it.to_string()).filter(|it| !it.is_empty())
        };
        let port = given(&ports, if ports.len() == 1 { 0 } else { index })
            .map_or(Ok(5432), |it| it.parse());
        let port = port.map_err(
            |_| "has a port that is not a number, or a password with a / or ? that is not escaped",
        )?;
        let address = given(&addresses, index);
        Ok(PostgresServer {
            host: given(&hosts, index).or(address.clone()).unwrap_or_else(|| local_host(port)),
            address: address
                .map(|it| it.parse())
                .transpose()
                .map_err(|_| "has a hostaddr that is not an IP address")?,
            port,
        })
    };
    (0..hosts.len().max(addresses.len()).max(1)).map(server).collect()
}

/// Each build of libpq has its own place for the socket.
fn local_host(port: u16) -> String {
    let has_socket = |dir: &&str| PathBuf::from(format!("{dir}/.s.PGSQL.{port}")).exists();
    ["/var/run/postgresql", "/private/tmp", "/tmp"]
        .into_iter()
        .find(has_socket)
        .unwrap_or("localhost")
        .into()
}

impl fmt::Display for PostgresAddress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let server = |it: &PostgresServer| match it.port {
            5432 => it.host.clone(),
            port => format!("{}:{port}", it.host),
        };
        write!(
            f,
            "PostgreSQL database {}/{}",
            self.servers.iter().map(server).join(","),
            self.database()
        )
    }
}
