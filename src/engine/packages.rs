//! Storing packages, giving them to versions, and reading them back.

use std::collections::{BTreeMap, HashSet};

use itertools::Itertools;
use sha2::{Digest, Sha256};

use super::{Authorised, UnitOfWork};
use crate::domain::access::Permission;
use crate::domain::feed::EventType;
use crate::domain::packages::{
    Package, PackageFile, PackageTexts, PackageUpload, TEXT_BYTES, UploadProgress, is_read_as_text,
    sha256, text_sha256,
};
use crate::domain::versions::{Definition, Status, Version};
use crate::domain::{ModuleRef, OrgId, Storable, VersionRef};
use crate::error::{Code, Error, Result};
use crate::files;
use crate::format::gzip;
use crate::format::input::excerpt;
use crate::store::{CompressedChunk, Tx, damaged_package};

impl Authorised<'_> {
    pub fn upload(&self, upload: &PackageUpload) -> Result<UploadProgress> {
        let mut wanted = HashSet::new();
        for offered in &upload.packages {
            offered.package.check()?;
            if let Some(digest) = &offered.artifact_digest {
                offered.package.check_digest(digest)?;
            }
            wanted.extend(offered.package.files.iter().flat_map(PackageFile::pieces));
        }
        // Compressed before the transaction, which on SQLite holds up every other writer.
        let mut chunks = Vec::new();
        for chunk in &upload.chunks {
            let (hash, size) = (sha256(&chunk.0), chunk.0.len());
            if !wanted.contains(&(&*hash, size)) {
                let message =
                    format!("no file of the package has {size} bytes with the hash {hash}");
                return Err(
                    Error::invalid(message).hint("Nothing was stored. Check its list of files.")
                );
            }
            chunks.push(CompressedChunk { sha256: hash, size, content: gzip::compress(&chunk.0) });
        }
        // In order, so that two uploads never wait for each other.
        chunks.sort_by(|a, b| a.sha256.cmp(&b.sha256));
        let hashes = wanted.iter().map(|(hash, _)| *hash).sorted().dedup().collect_vec();
        let package_ids = upload.packages.iter().map(|it| it.package.fingerprint()).collect_vec();

        let missing_chunks = self.write(|work| {
            for chunk in &chunks {
                work.tx.add_chunk(work.org, chunk)?;
            }
            let sizes = work.tx.chunk_sizes(work.org, &hashes)?;
            if let Some((hash, _)) =
                wanted.iter().find(|(hash, size)| sizes.get(*hash).is_some_and(|it| it != size))
            {
                return Err(Error::invalid(format!(
                    "the file with the hash {hash} has another size"
                )));
            }
            for (offered, id) in upload.packages.iter().zip(&package_ids).sorted_by_key(|it| it.1) {
                let mut pieces = offered.package.files.iter().flat_map(PackageFile::pieces);
                if pieces.all(|(hash, _)| sizes.contains_key(hash)) {
                    work.complete(id, &offered.package)?;
                }
            }
            let missing = hashes.iter().filter(|hash| !sizes.contains_key(**hash));
            Ok(missing.map(|hash| hash.to_string()).collect())
        })?;
        Ok(UploadProgress { package_ids, missing_chunks })
    }
}

impl UnitOfWork<'_, '_> {
    /// A small file is one chunk, whose hash is already known to be right.
    fn complete(&mut self, id: &str, package: &Package) -> Result<()> {
        for file in package.files.iter().filter(|file| !file.chunks.is_empty()) {
            if hash_of_stored(self.tx, self.org, file)? != file.sha256 {
                return Err(Error::invalid(format!(
                    "the chunks of {} do not give its hash",
                    file.path
                )));
            }
        }
        for file in package.files.iter().filter(|file| file.text_sha256.is_some()) {
            let mut text = file.target.clone().into_bytes();
            for (hash, _) in file.pieces().take_while(|_| file.size <= TEXT_BYTES) {
                text.extend(decompressed(self.tx.chunks(self.org, &[hash])?.get(hash), file)?);
            }
            if text_sha256(&text) != file.text_sha256 {
                return Err(Error::invalid(format!("{} has the wrong text_sha256", file.path)));
            }
        }
        self.tx.add_package(self.org, id, package)
    }

    pub(super) fn package_for(&mut self, id: &str, definition: &Definition) -> Result<Package> {
        let package = self.tx.package(self.org, id)?.ok_or_else(|| {
            Error::new(Code::UnknownReference, format!("there is no package {}", excerpt(id)))
                .hint("Upload all its chunks first.")
        })?;
        package.check_fits(definition)?;
        Ok(package)
    }

