//! Every link in the manual leads somewhere, also on the provider registries.

use std::collections::HashMap;

use regex::Regex;
use url::Url;

use crate::testing::{files_below, in_project};

/// The registries show only these parts of `docs/`.
fn is_published(path: &str) -> bool {
    let parts =
        ["index.md", "guides/", "resources/", "data-sources/", "list-resources/", "functions/"];
    path.strip_prefix("docs/").is_some_and(|page| parts.iter().any(|part| page.starts_with(part)))
}

fn anchor(heading: &str) -> String {
    let kept = heading.chars().filter(|&c| c.is_alphanumeric() || " -_".contains(c));
    kept.collect::<String>().trim().to_lowercase().replace(' ', "-")
}

#[test]
fn every_link_leads_to_a_page_that_is_shown_beside_it() {
    let mut pages: HashMap<_, _> = files_below("docs", "md").into_iter().collect();
    for name in ["README.md", "ARCHITECTURE.md"] {
        pages.insert(name.into(), std::fs::read_to_string(in_project(name)).unwrap());
    }
    let link = Regex::new(r"\]\(([^):]+)\)").unwrap();
    for (path, text) in &pages {
        assert!(!is_published(path) || text.contains("\npage_title: "), "{path} has no title");
        if path.starts_with("docs/guides/") {
            let parts = ["Getting started", "Concepts", "How-to guides", "Reference"];
            let is_in = |part| text.contains(&format!("\nsubcategory: \"{part}\"\n"));
            assert!(parts.into_iter().any(is_in), "{path} is in no part of the manual");
        }
        for found in link.captures_iter(text) {
            let url = Url::parse(&format!("file:///{path}")).unwrap().join(&found[1]).unwrap();
            let (target, place) = (&url.path()[1..], format!("{path} links to {}", &found[1]));
            assert!(in_project(target).exists(), "{place}, which does not exist");
            assert!(
                !is_published(path) || is_published(target),
                "{place}, which no registry shows"
            );
            if let Some(fragment) = url.fragment() {
                let mut headings = pages[target].lines().filter(|line| line.starts_with('#'));
                assert!(
                    headings.any(|it| anchor(it) == fragment),
                    "{place}, but has no such heading"
                );
            }
        }
    }
}
