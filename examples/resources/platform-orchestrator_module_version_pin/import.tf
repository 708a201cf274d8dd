import {
  to = platform-orchestrator_module_version_pin.europe
  id = var.pin_uuid
}
