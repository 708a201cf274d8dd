//! The few keys that we read from a root's `.env`.

use std::path::Path;

use crate::estate::file_names::ENV_FILE;
use crate::files;
use crate::format::dotenv::DotEnv;

pub const SKIP_MODULES: &str = "SKIP_MODULES";
pub const PROJECT: &str = "PO_PROJECT";
pub const ENVIRONMENT: &str = "PO_ENVIRONMENT";
pub const CONFIRM_DEFECTIVE: &str = "PO_CONFIRM_DEFECTIVE";
pub const ENVIRONMENT_TYPE: &str = "PO_ENVIRONMENT_TYPE";
pub const KEYS: [&str; 5] =
    [SKIP_MODULES, PROJECT, ENVIRONMENT, ENVIRONMENT_TYPE, CONFIRM_DEFECTIVE];

pub fn load(dir: &Path) -> DotEnv {
    let path = dir.join(ENV_FILE);
    // A directory of that name is a Python environment. A pipe is how some vaults hand over secrets.
    let text =
        if path.exists() && !path.is_dir() { files::read_lossy(&path) } else { Ok(String::new()) };
    text.and_then(|text| DotEnv::parse(files::shown(&path), &text, &KEYS))
        .unwrap_or_else(DotEnv::unreadable)
}

/// The process wins over the file.
pub fn from_process(key: &str) -> Option<String> {
    std::env::var(key).ok().filter(|it| !it.is_empty())
}

/// Only the process can say this.
pub const TAKE_OVER: &str = "PO_TAKE_OVER";

pub fn is_set(variable: &str) -> bool {
    std::env::var(variable).is_ok_and(|value| matches!(&*value, "1" | "true"))
}
