//! What must hold after every step, judged from the state files and `octl get adoption`.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use serde_json::Value;

use super::catalogue::{Catalogue, ModuleVersion};
use super::sites::Site;

#[derive(Default)]
pub struct Oracle {
    in_state: BTreeMap<&'static str, BTreeSet<ModuleVersion>>,
}

fn versions_in_state(site: &Site) -> BTreeSet<ModuleVersion> {
    ModuleVersion::all_in(&fs::read_to_string(site.state_file()).unwrap_or_default())
}

fn adoption(catalogue: &Catalogue) -> Vec<Value> {
    catalogue.repo.sh("octl get adoption -o json").succeeded().json().as_array().unwrap().clone()
}

fn rows_of<'a>(adoption: &'a [Value], site: &Site) -> Vec<&'a Value> {
    let (project, environment) = site.environment.split_once('/').unwrap();
    adoption
        .iter()
        .filter(|it| it["project_id"] == project && it["environment_id"] == environment)
        .collect()
}

impl Oracle {
    pub fn has_state(&self, site: &Site) -> bool {
        self.in_state.get(site.environment).is_some_and(|it| !it.is_empty())
    }

    pub fn judge(&mut self, catalogue: &Catalogue, sites: &[Site]) {
        let adoption = adoption(catalogue);
        for site in sites {
            let (name, now, rows) =
                (site.environment, versions_in_state(site), rows_of(&adoption, site));
            let before = self.in_state.insert(name, now.clone()).unwrap_or_default();
            for version in now.difference(&before) {
                assert!(!catalogue.is_defective(version), "{version:?} has reached {name}");
            }
            for version in now.iter().filter(|it| catalogue.is_published(it)) {
                let fits = |value: &Value, wanted: &str| value.is_null() || value == wanted;
                let covers = |row: &&Value| {
                    fits(&row["module_id"], &version.module)
                        && fits(&row["semantic_version"], &version.number)
                };
                assert!(
                    rows.iter().any(covers),
                    "{name} runs {version:?}, but is listed as {rows:?}"
                );
            }
        }
    }

    /// After a whole apply of a sound version, the state and the catalogue both have just that.
    pub fn check_known(catalogue: &Catalogue, site: &Site, version: &ModuleVersion) {
        assert_eq!(
            versions_in_state(site),
            [version.clone()].into(),
            "the state of {}",
            site.environment
        );
        let name = |row: &&Value| format!("{}@{}", row["module_id"], row["semantic_version"]);
        let listed: Vec<_> = rows_of(&adoption(catalogue), site).iter().map(name).collect();
        let expected = catalogue
            .is_published(version)
            .then(|| format!("{:?}@{:?}", version.module, version.number));
        assert_eq!(listed, Vec::from_iter(expected), "the adoption of {}", site.environment);
    }
}
