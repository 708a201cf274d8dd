# Publish 1.0.0. It starts Proposed.

terraform {
  required_providers {
    platform-orchestrator = { source = "terraform.local/local/platform-orchestrator" }
  }
}

locals {
  bucket = {
    module_source      = "inline"
    module_source_code = "output \"name\" { value = \"logs\" }"
    module_inputs      = { retention_days = 30 }
    module_params      = {}
    provider_mapping   = {}
    dependencies       = {}
    coprovisioned      = []
  }
}

resource "platform-orchestrator_resource_type" "bucket" {
  id              = "bucket"
  output_schema   = jsonencode({})
  deletion_policy = "retain"
}

resource "platform-orchestrator_module_catalogue_entry" "bucket" {
  id            = "bucket"
  resource_type = platform-orchestrator_resource_type.bucket.id
}

resource "platform-orchestrator_module_version" "first" {
  module_id        = platform-orchestrator_module_catalogue_entry.bucket.id
  semantic_version = "1.0.0"
  definition       = jsonencode(local.bucket)
}
