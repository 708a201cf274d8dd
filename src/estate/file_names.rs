//! The names of the files that the estate reads and writes.

pub const SETTINGS_FILE: &str = "estate.toml";
pub const MANIFEST_FILE: &str = "module_versions.json";
pub const OVERRIDES_FILE: &str = ".module_overrides.yml";
pub const ENV_FILE: &str = ".env";

pub const OVERRIDE: &str = "override.tf";
/// Hides `override.tf` from OpenTofu. Written only where `.tofu` files make the two CLIs differ.
pub const TOFU_OVERRIDE: &str = "override.tofu";
pub const GUARD: &str = "module_versions.guard.tf";
pub const STUBS: &str = "skipped_modules";

/// Carries a Terragrunt unit's evidence inside its saved plans.
pub const CARRIER: &str = "module_versions.unit.tf";
pub const TERRAGRUNT_FILE: &str = "terragrunt.hcl";
pub const UNIT_FILES: [&str; 2] = [TERRAGRUNT_FILE, "terragrunt.hcl.json"];
/// Where Terragrunt generates the units of a stack.
pub const STACK: &str = ".terragrunt-stack";
pub const STACK_FILE: &str = "terragrunt.stack.hcl";
pub const HOOKS_FILE: &str = "octl.hcl";
