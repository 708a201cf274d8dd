//! Every limit in `docs/guides/limits.md`, tried at the limit and one past it.

use serde_json::{Value, json};

use crate::octl::{NET, PROMOTE, with_net};
use crate::support::{Backend, Output, Sandbox, Workspace, in_project};

/// Makes a command and its body of a given size.
type Attempt = Box<dyn Fn(usize) -> (String, Value)>;

/// The cases, each with the start of its row, its limit and what its refusal says.
#[derive(Default)]
struct Cases(Vec<(&'static str, usize, &'static str, Attempt)>);

/// Characters of two bytes, so that a limit that counted bytes would show.
fn text(length: usize) -> String {
    "é".repeat(length)
}

fn entries(count: usize, value: Value) -> Value {
    (0..count).map(|index| (format!("k{index}"), value.clone())).collect()
}

fn nested(depth: usize, key: &str) -> Value {
    (1..depth).fold(json!({}), |inner, _| json!({key: inner}))
}

fn with(mut body: Value, changes: Value) -> Value {
    body.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    body
}

impl Cases {
    /// In `command`, `$new` is a fresh id, `$module` an empty module and `$text` text of the size.
    fn add(
        &mut self,
        (row, limit, refusal): (&'static str, usize, &'static str),
        command: &'static str,
        body: impl Fn(usize) -> Value + 'static,
    ) {
        let attempt = move |size: usize| {
            (
                command
                    .replace("$text", &text(size.min(10_000)))
                    .replace("$id", &"i".repeat(size.min(300))),
                body(size),
            )
        };
        self.0.push((row, limit, refusal, Box::new(attempt)));
    }

    fn version(
        &mut self,
        limit: (&'static str, usize, &'static str),
        changes: impl Fn(usize) -> Value + 'static,
    ) {
        let least = json!({
            "semantic_version": "1.0.0", "module_source": "inline", "module_source_code": "", "module_inputs": {},
            "module_params": {}, "provider_mapping": {}, "dependencies": {}, "coprovisioned": [],
        });
        self.add(limit, "octl create module-version $module", move |size| {
            with(least.clone(), changes(size))
        });
    }

    fn entry(&mut self, limit: (&'static str, usize, &'static str), changes: fn(usize) -> Value) {
        self.add(
            limit,
            "octl create module-catalogue-entry --set id=$new --set resource_type=any",
            changes,
        );
    }

    fn contract(&mut self, limit: usize, refusal: &'static str, changes: fn(usize) -> Value) {
        self.add(("A `module_contract`", limit, refusal), "octl create rt $new", move |size| {
            json!({"output_schema": {}, "module_contract": with(json!({"type": "object"}), changes(size))})
        });
    }

    fn names(&mut self) {
        let id = ("The id of", 100, "use 2 to 100");
        self.add(id, "octl create rt $id", |_| json!({"output_schema": {}}));
        self.add(
            id,
            "octl create module-catalogue-entry --set id=$id",
            |_| json!({"resource_type": "any"}),
        );
        self.add(
            id,
            "octl create provider $id $id",
            |_| json!({"source": "a/b", "version_constraint": "1"}),
        );
        self.add(id, "octl create project $id", |_| json!({}));
        self.add(id, "octl create environment app $id", |_| json!({"env_type_id": "live"}));
        let key = ("An idempotency key", 200, "8 to 200");
        self.add(
            key,
            "octl create module-catalogue-entry --set id=$new --idempotency-key $id",
            |_| json!({"resource_type": "any"}),
        );
        self.version(
            ("A version number", 256, "at most 256"),
            |n| json!({"semantic_version": format!("1.0.0-{}", "a".repeat(n - 6))}),
        );
    }

