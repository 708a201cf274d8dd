module "vendored" {
  source = "./vendored"
}

output "id" {
  value = 1
}
