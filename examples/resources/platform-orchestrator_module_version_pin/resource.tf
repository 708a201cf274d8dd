# The environment's last recorded deployment must run this version.
resource "platform-orchestrator_module_version_pin" "europe" {
  project_id       = "shop"
  environment_id   = platform-orchestrator_environment.europe.id
  module_id        = "network"
  semantic_version = platform-orchestrator_module_version.first.semantic_version
  reason           = "Change freeze until January"
}
