//! Reading `terraform.source` without running Terragrunt, which would need credentials.
//!
//! It follows strings, locals, includes and the functions that build paths. Anything else is unknown.

use std::cell::{Cell, RefCell};
use std::collections::HashSet;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;

use crate::error::{Error, Result};
use crate::estate::file_names::{TERRAGRUNT_FILE, UNIT_FILES};
use crate::estate::manifest::marker::{Marker, PREFIX};
use crate::files;
use crate::format::hcl::write::quoted;
use crate::format::hcl::{self, Expr, Group, TokenKind};

/// Ends definitions that refer to themselves, or double at each step.
const MOST_STEPS: usize = 200;

struct UnitFile {
    path: PathBuf,
    hcl: hcl::File,
    /// It came by `read_terragrunt_config`, so its functions start from its own directory.
    stands_alone: bool,
}

pub struct UnitConfig {
    dir: PathBuf,
    /// The unit's own file, and then those that are merged into it, the strongest first.
    files: Vec<Rc<UnitFile>>,
    /// By label, whether merged or not.
    includes: Vec<(String, Rc<UnitFile>)>,
    has_unread_file: bool,
    steps: Cell<usize>,
    strings: RefCell<Vec<WrittenString>>,
}

/// A string in a file, with its quotes.
#[derive(Clone)]
pub struct WrittenString {
    pub file: PathBuf,
    pub start: usize,
    pub text: String,
}

pub struct WrittenSource {
    pub place: String,
    /// `None` if only Terragrunt can work it out. A marker is spelt as in a module call.
    pub address: Option<String>,
    pub file: PathBuf,
    pub span: Range<usize>,
    /// 0 if no file that could be read has it.
    pub line: usize,
    /// What its address was put together from.
    pub strings: Vec<WrittenString>,
}

/// Whether Terragrunt takes a unit through the gate.
#[derive(Clone, Copy, PartialEq)]
pub enum UnitHooks {
    Present,
    /// Under a label that other hooks often have.
    EasilyReplaced,
    Missing,
    /// They may be in a file that only Terragrunt can find or read.
    Unread,
}

enum Evaluated {
    Text(String),
    File(Rc<UnitFile>),
}

/// The `source` of a unit that takes its version from the manifest.
pub fn marker_call(marker: &Marker) -> String {
    let marker = quoted(marker.to_string().trim_start_matches(PREFIX));
    format!(r#"run_cmd("--terragrunt-quiet", "octl", "estate", "source", {marker})"#)
}

impl WrittenSource {
    /// One that stands on no line of `file`.
    pub fn in_file(file: &Path, address: Option<String>) -> Self {
        let (place, file) = (files::shown(file), file.to_owned());
        Self { place, address, file, span: 0..0, line: 0, strings: Vec::new() }
    }
}

impl UnitFile {
    fn read(path: &Path) -> Result<Self> {
        Self::of(path, files::read_lossy(path)?)
    }

    fn of(path: &Path, text: String) -> Result<Self> {
        let hcl = hcl::File::parse(text).map_err(|it| {
            Error::invalid(format!("{}:{}: {}", files::shown(path), it.line, it.message))
        })?;
        Ok(Self { path: crate::estate::canonical(path)?, hcl, stands_alone: false })
    }

    fn argument(&self, block: &str, name: &str) -> Option<Expr<'_>> {
        self.hcl
            .body
            .blocks
            .iter()
            .filter(|it| it.kind == block)
            .find_map(|it| self.hcl.value_of(it, name))
    }
}

impl UnitConfig {
    /// `None` if `dir` is no unit.
    pub fn read(dir: &Path) -> Result<Option<Self>> {
        let Some(path) = UNIT_FILES.map(|name| dir.join(name)).into_iter().find(|it| it.is_file())
        else {
            return Ok(None);
        };
        // Only Terragrunt reads the JSON form.
        let is_json = !path.ends_with(TERRAGRUNT_FILE);
        let own = if is_json { UnitFile::of(&path, String::new()) } else { UnitFile::read(&path) }?;
        let own = Rc::new(own);
        let mut unit = Self {
            dir: dir.into(),
            files: vec![Rc::clone(&own)],
            includes: Vec::new(),
            has_unread_file: is_json,
            steps: Cell::new(0),
            strings: RefCell::default(),
        };
        for include in own.hcl.body.blocks_of("include") {
            let text = |name| own.hcl.value_of(include, name).map(|it| unit.text(it, &own));
            let file = text("path").flatten().and_then(|it| UnitFile::read(&dir.join(it)).ok());
            let strategy = text("merge_strategy").unwrap_or(Some(String::new()));
            let Some((file, strategy)) = file.map(Rc::new).zip(strategy) else {
                unit.has_unread_file = true;
                continue;
            };
            if strategy != "no_merge" {
                unit.files.insert(1, Rc::clone(&file));
            }
            unit.includes.push((include.name().into(), file));
        }
        Ok(Some(unit))
    }

