module "bootstrap" {
  source = "git::https://example.com/terraform-modules.git//modules/bootstrap?ref=bootstrap/v1.0.0"
  name   = "appbdev"
}

module "network" {
  source = "git::https://example.com/terraform-modules.git//modules/network?ref=network/v1.0.0"
  cidr   = "10.3.0.0/16"
}

output "network_release" {
  value = module.network.release
}
