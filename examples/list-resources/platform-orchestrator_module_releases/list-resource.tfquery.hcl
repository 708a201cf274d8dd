list "platform-orchestrator_module_releases" "module_releases" {
  provider = platform-orchestrator
}
