output "is_newer" {
  value = provider::platform-orchestrator::semver_compare("1.10.0", "1.9.0") > 0 # true
}
