data "platform-orchestrator_module_catalogue_entry" "network" {
  id = "network"
}

output "default_source" {
  value = data.platform-orchestrator_module_catalogue_entry.network.default_version.module_source
}
