variable "password" {
}
