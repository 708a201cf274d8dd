data "platform-orchestrator_environment_type" "existing" {
  id = "production"
}
