list "platform-orchestrator_module_version" "module_version" {
  provider = platform-orchestrator

  config {
    module_id = "network"
  }
}
