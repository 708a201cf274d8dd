data "platform-orchestrator_module_catalogue_entries" "all" {}

output "modules" {
  value = data.platform-orchestrator_module_catalogue_entries.all.entries[*].id
}
