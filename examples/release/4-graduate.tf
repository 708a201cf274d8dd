# Graduate it: the candidate is deprecated and 1.1.0 is published, in one step.

resource "platform-orchestrator_stable_module_version_successor" "stable" {
  module_id                            = "bucket"
  prerelease_version_id                = platform-orchestrator_module_version.candidate.id
  expected_prerelease_resource_version = 1
  reason                               = "The candidate passed review"

  definition = jsonencode(merge(
    jsondecode(platform-orchestrator_module_version.candidate.definition),
    { semantic_version = "1.1.0" },
  ))
}
