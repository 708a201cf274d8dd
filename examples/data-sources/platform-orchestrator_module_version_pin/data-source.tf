data "platform-orchestrator_module_version_pin" "freeze" {
  id = var.pin_uuid
}
