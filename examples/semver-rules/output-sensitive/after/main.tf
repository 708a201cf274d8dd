output "id" {
  value     = 1
  sensitive = true
}
