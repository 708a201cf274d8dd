//! Reading an archive that another registry has sent. Nothing in it is written under its own name.

use std::collections::HashSet;
use std::io::{Cursor, Read};

use flate2::read::MultiGzDecoder;

use crate::domain::packages::{PackageFileKind, check_path};
use crate::error::{Code, Error, Result};
use crate::limits;
use crate::source::ArchivedFile;

#[derive(Clone, Copy)]
pub enum ArchiveFormat {
    TarGz,
    Zip,
}

impl ArchiveFormat {
    /// From a path, or from an `archive` parameter.
    pub fn of(name: &str) -> Option<Self> {
        if name.ends_with("tar.gz") || name.ends_with("tgz") {
            Some(Self::TarGz)
        } else {
            name.ends_with("zip").then_some(Self::Zip)
        }
    }
}

#[derive(Default)]
struct Unpacked {
    files: Vec<ArchivedFile>,
    paths: HashSet<String>,
    bytes: usize,
}

fn unreadable(cause: impl std::fmt::Display) -> Error {
    Error::invalid(format!("its archive cannot be read: {cause}"))
}

pub fn too_large() -> Error {
    let (size, count) = (limits::PACKAGE_BYTES >> 20, limits::PACKAGE_FILES);
    Error::new(Code::TooLarge, format!("its archive holds more than {size} MiB or {count} files"))
}

pub fn unpack(bytes: &[u8], format: ArchiveFormat) -> Result<Vec<ArchivedFile>> {
    let mut unpacked = Unpacked::default();
    match format {
        ArchiveFormat::TarGz => unpacked.add_tar(bytes)?,
        ArchiveFormat::Zip => unpacked.add_zip(bytes)?,
    }
    Ok(unpacked.files)
}

/// A leading `*` stands for the one directory that wraps everything.
pub fn expand(directory: &str, files: &[ArchivedFile]) -> String {
    match (directory.strip_prefix('*'), files.first().and_then(|file| file.path.split_once('/'))) {
        (Some(rest), Some((wrapper, _))) => format!("{wrapper}{rest}"),
        _ => directory.to_owned(),
    }
}

impl Unpacked {
    fn add_tar(&mut self, bytes: &[u8]) -> Result<()> {
        // Headers alone must not be able to fill the memory either.
        let most = 2 * limits::PACKAGE_BYTES as u64;
        let mut archive = tar::Archive::new(MultiGzDecoder::new(bytes).take(most));
        for entry in archive.entries().map_err(unreadable)? {
            let entry = entry.map_err(unreadable)?;
            let (kind, path) = (entry.header().entry_type(), entry.path_bytes().into_owned());
            let path = String::from_utf8(path).map_err(|_| unreadable("a name is not UTF-8"))?;
            if kind.is_symlink() {
                self.add(
                    &path,
                    PackageFileKind::Link,
                    &*entry.link_name_bytes().unwrap_or_default(),
                )?;
            } else if kind.is_file() {
                self.add(&path, kind_of(entry.header().mode().map_err(unreadable)?), entry)?;
            } else if !kind.is_dir() && !kind.is_pax_global_extensions() {
                return Err(unreadable(format_args!(
                    "{path:?} is neither a file nor a symbolic link"
                )));
            }
        }
        Ok(())
    }

    fn add_zip(&mut self, bytes: &[u8]) -> Result<()> {
        let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(unreadable)?;
        for index in 0..archive.len() {
            let entry = archive.by_index(index).map_err(unreadable)?;
            let path = String::from_utf8(entry.name_raw().to_vec())
                .map_err(|_| unreadable("a name is not UTF-8"))?;
            if entry.is_symlink() {
                self.add(&path, PackageFileKind::Link, entry)?;
            } else if !entry.is_dir() {
                self.add(&path, kind_of(entry.unix_mode().unwrap_or_default()), entry)?;
            }
        }
        Ok(())
    }

    fn add(&mut self, path: &str, kind: PackageFileKind, source: impl Read) -> Result<()> {
        let path = path.trim_start_matches("./");
        // An archive of a whole checkout is common, and its history is no part of the module.
        if path.split('/').any(|name| name == ".git") {
            return Ok(());
        }
        check_path(path)?;
        if !self.paths.insert(path.to_owned()) {
            return Err(Error::invalid(format!("its archive holds {path} twice")));
        }
        let (room, mut content) = (limits::PACKAGE_BYTES - self.bytes, Vec::new());
        source.take(room as u64 + 1).read_to_end(&mut content).map_err(unreadable)?;
        if content.len() > room || self.files.len() == limits::PACKAGE_FILES {
            return Err(too_large());
        }
        self.bytes += content.len();
        self.files.push(ArchivedFile { path: path.into(), kind, content });
        Ok(())
    }
}

fn kind_of(mode: u32) -> PackageFileKind {
    if mode & 0o100 == 0 { PackageFileKind::File } else { PackageFileKind::Executable }
}
