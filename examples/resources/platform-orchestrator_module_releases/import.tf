import {
  to = platform-orchestrator_module_releases.vpc
  id = "vpc"
}
