# Promote 1.0.0 to Default.

resource "platform-orchestrator_module_version_lifecycle_transaction" "promote_first" {
  transitions = [{
    module_id                 = "bucket"
    module_version_id         = platform-orchestrator_module_version.first.id
    action                    = "promote"
    expected_resource_version = 1
    reason                    = "First release"
  }]
}
