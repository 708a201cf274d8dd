data "platform-orchestrator_provider" "existing" {
  provider_type = "aws"
  id            = "europe"
}
