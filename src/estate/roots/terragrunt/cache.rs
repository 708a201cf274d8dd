//! What Terragrunt has fetched for a unit. No variable tells a hook, and `--source` can change it.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use aws_lc_rs::digest::{SHA1_FOR_LEGACY_USE_ONLY, digest};
use base64::Engine as _;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use itertools::Itertools;
use serde_json::Value;
use url::form_urlencoded;

use crate::domain::versions::address::{AddressParts, expand_shorthand};
use crate::estate::relative;
use crate::estate::roots::installed::checked_out_commit;
use crate::files;
use crate::source::normalised;

/// The copy of one repository or archive, whose name is a hash of its address.
pub struct UnitCache {
    package: PathBuf,
    /// From there to the directory in which the CLI runs.
    directory: String,
    /// A hash of the query, or for a local source of its files.
    version: String,
}

fn hash(text: &str) -> String {
    URL_SAFE_NO_PAD.encode(digest(&SHA1_FOR_LEGACY_USE_ONLY, text.as_bytes()))
}

fn output_of(command: &mut Command) -> Option<Vec<u8>> {
    command.stdin(Stdio::null()).output().ok().filter(|it| it.status.success()).map(|it| it.stdout)
}

/// The unit's `terraform` block. This runs its `run_cmd`s and reads its dependencies' outputs.
fn render(unit: &Path) -> Option<Value> {
    let mut command = Command::new("terragrunt");
    command.args(["render", "--format", "json", "--working-dir"]).arg(unit).current_dir(unit);
    Some(serde_json::from_slice::<Value>(&output_of(&mut command)?).ok()?["terraform"].take())
}

/// What the unit's `extra_arguments` add to `command`.
pub fn extra_arguments(unit: &Path, command: &str) -> Vec<String> {
    let rendered = render(unit).unwrap_or_default();
    let blocks = rendered["extra_arguments"].as_object().into_iter().flat_map(|it| it.values());
    let mut words = Vec::new();
    for block in blocks {
        let list = |key| block[key].as_array().into_iter().flatten().filter_map(Value::as_str);
        if list("commands").any(|it| it == command) {
            let optional = list("optional_var_files").filter(|it| Path::new(it).exists());
            words.extend(list("arguments").map(String::from));
            words.extend(
                list("required_var_files").chain(optional).map(|it| format!("-var-file={it}")),
            );
        }
    }
    words
}

impl UnitCache {
    /// `None` if `work` is not in one.
    pub fn around(work: &Path) -> Option<Self> {
        work.ancestors().find_map(|package| {
            let version = files::read_lossy(&package.join(".terragrunt-source-version")).ok()?;
            Some(Self { package: package.into(), directory: relative(package, work), version })
        })
    }

    pub fn is_of_local_source(&self) -> bool {
        self.version.len() != hash("").len()
    }

    pub fn rendered_source(unit: &Path) -> Option<String> {
        render(unit)?["source"].as_str().map(String::from)
    }

    pub fn commit(&self) -> Option<String> {
        checked_out_commit(&self.package)
    }

    /// Whether this is what Terragrunt fetches for `source`.
    pub fn holds(&self, source: &str) -> bool {
        let source = expand_shorthand(source);
        let AddressParts { package, directory, query, .. } = AddressParts::of(&source);
        let package = match package.trim_start_matches("git::").split_once(':') {
            Some((login, path)) if login.contains('@') => format!("git::ssh://{login}/{path}"),
            _ => package.into(),
        };
        let pairs = form_urlencoded::parse(query.as_bytes()).sorted();
        let query = form_urlencoded::Serializer::new(String::new()).extend_pairs(pairs).finish();
        self.package.ends_with(hash(&package))
            && self.version == hash(&query)
            && normalised("", directory.unwrap_or_default()).as_ref() == Some(&self.directory)
    }

    /// The address that the clone itself gives, at its commit.
    pub fn cloned_source(&self) -> Option<String> {
        let (commit, mut git) = (self.commit()?, Command::new("git"));
        git.args(["config", "--file"])
            .arg(self.package.join(".git/config"))
            .arg("remote.origin.url");
        let url = files::output_text(&output_of(&mut git)?).into_owned();
        Some(format!("git::{}//{}?ref={commit}", url.trim(), self.directory))
    }
}
