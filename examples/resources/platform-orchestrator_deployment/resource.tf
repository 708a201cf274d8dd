module "network" {
  source = "git::https://example.com/terraform-modules.git//modules/network?ref=network/v1.0.0"
}

resource "platform-orchestrator_deployment" "this" {
  project_id          = "shop"
  environment_id      = "prod-${terraform.workspace}"
  environment_type_id = "prod"
  depends_on          = [module.network]
}
