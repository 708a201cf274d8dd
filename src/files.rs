//! Bytes as text, reading users' files within a limit, and writing files whole or not at all.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use encoding_rs::{Encoding, UTF_8};

use crate::error::{Code, Error, Result};
use crate::limits;

/// A user's document as text: UTF-8, or UTF-16 after a byte order mark, which Windows PowerShell
/// writes. The mark is dropped.
pub struct Document {
    /// Bytes that are not text have become U+FFFD.
    pub text: String,
    pub has_errors: bool,
    pub is_utf16: bool,
}

impl Document {
    pub fn decode(bytes: &[u8]) -> Self {
        let (text, encoding, has_errors) = UTF_8.decode(bytes);
        Self { text: without_mark(&text).to_owned(), has_errors, is_utf16: encoding != UTF_8 }
    }

    /// For a document in which every character counts.
    pub fn exact(self) -> Result<String> {
        if !self.has_errors {
            return Ok(self.text);
        }
        let before = self.text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default();
        let line = before.split('\n').count();
        Err(Error::invalid(format!("line {line} is not valid Unicode"))
            .hint("Save the file as UTF-8."))
    }
}

/// A program's output as text. A byte order mark in it is content like any other.
pub fn output_text(bytes: &[u8]) -> Cow<'_, str> {
    String::from_utf8_lossy(bytes)
}

/// For text that somebody else has decoded, such as the result of `file()` in a configuration.
pub fn without_mark(text: &str) -> &str {
    text.trim_start_matches('\u{feff}')
}

/// Whether only its owner may read or write it.
pub fn is_private(path: &Path) -> bool {
    #[cfg(unix)]
    return path.metadata().is_ok_and(|it| std::os::unix::fs::MetadataExt::mode(&it) & 0o077 == 0);
    #[cfg(not(unix))]
    path.exists()
}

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

pub fn read_from(source: impl Read, name: &Path) -> Result<String> {
    Document::decode(&read_bytes(source, name)?).exact().map_err(|error| error.at(name.display()))
}

/// For a file of which only a little matters.
pub fn read_lossy(path: &Path) -> Result<String> {
    let file = File::open(path).map_err(|cause| failure("read", path, &cause))?;
    Ok(Document::decode(&read_bytes(file, path)?).text)
}

/// Stops at the limit, so that an endless source is refused at once.
fn read_bytes(source: impl Read, name: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source
        .take(limits::REQUEST_BYTES as u64 + 1)
        .read_to_end(&mut bytes)
        .map_err(|cause| failure("read", name, &cause))?;
    limits::check_document_size(bytes.len()).map_err(|error| error.at(name.display()))?;
    Ok(bytes)
}

/// A path as the user would type it from where they are.
pub fn shown(path: &Path) -> String {
    static HERE: LazyLock<PathBuf> = LazyLock::new(|| dunce::canonicalize(".").unwrap_or_default());
    let short = path.strip_prefix(&*HERE).unwrap_or(path);
    if short.as_os_str().is_empty() { ".".into() } else { short.display().to_string() }
}

/// Replaces a file in one step, and durably. It keeps its permissions, or gets the usual ones.
pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    replace(path, contents.as_ref(), FileKind::Authored)
}

/// Replaces the text of a user's file. A UTF-8 byte order mark stays, so that the diff is only ours.
pub fn rewrite(path: &Path, text: &str) -> Result<()> {
    let old = fs::read(path).unwrap_or_default();
    let mark = Encoding::for_bom(&old).filter(|(encoding, _)| *encoding == UTF_8);
    write(path, [&old[..mark.map_or(0, |(_, length)| length)], text.as_bytes()].concat())
}

/// For a file that can be made again, and so need not wait for the disk.
pub fn write_generated(path: &Path, text: &str) -> Result<()> {
    replace(path, text.as_bytes(), FileKind::Generated)
}

/// For a file that holds secrets: only its owner can read it.
pub fn write_privately(path: &Path, text: &str) -> Result<()> {
    replace(path, text.as_bytes(), FileKind::Secret)
}

#[derive(Clone, Copy, PartialEq)]
enum FileKind {
    Authored,
    Generated,
    Secret,
}

fn replace(path: &Path, contents: &[u8], kind: FileKind) -> Result<()> {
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
            if kind == FileKind::Secret { 0o600 } else { 0o666 },
        );
        let mut staged = tempfile::Builder::new().make_in(dir, |name| options.open(name))?;
        if let Some(old) = fs::metadata(&path).ok().filter(|_| kind != FileKind::Secret) {
            staged.as_file().set_permissions(old.permissions())?;
        }
        staged.write_all(contents)?;
        if kind != FileKind::Generated {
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

#[test]
fn encodings_are_read_or_named() {
    let utf16: Vec<_> = "\u{feff}é: 1".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for saved in [&utf16[..], "\u{feff}é: 1".as_bytes(), "\u{feff}\u{feff}é: 1".as_bytes()] {
        assert_eq!(Document::decode(saved).exact().unwrap(), "é: 1");
    }
    assert_eq!(
        Document::decode(b"a\ncaf\xe9").exact().unwrap_err().message,
        "line 2 is not valid Unicode"
    );
    assert_eq!(Document::decode(b"caf\xe9").text, "caf\u{fffd}");
}
