resource "platform-orchestrator_module_version_lifecycle_transaction" "promote" {
  transitions = [{
    module_id                 = "network"
    module_version_id         = platform-orchestrator_stable_module_version_successor.network.stable_version_uuid
    action                    = "promote"
    expected_resource_version = 1
    reason                    = "Approved for all environments"
  }]
}