    pub fn attach_package(
        &mut self,
        module: &ModuleRef,
        version: &VersionRef,
        id: &str,
    ) -> Result<Version> {
        let entry = self.module_for_update(module)?.entry;
        let version = self.version(&entry, version)?;
        if version.package_id.as_deref() == Some(id) {
            return Ok(version);
        }
        let definition = self.tx.detail(&entry, version.clone())?.to_definition();
        let package = self.package_for(id, &definition)?;
        // Otherwise whoever may only propose could change what the Default's consumers run.
        if !package.is_proven_by(&definition) && version.lifecycle_status != Status::Proposed {
            self.caller.require_on(Permission::Promote, &entry.slug, None).map_err(|error| {
                error.hint(format!(
                    "{version} has no digest that covers all these files, so adding them counts as \
                     a promotion."
                ))
            })?;
        }
        if !self.tx.attach_package(&version, id)? {
            return Err(Error::new(Code::Immutable, format!("{version} has another package"))
                .hint("A package never changes. Release the change under a new number."));
        }
        self.index_version(&version, &definition.content.module_source, Some(&package), true)?;
        let event = self.event(EventType::VersionPackaged, &entry.slug);
        self.tx.announce(event.about(&entry.slug, Some(version.number())), None);
        Ok(Version { package_id: Some(id.into()), ..version })
    }

    pub fn package_texts(
        &mut self,
        module: &ModuleRef,
        version: &VersionRef,
    ) -> Result<PackageTexts> {
        let entry = self.entry(module)?;
        let version = self.version(&entry, version)?;
        let package = package_of(self.tx, &version)?
            .ok_or_else(|| Error::not_found("package of", &version))?;
        let mut wanted = package.without_links().map_err(Error::internal)?;
        wanted.retain(|(path, _)| is_read_as_text(path));
        let hashes = wanted.iter().flat_map(|(_, file)| file.pieces()).map(|(hash, _)| hash);
        let chunks = self.tx.chunks(self.org, &hashes.collect_vec())?;

        let mut texts = BTreeMap::new();
        for (path, file) in wanted {
            let mut bytes = Vec::new();
            for (hash, _) in file.pieces() {
                bytes.extend(decompressed(chunks.get(hash), file)?);
            }
            texts.insert(path, files::output_text(&bytes).into_owned());
        }
        Ok(PackageTexts { directory: package.directory.clone(), files: texts })
    }
}

pub fn package_of(tx: &mut Tx<'_>, version: &Version) -> Result<Option<Package>> {
    let Some(id) = &version.package_id else { return Ok(None) };
    let package = tx.package(&version.org_id, id)?;
    package.ok_or_else(|| damaged_package(format_args!("the package of {version}"))).map(Some)
}

fn decompressed(chunk: Option<&Vec<u8>>, file: &PackageFile) -> Result<Vec<u8>> {
    let bytes = chunk.and_then(|chunk| gzip::decompress(chunk).ok());
    bytes.ok_or_else(|| damaged_package(format_args!("the content of {}", file.path)))
}

/// One chunk is in memory at a time.
fn hash_of_stored(tx: &mut Tx<'_>, org: &OrgId, file: &PackageFile) -> Result<String> {
    let mut hasher = Sha256::new();
    for (hash, _) in file.pieces() {
        hasher.update(decompressed(tx.chunks(org, &[hash])?.get(hash), file)?);
    }
    Ok(hex::encode(hasher.finalize()))
}

/// Reads every byte of packages, each file once however many share it.
#[derive(Default)]
pub(super) struct PackageAudit {
    sound_files: HashSet<(OrgId, String)>,
}

impl PackageAudit {
    pub fn check(
        &mut self,
        tx: &mut Tx<'_>,
        version: &Version,
        definition: &Definition,
    ) -> Result<()> {
        let Some(package) = package_of(tx, version)? else { return Ok(()) };
        if version.package_id != Some(package.fingerprint()) {
            return Err(damaged_package("the list of its files"));
        }
        package.check_fits(definition)?;
        for file in package.files.iter().filter(|file| file.pieces().next().is_some()) {
            let key = (version.org_id.clone(), file.sha256.clone());
            if !self.sound_files.contains(&key) {
                if hash_of_stored(tx, &version.org_id, file)? != file.sha256 {
                    return Err(damaged_package(format_args!("the content of {}", file.path)));
                }
                self.sound_files.insert(key);
            }
        }
        Ok(())
    }
}