    pub fn source(&self) -> Option<WrittenSource> {
        // An include that could not be read may replace the source of any other.
        let certain = if self.has_unread_file { &self.files[..1] } else { &self.files };
        let found =
            certain.iter().find_map(|file| Some((file, file.argument("terraform", "source")?)));
        let Some((file, source)) = found else {
            return self.has_unread_file.then(|| WrittenSource::in_file(&self.files[0].path, None));
        };
        self.strings.take();
        let line = file.hcl.line_at(source.span().start);
        Some(WrittenSource {
            place: format!("{}:{line}", files::shown(&file.path)),
            address: self.text(source, file),
            file: file.path.clone(),
            span: source.span(),
            line,
            strings: self.strings.take(),
        })
    }

    /// The file and line of each `generate` block that may write a module call.
    pub fn generated_calls(&self) -> Vec<(PathBuf, usize)> {
        static CALL: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r#"module\s+\\?"|"module\\?"\s*:|file\("#).expect("it is valid")
        });

        let mut found = Vec::new();
        for file in &self.files {
            let blocks = file.hcl.body.blocks_of("generate");
            let blocks = blocks.filter_map(|it| file.hcl.value_of(it, "contents"));
            let map = file.hcl.body.attribute("generate").map(|it| file.hcl.value(it));
            for contents in blocks.chain(map) {
                let text = &file.hcl.text()[contents.span()];
                if CALL.is_match(text) || !text.starts_with(['"', '<', '{']) {
                    found.push((file.path.clone(), file.hcl.line_at(contents.span().start)));
                }
            }
        }
        found
    }

    pub fn hooks(&self) -> UnitHooks {
        let mut labels = HashSet::new();
        for file in &self.files {
            let blocks = file.hcl.body.blocks_of("terraform");
            for hook in blocks.flat_map(|it| it.body.blocks_of("before_hook")) {
                let code = file.hcl.value_of(hook, "execute").map(|it| &file.hcl.text()[it.span()]);
                let words = code.unwrap_or_default().split(|c: char| !c.is_alphanumeric());
                let is_ours = words
                    .filter(|it| !it.is_empty())
                    .tuple_windows()
                    .any(|it: (_, _)| it == ("estate", "hook"));
                // The first of a label replaces the others.
                if labels.insert(hook.name()) && is_ours {
                    let has_common_label = hook.name() == "modules";
                    return if has_common_label {
                        UnitHooks::EasilyReplaced
                    } else {
                        UnitHooks::Present
                    };
                }
            }
        }
        if self.has_unread_file { UnitHooks::Unread } else { UnitHooks::Missing }
    }

    pub fn may_mention(&self, word: &str) -> bool {
        self.has_unread_file || self.files.iter().any(|file| file.hcl.text().contains(word))
    }

    /// The names in `inputs`, also inside a `merge`.
    pub fn inputs(&self) -> Vec<String> {
        let values =
            self.files.iter().filter_map(|it| Some(it.hcl.value(it.hcl.body.attribute("inputs")?)));
        let objects = values.flat_map(|value| arguments_of(value).unwrap_or(vec![value]));
        objects.flat_map(Expr::entries).map(|(name, _)| name).collect()
    }

    fn text(&self, code: Expr<'_>, file: &UnitFile) -> Option<String> {
        match self.evaluate(code.trimmed(), file)? {
            Evaluated::Text(text) => {
                Some(text).filter(|it| it.len() <= crate::limits::SOURCE_CHARS)
            }
            Evaluated::File(_) => None,
        }
    }

    fn evaluate(&self, code: Expr<'_>, file: &UnitFile) -> Option<Evaluated> {
        if self.steps.replace(self.steps.get() + 1) > MOST_STEPS {
            return None;
        }
        if let Some(template) = code.inside(Group::Quotes) {
            self.strings.borrow_mut().push(WrittenString {
                file: file.path.clone(),
                start: code.span().start,
                text: file.hcl.text()[code.span()].into(),
            });
            return code.string().or_else(|| self.template(template, file)).map(Evaluated::Text);
        }
        if let Some(arguments) = arguments_of(code) {
            let arguments =
                arguments.into_iter().map(|it| self.text(it, file)).collect::<Option<Vec<_>>>()?;
            return self.call(
                code.word(0),
                &arguments.iter().map(String::as_str).collect::<Vec<_>>(),
                file,
            );
        }
        let local = |file: &UnitFile, name| self.evaluate(file.argument("locals", name)?, file);
        match code.name().split('.').collect::<Vec<_>>()[..] {
            ["local", name] => local(file, name),
            ["local", outer, "locals", name] => match local(file, outer)? {
                Evaluated::File(other) => local(&other, name),
                Evaluated::Text(_) => None,
            },
            _ if file.stands_alone => None,
            ["include", "locals", name] => local(&self.includes.first()?.1, name),
            ["include", label, "locals", name] => {
                local(&self.includes.iter().find(|(it, _)| it == label)?.1, name)
            }
            ["values", name] => {
                let values = UnitFile::read(&self.dir.join("terragrunt.values.hcl")).ok()?;
                self.evaluate(values.hcl.value(values.hcl.body.attribute(name)?), &values)
            }
            _ => None,
        }
    }

    fn template(&self, parts: Expr<'_>, file: &UnitFile) -> Option<String> {
        let (mut text, mut at) = (String::new(), 0);
        while at < parts.len() {
            match parts.slice(at..parts.after(at)).inside(Group::Interpolation) {
                Some(inner) => text += &self.text(inner, file)?,
                None => text += Some(parts.word(at)).filter(|it| !it.contains(['\\', '$', '%']))?,
            }
            at = parts.after(at);
        }
        Some(text)
    }

    fn call(&self, function: &str, arguments: &[&str], file: &UnitFile) -> Option<Evaluated> {
        let dir = if file.stands_alone { file.path.parent()? } else { &self.dir };
        let above =
            |name: &str| dir.ancestors().skip(1).map(|it| it.join(name)).find(|it| it.exists());
        let repository = || dir.ancestors().find(|it| it.join(".git").exists());
        let path = match (function, arguments) {
            ("run_cmd", [.., "estate", "source", marker] | [.., "estate", "source", marker, _]) => {
                return Some(Evaluated::Text(format!("{PREFIX}{marker}")));
            }
            ("read_terragrunt_config", [path]) => {
                let other = UnitFile::read(&dir.join(path)).ok()?;
                return Some(Evaluated::File(UnitFile { stands_alone: true, ..other }.into()));
            }
            ("find_in_parent_folders", []) => above(TERRAGRUNT_FILE)?,
            ("find_in_parent_folders", [name]) => above(name)?,
            ("dirname", [path]) => Path::new(path).parent()?.into(),
            ("get_terragrunt_dir", []) => dir.into(),
            ("get_original_terragrunt_dir", []) => self.dir.clone(),
            ("get_parent_terragrunt_dir", []) if file.stands_alone => return None,
            ("get_parent_terragrunt_dir", []) if file.path != self.files[0].path => {
                file.path.parent()?.into()
            }
            ("get_parent_terragrunt_dir", []) if self.includes.len() == 1 => {
                self.includes[0].1.path.parent()?.into()
            }
            ("get_repo_root" | "get_path_to_repo_root", []) => repository()?.into(),
            _ => return None,
        };
        Some(Evaluated::Text(path.to_str()?.into()))
    }
}

