# Mark 1.1.0 Defective. Nothing takes its place by itself.

resource "platform-orchestrator_module_version_lifecycle_transaction" "withdraw" {
  transitions = [{
    module_id                 = "bucket"
    module_version_id         = platform-orchestrator_stable_module_version_successor.stable.stable_version_uuid
    action                    = "mark-defective"
    expected_resource_version = 2
    reason                    = "Audits need 30 days of logs"
  }]

  depends_on = [platform-orchestrator_module_version_lifecycle_transaction.promote_stable]
}
