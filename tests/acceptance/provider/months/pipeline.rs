//! The three ways in which a team can keep its releases as code.

use itertools::Itertools;
use semver::Version;

use crate::provider::{each_version, module, releases};
use crate::support::guide_file;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pipeline {
    List,
    Tags,
    ModuleVersions,
}

/// What the team's repository says.
#[derive(Clone, Debug)]
pub struct Checkout {
    pub versions: Vec<Version>,
    pub default: Version,
    pub candidate: Option<Version>,
    pub defective: Option<Version>,
    pub ticket: usize,
    /// Blocks beside those of the releases.
    pub more: String,
}

impl Checkout {
    fn status(&self, number: &Version) -> &'static str {
        if self.defective.as_ref() == Some(number) {
            "defective"
        } else if self.default == *number {
            "default"
        } else if self.candidate.as_ref() == Some(number) {
            "proposed"
        } else {
            "deprecated"
        }
    }
}

pub fn tag_of(number: &Version) -> String {
    format!("net/v{number}")
}

impl Pipeline {
    /// `tagged` holds every number that has a tag.
    pub fn configuration(self, checkout: &Checkout, tagged: &[Version]) -> String {
        let ticket = format!("\"CHG-{}\"", checkout.ticket);
        let blocks = match self {
            Self::List => {
                list(checkout).replace("  versions", &format!("  reason = {ticket}\n  versions"))
            }
            Self::Tags => {
                tags(checkout, tagged).replace("  url ", &format!("  reason = {ticket}\n  url "))
            }
            Self::ModuleVersions => module_versions(checkout).replace("\"As declared\"", &ticket),
        };
        let unrelated = format!("resource \"terraform_data\" \"unrelated\" {{ input = {ticket} }}");
        [&blocks, &unrelated, &checkout.more].into_iter().join("\n")
    }

    /// What the error of a create that would change the module asks for.
    pub fn import_block(self) -> &'static str {
        match self {
            Self::List => "import {\n  to = po_module_releases.net\n  id = \"net\"\n}",
            Self::Tags => "import {\n  to = po_module_releases.tagged[\"net\"]\n  id = \"net\"\n}",
            Self::ModuleVersions => "",
        }
    }
}

fn list(checkout: &Checkout) -> String {
    let entry = |number: &Version| match checkout.status(number) {
        "defective" => format!("{number} defective = \"Broken\""),
        _ => number.to_string(),
    };
    let entries = checkout.versions.iter().map(entry).collect_vec();
    releases(&checkout.default.to_string(), &entries.iter().map(String::as_str).collect_vec())
}

/// The guide's own configuration. It goes back by excluding tags.
fn tags(checkout: &Checkout, tagged: &[Version]) -> String {
    let is_excluded = |number: &&Version| {
        !checkout.versions.contains(number) || number.pre.is_empty() && **number > checkout.default
    };
    let excluded = tagged.iter().filter(is_excluded).map(tag_of).collect_vec();
    let repo = "  repo = \"../terraform-modules\"\n";
    guide_file("catalogue", "tags.tf").replace(repo, &format!("{repo}  exclude = {excluded:?}\n"))
}

fn module_versions(checkout: &Checkout) -> String {
    let numbers = checkout.versions.iter().map(Version::to_string).collect_vec();
    let statuses = checkout.versions.iter().map(|number| checkout.status(number));
    let pairs = numbers.iter().map(String::as_str).zip(statuses).collect_vec();
    module("net") + &each_version(&pairs, "supersede_reason = \"Superseded\"")
}
