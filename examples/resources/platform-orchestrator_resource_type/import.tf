import {
  to = platform-orchestrator_resource_type.network
  id = "network"
}
