//! Changes to the bytes of a file, so that nothing else in it changes.

use std::fs;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::LazyLock;

use regex::Regex;

use crate::error::{Error, Result};
use crate::estate::file_names::{GUARD, OVERRIDE, STUBS, TOFU_OVERRIDE};
use crate::files;

/// A file to write. `before` is empty if it is new.
pub struct Edit {
    pub path: PathBuf,
    pub before: Vec<u8>,
    pub after: Vec<u8>,
}

/// New text for a range of the file's decoded text.
pub type Replacement = (Range<usize>, String);

impl Edit {
    pub fn of(path: PathBuf, change: impl FnOnce(&[u8]) -> Vec<u8>) -> Result<Self> {
        let before = if path.exists() {
            fs::read(&path).map_err(|cause| files::failure("read", &path, &cause))?
        } else {
            Vec::new()
        };
        Ok(Self { after: change(&before), before, path })
    }

    /// Offsets are found by line, as a byte order mark or a comment in another encoding shifts them.
    pub fn replacing(
        path: PathBuf,
        text: &str,
        mut replacements: Vec<Replacement>,
    ) -> Result<Self> {
        let mut edit = Self::of(path, <[u8]>::to_vec)?;
        let starts = |bytes| {
            [0].into_iter()
                .chain(memchr::memchr_iter(b'\n', bytes).map(|at| at + 1))
                .collect::<Vec<_>>()
        };
        let (in_text, mut in_bytes) = (starts(text.as_bytes()), starts(&edit.before));
        in_bytes[0] =
            edit.before.chunks(3).take_while(|it| *it == "\u{feff}".as_bytes()).count() * 3;
        replacements.sort_by_key(|(range, _)| std::cmp::Reverse(range.start));
        replacements.dedup();
        for (range, new) in replacements {
            let line = in_text.partition_point(|&start| start <= range.start) - 1;
            let start = in_bytes.get(line).map_or(0, |start| start + range.start - in_text[line]);
            if edit.after.get(start..start + range.len()) != Some(text[range.clone()].as_bytes()) {
                return Err(Error::invalid(format!("{} is not UTF-8", files::shown(&edit.path)))
                    .hint("Save the file as UTF-8."));
            }
            edit.after.splice(start..start + range.len(), new.bytes());
        }
        Ok(edit)
    }
}

/// Takes out the argument at `range`, and lines up its neighbours as `fmt` would.
pub fn removal(text: &str, range: Range<usize>) -> Vec<Replacement> {
    let start = text[..range.start].rfind('\n').map_or(0, |at| at + 1);
    let end = text[range.end..].find('\n').map_or(text.len(), |at| range.end + at + 1);
    if !text[start..range.start].trim().is_empty() || !text[range.end..end].trim().is_empty() {
        // A comment on its line stays.
        return vec![(range, String::new())];
    }
    let column = text[start..end].find('=');
    let is_aligned =
        |line: &&str| line.find('=') == column && !line.trim_start().starts_with(['#', '/']);
    let above = text[..start].split_inclusive('\n').rev().take_while(is_aligned);
    let lines = above.chain(text[end..].split_inclusive('\n').take_while(is_aligned));
    let names: Vec<_> = lines.map(|line| line[..column.unwrap_or_default()].trim_end()).collect();
    let width = names.iter().map(|name| name.len()).max().unwrap_or_default();
    let padding = |name: &&str| {
        let line = name.as_ptr().addr() - text.as_ptr().addr();
        (line + name.len()..line + column.unwrap_or_default(), " ".repeat(width + 1 - name.len()))
    };
    names.iter().map(padding).chain([(start..end, String::new())]).collect()
}

pub fn ignoring_generated(before: &[u8]) -> Vec<u8> {
    let (text, stubs) = (files::output_text(before), format!("{STUBS}/"));
    let newline = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let missing = [OVERRIDE, TOFU_OVERRIDE, GUARD, &stubs]
        .into_iter()
        .filter(|name| !text.lines().any(|line| line.trim() == *name));
    let lines: String = missing.map(|name| format!("{name}{newline}")).collect();
    let separator =
        if lines.is_empty() || text.is_empty() || text.ends_with('\n') { "" } else { newline };
    [before, separator.as_bytes(), lines.as_bytes()].concat()
}

/// Whether its generator has said so in its first lines.
pub fn forbids_edits(text: &str) -> bool {
    let mut heading = text.lines().take(20).take_while(|it| !it.ends_with(" {"));
    heading.any(|line| line.to_lowercase().contains("do not edit"))
}

pub const FORBIDS_EDITS: &str = "its file is headed DO NOT EDIT, so change what generates it";

/// The comment that ends the line after `offset`, if its first or last word is a version: where that number stands,
/// and where the comment does with the space before it.
pub fn version_comment(text: &str, offset: usize) -> Option<(Range<usize>, Range<usize>)> {
    static COMMENT: LazyLock<Regex> = LazyLock::new(|| {
        let number = r"\d+\.\d+\.\d+(?:-[0-9A-Za-z.]+)?";
        Regex::new(&format!(r#"^[^"\n]*",?([ \t]*(?:#|//)[^\n]*?({number})[^\r\n]*)"#))
            .expect("it is valid")
    });
    let found = COMMENT.captures(&text[offset..])?;
    let place = |group| found.get(group).map(|it| offset + it.start()..offset + it.end());
    let (number, comment) = place(2).zip(place(1))?;
    let before = text[comment.start..number.start].trim_start_matches([' ', '\t', '#', '/']);
    let is_label = !before.contains(' ') || text[number.end..comment.end].trim().is_empty();
    is_label.then_some((number, comment))
}
