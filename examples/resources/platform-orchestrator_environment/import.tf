import {
  to = platform-orchestrator_environment.europe
  id = "shop/europe"
}
