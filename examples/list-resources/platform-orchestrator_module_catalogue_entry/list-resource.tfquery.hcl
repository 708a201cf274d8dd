list "platform-orchestrator_module_catalogue_entry" "module_catalogue_entry" {
  provider = platform-orchestrator
}
