import {
  to = platform-orchestrator_environment_type.production
  id = "production"
}
