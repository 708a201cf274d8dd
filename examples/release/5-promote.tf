# Promote 1.1.0. That deprecates 1.0.0.

resource "platform-orchestrator_module_version_lifecycle_transaction" "promote_stable" {
  transitions = [{
    module_id                 = "bucket"
    module_version_id         = platform-orchestrator_stable_module_version_successor.stable.stable_version_uuid
    action                    = "promote"
    expected_resource_version = 1
    reason                    = "Shorter retention saves money"
  }]
}
