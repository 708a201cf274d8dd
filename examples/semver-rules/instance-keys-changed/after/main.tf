resource "terraform_data" "main" {
  for_each = toset(["a"])
}
