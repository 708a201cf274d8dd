//! The ways to call a version.

use fastrand::Rng;

use super::catalogue::{Catalogue, GIT, ModuleVersion};
use super::sites::{Pipeline, Site};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Way {
    Tag,
    Shorthand,
    Ssh,
    Commit,
    Branch,
    Mirror,
    Copy,
    Archive,
    Registry,
    Nested,
    Relative,
    Marker,
}

#[derive(Debug)]
pub struct Call {
    pub version: ModuleVersion,
    pub way: Way,
}

impl Call {
    pub fn draw(catalogue: &Catalogue, site: &Site, pipeline: Pipeline, rng: &mut Rng) -> Self {
        use Way::*;
        let version = catalogue.draw(rng);
        let is_possible = |way: &Way| match way {
            // Terragrunt asks a registry only over TLS, and takes a path for a directory.
            Registry => !site.is_unit() && catalogue.is_published(&version),
            Archive => !site.is_unit(),
            // Nothing says where a branch was when such a plan was made, so the gate refuses it.
            Branch => pipeline != Pipeline::EncryptedPlan,
            _ => true,
        };
        let ways = [
            Tag, Shorthand, Ssh, Commit, Branch, Mirror, Copy, Archive, Registry, Nested, Relative,
            Marker,
        ];
        let way = rng.choice(Vec::from_iter(ways.into_iter().filter(is_possible))).unwrap();
        Self { version, way }
    }

    /// The value of `source`, and any lines after it. This also puts in place what that names.
    pub fn source(&self, catalogue: &Catalogue, site: &Site) -> String {
        let (ModuleVersion { module, number }, repo) = (&self.version, &catalogue.repo);
        let address = match self.way {
            Way::Tag => format!("{GIT}//{module}?ref=v{number}"),
            Way::Shorthand => format!("github.com/acme/mods//{module}?ref=v{number}"),
            Way::Ssh => format!("git@github.com:acme/mods.git//{module}?ref=v{number}"),
            Way::Commit => format!(
                "{GIT}//{module}?ref={}",
                repo.sh(&format!("git rev-parse v{number}")).text()
            ),
            Way::Branch => format!("{GIT}//{module}?ref=at-{}", number.split('.').nth(1).unwrap()),
            Way::Mirror => format!("git::https://mirror.example/mods.git//{module}?ref=v{number}"),
            Way::Nested => format!("{GIT}//wrapper/{module}?ref=v{number}"),
            Way::Relative => format!("{GIT}//sibling/{module}?ref=v{number}"),
            Way::Copy => {
                let copy = site.estate.dir.join("modules/vendored");
                let copy = copy.display();
                repo.sh(&format!("rm -rf {copy}; mkdir -p {copy}; git archive v{number}:{module} | tar xm -C {copy}")).succeeded();
                if site.is_unit() { copy.to_string() } else { "../../modules/vendored".into() }
            }
            Way::Archive => {
                let archive = repo.home(&format!("{module}-{number}.tar.gz")).display().to_string();
                repo.sh(&format!("git archive -o {archive} v{number}:{module}")).succeeded();
                archive
            }
            Way::Registry => {
                return format!(
                    "\"modules.example/default/{module}/any\"\n  version = \"~> {number}\""
                );
            }
            Way::Marker => {
                let entry = format!(
                    r#""module": "{module}", "version": "v{number}", "source": "{GIT}//{module}?ref={{version}}""#
                );
                site.estate.write("module_versions.json", &format!("{{\"IT\": {{{entry}}}}}"));
                if site.is_unit() {
                    return r#"run_cmd("--terragrunt-quiet", "octl", "estate", "source", "IT")"#
                        .into();
                }
                "git::https://IT".into()
            }
        };
        format!("\"{address}\"")
    }
}