/// `None` unless `code` is one call of a function.
fn arguments_of(code: Expr<'_>) -> Option<Vec<Expr<'_>>> {
    let inside = code.slice(1.min(code.len())..code.len()).inside(Group::Parentheses)?;
    let arguments =
        inside.split(|kind| kind == TokenKind::Symbol(b',')).into_iter().map(Expr::trimmed);
    (code.kind(0) == Some(TokenKind::Name)).then(|| arguments.filter(|it| it.len() > 0).collect())
}

#[test]
fn sources_are_followed_through_locals_and_includes() {
    let top = tempfile::tempdir().unwrap();
    let write = |path: &str, text: &str| files::write(&top.path().join(path), text).unwrap();
    write("env.hcl", "locals { version = \"v2\" }");
    write(
        "common/db.hcl",
        "locals { base = \"git@h:m//db\" }\nterraform { source = \"${local.base}?ref=v1\" }",
    );
    let include = "include \"db\" {\n path = \"${dirname(find_in_parent_folders(\"env.hcl\"))}/common/db.hcl\"\n}\n\
                   locals {\n env = read_terragrunt_config(find_in_parent_folders(\"env.hcl\"))\n loop = \"${local.loop}\"\n}\n";
    for (source, expected) in [
        ("", Some("git@h:m//db?ref=v1")),
        (
            "\"${include.db.locals.base}?ref=${local.env.locals.version}\"",
            Some("git@h:m//db?ref=v2"),
        ),
        (
            &marker_call(&Marker::parse("git::https://DB//a?ref=v3").unwrap()),
            Some("git::https://DB//a?ref=v3"),
        ),
        ("get_env(\"SOURCE\")", None),
        ("local.loop", None),
    ] {
        let block = if source.is_empty() {
            String::new()
        } else {
            format!("terraform {{\n source = {source}\n}}")
        };
        write("prod/terragrunt.hcl", &format!("{include}{block}"));
        let unit = UnitConfig::read(&top.path().join("prod")).unwrap().unwrap();
        assert_eq!(unit.source().unwrap().address.as_deref(), expected, "{source}");
    }
}
