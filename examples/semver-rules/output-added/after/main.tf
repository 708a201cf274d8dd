output "id" {
  value = 1
}

output "arn" {
  value = 1
}
