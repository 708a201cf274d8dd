variable "name" {
  type = string
}

resource "terraform_data" "state_bucket" {
  input = "${var.name}-state"
}

output "bucket" {
  value = terraform_data.state_bucket.input
}
