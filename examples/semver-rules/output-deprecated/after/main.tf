output "id" {
  value      = 1
  deprecated = "Use arn."
}
