//! What the provider is called, and how names in git and on disk map to names in the catalogue.

use super::{SemVer, Slug};

pub const PROVIDER_NAME: &str = "platform-orchestrator";
pub const PROVIDER_ADDRESS: &str = "terraform.local/local/platform-orchestrator";

/// `network_peering` is `network-peering`.
pub fn slug(name: &str) -> Result<Slug, String> {
    let words: Vec<_> =
        name.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    words.join("-").to_ascii_lowercase().parse()
}

/// `network/v1.8.0` is 1.8.0, and so are `v1.8.0` and `1.8.0`.
pub fn number(tag: &str) -> Option<SemVer> {
    let last = tag.rsplit('/').next()?;
    last.strip_prefix('v').unwrap_or(last).parse().ok()
}

/// A tag like `pattern`, for another number.
pub fn retag(pattern: &str, new: &str) -> String {
    let old = number(pattern).map(|old| old.to_string());
    format!("{}{new}", old.and_then(|old| pattern.strip_suffix(&old)).unwrap_or("v"))
}
