//! The few keys that we read from a root's `.env`.

use std::path::Path;

use crate::estate::file_names::ENV_FILE;
use crate::files;
use crate::format::dotenv::DotEnv;

pub const SKIP_MODULES: &str = "SKIP_MODULES";
pub const PROJECT: &str = "PO_PROJECT";
pub const ENVIRONMENT: &str = "PO_ENVIRONMENT";
pub const CONFIRM_DEFECTIVE: &str = "PO_CONFIRM_DEFECTIVE";
pub const KEYS: [&str; 4] = [SKIP_MODULES, PROJECT, ENVIRONMENT, CONFIRM_DEFECTIVE];

pub fn load(dir: &Path) -> DotEnv {
    let path = dir.join(ENV_FILE);
    // A directory of that name is a Python environment.
    let text = if path.is_file() { files::read_lossy(&path) } else { Ok(String::new()) };
    text.and_then(|text| DotEnv::parse(files::shown(&path), &text, &KEYS))
        .unwrap_or_else(DotEnv::unreadable)
}
