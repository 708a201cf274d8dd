variable "name" {
  default = "main"
}
