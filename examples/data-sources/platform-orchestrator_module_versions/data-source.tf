data "platform-orchestrator_module_versions" "network" {
  module_id          = "network"
  include_deprecated = true
}

output "statuses" {
  value = {
    for version in data.platform-orchestrator_module_versions.network.versions :
    version.semantic_version => version.lifecycle_status
  }
}
