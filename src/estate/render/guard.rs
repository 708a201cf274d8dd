//! A local value that fails the plan once the generated files are out of date.
//!
//! Unlike a check or a precondition, a local also fires under `-target`, and leaves nothing in the
//! plan or the state. Of `.env` and Terraform files it hashes only the parts that we read, so
//! editing a resource or rotating a secret needs no new run.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex::Regex;
use sha2::{Digest, Sha256};

use super::header;
use crate::error::Result;
use crate::estate::file_names::{ENV_FILE, MANIFEST_FILE, OVERRIDES_FILE, SETTINGS_FILE};
use crate::estate::manifest::marker;
use crate::estate::roots::env_file;
use crate::estate::roots::root::WorkspacePins;
use crate::estate::{Estate, Root, relative};
use crate::files;
use crate::format::hcl::write::quoted;

const LISTING: &str = "# Goes with: ";

/// Added to a guard while it is not yet known what its skips would destroy.
pub const UNCHECKED: &str = "\nlocals {\n  _octl_unchecked = \
    tobool(\"UNCHECKED: `octl estate generate` did not finish. Run it again.\")\n}\n";

// These mean the same to Go and to Rust, and match only ASCII, which the CLIs never normalise.
static MARKERS: LazyLock<Regex> =
    LazyLock::new(|| pattern(&format!(r#"{}[A-Za-z0-9_]+(?:(?://|\?)[!#-~]*)?""#, marker::PREFIX)));
static SETTINGS: LazyLock<Regex> = LazyLock::new(|| {
    pattern(&format!(
        r#"(?:#[ -~]*)?(?:{})[ \t]*=[ \t]*(?:"[\t\r\n !#-~]*"|'[\t\r\n -&(-~]*'|[\t -~]*)"#,
        env_file::KEYS.join("|")
    ))
});

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("a constant pattern")
}

fn sha256(bytes: impl AsRef<[u8]>) -> String {
    hex::encode(Sha256::digest(bytes))
}

fn excerpts(text: &str, pattern: &Regex) -> String {
    sha256(pattern.find_iter(text).map(|found| found.as_str()).collect::<Vec<_>>().join("\n"))
}

/// What the guard's expression gives for the file at `path`. A missing file counts as empty.
fn digest(path: &Path, pattern: Option<&Regex>) -> Result<String> {
    let bytes = if path.is_file() {
        fs::read(path).map_err(|cause| files::failure("read", path, &cause))?
    } else {
        Vec::new()
    };
    Ok(pattern
        .zip(std::str::from_utf8(&bytes).ok())
        .map_or_else(|| sha256(&bytes), |(pattern, text)| excerpts(text, pattern)))
}

/// `generated` is every other file that is written for this root.
pub fn render<'a>(
    estate: &Estate,
    root: &Root,
    generated: impl Iterator<Item = (&'a Path, &'a str)>,
) -> Result<String> {
    let (home, work) = (&root.paths.home, &root.paths.work);
    let beside =
        |path: &Path| format!("\"${{path.module}}/{}", &quoted(&relative(work, path))[1..]);
    // Terragrunt's copy lies at an unknown depth, and has no dotfiles.
    let original =
        |path: &Path| if home == work { beside(path) } else { quoted(&path.to_string_lossy()) };

    let mut whole = BTreeMap::new();
    for path in
        [estate.dir.join(MANIFEST_FILE), estate.dir.join(SETTINGS_FILE), home.join(OVERRIDES_FILE)]
    {
        whole.insert(original(&path), digest(&path, None)?);
    }
    let mut out = header();
    for (path, text) in generated {
        // Another root may rewrite the files of a child that both use.
        whole.insert(beside(path), sha256(text));
        _ = writeln!(out, "{LISTING}{}", relative(work, path));
    }
    let env = home.join(ENV_FILE);
    // The CLI would wait on a pipe, or take what was meant for the next reader.
    let is_pipe = env.exists() && !env.is_file() && !env.is_dir();
    let mut env = BTreeMap::from([(original(&env), digest(&env, Some(&SETTINGS))?)]);
    env.retain(|_, _| !is_pipe);
    let mut code = BTreeMap::new();
    for directory in &root.directories {
        for file in
            directory.files.iter().filter(|file| file.hcl.body.blocks_of("module").next().is_some())
        {
            let path = directory.path.join(&file.name);
            code.insert(
                beside(&path),
                if file.is_utf8 { excerpts(file.text(), &MARKERS) } else { digest(&path, None)? },
            );
        }
    }

    let mut changed = String::new();
    for (files, pattern) in [(whole, None), (env, Some(&*SETTINGS)), (code, Some(&*MARKERS))] {
        changed += "    [for pair in [\n";
        files.iter().for_each(|(path, hash)| _ = writeln!(changed, "      [{path}, \"{hash}\"],"));
        let excerpts = pattern.map(|pattern| {
            format!(
                "sha256(join(\"\\n\", regexall({}, file(pair[0])))), ",
                quoted(pattern.as_str())
            )
        });
        _ = writeln!(
            changed,
            "    ] : basename(pair[0]) if pair[1] != try({}filesha256(pair[0]), sha256(\"\"))],",
            excerpts.unwrap_or_default()
        );
    }
    // Pins, and what a skip would destroy, differ from one workspace to the next.
    let WorkspacePins { is_pinned, pinned_workspaces } = &root.workspace_pins;
    if *is_pinned || root.skipped().next().is_some() {
        let own = quoted(&root.workspace);
        _ = writeln!(changed, "    terraform.workspace == {own} ? [] : [\"the workspace\"],");
    } else if !pinned_workspaces.is_empty() {
        let pinned = pinned_workspaces.iter().map(|it| quoted(it)).collect::<Vec<_>>().join(", ");
        let selected = r#"trim(lower(replace(terraform.workspace, "/[^A-Za-z0-9]+/", "-")), "-")"#;
        _ = writeln!(changed, "    contains([{pinned}], {selected}) ? [\"the workspace\"] : [],");
    }
    // While planning, the time is unknown and the splat evaluates its index. While applying, it
    // splats null and evaluates nothing, so a saved plan cannot fail after its changes. Without
    // the settings, as on a remote runner, there is nothing to compare with.
    let settings = original(&estate.dir.join(SETTINGS_FILE));
    Ok(format!(
        r#"{out}
locals {{
  _octl_guard = (timestamp() == "" ? {{ ok = true }} : null)[*][[for changed in [concat(
{changed}    )] : length(changed) == 0 || !fileexists({settings}) ? "ok" : tobool("STALE: ${{join(", ", changed)}} changed. Run `octl estate generate`, then init.")
  ][0]]
}}
"#
    ))
}

/// The files that an earlier guard was written with.
pub fn listed_in(guard: &Path) -> impl Iterator<Item = PathBuf> {
    let text = files::Document::decode(&fs::read(guard).unwrap_or_default()).text;
    let listed = text.lines().filter_map(|line| {
        dunce::canonicalize(guard.with_file_name(line.strip_prefix(LISTING)?)).ok()
    });
    listed.collect::<Vec<_>>().into_iter()
}
