//! What only Terragrunt can say of a unit. Asking runs its `run_cmd`s and reads its dependencies'
//! outputs, so that is done at most once, and only if its files may hold the answer.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::OnceLock;

use serde_json::Value;

use super::UnitConfig;
use crate::domain::packages::normalised;
use crate::error::{Code, Error, Result};
use crate::files;

pub struct RenderedUnit {
    dir: PathBuf,
    rendered: OnceLock<Option<Value>>,
}

impl RenderedUnit {
    pub fn of(dir: &Path) -> Self {
        Self { dir: dir.into(), rendered: OnceLock::new() }
    }

    fn rendered(&self) -> Result<&Value> {
        let render = || {
            let mut command = Command::new("terragrunt");
            command.args(["render", "--format", "json", "--working-dir"]).arg(&self.dir);
            let output = command.current_dir(&self.dir).stdin(Stdio::null()).output().ok()?;
            serde_json::from_slice(&output.stdout).ok().filter(|_| output.status.success())
        };
        self.rendered.get_or_init(render).as_ref().ok_or_else(|| {
            let message = format!("`terragrunt render` failed in {}", files::shown(&self.dir));
            Error::new(Code::Unavailable, message)
                .hint("Run it there to see why. The hooks need terragrunt on the PATH.")
        })
    }

    /// The blocks at `pointer`, if the unit may have the word `name` in any of its files.
    fn blocks(&self, name: &str, pointer: &str) -> Result<Vec<&Value>> {
        let is_named_elsewhere = std::env::var_os("TG_CONFIG").is_some();
        if !is_named_elsewhere
            && UnitConfig::read(&self.dir)?.is_some_and(|it| !it.may_mention(name))
        {
            return Ok(Vec::new());
        }
        let blocks = self.rendered()?.pointer(pointer).and_then(Value::as_object);
        Ok(blocks.into_iter().flat_map(|it| it.values()).collect())
    }

    pub fn source(&self) -> Option<String> {
        self.rendered().ok()?["terraform"]["source"].as_str().map(String::from)
    }

    /// What its `extra_arguments` add to `command`. No hook is told of them.
    pub fn extra_arguments(&self, command: &str) -> Result<Vec<String>> {
        let mut words = Vec::new();
        for block in self.blocks("extra_arguments", "/terraform/extra_arguments")? {
            let list = |key| block[key].as_array().into_iter().flatten().filter_map(Value::as_str);
            if list("commands").any(|it| it == command) {
                let optional = list("optional_var_files").filter(|it| Path::new(it).exists());
                let files = list("required_var_files").chain(optional);
                words.extend(list("arguments").map(String::from));
                words.extend(files.map(|it| format!("-var-file={it}")));
            }
        }
        Ok(words)
    }

    /// The workspace that a hook of its own selects for `command`, perhaps after ours has run.
    pub fn workspace_of_hooks(&self, command: &str) -> Result<Option<String>> {
        for block in self.blocks("select", "/terraform/before_hook")? {
            let list = |key| block[key].as_array().into_iter().flatten().filter_map(Value::as_str);
            let words = list("execute").flat_map(str::split_whitespace);
            let words: Vec<_> = words.filter(|it| !it.starts_with('-')).collect();
            let name = words.windows(3).find(|it| it[..2] == ["workspace", "select"]);
            let name =
                name.map(|it| it[2].trim_matches(['"', '\'', ';'])).filter(|it| !it.contains('$'));
            if let Some(name) = name.filter(|_| list("commands").any(|it| it == command)) {
                return Ok(Some(name.into()));
            }
        }
        Ok(None)
    }

    /// The files of its `generate` blocks, where their first line may not give them away.
    pub fn unsigned_files(&self) -> Result<Vec<String>> {
        let mut blocks = self.blocks("disable_signature", "/generate")?;
        blocks.extend(self.blocks("comment_prefix", "/generate")?);
        Ok(blocks.iter().filter_map(|it| normalised("", it["path"].as_str()?)).collect())
    }
}
