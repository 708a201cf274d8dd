//! The client's side of service discovery and `modules.v1`.

use std::collections::HashMap;
use std::time::Duration;

use reqwest::{Response, StatusCode};
use serde_json::Value;
use url::Url;

use super::archive::{ArchiveFormat, too_large};
use super::cli_settings::CliSettings;
use crate::client::root_cause;
use crate::domain::packages::sha256;
use crate::domain::versions::address::{
    AddressParts, GitAddress, decode_parameter, expand_shorthand,
};
use crate::domain::versions::{RemoteSource, exact_version};
use crate::error::{Code, Error, Result};
use crate::format::input::excerpt;
use crate::limits;

const PATIENCE: Duration = Duration::from_secs(30);

pub enum Location {
    Git { url: String, reference: String, directory: String },
    Archive { url: Url, format: ArchiveFormat, sha256: Option<String>, directory: String },
}

pub struct Registries {
    http: reqwest::Client,
    settings: CliSettings,
    /// The address of each host's `modules.v1`.
    services: HashMap<String, Url>,
}

/// A query may be a signature, and a user name a token.
fn shown(url: &Url) -> String {
    format!("{}{}", url.origin().ascii_serialization(), url.path())
}

fn unusable(what: impl std::fmt::Display) -> Error {
    Error::new(Code::Unavailable, what.to_string())
        .hint("Nothing was stored. Check the address in module_source.")
}

impl Registries {
    pub fn new() -> Result<Self> {
        crate::api::choose_tls_provider();
        let http = reqwest::Client::builder()
            .user_agent(concat!("octl/", env!("CARGO_PKG_VERSION")))
            .connect_timeout(PATIENCE)
            .read_timeout(PATIENCE)
            .build()
            .map_err(|cause| Error::internal(root_cause(&cause)))?;
        Ok(Self { http, settings: CliSettings::read()?, services: HashMap::new() })
    }

    /// The registry's host, and the address of the module there.
    async fn address_of<'s>(&mut self, source: &'s RemoteSource) -> Result<(&'s str, Url)> {
        let (host, module) = match source.package.split_once('/') {
            Some((host, module)) if host.contains('.') => (host, module),
            _ => (self.settings.public_registry(), &*source.package),
        };
        let service = self.service(host).await?;
        Ok((host, service.join(&format!("{module}/")).map_err(unusable)?))
    }

    /// As the registry spells them.
    pub async fn versions(&mut self, source: &RemoteSource) -> Result<Vec<String>> {
        let (host, module) = self.address_of(source).await?;
        let address = module.join("versions").map_err(unusable)?;
        let listing = json_of(self.get(address, Some(host)).await?).await?;
        let listed = listing["modules"][0]["versions"].as_array().into_iter().flatten();
        Ok(listed.filter_map(|it| it["version"].as_str()).map(String::from).collect())
    }

    pub async fn locate(&mut self, source: &RemoteSource) -> Result<Location> {
        let wanted = source.reference.as_deref().and_then(exact_version);
        let wanted =
            wanted.ok_or_else(|| Error::invalid("its source_revision is not an exact version"))?;
        // A registry need answer only to its own spelling. One that it does not list may yet say why.
        let spelling = (self.versions(source).await?.into_iter())
            .find(|it| exact_version(it).is_some_and(|it| it.precedence(&wanted).is_eq()))
            .unwrap_or(wanted.to_string());

        let (host, module) = self.address_of(source).await?;
        let address = |rest: &str| module.join(rest).map_err(unusable);
        let response = self.get(address(&format!("{spelling}/download"))?, Some(host)).await?;
        let base = response.url().clone();
        let location =
            match response.headers().get("x-terraform-get").and_then(|it| it.to_str().ok()) {
                Some(location) => location.to_owned(),
                None => {
                    json_of(response).await?["location"].as_str().unwrap_or_default().to_owned()
                }
            };
        Location::parse(&location, &base).ok_or_else(|| {
            Error::invalid(format!(
                "{host} keeps it neither in git nor in a tar.gz or zip archive over HTTP"
            ))
            .hint("Nothing was stored. Take it out of `versions`, or turn `mirror` off.")
        })
    }

    pub async fn download(&self, url: Url, expected_sha256: Option<&str>) -> Result<Vec<u8>> {
        let bytes = body_of(self.get(url, None).await?, limits::PACKAGE_BYTES)
            .await?
            .ok_or_else(too_large)?;
        if expected_sha256.is_some_and(|expected| !expected.eq_ignore_ascii_case(&sha256(&bytes))) {
            return Err(Error::new(
                Code::Unavailable,
                "its archive has another checksum than the registry gave",
            )
            .hint("Nothing was stored. Try again."));
        }
        Ok(bytes)
    }

    async fn service(&mut self, host: &str) -> Result<Url> {
        if let Some(known) = self.services.get(host) {
            return Ok(known.clone());
        }
        let mut base =
            Url::parse(&format!("https://{host}/.well-known/terraform.json")).map_err(unusable)?;
        let address = match self.settings.module_service(host) {
            Some(address) => address.to_owned(),
            None => {
                let response = self.get(base, Some(host)).await?;
                base = response.url().clone();
                let address = json_of(response).await?["modules.v1"].as_str().map(String::from);
                address.ok_or_else(|| unusable(format_args!("{host} is no module registry")))?
            }
        };
        let service =
            base.join(&format!("{}/", address.trim_end_matches('/'))).map_err(unusable)?;
        self.services.insert(host.into(), service.clone());
        Ok(service)
    }

    /// As with the CLIs, the token of `registry` goes to its protocol, and never to an archive.
    async fn get(&self, url: Url, registry: Option<&str>) -> Result<Response> {
        let name = shown(&url);
        let mut request = self.http.get(url);
        if let Some(token) = registry.and_then(|host| self.settings.token(host)) {
            request = request.bearer_auth(token);
        }
        let response = request.send().await.map_err(|cause| unreachable(&name, cause))?;
        let status = response.status();
        if status.is_success() {
            return Ok(response);
        }
        let error = unusable(format_args!("{name} answered {status}"));
        Err(match (status, registry) {
            (StatusCode::UNAUTHORIZED | StatusCode::FORBIDDEN, Some(host)) => error.hint(format!(
                "Nothing was stored. Give a token for {} that may download this version, in a \
                 credentials block or a TF_TOKEN_ variable.",
                excerpt(host)
            )),
            _ => error,
        })
    }
}

