list "platform-orchestrator_module_support_line" "module_version" {
  provider = platform-orchestrator

  config {
    module_id = "network"
  }
}
