# Environments that are already pinned keep their pins.
resource "platform-orchestrator_module_version_pin_bulk_operation" "freeze" {
  module_id    = platform-orchestrator_module_version_pin.europe.module_id
  environments = ["shop/europe"]
  action       = "pin"
  reason       = "Hold production on what it runs"
}
