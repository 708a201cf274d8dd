resource "platform-orchestrator_module_catalogue_entry" "network" {
  id            = "network"
  resource_type = platform-orchestrator_resource_type.network.id
  display_name  = "Network"
  tags          = { team = "platform" }
}
