data "platform-orchestrator_module_version_usage" "first" {
  module_id  = "network"
  version_id = "1.0.0"
}

output "still_on_first" {
  value = data.platform-orchestrator_module_version_usage.first.environments[*].environment_id
}
