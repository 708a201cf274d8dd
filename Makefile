# Each target first fetches the tools that it lacks into .tools/.
export PATH := $(CURDIR)/.tools/env/bin:$(PATH)
TARGET := $(or $(CARGO_TARGET_DIR),target)

.PHONY: demo test install docs bench soak fuzz freeze packages

demo:
	@scripts/tools protoc tofu git openssl
	cargo build --locked
	@scripts/demo $(TARGET)/debug

test:
	@scripts/tools protoc tofu terraform terragrunt oldest-clis git postgres pgbouncer jq curl openssl shellcheck actionlint chromium issuer
	cargo fmt --check
	cargo clippy --locked --all-targets -- -D warnings
	shellcheck scripts/* .ci/run examples/estate/set-up examples/console/populate && tofu fmt -check -recursive examples
	actionlint
	npm --prefix tests/issuer run --silent check
	cargo test --locked

install:
	@scripts/tools protoc
	cargo install --locked --profile quick --path .
	octl install-provider

docs:
	@scripts/tools protoc
	UPDATE_DOCS=1 cargo test --locked --lib fresh

bench:
	@scripts/tools protoc tofu terraform git postgres null-provider python-hcl2
	cargo bench --locked --bench compare -- $(ONLY)

soak:
	@scripts/tools protoc tofu terraform terragrunt postgres jq
	scripts/soak

fuzz:
	@scripts/tools protoc
	scripts/fuzz $(or $(DURATION),180) $(ONLY)

freeze:
	@scripts/tools protoc tofu postgres jq sqlite
	RELEASE=$(or $(RELEASE),$(error Name it, as in RELEASE=1.2.3)) cargo test --locked --test acceptance freeze -- --ignored

packages:
	@scripts/tools protoc tofu terraform git openssl goreleaser gpg
	scripts/packages
