//! A Terragrunt unit's own source: as its files say, and as its cache shows.

mod cache;
mod config;
mod rendered;

pub use self::cache::UnitCache;
pub use self::config::{UnitConfig, UnitHooks, WrittenSource, WrittenString, marker_call};
pub use self::rendered::RenderedUnit;

pub const HOOKS: &str = include_str!("hooks.hcl");

/// `text` with the labels that ours have now. Hooks of one label replace each other.
pub fn relabelled(text: &str) -> String {
    let mut text = text.replace("before_hook \"modules\"", "before_hook \"octl_gate\"");
    for kind in ["apply", "destroy", "failure"] {
        text = text
            .replace(&format!("_hook \"record_{kind}\""), &format!("_hook \"octl_record_{kind}\""));
    }
    text
}
