output "token" {
  value     = "t"
  ephemeral = true
}
