list "platform-orchestrator_environment_type" "environment_type" {
  provider = platform-orchestrator
}
