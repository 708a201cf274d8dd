terraform {
  required_providers {
    platform-orchestrator = {
      source = "terraform.local/local/platform-orchestrator"
    }
  }
}

provider "platform-orchestrator" {
  # Leave this out to use the store in your data directory.
  database_url = "sqlite://releases.db"
}
