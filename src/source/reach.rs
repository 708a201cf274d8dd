//! The paths by which a module's files name other files of their repository.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use super::{ConfigFile, Directory};
use crate::format::hcl::TokenKind;
use crate::format::hcl::write::quoted;

const PATH_MODULE: &str = "path.module";
/// More than any path, and little enough that a very long line costs nothing.
const REACH: usize = 1_000;

pub struct RelativePath<'a> {
    pub file: &'a ConfigFile,
    /// From the file's directory. Where part of it is computed, only the directory before that.
    pub path: String,
    /// Whether it is the `source` of a call.
    pub is_call: bool,
    /// Of a call's source in the file's text, with its quotes.
    span: Option<Range<usize>>,
}

impl RelativePath<'_> {
    /// The edit that makes a call start from `base`, which is relative to the file's directory.
    /// `text_sha256` undoes it.
    pub fn rebased(&self, base: &str) -> Option<(Range<usize>, String)> {
        let path = format!("./{base}/./{}", self.path);
        let text = if self.file.is_json() {
            serde_json::Value::from(path).to_string()
        } else {
            quoted(&path)
        };
        Some((self.span.clone()?, text))
    }
}

impl ConfigFile {
    /// The edits that make each `path.module` lead to `base` in the same way.
    pub fn rebased_module_paths(&self, base: &str) -> Vec<(Range<usize>, String)> {
        let code = format!("join(\"/\", [{PATH_MODULE}, {}])", quoted(base));
        let mut edits = Vec::new();
        if self.is_json() {
            let (text, code) = (self.text(), code.replace('\\', "\\\\").replace('"', "\\\""));
            for start in memchr::memmem::find_iter(text.as_bytes(), PATH_MODULE) {
                let before = &text[text.floor_char_boundary(start.saturating_sub(REACH))..start];
                if before.rfind("${") > before.rfind('}') {
                    edits.push((start..start + PATH_MODULE.len(), code.clone()));
                }
            }
            return edits;
        }
        for block in &self.hcl.body.blocks {
            let tokens = self.hcl.contents(block);
            for at in (0..tokens.len().saturating_sub(2))
                .filter(|&at| tokens.kind(at) == Some(TokenKind::Name))
            {
                let span = tokens.slice(at..at + 3).span();
                if self.text()[span.clone()] == *PATH_MODULE
                    && (at == 0 || tokens.word(at - 1) != ".")
                {
                    edits.push((span, code.clone()));
                }
            }
        }
        edits
    }
}

impl Directory {
    pub fn relative_paths(&self) -> Vec<RelativePath<'_>> {
        let mut found = Vec::new();
        for call in self.calls().flat_map(|call| call.layers()) {
            let source = call.own_argument("source").and_then(|it| it.string());
            let source = source.unwrap_or_default().replace('\\', "/");
            if source.starts_with("./") || source.starts_with("../") {
                let span = call.span_of("source");
                found.push(RelativePath { file: call.file, path: source, is_call: true, span });
            }
        }
        for file in &self.files {
            let text = file.text();
            for start in memchr::memmem::find_iter(text.as_bytes(), PATH_MODULE) {
                let span = start..start + PATH_MODULE.len();
                if let Some(path) = path_around(text, &span) {
                    found.push(RelativePath { file, path, is_call: false, span: None });
                }
            }
            for path in other_paths(text) {
                found.push(RelativePath { file, path, is_call: false, span: None });
            }
        }
        found
    }
}

/// What is made of the `path.module` at `span`, if that may lead upwards.
fn path_around(text: &str, span: &Range<usize>) -> Option<String> {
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

/// Whatever else leads upwards to a name may start from the module too, by way of a local value, a
/// working directory or an argument on another line. A root's state and variables never do.
fn other_paths(text: &str) -> Vec<String> {
    static UPWARDS: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"(?:["\s]|\}/)((?:\./)?(?:\.\./)+[\w-][^"'\\$%*\s]*)(.?)"#)
            .expect("it is valid")
    });
    if memchr::memmem::find(text.as_bytes(), b"../").is_none() {
        return Vec::new();
    }
    let is_code = |line: &&str| {
        !["#", "//", "source", "\"source\""].iter().any(|it| line.trim_start().starts_with(it))
    };
    let found = text.lines().filter(is_code).flat_map(|line| UPWARDS.captures_iter(line));
    let is_wanted = |path: &String| {
        !path.ends_with("..") && !path.contains(".tfstate") && !path.contains(".tfvars")
    };
    found.map(|it| known_part(&it[1], &it[2])).filter(is_wanted).collect()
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
        ("fileset(\npath.module,\n\"../../x/*.txt\"\n)", "../../x"),
        (r#"file("${local.base}/../x/f.txt")"#, "../x/f.txt"),
        (r#"["sh ../run.sh", "../${var.name}", "../prod/terraform.tfstate"]"#, "../run.sh"),
        (r#"file("${path.module}/inside")"#, ""),
        ("1\n# \"${path.module}/../commented\"", ""),
    ] {
        let text = format!("locals {{\n a = {code}\n}}");
        let directory = Directory::of(".".as_ref(), vec![("a.tf".into(), text.into())]);
        let mut paths: Vec<_> = directory.relative_paths().into_iter().map(|it| it.path).collect();
        paths.dedup();
        assert_eq!(paths.join(" "), expected, "{code}");
    }
}
