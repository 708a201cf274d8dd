//! What the hook before an apply hands to the hooks after it.

use std::fs;
use std::path::Path;

use crate::error::Result;
use crate::estate::gate::record::PendingApply;
use crate::files;
use crate::format::json;

/// Lies in Terragrunt's working directory from the hook that lets an apply pass to the one that
/// records its end. It holds null if there is nothing to record.
const PENDING_APPLY: &str = ".octl-apply";

pub fn keep_pending_apply(pending: Option<&PendingApply>) -> Result<()> {
    files::write_generated(Path::new(PENDING_APPLY), &json::to_string(&pending))
}

/// `None` if the hook has not let an apply pass.
pub fn take_pending_apply() -> Result<Option<Option<PendingApply>>> {
    let path = Path::new(PENDING_APPLY);
    if !path.exists() {
        return Ok(None);
    }
    let text = fs::read(path).map_err(|cause| files::failure("read", path, &cause))?;
    fs::remove_file(path).map_err(|cause| files::failure("remove", path, &cause))?;
    Ok(serde_json::from_slice(&text).ok())
}
