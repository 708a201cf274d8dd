import {
  to = platform-orchestrator_module_catalogue_entry.network
  id = "network"
}
