//! `octl install-provider`: copies the provider into a filesystem mirror.

use std::env::consts::{ARCH, EXE_SUFFIX, OS};
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::output;
use crate::backend::Machine;
use crate::domain::naming::{PROVIDER_ADDRESS as ADDRESS, PROVIDER_NAME as NAME};
use crate::error::{Code, Error, Result};

const VERSION: &str = env!("CARGO_PKG_VERSION");

#[derive(clap::Args)]
pub struct Install {
    /// The mirror to install into [default: the one that both CLIs search by themselves]
    #[arg(long)]
    dir: Option<PathBuf>,
    /// The address that configurations give as the provider's source
    #[arg(
        long,
        value_name = "ADDRESS",
        default_value = ADDRESS
    )]
    source: String,
}

impl Install {
    pub fn run(self) -> Result<()> {
        let addresses = addresses(&self.source)?;
        let mirror = match &self.dir {
            Some(dir) => std::path::absolute(dir)
                .map_err(|cause| Error::invalid(format!("--dir: {cause}")))?,
            None => implied_mirror()?,
        };
        let binary = provider_binary()?;
        for address in &addresses {
            let dir = mirror.join(address).join(VERSION).join(platform());
            let target = dir.join(format!("terraform-provider-{NAME}_v{VERSION}{EXE_SUFFIX}"));
            replace(&target, &dir, &binary).map_err(|cause| {
                Error::new(Code::Unavailable, format!("cannot write {}: {cause}", target.display()))
                    .hint("Choose a directory that you can write to with --dir.")
            })?;
            output::note(format_args!("Installed {address} {VERSION} in {}", mirror.display()));
        }
        output::note(format_args!(
            "\nName it in required_providers, then run `tofu init` or `terraform init`:\n"
        ));
        output::note(format_args!("  {NAME} = {{ source = \"{}\" }}", self.source));
        if self.dir.is_some() {
            output::note(format_args!(
                "\nFor this directory, give init -plugin-dir={}",
                mirror.display()
            ));
        }
        output::note(format_args!(
            "\nIf init says that the package does not match a checksum, .terraform.lock.hcl has \
             recorded an older build.\nDelete this provider's block from that file and run init \
             again."
        ));
        Ok(())
    }
}

/// An address without a host means each CLI's own registry, so it is installed under both.
fn addresses(source: &str) -> Result<Vec<String>> {
    let source = source.to_lowercase();
    let is_name = |part: &str| {
        part.starts_with(|c: char| c.is_ascii_alphanumeric())
            && part.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c))
    };
    let parts: Vec<_> = source.split('/').collect();
    match parts[..] {
        [_, _, NAME] if parts.iter().all(|part| is_name(part)) => Ok(vec![source.clone()]),
        [namespace, NAME] if is_name(namespace) => {
            Ok(["registry.opentofu.org", "registry.terraform.io"]
                .map(|host| format!("{host}/{source}"))
                .into())
        }
        _ => {
            Err(Error::invalid(format!("--source: {source:?} is not an address of this provider"))
                .hint(format!("Write it as [HOST/]NAMESPACE/{NAME}.")))
        }
    }
}

fn implied_mirror() -> Result<PathBuf> {
    let dir = Machine::this_one().terraform_dir();
    Ok(dir.map_err(|error| error.hint("Name a mirror with --dir."))?.join("plugins"))
}

/// The two programs are built, shipped and installed side by side.
fn provider_binary() -> Result<PathBuf> {
    let name = format!("terraform-provider-{NAME}{EXE_SUFFIX}");
    let octl = std::env::current_exe().and_then(fs::canonicalize).map_err(Error::internal)?;
    let binary = octl.with_file_name(name);
    if binary.is_file() {
        return Ok(binary);
    }
    Err(Error::not_found("the provider", binary.display())
        .hint("Keep the provider in the same directory as octl."))
}

/// In Go's names, which the mirror layout uses.
fn platform() -> String {
    let os = if OS == "macos" { "darwin" } else { OS };
    let arch = match ARCH {
        "x86_64" => "amd64",
        "aarch64" => "arm64",
        "x86" => "386",
        other => other,
    };
    format!("{os}_{arch}")
}

/// By renaming, so that a running provider is undisturbed and no half-written one is ever found.
fn replace(target: &Path, dir: &Path, binary: &Path) -> io::Result<()> {
    fs::create_dir_all(dir)?;
    // Beside the directory, not in it: every file in there counts towards the checksum.
    let staged = tempfile::NamedTempFile::new_in(dir.parent().unwrap_or(dir))?.into_temp_path();
    fs::copy(binary, &staged)?;
    Ok(staged.persist(target)?)
}
