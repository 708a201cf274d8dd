variable "cidr" {
  type = string
}

variable "flow_logs" {
  type    = bool
  default = false
}

# Stands in for a real network. `set-up` writes each release's number into it.
resource "terraform_data" "network" {
  input = { cidr = var.cidr, flow_logs = var.flow_logs, release = "RELEASE" }
}

output "id" {
  value = "network-${var.cidr}"
}

output "release" {
  value = "RELEASE"
}
