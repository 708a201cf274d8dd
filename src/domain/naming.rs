//! What the provider is called, and how names in git and on disk map to names in the catalogue.

use super::Slug;

pub const PROVIDER_NAME: &str = "platform-orchestrator";
pub const PROVIDER_ADDRESS: &str = "terraform.local/local/platform-orchestrator";

/// `network_peering` is `network-peering`.
pub fn slug(name: &str) -> Result<Slug, String> {
    let words: Vec<_> =
        name.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    words.join("-").to_ascii_lowercase().parse()
}
