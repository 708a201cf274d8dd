import {
  to = platform-orchestrator_module_version.first
  id = "network/1.0.0" # or network/<UUID>
}
