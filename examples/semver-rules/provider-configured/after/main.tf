provider "aws" {
  region = "eu-west-1"
}

output "id" {
  value = 1
}
