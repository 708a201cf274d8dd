module "bootstrap" {
  source = "git::https://example.com/terraform-modules.git//modules/bootstrap?ref=bootstrap/v1.0.0"
  name   = "app-a-preprod"
}

module "network" {
  source = "git::https://example.com/terraform-modules.git//modules/network?ref=network/v1.1.0"
  cidr   = "10.2.0.0/16"
}

output "network_release" {
  value = module.network.release
}
