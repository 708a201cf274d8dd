# Environments that are already pinned keep their pins.
resource "platform-orchestrator_module_version_pin_bulk_operation" "freeze" {
  module_uuid       = platform-orchestrator_module_version_pin.europe.module_uuid
  environment_uuids = [platform-orchestrator_environment.europe.uuid]
  action            = "pin"
  reason            = "Hold production on what it runs"
}
