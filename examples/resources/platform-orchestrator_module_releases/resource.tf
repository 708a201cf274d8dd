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
