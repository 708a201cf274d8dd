use serde_json::{Value, json};

use super::{Contract, Violation};
use crate::error::Result;

/// A contract that holds `schema` for `module_inputs`.
fn on_inputs(schema: Value) -> Result<Contract> {
    let contract = json!({"type": "object", "properties": {"module_inputs": schema}});
    Contract::compile(contract.as_object().unwrap())
}

fn rule(outcome: Result<Contract>) -> Value {
    outcome.err().expect("the contract is invalid").details["rule"].clone()
}

#[test]
fn invalid_keywords_name_their_rule() {
    for (schema, expected) in [
        (json!({"type": "null"}), "type"),
        (json!({"type": "array"}), "required"),
        (json!({"required": ["a", "a"]}), "uniqueItems"),
        (json!({"enum": []}), "nonempty_array"),
        (json!({"allOf": []}), "schema_array"),
        (json!({"items": true}), "schema_object"),
        (json!({"nullable": "yes"}), "type"),
        (json!({"multipleOf": 0}), "positive"),
        (json!({"minLength": -1}), "nonnegative_integer"),
        (json!({"pattern": "(?=x)"}), "pattern"),
        (json!({"oneOf": [{}]}), "unsupported_keyword"),
        (json!({"description": "x".repeat(65_536)}), "maxBytes"),
    ] {
        assert_eq!(rule(on_inputs(schema)), expected);
    }
}

#[test]
fn the_root_is_an_object_of_definition_fields() {
    let compile = |contract: Value| Contract::compile(contract.as_object().unwrap());
    assert_eq!(rule(compile(json!({}))), "type");
    let nested = json!({"type": "object", "allOf": [{"not": {"required": ["module_source"]}}]});
    assert_eq!(
        compile(nested).err().unwrap().message,
        "resource_type_contract_invalid at /module_contract/allOf/0/not/required/0 (definition_field)"
    );
}

#[test]
fn depth_and_nodes_are_limited() {
    let chain = |depth| (2..depth).fold(json!({}), |inner, _| json!({"not": inner}));
    assert!(on_inputs(chain(16)).is_ok());
    assert_eq!(rule(on_inputs(chain(17))), "maxDepth");
    let wide = |nodes: usize| json!({"allOf": vec![json!({}); nodes - 2]});
    assert!(on_inputs(wide(64)).is_ok());
    assert_eq!(rule(on_inputs(wide(65))), "maxNodes");
}

#[test]
fn each_keyword_tells_good_from_bad() {
    for (schema, good, bad, path, rule) in [
        (json!({"type": "integer"}), json!(2), json!(2.5), "", "type"),
        (json!({"type": "string"}), json!(""), json!(null), "", "nullable"),
        (json!({"type": "string", "nullable": true}), json!(null), json!(1), "", "type"),
        (json!({"enum": [1, "a"]}), json!("a"), json!(2), "", "enum"),
        (json!({"not": {"type": "string"}}), json!(1), json!("a"), "", "not"),
        (json!({"allOf": [{"minimum": 2}]}), json!(2), json!(1), "", "minimum"),
        (
            json!({"maximum": 2, "exclusiveMaximum": true}),
            json!(1),
            json!(2),
            "",
            "exclusiveMaximum",
        ),
        (json!({"multipleOf": 0.1}), json!(0.3), json!(0.35), "", "multipleOf"),
        (json!({"maxLength": 1}), json!("é"), json!("ab"), "", "maxLength"),
        (json!({"pattern": "^a"}), json!("ab"), json!("ba"), "", "pattern"),
        (json!({"uniqueItems": true}), json!([1, 2]), json!([1, 1]), "", "uniqueItems"),
        (json!({"items": {"minItems": 1}}), json!([[1]]), json!([[1], []]), "/1", "minItems"),
        (json!({"required": ["a/b"]}), json!({"a/b": 1}), json!({}), "/a~1b", "required"),
        (
            json!({"additionalProperties": false}),
            json!({}),
            json!({"z": 1, "b": 1}),
            "/b",
            "additionalProperties",
        ),
    ] {
        let contract = on_inputs(schema).unwrap();
        assert_eq!(contract.violation(&json!({"module_inputs": good})), None);
        let expected = Violation::new(format!("/module_inputs{path}"), rule);
        assert_eq!(contract.violation(&json!({"module_inputs": bad})), Some(expected));
    }
}
