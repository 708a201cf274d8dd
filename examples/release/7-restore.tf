# Restore 1.0.0, the preceding Default.

resource "platform-orchestrator_module_version_lifecycle_transaction" "restore" {
  transitions = [{
    module_id                 = "bucket"
    module_version_id         = platform-orchestrator_module_version.first.id
    action                    = "restore"
    expected_resource_version = 3
    reason                    = "Back to the last good release"
  }]

  depends_on = [platform-orchestrator_module_version_lifecycle_transaction.withdraw]
}
