//! `octl` by hand.

mod bodies;
mod commands;
mod export;
mod store;

/// Module `net` with 1.0.0 Proposed, and its definition in `net.yaml`.
pub const NET: &str = r#"
cat >net.yaml <<'EOF'
semantic_version: 1.0.0
module_source: inline
module_source_code: |
  output "a" {
    value = 1
  }
module_inputs: {replicas: 2}
module_params: {}
provider_mapping: {}
dependencies: {}
coprovisioned: []
EOF
octl create rt any --set output_schema={}
octl create module-catalogue-entry --set id=net --set resource_type=any
octl create module-version net --set-yaml @net.yaml
"#;

pub const PROMOTE: &str =
    "octl update module-version net 1.0.0 --action promote --expected-version 1 --reason go";

pub fn with_net() -> crate::support::Sandbox {
    let sandbox = crate::support::Sandbox::new();
    sandbox.sh(NET).succeeded();
    sandbox
}
