output "token" {
  value = "t"
}
