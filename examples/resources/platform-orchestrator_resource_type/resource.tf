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
