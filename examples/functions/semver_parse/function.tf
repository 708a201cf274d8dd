output "prerelease" {
  value = provider::platform-orchestrator::semver_parse("1.3.0-rc.1").prerelease # "rc.1"
}
