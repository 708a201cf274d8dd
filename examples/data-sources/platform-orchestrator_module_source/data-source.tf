data "platform-orchestrator_module_source" "dns" {
  repo = "../terraform-modules"
  url  = "https://example.com/terraform-modules.git"
  tag  = "dns/v1.0.0"

  lifecycle {
    postcondition {
      condition     = self.bump_is_sufficient
      error_message = "The version number is too small for these changes."
    }
  }
}

resource "platform-orchestrator_module_version" "dns" {
  module_id        = data.platform-orchestrator_module_source.dns.module_id
  semantic_version = data.platform-orchestrator_module_source.dns.semantic_version
  definition       = data.platform-orchestrator_module_source.dns.definition
}
