data "platform-orchestrator_module_tags" "all" {
  repo = "../terraform-modules"
}

output "latest" {
  value = { for id, module in data.platform-orchestrator_module_tags.all.modules : id => module.latest }
}
