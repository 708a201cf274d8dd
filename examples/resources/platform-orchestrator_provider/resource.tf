resource "platform-orchestrator_provider" "aws" {
  provider_type      = "aws"
  id                 = "europe"
  source             = "hashicorp/aws"
  version_constraint = "~> 6.0"
  configuration      = jsonencode({ region = "eu-west-1" })
}