    fn prose(&mut self) {
        let long = ("A reason", 2_000, "at most 2000");
        self.add(long, "octl update module-catalogue-status $module --action archive --expected-version 1 --reason $text #", |_| json!({}));
        self.entry(long, |n| json!({"description": text(n)}));
        self.version(long, |n| json!({"description": text(n)}));

        let short = ("The display name of a module", 200, "at most 200");
        self.entry(short, |n| json!({"display_name": text(n)}));
        self.entry(short, |n| json!({"tags": {text(n): ""}}));
        self.entry(short, |n| json!({"tags": {"a": text(n)}}));
        self.add(short, "PO_ACTOR=$text octl create project $new", |_| json!({}));

        let short = ("The description of a resource type", 200, "at most 200");
        self.add(
            short,
            "octl create rt $new",
            |n| json!({"output_schema": {}, "description": text(n)}),
        );
        for key in ["description", "source", "version_constraint"] {
            self.add(short, "octl create provider aws $new", move |n| {
                with(json!({"source": "a/b", "version_constraint": "1"}), json!({key: text(n)}))
            });
        }

        const ENVIRONMENT: &str = "octl create environment app $new --set env_type_id=live";
        for command in
            ["octl create project $new", "octl create environment-type $new", ENVIRONMENT]
        {
            self.add(
                ("The display name of a project", 60, "at most 60"),
                command,
                |n| json!({"display_name": text(n)}),
            );
        }
        let tags = ("Tags of", 50, "the limit is 50");
        self.entry(tags, |n| json!({"tags": entries(n, json!(""))}));
        self.add(tags, ENVIRONMENT, |n| json!({"labels": entries(n, json!(""))}));
    }

