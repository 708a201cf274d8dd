variable "password" {
  ephemeral = true
}
