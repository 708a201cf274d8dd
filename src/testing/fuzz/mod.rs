//! Fuzz targets for the parsers that we wrote. Each must not panic, and checks what else it can.
//!
//! `make fuzz` explores them. The tests replay `tests/fuzz/<target>/`: seeds, and past findings.

mod estate;

use std::path::Path;

use serde_json::{Value, json};

use crate::domain::catalogue::Contract;
use crate::domain::versions::address::{GitAddress, SourceAddress};
use crate::domain::versions::{Definition, Publication};
use crate::files;
use crate::format::hcl::write::{Expression, block};
use crate::format::{hcl, input, json, yaml};
use crate::source::{Changes, Directory, Interface};

type FuzzTarget = fn(&str);

const TARGETS: &[(&str, FuzzTarget)] = &[
    ("contract", contract),
    ("definition", definition),
    ("dotenv", estate::dotenv),
    ("hcl", native_configuration),
    ("hcl-json", |text| configuration("main.tf.json", text)),
    ("hcl-writer", writer),
    ("json", lenient_json),
    ("manifest", estate::manifest),
    ("overrides", estate::overrides),
    ("placeholder", placeholder),
    ("skip-rule", estate::skip_rule),
    ("source-address", source_address),
    ("yaml", yaml_document),
];

pub fn run(name: &str, input: &[u8]) {
    let (_, target) = TARGETS.iter().find(|(known, _)| *known == name).expect("a known target");
    target(&files::Document::decode(input).text);
}

fn native_configuration(text: &str) {
    configuration("main.tf", text);
    let outline = |text: &str| {
        let blocks = hcl::File::parse(text).ok()?.body.blocks;
        Some(blocks.into_iter().map(|block| (block.kind, block.labels)).collect::<Vec<_>>())
    };
    if !text.contains(['\r', '\u{feff}']) {
        assert_eq!(outline(text), outline(&format!("\u{feff}{}", text.replace('\n', "\r\n"))));
    }
}

fn configuration(name: &str, text: &str) {
    let directory = |text: &str| Directory::of(Path::new("/"), vec![(name.into(), text.into())]);
    let here = directory(text);
    for call in here.calls() {
        _ = (call.local_path(), call.referenced_outputs(), call.place("source"));
        if let Some(span) = call.span_of("source") {
            assert!(call.file.text().get(span).is_some(), "migrate could not find it");
        }
    }
    _ = here.provider_source("aws");
    let tree =
        |path: &str| Ok(if path.is_empty() { directory(text) } else { Directory::default() });
    if let Ok(interface) = Interface::read(&tree, "") {
        let changes = Changes::between(crate::domain::SemVer::new(1, 0, 0), &interface, &interface);
        assert!(changes.findings.iter().all(|it| it.rule == crate::source::Rule::ChildNotVisible));
    }
}

/// Whatever the text, it stays one value of one argument.
fn writer(text: &str) {
    let value = json!({text: [text], "lines": text});
    let written = block("a", &[], [("b", Expression::text(text)), ("c", Expression::Json(value))]);
    let file = hcl::File::parse(written).expect("what we write parses");
    let [only] = &file.body.blocks[..] else { panic!("the text added a block") };
    assert_eq!((only.body.attributes.len(), only.body.blocks.len()), (2, 0));
    assert_eq!(file.value_of(only, "b").and_then(hcl::Expr::string).as_deref(), Some(text));
}

fn source_address(text: &str) {
    _ = SourceAddress::parse(text);
    if let Some(git) = GitAddress::parse(text) {
        _ = (git.identity(), git.decoded_reference(), git.has_secret());
        assert_eq!(GitAddress::parse(&git.to_string()), Some(git));
    }
    estate::marker(text);
}

fn placeholder(text: &str) {
    let mut definition = Definition::default();
    definition.content.module_inputs.insert("a".into(), text.into());
    let refused = definition.problems().0.iter().any(|problem| problem.path == "module_inputs.a");
    assert!(!refused || text.contains("${"), "plain text is no placeholder");
}

/// What is accepted comes back the same from a store.
fn definition(text: &str) {
    let Ok(value) = json::parse(text) else { return };
    let Ok(publication) = input::read::<Publication>(&value) else { return };
    _ = publication.definition.publication_problems();
    let stored = json::to_string(&publication);
    assert_eq!(serde_json::from_str::<Publication>(&stored).unwrap(), publication);
    assert_eq!(input::read(&json::parse(&stored).unwrap()), Ok(publication));
}

/// The input is `[contract, value]`. A contract and its negation never agree.
fn contract(text: &str) {
    let Ok(pair) = json::parse(text) else { return };
    let admits = |schema: &Value| {
        Some(Contract::compile(schema.as_object()?).ok()?.violation(&pair[1]).is_none())
    };
    let verdicts = admits(&pair[0]).zip(admits(&json!({"type": "object", "not": pair[0]})));
    if let Some((admitted, negation_admitted)) = verdicts.filter(|_| pair[1].is_object()) {
        assert_ne!(admitted, negation_admitted);
    }
}

/// Blanking comments moves nothing, and leaves strict JSON alone.
fn lenient_json(text: &str) {
    let plain = json::plain_json(text);
    assert_eq!(plain.len(), text.len());
    if let Ok(value) = json::parse(text) {
        assert_eq!(json::parse(&plain).as_ref(), Ok(&value));
        assert_eq!(json::parse(&value.to_string()), Ok(value));
    }
}

/// What it reads is within the limits, and in the canonical form, of JSON.
fn yaml_document(text: &str) {
    for value in [yaml::parse(text, |keys| keys.len() == 2), yaml::parse_exactly(text)] {
        let Some(value) = value.ok().filter(|value| value.to_string().len() < 1 << 20) else {
            return;
        };
        assert_eq!(json::parse(&value.to_string()), Ok(value));
    }
}

#[test]
fn every_kept_input_passes_and_so_do_its_mutations() {
    let mut rng = fastrand::Rng::with_seed(1);
    for (name, _) in TARGETS {
        let kept = std::fs::read_dir(crate::testing::in_project(&format!("tests/fuzz/{name}")));
        for file in kept.expect(name).map(Result::unwrap) {
            println!("{}", file.path().display());
            let input = std::fs::read(file.path()).unwrap();
            run(name, &input);
            rng.seed(input.len() as u64);
            for _ in 0..100 {
                let [cut, resume] = [(); 2].map(|()| rng.usize(..=input.len()));
                run(name, &[&input[..cut], &input[resume..]].concat());
            }
        }
    }
}
