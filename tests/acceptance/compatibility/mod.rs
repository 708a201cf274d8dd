//! The two promises, held against what each release left in `tests/releases/`: what was written
//! against it keeps working, and what was stored with it opens whole.
//!
//! `make freeze` adds a release. Its files are never edited afterwards.

mod freeze;
mod stored;
mod surface;

use std::fs;
use std::path::PathBuf;

use serde_json::Value;

use self::surface::Surface;
use crate::support::{Sandbox, Workspace, in_project};

struct Release(PathBuf);

impl Release {
    fn all() -> Vec<Self> {
        let dirs = fs::read_dir(in_project("tests/releases")).unwrap();
        let all: Vec<_> = dirs.map(|dir| Self(dir.unwrap().path())).collect();
        assert!(!all.is_empty());
        all
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.join(name)).expect(name)
    }
}

fn provider_schema() -> String {
    let schemas = Workspace::new("tofu").tf("providers schema -json").succeeded().json();
    format!("{:#}\n", schemas["provider_schemas"].as_object().unwrap().values().next().unwrap())
}

/// A test of the server keeps this file fresh.
fn openapi() -> String {
    fs::read_to_string(in_project("docs/openapi.json")).unwrap()
}

/// The help of every command, each under a line like `$ octl get`.
fn help() -> String {
    fn of(user: &Sandbox, command: &str) -> String {
        let text = user.sh(&format!("COLUMNS=1000 {command} --help")).succeeded().stdout;
        let listed = text.lines().skip_while(|line| *line != "Commands:").skip(1);
        let names =
            listed.map_while(|line| line.split_whitespace().next()).filter(|it| *it != "help");
        let below: String = names.map(|name| of(user, &format!("{command} {name}"))).collect();
        format!("$ {command}\n{text}\n{below}")
    }
    of(&Sandbox::new(), "octl")
}

/// Each file's name, its text today, and how to read it.
type Interface = (&'static str, fn() -> String, fn(&str) -> Surface);

const INTERFACES: [Interface; 3] = [
    ("provider-schema.json", provider_schema, Surface::of_provider),
    ("openapi.json", openapi, Surface::of_api),
    ("help.txt", help, Surface::of_help),
];

#[test]
fn no_interface_has_broken() {
    for (file, today, read) in INTERFACES {
        let today = read(&today());
        for release in Release::all() {
            let mut breaks = read(&release.read(file)).broken_by(&today);
            // On purpose: a new estate refuses a Defective version.
            breaks.retain(|it| it != "lost: octl estate init --gate default warn");
            // What was called <MARKER> takes a module's id as well.
            breaks.retain(|it| !it.ends_with("now needs <MODULE>"));
            assert!(breaks.is_empty(), "{}: {breaks:#?}", release.0.join(file).display());
        }
    }
}

#[test]
fn no_released_migration_has_changed() {
    for release in Release::all() {
        let listed: Value = release.read("migrations.json").parse().unwrap();
        assert_eq!(stored::lost(&listed, &freeze::migration_digests(), ""), [""; 0]);
    }
}

#[test]
fn breaks_are_told_from_additions() {
    let release = Release(in_project("tests/releases/0.1.0"));
    let [provider, api, help] = INTERFACES;
    for ((file, _, read), from, to, breaks) in [
        (provider, "\"supersede_reason\"", "\"renamed\"", true),
        (provider, "\"optional\": true", "\"required\": true", true),
        (provider, "\"type\": \"number\"", "\"type\": \"string\"", true),
        (provider, "\"computed\": true", "\"computed\": true, \"sensitive\": true", true),
        (provider, "\"attributes\": {", "\"attributes\": {\"new\": {\"required\": true},", true),
        (provider, "\"attributes\": {", "\"attributes\": {\"new\": {\"optional\": true},", false),
        (provider, "\"required\": true", "\"optional\": true", false),
        (api, "/module-version-pins/bulk\"", "/bulk\"", true),
        (api, "\"201\"", "\"200\"", true),
        (api, "\"required\": false", "\"required\": true", true),
        (api, "\"mark-defective\",", "", true),
        (api, "\"required\": [", "\"required\": [\"new\",", true),
        (api, "\"properties\": {", "\"properties\": {\"new\": {\"type\": \"string\"},", false),
        (help, "--dry-run", "--rehearse", true),
        (help, "-o, --out", "    --out", true),
        (help, "table, json, yaml", "table, json", true),
        (help, "127.0.0.1:8080", "127.0.0.1:80", true),
        (help, "octl export [OPTIONS]", "octl export [OPTIONS] <FILE>", true),
        (help, "table, json, yaml", "table, json, yaml, csv", false),
        (help, "Options:\n", "Options:\n      --new  Something new\n", false),
    ] {
        let old = release.read(file);
        assert!(old.contains(from), "{from}");
        let found = read(&old).broken_by(&read(&old.replace(from, to)));
        assert_eq!(!found.is_empty(), breaks, "{from} to {to}: {found:?}");
    }
}
