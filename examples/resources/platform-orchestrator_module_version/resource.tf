locals {
  commit = "4f0c1d7a9be25f3386d1c0a7e4b2f95d8c3a6e10"

  network = {
    module_source    = "git::https://example.com/modules.git//network?ref=${local.commit}"
    source_revision  = local.commit
    module_params    = { cidr = { type = "string" } }
    module_inputs    = {}
    provider_mapping = {}
    dependencies     = {}
    coprovisioned    = []
  }
}

resource "platform-orchestrator_module_version" "first" {
  module_id         = platform-orchestrator_module_catalogue_entry.network.id
  semantic_version  = "1.0.0"
  definition        = jsonencode(local.network)
  lifecycle_status  = "default"
  transition_reason = "First release"
}

# Without lifecycle_status it starts Proposed, and others may move it on.
resource "platform-orchestrator_module_version" "candidate" {
  module_id        = platform-orchestrator_module_version.first.module_id
  semantic_version = "1.1.0-rc.1"
  definition       = jsonencode(merge(local.network, { module_inputs = { flow_logs = true } }))
  supersede_reason = "Replaced by the next candidate"
}