    fn definitions(&mut self) {
        let external = |source: String, revision: String| json!({"module_source": source, "source_revision": revision, "module_source_code": null});
        self.version(("`module_source`", 2_000, "at most 2000"), move |n| {
            external(format!("/{}", text(n - 1)), text(1))
        });
        self.version(("`source_revision`", 500, "at most 500"), move |n| {
            external("/m".into(), text(n))
        });
        self.version(
            ("`release_notes`", 10_000, "at most 10000"),
            |n| json!({"release_notes": text(n)}),
        );
        self.version(
            ("Inline code", 1 << 20, "larger than 1 MiB"),
            |n| json!({"module_source_code": "#".repeat(n)}),
        );
        self.version(
            ("Nesting of HCL", 256, "nested too deeply"),
            |n| json!({"module_source_code": "a {\n".repeat(n) + &"}\n".repeat(n)}),
        );
        self.version(
            ("Nesting in such", 64, "deeper than 64"),
            |n| json!({"module_inputs": nested(n - 1, "a")}),
        );

        let many = ("Entries in each", 1_000, "the limit is 1000");
        for (key, value) in [
            ("module_inputs", json!(1)),
            ("module_params", json!({"type": "any"})),
            ("provider_mapping", json!("aws.main")),
            ("dependencies", json!({"type": "any"})),
        ] {
            self.version(many, move |n| json!({key: entries(n, value.clone())}));
        }
        self.version(many, |n| json!({"coprovisioned": vec![json!({"type": "any"}); n]}));

        self.contract(
            64 << 10,
            "maxBytes",
            |n| json!({"title": "a".repeat(n - r#"{"title":"","type":"object"}"#.len())}),
        );
        self.contract(16, "maxDepth", |n| nested(n, "not"));
        self.contract(64, "maxNodes", |n| json!({"allOf": vec![json!({}); n - 1]}));
    }

    fn commands(&mut self) {
        self.add(("A request", 4 << 20, "larger than 4 MiB"), "octl create provider aws $new", |n| {
            // The file holds the name too, so that it is as large as the request.
            let body = |padding: usize| json!({
                "provider_type": "aws", "id": "$new", "source": "a/b", "version_constraint": "1",
                "configuration": {"a": "a".repeat(padding)},
            });
            body(n - body(0).to_string().len())
        });
        let modules = ("Modules in", 1_000, "the limit is 1000");
        let net = |n| vec![json!({"module_id": "net", "module_version_id": "1.0.0"}); n];
        self.add(
            modules,
            "octl create module-deployment app prod --set status=succeeded",
            move |n| json!({"modules": net(n)}),
        );
        self.add(modules, "octl get module-resolution app prod $(jq -r '.[]' body.json) #", |n| {
            json!(vec!["net"; n])
        });
        self.add(
            ("Environments in", 500, "1 to 500"),
            "octl get module-version-pin-bulk-preview --set action=pin --set module_uuid=$(octl get module-catalogue-entry net -o json | jq -r .uuid)",
            |n| json!({"environment_uuids": (0..n as u128).map(uuid::Uuid::from_u128).collect::<Vec<_>>()}),
        );
    }
}

fn all() -> Cases {
    let mut cases = Cases::default();
    for add in [Cases::names, Cases::prose, Cases::definitions, Cases::commands] {
        add(&mut cases);
    }
    cases
}

fn send(user: &Sandbox, command: &str, body: &str) -> Output {
    user.write("body.json", body);
    user.sh(&format!("{command} --set-json @body.json"))
}

fn limits_hold(backend: Backend) {
    let mut user = Sandbox::new();
    let _server = backend.attach(&mut user);
    user.sh(NET).succeeded();
    user.sh(PROMOTE).succeeded();
    user.sh("octl create project app; octl create environment-type live
        octl create environment app prod --set env_type_id=live
        octl create provider aws main --set source=a/b --set version_constraint=1")
        .succeeded();
    for (index, (row, limit, refusal, attempt)) in all().0.iter().enumerate() {
        let (new, module) = (format!("n{index:03}"), format!("m{index:03}"));
        let run = |size| {
            let (command, body) = attempt(size);
            let command = command.replace("$new", &new).replace("$module", &module);
            send(&user, &command, &body.to_string().replace("$new", &new))
        };
        println!("{row} ({index})");
        user.sh(&format!(
            "octl create module-catalogue-entry --set id={module} --set resource_type=any"
        ))
        .succeeded();
        // In this order, because the second would conflict with anything that the first wrote.
        run(limit + 1).failed(refusal);
        run(*limit).succeeded();
        user.sh(&format!("octl get module-versions {module} -o json")).succeeded();
    }
}

#[test]
fn limits_hold_on_sqlite() {
    limits_hold(Backend::Sqlite);
}

#[test]
fn limits_hold_on_postgres() {
    limits_hold(Backend::Postgres);
}

#[test]
fn limits_hold_over_http() {
    limits_hold(Backend::Http);
}

#[test]
fn ids_and_keys_have_a_least_length() {
    let user = with_net();
    user.sh("octl create project a").failed("use 2 to 100");
    user.sh("octl create project ab").succeeded();
    let keyed = |key| user.sh(&format!("{PROMOTE} --idempotency-key {key}"));
    keyed("1234567").failed("8 to 200");
    keyed("12345678").succeeded();
}

#[test]
fn a_transaction_takes_a_hundred_transitions() {
    let user = with_net();
    user.sh("for n in $(seq 100); do
            octl create module-catalogue-entry --set id=m$n --set resource_type=any
            octl create module-version m$n --set-yaml @net.yaml
        done")
        .succeeded();
    let promote = |module: String| json!({"module_id": module, "module_version_id": "1.0.0", "action": "promote", "expected_resource_version": 1, "reason": "go"});
    let mut steps: Vec<_> =
        (1..=100).map(|n| format!("m{n}")).chain(["net".into()]).map(promote).collect();
    let run = |steps: &[Value]| {
        send(
            &user,
            "octl create module-version-transaction",
            &json!({"transitions": steps}).to_string(),
        )
    };
    run(&steps).failed("1 to 100");
    steps.pop();
    run(&steps).succeeded();
}

#[test]
fn a_module_releases_takes_64_mib() {
    let w = Workspace::new("tofu");
    w.write("code.txt", &"#".repeat(1 << 20));
    let validate = |count: usize| {
        let versions = format!(
            "{{ for n in range({count}) : \"1.${{n}}.0\" => {{ module_source_code = file(\"code.txt\") }} }}"
        );
        let block = format!(
            "resource \"po_module_releases\" \"net\" {{\n module_id = \"net\"\n versions = {versions}\n}}"
        );
        w.config(&[&block]).tf("validate")
    };
    validate(64).succeeded();
    validate(65).failed("holds more than 64 MiB");
}

#[test]
fn every_documented_limit_is_tried() {
    let (page, cases) =
        (std::fs::read_to_string(in_project("docs/guides/limits.md")).unwrap(), all());
    let tried: Vec<_> = cases
        .0
        .iter()
        .map(|(row, limit, ..)| (*row, *limit))
        .chain([("Transitions", 100), ("The `versions`", 64)])
        // These are tried beside the rules of packages.
        .chain([("A package", 5000), ("Its Terraform files", 16), ("Its list of files", 1000)])
        .collect();
    for row in page.lines().filter_map(|line| line.strip_prefix("| ")).skip(1) {
        let stated = row
            .replace(',', "")
            .replace(" 4 MiB", " 4194304")
            .replace("1 MiB", "1048576")
            .replace("64 KiB", "65536");
        let limits: Vec<_> = tried.iter().filter(|(start, _)| row.starts_with(start)).collect();
        assert!(!limits.is_empty(), "nothing tries {row}");
        assert!(limits.iter().all(|(_, limit)| stated.contains(&format!(" {limit} "))), "{row}");
    }
}
