resource "platform-orchestrator_module_support_line" "first" {
  module_id = platform-orchestrator_module_version.first.module_id
  line      = "1.0"
  until     = "2099-03-31"
  reason    = "Payments moves after its audit"
}
