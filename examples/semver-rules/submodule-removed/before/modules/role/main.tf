output "name" {
  value = "role"
}
