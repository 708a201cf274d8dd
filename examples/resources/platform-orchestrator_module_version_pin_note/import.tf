import {
  to = platform-orchestrator_module_version_pin_note.extended
  id = "${var.pin_uuid}/${var.event_uuid}"
}
