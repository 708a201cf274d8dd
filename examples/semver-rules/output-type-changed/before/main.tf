output "ids" {
  type  = list(string)
  value = []
}
