# Publish a candidate. A prerelease can be Proposed, but never the Default.

resource "platform-orchestrator_module_version" "candidate" {
  module_id        = "bucket"
  semantic_version = "1.1.0-rc.1"
  definition       = jsonencode(merge(local.bucket, { module_inputs = { retention_days = 7 } }))

  depends_on = [platform-orchestrator_module_version_lifecycle_transaction.promote_first]
}
