data "platform-orchestrator_module_resolution" "allowed" {
  project_id     = "shop"
  environment_id = "europe"
  module_id      = "network"

  lifecycle {
    postcondition {
      condition     = self.allowed
      error_message = coalesce(self.refusal_reason, "Refused")
    }
  }
}
