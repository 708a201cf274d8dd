resource "platform-orchestrator_environment_type" "production" {
  id            = "production"
  is_production = true
}
