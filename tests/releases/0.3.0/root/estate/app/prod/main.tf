module "a" {
  source = "git::https://NET"
}

module "b" {
  source = "git::https://NET?ref=network/v1.0.0"
}

module "c" {
  source = "git::https://NET"
}
