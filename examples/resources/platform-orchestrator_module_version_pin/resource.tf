# The environment's last recorded deployment must run this version.
resource "platform-orchestrator_module_version_pin" "europe" {
  project_uuid     = platform-orchestrator_project.shop.uuid
  environment_uuid = platform-orchestrator_environment.europe.uuid
  module_uuid      = platform-orchestrator_module_catalogue_entry.network.uuid
  version_uuid     = platform-orchestrator_module_version.first.id
  reason           = "Change freeze until January"
}
