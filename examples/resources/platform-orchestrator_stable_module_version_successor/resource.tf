resource "platform-orchestrator_stable_module_version_successor" "network" {
  module_id                            = platform-orchestrator_module_version.candidate.module_id
  prerelease_version_id                = platform-orchestrator_module_version.candidate.id
  expected_prerelease_resource_version = platform-orchestrator_module_version.candidate.resource_version
  reason                               = "The candidate ran in staging for a week"

  definition = jsonencode(merge(
    jsondecode(platform-orchestrator_module_version.candidate.definition),
    { semantic_version = "1.1.0", release_notes = "Turns on flow logs." },
  ))
}
