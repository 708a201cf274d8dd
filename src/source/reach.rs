//! The paths by which a module's files name other files of their repository.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use super::{ConfigFile, Directory};
use crate::format::hcl::write::quoted;

const PATH_MODULE: &str = "path.module";

pub struct RelativePath<'a> {
    pub file: &'a ConfigFile,
    /// From the file's directory. Where part of it is computed, only the directory before that.
    pub path: String,
    /// Whether it is the `source` of a call.
    pub is_call: bool,
    /// In the file's text: the source with its quotes, or the word `path.module`.
    span: Option<Range<usize>>,
}

impl RelativePath<'_> {
    /// The edit that makes it start from `base`, which is relative to the file's directory.
    pub fn rebased(&self, base: &str) -> Option<(Range<usize>, String)> {
        let text = match (self.is_call, self.file.is_json()) {
            (true, false) => quoted(&format!("./{base}/{}", self.path)),
            (true, true) => serde_json::Value::from(format!("./{base}/{}", self.path)).to_string(),
            (false, is_json) => {
                let code = format!("join(\"/\", [{PATH_MODULE}, {}])", quoted(base));
                if is_json { code.replace('\\', "\\\\").replace('"', "\\\"") } else { code }
            }
        };
        Some((self.span.clone()?, text))
    }
}

impl Directory {
    pub fn relative_paths(&self) -> Vec<RelativePath<'_>> {
        let mut found = Vec::new();
        for call in self.calls().flat_map(|call| call.layers()) {
            let source = call.own_argument("source").and_then(|it| it.string());
            let source = source.unwrap_or_default().replace('\\', "/");
            if source.starts_with("./") || source.starts_with("../") {
                let span = call.source_span();
                found.push(RelativePath { file: call.file, path: source, is_call: true, span });
            }
        }
        for file in &self.files {
            let text = file.text();
            for start in memchr::memmem::find_iter(text.as_bytes(), PATH_MODULE) {
                let span = start..start + PATH_MODULE.len();
                if let Some(path) = path_around(text, &span) {
                    found.push(RelativePath { file, path, is_call: false, span: Some(span) });
                }
            }
        }
        found
    }
}

/// What is made of the `path.module` at `span`, if that may lead upwards.
fn path_around(text: &str, span: &Range<usize>) -> Option<String> {
    /// More than any path, and little enough that a very long line costs nothing.
    const REACH: usize = 1_000;
    static UPWARDS: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"["/]((?:\./)?\.\.(?:/[^"\\$%*\s]*)?)(["\\$%*\s]|$)"#).expect("it is valid")
    });

    let before = &text[text.floor_char_boundary(span.start.saturating_sub(REACH))..span.start];
    let before = before.rsplit('\n').next().unwrap_or_default().trim_start();
    let after = &text[span.end..text.floor_char_boundary(span.end + REACH)];
    let after = after.lines().next().unwrap_or_default();
    if before.starts_with('#') || before.starts_with("//") {
        return None;
    }

    // As in "${path.module}/../scripts/run.sh".
    if let Some(rest) = after.trim_start().strip_prefix("}/") {
        let end = rest.find(['"', '\'', '\\', '$', '%', '*', ' ', '\t']).unwrap_or(rest.len());
        return Some(known_part(&rest[..end], &rest[end..])).filter(|path| path.contains(".."));
    }
    let ups =
        before.split('(').rev().skip(1).take_while(|it| {
            it.trim_end().ends_with("dirname") || it.trim_end().ends_with("abspath")
        });
    let ups = ups.filter(|it| it.trim_end().ends_with("dirname")).count();
    if ups > 0 {
        return Some("../".repeat(ups));
    }
    // As in format("%s/../scripts", path.module), or join("/", [path.module, "../scripts"]).
    let found = UPWARDS.captures(after).or_else(|| UPWARDS.captures(before))?;
    Some(known_part(&found[1], &found[2]))
}

fn known_part(literal: &str, following: &str) -> String {
    if following.starts_with(['$', '%', '*']) {
        literal.rsplit_once('/').map_or("", |(directory, _)| directory).to_owned()
    } else {
        literal.to_owned()
    }
}

/// What a script may read beside itself, as in `. "$(dirname "$0")/../lib.sh"`.
pub fn paths_in_script(text: &str) -> Vec<String> {
    static UPWARDS: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(\.\./)+[A-Za-z0-9_./-]+").expect("it is valid"));
    UPWARDS.find_iter(text).map(|found| found.as_str().to_owned()).collect()
}

#[test]
fn every_usual_way_of_leaving_a_directory_is_found() {
    for (code, expected) in [
        (r#"file("${path.module}/../x/run.sh")"#, "../x/run.sh"),
        (r#""sh ${ path.module }/sub/../../run.sh now""#, "sub/../../run.sh"),
        (r#""${path.module}/../files/${var.name}.txt""#, "../files"),
        (r#""${path.module}/..""#, ".."),
        (r#"format("%s/../x/%s", path.module, var.name)"#, "../x"),
        (r#"join("/", [path.module, "../x"])"#, "../x"),
        (r#""${dirname(abspath(path.module))}/x""#, "../"),
        (r#"file("${path.module}/inside")"#, ""),
        ("1\n# \"${path.module}/../commented\"", ""),
    ] {
        let text = format!("locals {{\n a = {code}\n}}");
        let directory = Directory::of(".".as_ref(), vec![("a.tf".into(), text.into())]);
        let paths: Vec<_> = directory.relative_paths().into_iter().map(|it| it.path).collect();
        assert_eq!(paths.join(" "), expected, "{code}");
    }
}
