import {
  to = platform-orchestrator_project.shop
  id = "shop"
}
