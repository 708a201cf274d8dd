output "ids" {
  type  = set(string)
  value = []
}
