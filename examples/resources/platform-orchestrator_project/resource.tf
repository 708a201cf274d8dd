resource "platform-orchestrator_project" "shop" {
  id           = "shop"
  display_name = "Web shop"
}
