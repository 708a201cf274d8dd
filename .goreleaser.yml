# What the provider registries require, and archives of octl. `make packages` tries it on the host.
version: 2
project_name: terraform-provider-platform-orchestrator

builds:
  - &build
    id: octl
    binary: octl
    builder: rust
    tool: scripts/build-for-release
    command: build
    flags: [--release, --locked]
    env: ["VERSION={{ .Version }}"]
    # Static on Linux, because the CLIs' own container images have no glibc.
    targets:
      - x86_64-unknown-linux-musl
      - aarch64-unknown-linux-musl
      - x86_64-apple-darwin
      - aarch64-apple-darwin
      - x86_64-pc-windows-gnu
      - aarch64-pc-windows-gnullvm
  - <<: *build
    id: provider
    binary: terraform-provider-platform-orchestrator
  - <<: *build
    id: registry
    binary: "terraform-provider-platform-orchestrator_v{{ .Version }}"

archives:
  - id: registry
    ids: [registry]
    formats: [zip]
    name_template: "{{ .ProjectName }}_{{ .Version }}_{{ .Os }}_{{ .Arch }}"
    files: [LICENSE]
  # With the provider, which `octl install-provider` expects beside it.
  - id: octl
    ids: [octl, provider]
    formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    name_template: "octl_{{ .Version }}_{{ .Os }}_{{ .Arch }}"
    files: [LICENSE]

checksum:
  name_template: "{{ .ProjectName }}_{{ .Version }}_SHA256SUMS"
  # The registries read this file, so it lists only what is theirs.
  ids: [registry]
  extra_files: &manifest
    - glob: terraform-registry-manifest.json
      name_template: "{{ .ProjectName }}_{{ .Version }}_manifest.json"

signs:
  - id: checksums
    artifacts: checksum
    args: &sign [--batch, --local-user, "{{ .Env.GPG_FINGERPRINT }}", --output, "${signature}", --detach-sign, "${artifact}"]
  - id: octl
    artifacts: archive
    ids: [octl]
    args: *sign

release:
  prerelease: auto
  extra_files: *manifest

snapshot:
  version_template: "{{ .RawVersion }}"

changelog:
  disable: true
