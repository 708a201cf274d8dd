//! Sending packages, and reading interfaces from them.

use std::collections::HashSet;
use std::sync::Arc;

use super::Orchestrator;
use crate::domain::packages::{
    CHUNK_BYTES, Chunk, OfferedPackage, PackageAttachment, PackageTexts, PackageUpload,
};
use crate::domain::versions::{Detail, Version};
use crate::error::{Code, Error, Result};
use crate::format::json;
use crate::limits;
use crate::source::{Changes, Interface, LocalPackage, Repository};

/// In Base64, and beside the largest list of files, this many still fit in a request.
const CHUNK_BYTES_IN_A_REQUEST: usize = (limits::REQUEST_BYTES - limits::PACKAGE_LIST_BYTES) / 2;

impl Orchestrator {
    /// Sends what the store lacks of them. Afterwards a publication can name their ids.
    pub async fn upload_packages(
        &self,
        packages: &[&LocalPackage],
        from: &Repository,
    ) -> Result<()> {
        let (mut group, mut bytes) = (Vec::new(), 0);
        for &local in packages {
            let size = json::to_string(&local.package).len();
            if bytes + size > limits::PACKAGE_LIST_BYTES {
                self.upload_together(&std::mem::take(&mut group), from).await?;
                bytes = 0;
            }
            group.push(local);
            bytes += size;
        }
        self.upload_together(&group, from).await
    }

    async fn upload_together(&self, packages: &[&LocalPackage], from: &Repository) -> Result<()> {
        if packages.is_empty() {
            return Ok(());
        }
        let offer = |local: &&LocalPackage| OfferedPackage {
            package: local.package.clone(),
            artifact_digest: local.artifact_digest.clone(),
        };
        let mut upload =
            PackageUpload { packages: packages.iter().map(offer).collect(), chunks: Vec::new() };
        let mut missing: HashSet<_> =
            self.upload(&upload).await?.missing_chunks.into_iter().collect();

        let mut bytes = 0;
        for local in packages {
            for file in &local.package.files {
                if !file.pieces().any(|(hash, _)| missing.contains(hash)) {
                    continue;
                }
                let content = from.content_of(local, file)?;
                for ((hash, size), chunk) in file.pieces().zip(content.chunks(CHUNK_BYTES)) {
                    if !missing.remove(hash) {
                        continue;
                    }
                    if bytes + size > CHUNK_BYTES_IN_A_REQUEST {
                        self.upload(&upload).await?;
                        (upload.chunks, bytes) = (Vec::new(), 0);
                    }
                    upload.chunks.push(Chunk(chunk.to_vec()));
                    bytes += size;
                }
            }
        }
        if !upload.chunks.is_empty() {
            self.upload(&upload).await?;
        }
        Ok(())
    }

    /// For a package that has been uploaded.
    pub async fn give_package(&self, version: &Version, local: &LocalPackage) -> Result<Version> {
        let attachment = PackageAttachment { package_id: local.id.clone() };
        self.attach_package(&(&version.module_slug).into(), &version.uuid.into(), &attachment).await
    }

    /// `None` for a version without a package.
    pub async fn texts_of(&self, version: &Version) -> Result<Option<PackageTexts>> {
        if version.package_id.is_none() {
            return Ok(None);
        }
        self.package_texts(&(&version.module_slug).into(), &version.uuid.into()).await.map(Some)
    }

    /// The same, but inline code counts as a package of one file.
    pub async fn code_of(&self, detail: &Detail) -> Result<Option<PackageTexts>> {
        match &detail.definition.content.module_source_code {
            Some(code) => {
                let files = [("main.tf".into(), code.clone())].into();
                Ok(Some(PackageTexts { directory: String::new(), files }))
            }
            None => self.texts_of(&detail.version).await,
        }
    }

    /// `None` for a version without a package, or whose files are no module that we can read.
    pub async fn interface_of(&self, version: &Version) -> Result<Option<Arc<Interface>>> {
        match self.texts_of(version).await?.as_ref().map(Interface::of_package).transpose() {
            Ok(interface) => Ok(interface.map(Arc::new)),
            Err(Error { code: Code::InvalidInput | Code::TooLarge, .. }) => Ok(None),
            Err(error) => Err(error),
        }
    }

    /// What the SemVer check finds from `old` to `new`. `None` unless both interfaces are known.
    pub async fn changes_from(
        &self,
        old: &Version,
        new: Option<&Interface>,
    ) -> Result<Option<Changes>> {
        let Some((since, new)) = old.semantic_version.clone().zip(new) else { return Ok(None) };
        Ok(self.interface_of(old).await?.map(|old| Changes::between(since, &old, new)))
    }

    pub async fn changes_between(&self, old: &Version, new: &Version) -> Result<Option<Changes>> {
        self.changes_from(old, self.interface_of(new).await?.as_deref()).await
    }
}
