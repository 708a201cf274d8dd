
resource "platform-orchestrator_environment" "europe" {
  id          = "europe"
  project_id  = platform-orchestrator_project.shop.id
  env_type_id = platform-orchestrator_environment_type.production.id
}

resource "platform-orchestrator_environment_type" "production" {
  id            = "production"
  is_production = true
}

resource "platform-orchestrator_module_catalogue_entry" "network" {
  id            = "network"
  resource_type = platform-orchestrator_resource_type.network.id
  display_name  = "Network"
  tags          = { team = "platform" }
}

resource "platform-orchestrator_module_releases" "vpc" {
  module_id       = "vpc"
  default_version = "1.1.0"
  reason          = "CHG-1042"

  versions = {
    "1.0.0"      = { module_source = "terraform-aws-modules/vpc/aws", source_revision = "6.0.0" }
    "1.0.1"      = { module_source = "terraform-aws-modules/vpc/aws", source_revision = "6.0.1", defective = "Opens port 22" }
    "1.1.0"      = { module_source = "terraform-aws-modules/vpc/aws", source_revision = "6.1.0" }
    "1.2.0-rc.1" = { module_source_code = "output \"id\" { value = \"vpc\" }" }
  }
}

resource "platform-orchestrator_module_support_line" "first" {
  module_id = platform-orchestrator_module_version.first.module_id
  line      = "1.0"
  until     = "2099-03-31"
  reason    = "Payments moves after its audit"
}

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

resource "platform-orchestrator_module_version_lifecycle_transaction" "promote" {
  transitions = [{
    module_id                 = "network"
    module_version_id         = platform-orchestrator_stable_module_version_successor.network.stable_version_uuid
    action                    = "promote"
    expected_resource_version = 1
    reason                    = "Approved for all environments"
  }]
}

# The environment's last recorded deployment must run this version.
resource "platform-orchestrator_module_version_pin" "europe" {
  project_id       = "shop"
  environment_id   = platform-orchestrator_environment.europe.id
  module_id        = "network"
  semantic_version = platform-orchestrator_module_version.first.semantic_version
  reason           = "Change freeze until January"
}

# Environments that are already pinned keep their pins.
resource "platform-orchestrator_module_version_pin_bulk_operation" "freeze" {
  module_id    = platform-orchestrator_module_version_pin.europe.module_id
  environments = ["shop/europe"]
  action       = "pin"
  reason       = "Hold production on what it runs"
}

resource "platform-orchestrator_module_version_pin_note" "extended" {
  pin_id = platform-orchestrator_module_version_pin.europe.id
  note   = "The freeze now lasts until February"
}

resource "platform-orchestrator_project" "shop" {
  id           = "shop"
  display_name = "Web shop"
}

resource "platform-orchestrator_provider" "aws" {
  provider_type      = "aws"
  id                 = "europe"
  source             = "hashicorp/aws"
  version_constraint = "~> 6.0"
  configuration      = jsonencode({ region = "eu-west-1" })
}

resource "platform-orchestrator_resource_type" "network" {
  id            = "network"
  description   = "A private network"
  output_schema = jsonencode({})

  # Every version must let its callers choose the address range.
  module_contract = jsonencode({
    type       = "object"
    properties = { module_params = { required = ["cidr"] } }
  })

  # Release history refers to it for good.
  deletion_policy = "retain"
}

resource "platform-orchestrator_stable_module_version_successor" "network" {
  module_id                            = platform-orchestrator_module_version.candidate.module_id
  prerelease_version_id                = platform-orchestrator_module_version.candidate.id
  expected_prerelease_resource_version = platform-orchestrator_module_version.candidate.resource_version
  reason                               = "The candidate ran in staging for a week"

  definition = jsonencode(merge(
    jsondecode(platform-orchestrator_module_version.candidate.definition),
    { semantic_version = "1.1.0", release_notes = "Turns on flow logs." },
  ))
}

resource "platform-orchestrator_deployment" "this" {
  project_id     = "hosted"
  environment_id = "prod"
}
