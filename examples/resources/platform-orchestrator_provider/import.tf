import {
  to = platform-orchestrator_provider.aws
  id = "aws.europe"
}
