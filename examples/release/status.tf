# Shows where each version stands.

data "platform-orchestrator_module_versions" "bucket" {
  module_id          = platform-orchestrator_module_version.first.module_id
  include_deprecated = true
  include_defective  = true
}

output "versions" {
  value = {
    for version in data.platform-orchestrator_module_versions.bucket.versions :
    version.semantic_version => version.lifecycle_status
  }
}
