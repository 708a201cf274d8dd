include "hooks" {
  path = find_in_parent_folders("hooks.hcl")
}
