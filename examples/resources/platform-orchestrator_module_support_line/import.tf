import {
  to = platform-orchestrator_module_support_line.first
  id = "network/1.0"
}
