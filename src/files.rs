//! Reading users' files within a limit, and writing files whole or not at all.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use crate::domain::{Code, Error, Result, json, limits, text};

pub fn failure(verb: &str, path: &Path, cause: &io::Error) -> Error {
    Error::new(Code::Unavailable, format!("cannot {verb} {}: {cause}", path.display()))
        .hint("Check the path and its permissions.")
}

pub fn read(path: &Path) -> Result<String> {
    read_from(File::open(path).map_err(|cause| failure("read", path, &cause))?, path)
}

pub fn read_if_present(path: &Path) -> Result<Option<String>> {
    match File::open(path) {
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(None),
        file => read_from(file.map_err(|cause| failure("read", path, &cause))?, path).map(Some),
    }
}

/// Stops at the limit, so that an endless source is refused at once.
pub fn read_from(source: impl Read, name: &Path) -> Result<String> {
    let mut bytes = Vec::new();
    source
        .take(limits::REQUEST_BYTES as u64 + 1)
        .read_to_end(&mut bytes)
        .map_err(|cause| failure("read", name, &cause))?;
    limits::check_document_size(bytes.len())
        .and_then(|()| text::decode(&bytes))
        .map_err(|error| error.at(name.display()))
}

/// For a file of which only a little matters: bytes that are not text are replaced.
pub fn read_leniently(path: &Path) -> Result<String> {
    match read(path) {
        Err(error) if error.code == Code::InvalidInput => {
            let bytes = fs::read(path).map_err(|cause| failure("read", path, &cause))?;
            Ok(json::strip_bom(&String::from_utf8_lossy(&bytes)).to_owned())
        }
        text => text,
    }
}

/// A path as the user would type it from where they are.
pub fn shown(path: &Path) -> String {
    static HERE: LazyLock<PathBuf> = LazyLock::new(|| dunce::canonicalize(".").unwrap_or_default());
    let short = path.strip_prefix(&*HERE).unwrap_or(path);
    if short.as_os_str().is_empty() { ".".into() } else { short.display().to_string() }
}

/// Replaces a file in one step, and durably. It keeps its permissions, or gets the usual ones.
pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    replace(path, contents.as_ref(), Kind::Authored)
}

/// For a file that can be made again, and so need not wait for the disk.
pub fn write_generated(path: &Path, text: &str) -> Result<()> {
    replace(path, text.as_bytes(), Kind::Generated)
}

/// For a file that holds secrets: only its owner can read it.
pub fn write_privately(path: &Path, text: &str) -> Result<()> {
    replace(path, text.as_bytes(), Kind::Secret)
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Authored,
    Generated,
    Secret,
}

fn replace(path: &Path, contents: &[u8], kind: Kind) -> Result<()> {
    let attempt = || {
        // Through a symbolic link, not over it.
        let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let dir = path.parent().unwrap_or(&path);
        fs::create_dir_all(dir)?;
        let mut options = File::options();
        options.write(true).create_new(true);
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(
            &mut options,
            if kind == Kind::Secret { 0o600 } else { 0o666 },
        );
        let mut staged = tempfile::Builder::new().make_in(dir, |name| options.open(name))?;
        if let Some(old) = fs::metadata(&path).ok().filter(|_| kind != Kind::Secret) {
            staged.as_file().set_permissions(old.permissions())?;
        }
        staged.write_all(contents)?;
        if kind != Kind::Generated {
            staged.as_file().sync_all()?;
        }
        Ok(staged.persist(&path).map(drop)?)
    };
    attempt().map_err(|cause: io::Error| failure("write", path, &cause))
}

#[cfg(unix)]
#[test]
fn permissions_are_kept_whatever_the_umask() {
    use std::os::unix::fs::PermissionsExt;

    let file = tempfile::NamedTempFile::new().unwrap().into_temp_path();
    let mode = || file.metadata().unwrap().permissions().mode() & 0o777;
    fs::set_permissions(&file, PermissionsExt::from_mode(0o666)).unwrap();
    write(&file, "a").unwrap();
    assert_eq!(mode(), 0o666);
    write_privately(&file, "b").unwrap();
    assert_eq!(mode(), 0o600);
}
