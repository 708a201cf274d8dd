list "platform-orchestrator_resource_type" "resource_type" {
  provider = platform-orchestrator
}
