//! Readable ids for imported modules.

use std::collections::HashSet;

use itertools::Itertools;

use crate::domain::versions::RemoteSource;
use crate::domain::{Slug, naming};

const PROVIDERS: [&str; 9] =
    ["aws", "azure", "azurerm", "gcp", "google", "kubernetes", "oci", "module", "modules"];

/// `terraform-aws-vpc` is `vpc`, and `platform-terraform-s3-bucket` is `s3-bucket`.
fn short_name(repository: &str) -> &str {
    let name = repository.rsplit_once("terraform-").map_or(repository, |(_, name)| name);
    let provider = name.split_once('-').filter(|(first, _)| PROVIDERS.contains(first));
    provider.map_or(name, |(_, name)| name)
}

/// The shortest first. `tagged` is the name that its tags give it.
fn choices(place: &RemoteSource, tagged: Option<&str>) -> Vec<Slug> {
    let path = place.package.split('/').collect_vec();
    let names = match (place.is_registry, &path[..]) {
        (true, [.., owner, name, system]) => {
            vec![name.to_string(), format!("{system}-{name}"), format!("{owner}-{system}-{name}")]
        }
        (false, [.., owner, name]) => {
            let inner = tagged.or(place.directory.rsplit('/').next()).filter(|it| !it.is_empty());
            let whole = [short_name(name).into(), name.to_string(), format!("{owner}-{name}")];
            match inner {
                None => whole.into(),
                Some(inner) => {
                    let directory = place.directory.trim_start_matches("modules/");
                    let qualified = whole.iter().map(|it| format!("{it}-{inner}"));
                    [inner.into(), directory.into()].into_iter().chain(qualified).collect()
                }
            }
        }
        _ => Vec::new(),
    };
    let in_full = format!("{place}-{}", tagged.unwrap_or_default());
    names.iter().chain([&in_full]).filter_map(|it| naming::slug(it).ok()).unique().collect()
}

/// For each place, the shortest id that is not `taken` and that no other place could have.
pub fn choose_ids(
    places: &[(&RemoteSource, Option<&str>)],
    taken: &HashSet<Slug>,
) -> Vec<Option<Slug>> {
    let all = places.iter().map(|(place, tagged)| choices(place, *tagged)).collect_vec();
    let claims = all.iter().flatten().counts();
    let first_free =
        |own: &Vec<Slug>| own.iter().find(|it| claims[it] == 1 && !taken.contains(it)).cloned();
    all.iter().map(first_free).collect()
}

#[test]
fn ids_are_short_until_they_would_collide() {
    let cases = [
        ("github.com/moj/platform-terraform-s3-bucket", "s3-bucket"),
        ("github.com/acme/terraform-aws-vpc", "terraform-aws-vpc"),
        ("acme/vpc/google", "google-vpc"),
        ("github.com/acme/mods//modules/dns", "mods-dns"),
        ("github.com/acme/mods//aws/iam", "aws-iam"),
        ("github.com/acme/mods//gcp/iam", "gcp-iam"),
    ];
    let places = cases.map(|(address, _)| RemoteSource::parse(address, None).unwrap());
    let ids = choose_ids(&places.each_ref().map(|it| (it, None)), &["dns".parse().unwrap()].into());
    assert_eq!(ids, cases.map(|(_, id)| id.parse().ok()));
}
