resource "terraform_data" "main" {}

moved {
  from = terraform_data.old
  to   = terraform_data.main
}