fn unreachable(name: &str, cause: reqwest::Error) -> Error {
    Error::new(
        Code::Unavailable,
        format!("{name} cannot be reached: {}", root_cause(&cause.without_url())),
    )
    .hint("Nothing was stored. Check the address and the network, and try again.")
}

/// `None` if it is longer than `most`.
async fn body_of(mut response: Response, most: usize) -> Result<Option<Vec<u8>>> {
    let (name, mut bytes) = (shown(response.url()), Vec::new());
    while let Some(part) = response.chunk().await.map_err(|cause| unreachable(&name, cause))? {
        bytes.extend_from_slice(&part);
        if bytes.len() > most {
            return Ok(None);
        }
    }
    Ok(Some(bytes))
}

async fn json_of(response: Response) -> Result<Value> {
    let name = shown(response.url());
    let body = body_of(response, limits::STATE_BYTES).await?.unwrap_or_default();
    serde_json::from_slice(&body)
        .map_err(|_| unusable(format_args!("{name} does not answer as a registry does")))
}

impl Location {
    fn parse(location: &str, base: &Url) -> Option<Self> {
        let location = expand_shorthand(location);
        if let Some(git) = GitAddress::parse(&location) {
            return Some(Self::Git {
                url: git.repository.trim_start_matches("git::").into(),
                reference: git.decoded_reference().unwrap_or("HEAD".into()),
                directory: git.subdirectory.unwrap_or_default().into(),
            });
        }
        let parts = AddressParts::of(&location);
        let mut url =
            base.join(parts.package).ok().filter(|url| url.scheme().starts_with("http"))?;
        let (mut format, mut sha256, mut query) = (ArchiveFormat::of(url.path()), None, Vec::new());
        for (name, value) in parts.parameters() {
            match name {
                "archive" => format = ArchiveFormat::of(value),
                "checksum" => {
                    sha256 = decode_parameter(value).strip_prefix("sha256:").map(String::from)
                }
                _ => query.push(format!("{name}={value}")),
            }
        }
        url.set_query(Some(&*query.join("&")).filter(|query| !query.is_empty()));
        Some(Self::Archive {
            url,
            format: format?,
            sha256,
            directory: parts.directory.unwrap_or_default().into(),
        })
    }
}
