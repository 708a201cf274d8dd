data "platform-orchestrator_projects" "all" {}

output "projects" {
  value = data.platform-orchestrator_projects.all.projects[*].id
}
