list "platform-orchestrator_provider" "provider" {
  provider = platform-orchestrator
}
