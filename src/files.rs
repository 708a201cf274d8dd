//! Reading users' files within a limit, and writing files whole or not at all.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use crate::domain::{Code, Error, Result, limits, text};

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

/// For a file that holds secrets: only its owner can read it.
pub fn write_privately(path: &Path, text: &str) -> Result<()> {
    replace(path, text, &tempfile::Builder::new()).map_err(|cause| failure("write", path, &cause))
}

fn replace(path: &Path, text: &str, builder: &tempfile::Builder<'_, '_>) -> io::Result<()> {
    // Through a symbolic link, not over it.
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let dir = path.parent().unwrap_or(&path);
    fs::create_dir_all(dir)?;
    let mut staged = builder.tempfile_in(dir)?;
    staged.write_all(text.as_bytes())?;
    Ok(staged.persist(&path).map(drop)?)
}
