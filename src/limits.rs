//! Every size limit on user input. `docs/guides/limits.md` lists the same numbers.

use crate::error::{Code, Error, Result};

pub const REQUEST_BYTES: usize = 4 << 20;
pub const JSON_DEPTH: usize = 64;
/// In memory, a small object takes some eighty times its length.
pub const JSON_VALUES: usize = 250_000;
/// A page of versions ends early once their definitions are this large.
pub const PAGE_BYTES: usize = 4 << 20;
/// The definitions that one data source puts into Terraform's state.
pub const STATE_BYTES: usize = 16 << 20;
/// The `versions` of one `module_releases`. A plan sends them three times in one message.
pub const RELEASES_BYTES: usize = 64 << 20;

/// Of one package, with each link counted as what it leads to.
pub const PACKAGE_BYTES: usize = 100 << 20;
pub const PACKAGE_FILES: usize = 5_000;
/// Its Terraform files and READMEs, which are read into memory together.
pub const PACKAGE_TEXT_BYTES: usize = 16 << 20;
/// Its list of files, which every request of an upload repeats.
pub const PACKAGE_LIST_BYTES: usize = 1 << 20;
pub const PACKAGE_PATH_BYTES: usize = 1_000;

pub const SOURCE_CHARS: usize = 2_000;
pub const INLINE_CODE_BYTES: usize = 1 << 20;
pub const COLLECTION_ENTRIES: usize = 1_000;
pub const SOURCE_REVISION_CHARS: usize = 500;
pub const RELEASE_NOTES_CHARS: usize = 10_000;
pub const SEMVER_CHARS: usize = 256;

pub const ID_CHARS: usize = 100;
pub const REASON_CHARS: usize = 2_000;
pub const DESCRIPTION_CHARS: usize = 2_000;
pub const SHORT_TEXT_CHARS: usize = 200;
pub const TAGS: usize = 50;
pub const DISPLAY_NAME_CHARS: usize = 60;
pub const BULK_ENVIRONMENTS: usize = 500;
/// Environments and wanted modules together, in one request for many environments.
pub const FLEET_ITEMS: usize = 50_000;
pub const TRANSITIONS: usize = 100;

pub const CONTRACT_BYTES: usize = 65_536;
pub const CONTRACT_DEPTH: usize = 16;
pub const CONTRACT_NODES: usize = 64;
/// About a second of checking one definition.
pub const CONTRACT_STEPS: usize = 100_000_000;

pub const HCL_BLOCK_DEPTH: usize = 256;
/// Of one module or root, counting a child's calls again for each way to reach it.
pub const MODULE_CALLS: usize = 50_000;

pub fn check_document_size(bytes: usize) -> Result<()> {
    if bytes <= REQUEST_BYTES {
        return Ok(());
    }
    Err(Error::new(
        Code::TooLarge,
        format!("the document is larger than {} MiB", REQUEST_BYTES >> 20),
    )
    .hint("Keep large code in git, and publish its address."))
}

pub fn check_module_calls(calls: usize) -> Result<()> {
    if calls <= MODULE_CALLS {
        return Ok(());
    }
    Err(Error::new(
        Code::TooLarge,
        format!("its local modules make more than {MODULE_CALLS} calls"),
    )
    .hint("Each call of a local module repeats that module's own calls. Split it up."))
}
