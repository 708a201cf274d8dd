data "platform-orchestrator_environment" "existing" {
  project_id = "shop"
  id         = "europe"
}
