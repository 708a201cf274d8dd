terraform {
  before_hook "octl_gate" {
    commands = ["init", "validate", "plan", "apply", "destroy", "import", "refresh", "console"]
    execute  = concat(["octl", "estate", "hook", get_terragrunt_dir(), "--"], get_terraform_cli_args())
  }

  after_hook "octl_record_apply" {
    commands = ["apply"]
    execute  = concat(["octl", "estate", "record", "--terragrunt", get_terragrunt_dir(), "--"], get_terraform_cli_args())
  }

  after_hook "octl_record_destroy" {
    commands = ["destroy"]
    execute  = ["octl", "estate", "record", "--terragrunt", "--destroyed", get_terragrunt_dir()]
  }

  error_hook "octl_record_failure" {
    commands  = ["apply", "destroy"]
    execute   = ["octl", "estate", "record", "--terragrunt", "--failed", get_terragrunt_dir()]
    on_errors = [".*"]
  }
}

# Only for this example: keeps state beside each root, where the plain CLI has it too.
remote_state {
  backend  = "local"
  generate = { path = "backend.tf", if_exists = "overwrite_terragrunt" }
  config   = { path = "${get_terragrunt_dir()}/terraform.tfstate" }
}
