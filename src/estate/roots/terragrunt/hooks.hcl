# Gates and records the modules of each unit that includes this file.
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
