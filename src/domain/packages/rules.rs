//! What a package must be, and which version it may belong to.

use super::{CHUNK_BYTES, Package, PackageFile, PackageFileKind, below, sha256};
use crate::domain::versions::address::{SourceAddress, is_lowercase_hex};
use crate::domain::versions::{Definition, RemoteSource};
use crate::error::{Code, Error, Result};
use crate::format::input::excerpt;
use crate::format::json;
use crate::limits;

/// A path that stays inside the directory in which it is unpacked, on any system.
pub fn check_path(path: &str) -> Result<()> {
    let is_name =
        |name: &str| !matches!(name, "" | "." | "..") && !name.eq_ignore_ascii_case(".git");
    let problem = if !path.split('/').all(is_name) {
        "must be relative, and have no empty, `.`, `..` or `.git` part"
    } else if path.contains('\\') || path.contains(char::is_control) {
        "must have no backslash or control character"
    } else if path.len() > limits::PACKAGE_PATH_BYTES {
        "is too long"
    } else {
        return Ok(());
    };
    Err(Error::invalid(format!("the path {:?} {problem}", excerpt(path))))
}

fn too_large(what: String) -> Error {
    Error::new(Code::TooLarge, format!("a package holds at most {what}"))
        .hint("Keep large files outside the module's directory.")
}

impl PackageFile {
    fn check(&self) -> Result<()> {
        check_path(&self.path)?;
        let is_hash = |text: &String| text.len() == 64 && is_lowercase_hex(text);
        let chunks = if self.size > CHUNK_BYTES { self.size.div_ceil(CHUNK_BYTES) } else { 0 };
        let is_link = self.kind == PackageFileKind::Link;
        let problem = if !is_hash(&self.sha256) || !self.chunks.iter().all(is_hash) {
            "has a hash that is no SHA-256 in lower case"
        } else if self.chunks.len() != chunks {
            "needs one chunk for each 256 KiB if it is larger than that, and otherwise none"
        } else if is_link == self.target.is_empty() {
            "needs a target if it is a link, and only then"
        } else if (is_link || self.size == 0) && self.sha256 != sha256(self.target.as_bytes()) {
            "has the wrong hash"
        } else {
            return Ok(());
        };
        Err(Error::invalid(format!("{} {problem}", self.path)))
    }
}

impl Package {
    pub fn check(&self) -> Result<()> {
        if self.files.len() > limits::PACKAGE_FILES {
            return Err(too_large(format!("{} files", limits::PACKAGE_FILES)));
        }
        if !self.directory.is_empty() {
            check_path(&self.directory)?;
        }
        self.files.iter().try_for_each(PackageFile::check)?;
        for pair in self.files.windows(2) {
            let path = &pair[1].path;
            if pair[0].path == *path {
                return Err(Error::invalid(format!("{path} is listed twice")));
            }
            if pair[0].path > *path {
                return Err(Error::invalid(format!("{path} is out of order"))
                    .hint("Sort the files by the bytes of their paths."));
            }
        }
        if let Some(file) = self.files.iter().find(|it| self.files_below(&it.path).next().is_some())
        {
            return Err(Error::invalid(format!("{} is both a file and a directory", file.path)));
        }
        self.check_sizes()
    }

    fn check_sizes(&self) -> Result<()> {
        let files = self.without_links().map_err(Error::invalid)?;
        let (mut bytes, mut configuration_bytes) = (0_usize, 0_usize);
        for (path, file) in &files {
            bytes = bytes.saturating_add(file.size);
            if super::is_read_as_text(path) {
                configuration_bytes = configuration_bytes.saturating_add(file.size);
            }
        }
        if bytes > limits::PACKAGE_BYTES {
            return Err(too_large(format!("{} MiB", limits::PACKAGE_BYTES >> 20)));
        }
        if configuration_bytes > limits::PACKAGE_TEXT_BYTES {
            let most = limits::PACKAGE_TEXT_BYTES >> 20;
            return Err(too_large(format!("{most} MiB of Terraform files and READMEs")));
        }
        if json::to_string(self).len() > limits::PACKAGE_LIST_BYTES {
            return Err(too_large(format!(
                "{} MiB of names and hashes",
                limits::PACKAGE_LIST_BYTES >> 20
            )));
        }
        if !files.iter().any(|(path, _)| below(path, &self.directory).is_some()) {
            return Err(Error::invalid("the package has no file in the module's directory"));
        }
        Ok(())
    }

    /// Whether a version with this definition may have it.
    pub fn check_fits(&self, definition: &Definition) -> Result<()> {
        let source = &definition.content.module_source;
        match SourceAddress::parse(source) {
            Ok(SourceAddress::Git(_)) => {}
            // Another registry lays out its archives as it likes, and has no digest of our kind.
            Ok(SourceAddress::Registry) => return Ok(()),
            _ => return Err(Error::invalid("only a version from git or a registry has a package")),
        }
        let directory = RemoteSource::parse(source, None).unwrap_or_default().directory;
        if directory != self.directory {
            return Err(Error::invalid(format!(
                "the package is of the directory {:?}, but module_source names {directory:?}",
                self.directory
            )));
        }
        definition.artifact_digest.iter().try_for_each(|digest| self.check_digest(digest))
    }

    pub fn check_digest(&self, expected: &str) -> Result<()> {
        let digest = self.digest();
        if digest == expected {
            return Ok(());
        }
        let message = format!("the package's digest is {digest}, and not {}", excerpt(expected));
        Err(Error::invalid(message).hint("Upload the files of the version's own commit."))
    }

    /// Whether the definition alone settles every byte of it.
    pub fn is_proven_by(&self, definition: &Definition) -> bool {
        definition.artifact_digest == Some(self.digest()) && !self.reaches_outside()
    }
}
