variable "name" {
  type    = string
  default = "main"
}
