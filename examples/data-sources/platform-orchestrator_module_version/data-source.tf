data "platform-orchestrator_module_version" "first" {
  module_id  = "network"
  id         = "1.0.0"
  compare_to = "1.1.0"
}

output "history" {
  value = [for event in data.platform-orchestrator_module_version.first.events : event.to_status]
}
