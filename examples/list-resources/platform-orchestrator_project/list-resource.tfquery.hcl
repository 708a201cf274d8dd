list "platform-orchestrator_project" "project" {
  provider = platform-orchestrator
}
