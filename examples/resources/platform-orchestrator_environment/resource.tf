resource "platform-orchestrator_environment" "europe" {
  id          = "europe"
  project_id  = platform-orchestrator_project.shop.id
  env_type_id = platform-orchestrator_environment_type.production.id
}
