//! Fetching a version from the registry that its definition names, by that registry's protocol.

mod archive;
mod cli_settings;
mod protocol;

use self::protocol::{Location, Registries};
use crate::domain::SemVer;
use crate::domain::packages::join_path;
use crate::domain::packages::normalised;
use crate::domain::versions::{Definition, RemoteSource, exact_version};
use crate::error::{Error, Result};
use crate::source::{LocalPackage, Repository, ScratchRepository};

/// What it has fetched stays on disk until it is dropped.
pub struct Mirror {
    registries: Registries,
    scratch: ScratchRepository,
}

impl Mirror {
    pub fn new() -> Result<Self> {
        Ok(Self { registries: Registries::new()?, scratch: ScratchRepository::new()? })
    }

    /// `None` unless the definition is of a module in a registry.
    pub fn source_of(definition: &Definition) -> Option<RemoteSource> {
        let source = RemoteSource::parse(
            &definition.content.module_source,
            Some(&definition.source_revision),
        );
        source.filter(|source| source.is_registry)
    }

    pub fn repository(&self) -> &Repository {
        &self.scratch.repository
    }

    /// The versions that its registry lists.
    pub async fn versions(&mut self, source: &RemoteSource) -> Result<Vec<SemVer>> {
        let listed = self.registries.versions(source).await?;
        Ok(listed.iter().filter_map(|it| exact_version(it)).collect())
    }

    pub async fn fetch(&mut self, source: &RemoteSource) -> Result<LocalPackage> {
        self.package(source).await.map_err(|error| error.at(format_args!("cannot mirror {source}")))
    }

    async fn package(&mut self, source: &RemoteSource) -> Result<LocalPackage> {
        let (commit, directory) = match self.registries.locate(source).await? {
            Location::Git { url, reference, directory } => {
                (tokio::task::block_in_place(|| self.scratch.fetch(&url, &reference))?, directory)
            }
            Location::Archive { url, format, sha256, directory } => {
                let bytes = self.registries.download(url, sha256.as_deref()).await?;
                tokio::task::block_in_place(|| {
                    let files = archive::unpack(&bytes, format)?;
                    Ok::<_, Error>((
                        self.scratch.commit(&files)?,
                        archive::expand(&directory, &files),
                    ))
                })?
            }
        };
        let directory = normalised("", &join_path(&directory, &source.directory))
            .ok_or_else(|| Error::invalid("its directory lies outside what the registry sent"))?;
        tokio::task::block_in_place(|| self.repository().package(&commit, &directory))?.map_err(
            |why| {
                Error::invalid(format!("it can have no package, as {why}"))
                    .hint("Nothing was stored. Take it out of `versions`, or turn `mirror` off.")
            },
        )
    }
}
