# Callers also use //modules/role.
output "id" {
  value = 1
}
