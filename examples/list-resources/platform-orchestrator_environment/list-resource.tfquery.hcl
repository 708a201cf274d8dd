list "platform-orchestrator_environment" "environment" {
  provider = platform-orchestrator

  config {
    project_id = "shop"
  }
}
