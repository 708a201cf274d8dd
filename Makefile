# Each target first fetches the tools that it lacks into .tools/.
export PATH := $(CURDIR)/.tools/env/bin:$(PATH)
TARGET := $(or $(CARGO_TARGET_DIR),target)

.PHONY: demo test install docs bench

demo:
	@scripts/tools protoc tofu git
	cargo build --locked
	@scripts/demo $(TARGET)/debug

test:
	@scripts/tools protoc tofu terraform terragrunt git postgres jq shellcheck chromium
	cargo fmt --check
	cargo clippy --locked --all-targets -- -D warnings
	shellcheck scripts/* .ci/run examples/estate/set-up examples/console/populate && tofu fmt -check -recursive examples
	cargo test --locked

install:
	@scripts/tools protoc
	cargo install --locked --path .
	octl install-provider

docs:
	@scripts/tools protoc
	UPDATE_DOCS=1 cargo test --locked --lib fresh

bench:
	@scripts/tools protoc tofu terraform postgres null-provider python-hcl2
	cargo bench --locked --bench compare -- $(ONLY)
