//! The targets for the estate's files.

use std::collections::BTreeMap;

use crate::estate::manifest::entry::ManifestEntry;
use crate::estate::manifest::file::Manifest;
use crate::estate::manifest::marker::{Marker, PREFIX};
use crate::estate::roots::env_file::KEYS;
use crate::estate::roots::overrides::Overrides;
use crate::estate::roots::skips::Skip;
use crate::format::dotenv::DotEnv;
use crate::format::hcl;
use crate::format::hcl::write::block;

const TEMPLATE: &str = "git::https://example.com/m.git//{module}?ref={version}";

fn entry() -> ManifestEntry {
    ManifestEntry {
        module: "net".into(),
        version: "v1".into(),
        source: TEMPLATE.into(),
        rollout: None,
    }
}

/// Line ends make no difference, and a refusal quotes nothing.
pub fn dotenv(text: &str) {
    let values = |text: &str| {
        let env = DotEnv::parse(".env".into(), text, &KEYS)?;
        Ok(KEYS.map(|key| (env.place(key), env.list(key).map(str::to_owned).collect::<Vec<_>>())))
    };
    let found: crate::error::Result<_> = values(text);
    if !text.contains('\r') {
        assert_eq!(values(&text.replace('\n', "\r\n")), found);
    }
    assert!(found.err().is_none_or(|error| error.message.ends_with("quotes")));
}

/// A rule about a marker matches the source that is spelt the same.
pub fn skip_rule(rule: &str) {
    match Skip::parse(rule) {
        Some(skip @ Skip::Call(_)) => {
            assert!(Skip::all_of(&rule["module:".len()..], None).contains(&skip))
        }
        Some(skip) => assert!(
            Skip::all_of("", Marker::parse(&format!("{PREFIX}{rule}")).as_ref()).contains(&skip)
        ),
        None => {}
    }
}

pub fn marker(text: &str) {
    let Some(marker) = Marker::parse(text) else { return };
    assert_eq!(Marker::parse(&marker.to_string()).as_ref(), Some(&marker));
    let source = marker.source(&entry(), marker.reference.as_deref().unwrap_or("v1"));
    let git = crate::domain::versions::address::GitAddress::parse(&source).expect("a git address");
    assert_eq!(git.decoded_reference().as_deref(), marker.reference.as_deref().or(Some("v1")));
}

/// An edit changes what it is meant to, and leaves a manifest that reads.
pub fn manifest(text: &str) {
    let parse = |text: &str| Manifest::parse(text.into(), "/m.json".into(), Some(TEMPLATE));
    let Ok(mut manifest) = parse(text) else { return };
    if let Some(marker) = manifest.entries.keys().last().cloned() {
        if manifest.roll_out(&marker, "9.0.0", &["a/*".parse().unwrap()]).is_ok() {
            assert_eq!(parse(&manifest.text).unwrap().entries, manifest.entries);
        }
        manifest.bump(&marker, "9.0.0");
        assert_eq!(parse(&manifest.text).unwrap().entries, manifest.entries);
    }
    if !manifest.entries.contains_key("NEW") {
        let mut added = BTreeMap::from([("NEW".to_owned(), entry())]);
        let longer = parse(&manifest.with_added(&added).unwrap()).unwrap();
        added.extend(manifest.entries);
        assert_eq!(longer.entries, added);
    }
}

/// No value, raw or not, can add an argument or leave its block.
pub fn overrides(text: &str) {
    let Ok(overrides) = Overrides::parse(String::new(), text.into()) else { return };
    for (call, values) in overrides.modules.iter().chain(&overrides.skipped_outputs) {
        _ = overrides.place(&["modules", call]);
        let written =
            block("a", &[], values.0.iter().map(|(name, value)| (&**name, value.clone())));
        let file = hcl::File::parse(written).expect("what we write parses");
        let [only] = &file.body.blocks[..] else { panic!("a value added a block") };
        assert!(only.body.attributes.iter().map(|it| &it.name).eq(values.0.keys()));
    }
}
