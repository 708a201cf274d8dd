data "platform-orchestrator_project" "existing" {
  id = "shop"
}
