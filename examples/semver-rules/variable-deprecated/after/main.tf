variable "size" {
  default    = 1
  deprecated = "Use capacity."
}
