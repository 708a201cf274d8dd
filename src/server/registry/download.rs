//! Telling a client where a version is, and sending it if that is here.

use std::sync::Arc;

use axum::body::Body;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use futures_util::{Stream, TryStreamExt};
use jiff::Timestamp;

use super::archive::PackageArchive;
use super::inline;
use super::layout::ArchiveLayout;
use super::signer::{ArchiveName, Signer};
use crate::domain::packages::{Package, sha256};
use crate::domain::versions::address::INLINE;
use crate::domain::versions::{Detail, Version};
use crate::engine::Engine;
use crate::error::Result;
use crate::server::checksums::Checksum;
use crate::server::state::ServerState;

/// A version that somebody may download.
pub struct Download {
    state: Arc<ServerState>,
    engine: Engine,
    detail: Detail,
    package: Option<Arc<Package>>,
}

impl Download {
    pub async fn of(
        state: Arc<ServerState>,
        engine: Engine,
        find: impl FnOnce(&Engine) -> Result<Detail> + Send + 'static,
    ) -> Result<Self> {
        let read = move |_: &_| {
            let detail = find(&engine)?;
            Ok((engine.registry_package(&detail.version)?.map(Arc::new), detail, engine))
        };
        let (package, detail, engine) = state.query(read).await?;
        Ok(Self { state, engine, detail, package })
    }

    fn version(&self) -> &Version {
        &self.detail.version
    }

    pub async fn location(&self, user_agent: &str) -> Result<String> {
        let source = &self.detail.definition.content.module_source;
        let name = match &self.package {
            Some(package) => {
                let layout = ArchiveLayout::for_client(user_agent, package);
                ArchiveName {
                    file: layout.file_name(),
                    directory: layout.module_directory(package).into(),
                    sha256: self.checksum(package, layout).await?.sha256,
                }
            }
            None if source == INLINE => ArchiveName {
                file: inline::FILE_NAME,
                directory: String::new(),
                sha256: sha256(&inline::zip_of(&self.detail)?),
            },
            None => return Ok(format!("git::{}", source.trim_start_matches("git::"))),
        };
        let signer = self.state.query(Signer::of).await?;
        Ok(signer.location(self.version(), &name, Timestamp::now()))
    }

    pub async fn response(&self, file_name: &str) -> Result<Response> {
        let Some((package, layout)) =
            self.package.as_ref().zip(ArchiveLayout::of_file_name(file_name))
        else {
            let zip = inline::zip_of(&self.detail)?;
            return Ok(([(header::CONTENT_TYPE, "application/zip")], zip).into_response());
        };
        let headers = [
            (header::CONTENT_TYPE, "application/gzip".to_owned()),
            (header::CONTENT_LENGTH, self.checksum(package, layout).await?.length.to_string()),
        ];
        let parts = self.stream(package, layout).await?.map_err(|error| {
            tracing::error!("a download was cut short: {error}");
            std::io::Error::other(error.message)
        });
        Ok((headers, Body::from_stream(parts)).into_response())
    }

    async fn checksum(&self, package: &Arc<Package>, layout: ArchiveLayout) -> Result<Checksum> {
        let entry =
            self.state.checksums.entry(format!("{} {}", self.version().uuid, layout.file_name()));
        let read = async || Checksum::of(self.stream(package, layout).await?).await;
        entry.get_or_try_init(read).await.cloned()
    }

    async fn stream(
        &self,
        package: &Arc<Package>,
        layout: ArchiveLayout,
    ) -> Result<impl Stream<Item = Result<Vec<u8>>> + use<>> {
        let (package, engine, version) =
            (Arc::clone(package), self.engine.clone(), self.version().clone());
        let entries = move |_: &_| layout.entries(&package, || engine.registry_texts(&version));
        let archive =
            PackageArchive::new(self.version().org_id.clone(), self.state.query(entries).await?);
        Ok(archive.stream(Arc::clone(&self.state)))
    }
}
