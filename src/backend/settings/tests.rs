use std::fs;
use std::path::PathBuf;

use super::*;

struct Home(tempfile::TempDir);

impl Home {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn write(&self, name: &str, text: &str) -> PathBuf {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, text).unwrap();
        path
    }

    /// The organisation and the target, or the error.
    fn resolve(
        &self,
        explicit: SettingsLayer,
        file: Option<&Path>,
        variables: &[(&str, &str)],
    ) -> String {
        let machine = Machine {
            variables: variables.iter().map(|(k, v)| (k.to_string(), v.to_string())).collect(),
            home: Some(self.0.path().into()),
            config_dir: None,
            data_dir: Some("/data".into()),
        };
        match Settings::resolve(explicit, file, &machine) {
            Ok(settings) => format!("{} in {}", settings.org, settings.target),
            Err(error) => error.message,
        }
    }

    fn with(&self, variables: &[(&str, &str)]) -> String {
        self.resolve(SettingsLayer::default(), None, variables)
    }
}

#[test]
fn a_token_goes_only_to_the_server_that_it_is_set_beside() {
    let home = Home::new();
    let file = ".config/octl/config.yaml";
    home.write(file, "api_url: https://usual\ntoken: t\ndefault_org_id: o");
    assert_eq!(home.with(&[("PO_API_URL", "https://USUAL:443/")]), "o in server https://usual/");
    for other in ["https://other/", "http://usual/", "https://usual:8443/"] {
        assert_eq!(home.with(&[("PO_API_URL", other)]), format!("{other} needs a token"));
    }

    let other = SettingsLayer { api_url: Some("https://other".into()), ..SettingsLayer::default() };
    let variables = [("PO_API_URL", "https://usual"), ("PO_AUTH_TOKEN", "t")];
    assert_eq!(home.resolve(other.clone(), None, &variables), "https://other/ needs a token");
    assert_eq!(home.resolve(other, None, &variables[1..]), "o in server https://other/");
}

#[test]
fn the_highest_source_that_names_a_backend_decides() {
    let home = Home::new();
    assert_eq!(home.with(&[]), "default in SQLite file /data/octl/orchestrator.db");

    home.write(".config/octl/config.yaml", "api_url: https://usual\ntoken: t\ndefault_org_id: 12");
    assert_eq!(home.with(&[("PO_DATABASE_URL", " ")]), "12 in server https://usual/");
    let variables = [("PO_DATABASE_URL", "sqlite:///env.db")];
    assert_eq!(home.with(&variables), "12 in SQLite file /env.db");

    let named = home.write("named.yaml", "\u{feff}---\r\ndatabase_url: /named.db # here\r\n");
    let from = |explicit| home.resolve(explicit, Some(&named), &variables);
    assert_eq!(from(SettingsLayer::default()), "default in SQLite file /named.db");
    let explicit =
        SettingsLayer { database_url: Some("/explicit.db".into()), ..SettingsLayer::default() };
    assert_eq!(from(explicit), "default in SQLite file /explicit.db");
}

#[test]
fn a_named_file_that_is_missing_is_empty_and_hides_the_usual_one() {
    let home = Home::new();
    home.write(".config/octl/config.yaml", "not: [valid");
    assert!(home.with(&[]).contains("config.yaml: invalid YAML"));
    let resolved = home.resolve(SettingsLayer::default(), Some(Path::new("/missing.yaml")), &[]);
    assert_eq!(resolved, "default in SQLite file /data/octl/orchestrator.db");
}

#[test]
fn a_misspelt_key_never_selects_the_default_store() {
    let home = Home::new();
    home.write(".config/octl/config.yaml", "databse_url: /x.db\nlast_update_check: today");
    assert!(home.with(&[]).ends_with("databse_url: unknown key; did you mean \"database_url\"?"));
}

#[test]
fn contradictions_and_gaps_are_errors_without_secrets() {
    let home = Home::new();
    for (variables, expected) in [
        (&[("PO_DATABASE_URL", "/a"), ("PO_API_URL", "https://h")][..], "sets both"),
        (&[("PO_AUTH_TOKEN", "hunter2")], "no api_url"),
        (&[("PO_API_URL", "https://h"), ("PO_ORG_ID", "o")], "needs a token"),
        (&[("PO_API_URL", "http://localhost:1")], "needs an organisation"),
        (&[("PO_API_URL", "https://u:hunter2@h")], "without a user, a password"),
        (&[("PO_API_URL", "https://hunter2@h")], "without a user"),
        (&[("PO_DATABASE_URL", "app:hunter2@db:5432/x")], "neither a file nor"),
        (&[("PO_DATABASE_URL", "Host=db;Password=hunter2")], "neither a file nor"),
        (&[("PO_DATABASE_URL", "postgres://u:hunter2/x@h/db")], "write / as %2F"),
        (&[("PO_DATABASE_URL", "postgres://u:12/hunter2@h/db")], "write / as %2F"),
        (&[("PO_DATABASE_URL", "postgres://u:12?hunter2=x@h/db")], "unknown parameter"),
        (&[("PO_DATABASE_URL", "postgres://h/db?sslmod=require")], "did you mean sslmode?"),
        (&[("PO_DATABASE_URL", "postgres://u@[::1]:1,b/db")], "database ::1:1,b/db"),
        (&[("PO_DATABASE_URL", "postgress://u:hunter2@h/db")], "neither a file nor"),
        (&[("PO_DATABASE_URL", "host=h dbname=x password=hunter2")], "database h/x"),
        (&[("PO_DATABASE_URL", "postgres://u:hunter2@h/db?password=hunter2")], "database h/db"),
    ] {
        let outcome = home.with(variables);
        assert!(outcome.contains(expected) && !outcome.contains("hunter2"), "{outcome}");
    }
}
