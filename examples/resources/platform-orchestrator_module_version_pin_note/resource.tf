resource "platform-orchestrator_module_version_pin_note" "extended" {
  pin_id = platform-orchestrator_module_version_pin.europe.id
  note   = "The freeze now lasts until February"
}
