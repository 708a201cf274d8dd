//! Which marker each source gets.

use std::collections::BTreeMap;

use super::literal::Literal;
use crate::domain::tags;
use crate::estate::manifest::entry::ManifestEntry;
use crate::estate::manifest::file::Manifest;

/// Of equally common values, the highest version, and then the last in order.
pub fn commonest<'a>(values: impl Iterator<Item = &'a str>) -> Option<String> {
    let mut counts = BTreeMap::<_, usize>::new();
    values.for_each(|value| *counts.entry(value).or_default() += 1);
    counts
        .into_iter()
        .max_by_key(|&(value, count)| {
            (count, tags::number(value, None).map(|number| number.parts().clone()))
        })
        .map(|(value, _)| value.to_owned())
}

/// Gives each literal its marker, with a ref only on stragglers. Returns the new entries.
pub fn name_markers<'a>(
    literals: impl Iterator<Item = &'a mut Literal>,
    manifest: &Manifest,
    usual_source: Option<&str>,
) -> BTreeMap<String, ManifestEntry> {
    let mut groups = BTreeMap::<_, Vec<&mut Literal>>::new();
    for it in literals {
        // The usual template first, so that it gets the plain name.
        groups
            .entry((
                Some(&*it.entry.source) != usual_source,
                it.entry.module.clone(),
                it.entry.source.clone(),
            ))
            .or_default()
            .push(it);
    }
    let mut added = BTreeMap::new();
    for ((is_special, module, source), group) in groups {
        let known = manifest
            .entries
            .iter()
            .find(|(_, entry)| entry.module == module && entry.source == source);
        // Under a rollout, only a ref of its own keeps a call where it is.
        let (name, version) = known
            .map(|(name, entry)| {
                (
                    name.clone(),
                    if entry.rollout.is_some() { String::new() } else { entry.version.clone() },
                )
            })
            .unwrap_or_else(|| {
                let mut name =
                    module.to_ascii_uppercase().replace(|c: char| !c.is_ascii_alphanumeric(), "_")
                        + "_MODULE";
                let stem = name.clone();
                for suffix in 2.. {
                    if !added.contains_key(&name) && !manifest.entries.contains_key(&name) {
                        break;
                    }
                    name = format!("{stem}_{suffix}");
                }
                let version =
                    commonest(group.iter().map(|it| &*it.entry.version)).unwrap_or_default();
                added.insert(
                    name.clone(),
                    ManifestEntry {
                        module,
                        version: version.clone(),
                        source: if is_special { source } else { String::new() },
                        rollout: None,
                    },
                );
                (name, version)
            });
        for it in group {
            it.marker.name = name.clone();
            it.marker.reference.take_if(|reference| *reference == version);
        }
    }
    added
}
