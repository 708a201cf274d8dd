list "platform-orchestrator_module_version_pin" "module_version_pin" {
  provider = platform-orchestrator

  config {
    module_id = "network"
  }
}
