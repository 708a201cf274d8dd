//! Renders the registry pages in `docs/` from the schemas and `examples/`.

use std::collections::{BTreeMap, HashMap};
use std::fmt::Write;
use std::fs;

use tf_provider::Diagnostics;
use tf_provider::schema::{
    Attribute, AttributeConstraint, AttributeType, Block, FunctionSchema, NestedBlock, Type,
};

use crate::domain::naming::PROVIDER_NAME as NAME;
use crate::testing::{assert_fresh, in_project};

#[test]
fn the_reference_pages_are_fresh() {
    let (registry, diags) = (crate::provider::registry(), &mut Diagnostics::default());
    let short = |name: &str| name[NAME.len() + 1..].to_owned();
    let mut pages = BTreeMap::new();

    let block = registry.provider.schema(diags).unwrap().block;
    pages.insert("index.md".to_owned(), page(NAME, "Provider", &block, "provider/provider.tf"));
    for (name, resource) in &registry.resources {
        let block = resource.schema(diags).unwrap().block;
        let mut text = page(name, "Resource", &block, &format!("resources/{name}/resource.tf"));
        if let Ok(import) =
            fs::read_to_string(in_project(&format!("examples/resources/{name}/import.tf")))
        {
            _ = write!(text, "\n## Import\n\n```terraform\n{import}```\n");
        }
        pages.insert(format!("resources/{}.md", short(name)), text);
    }
    for (name, source) in &registry.data_sources {
        let block = source.schema(diags).unwrap().block;
        let text =
            page(name, "Data Source", &block, &format!("data-sources/{name}/data-source.tf"));
        pages.insert(format!("data-sources/{}.md", short(name)), text);
    }
    for (name, list) in &registry.lists {
        let example = format!("list-resources/{name}/list-resource.tfquery.hcl");
        let text = page(name, "List Resource", &list.schema().block, &example);
        pages.insert(format!("list-resources/{}.md", short(name)), text);
    }
    for (name, function) in &registry.functions {
        pages.insert(
            format!("functions/{name}.md"),
            function_page(name, &function.schema(diags).unwrap()),
        );
    }

    for (path, text) in &pages {
        assert_fresh(&format!("docs/{path}"), text);
    }
    for folder in ["resources", "data-sources", "list-resources", "functions"] {
        for file in fs::read_dir(in_project(&format!("docs/{folder}"))).unwrap() {
            let path = format!("{folder}/{}", file.unwrap().file_name().display());
            assert!(pages.contains_key(&path), "docs/{path} describes nothing; delete it");
        }
    }
}

fn heading(name: &str, kind: &str, description: &str, example: &str) -> String {
    let example = fs::read_to_string(in_project(&format!("examples/{example}"))).expect(example);
    format!(
        "---\n# Generated from the schema by `make docs`.\npage_title: \"{name} {kind} - {NAME}\"\n\
         subcategory: \"\"\ndescription: |-\n  {description}\n---\n\n# {name} ({kind})\n\n\
         {description}\n\n## Example Usage\n\n```terraform\n{example}```\n"
    )
}

fn page(name: &str, kind: &str, block: &Block, example: &str) -> String {
    let mut text = heading(name, kind, &block.description.content, example);
    if !block.attributes.is_empty() {
        text += "\n## Schema\n";
    }
    attributes(&mut text, &block.attributes, "");
    for (name, nested) in block.blocks.iter().collect::<BTreeMap<_, _>>() {
        let NestedBlock::Optional(inner) = nested else {
            panic!("{name} is of a kind without a rendering")
        };
        _ = write!(text, "\n### Block `{name}`\n\n{}\n", inner.description.content);
        attributes(&mut text, &inner.attributes, name);
    }
    text
}

fn attributes(text: &mut String, attributes: &HashMap<String, Attribute>, parent: &str) {
    let sorted: BTreeMap<_, _> = attributes.iter().collect();
    for group in ["Required", "Optional", "Read-Only"] {
        let mut members =
            sorted.iter().filter(|(_, attribute)| group_of(attribute) == group).peekable();
        if members.peek().is_some() {
            let level = if parent.is_empty() { "###" } else { "####" };
            _ = write!(text, "\n{level} {group}\n\n");
        }
        for (name, attribute) in members {
            let sensitive = if attribute.sensitive { ", Sensitive" } else { "" };
            let kind = type_name(&attribute.attr_type);
            _ = writeln!(text, "- `{name}` ({kind}{sensitive}) {}", attribute.description.content);
        }
    }
    for (name, attribute) in sorted {
        if let AttributeType::AttributeSingle(inner)
        | AttributeType::AttributeList(inner)
        | AttributeType::AttributeMap(inner) = &attribute.attr_type
        {
            _ = write!(text, "\n### Attributes of `{name}`\n");
            self::attributes(text, inner, name);
        }
    }
}

fn group_of(attribute: &Attribute) -> &'static str {
    match attribute.constraint {
        AttributeConstraint::Required => "Required",
        AttributeConstraint::Optional | AttributeConstraint::OptionalComputed => "Optional",
        AttributeConstraint::Computed => "Read-Only",
    }
}

fn type_name(kind: &AttributeType) -> String {
    match kind {
        AttributeType::Bool => "Boolean".into(),
        AttributeType::Map(inner) => format!("Map of {}", type_name(inner)),
        AttributeType::List(inner) => format!("List of {}", type_name(inner)),
        AttributeType::Set(inner) => format!("Set of {}", type_name(inner)),
        AttributeType::AttributeSingle(_) => "Object".into(),
        AttributeType::AttributeList(_) => "List of Object".into(),
        AttributeType::AttributeMap(_) => "Map of Object".into(),
        other => format!("{other:?}"),
    }
}

fn function_page(name: &str, function: &FunctionSchema) -> String {
    let example = format!("functions/{name}/function.tf");
    let mut text = heading(name, "Function", &function.description.content, &example);
    let parameters: Vec<_> =
        function.parameters.iter().map(|p| format!("{} string", p.name)).collect();
    let returns = if function.return_type == Type::Number { "number" } else { "object" };
    _ = write!(
        text,
        "\n## Signature\n\n```text\n{name}({}) {returns}\n```\n\n## Arguments\n\n",
        parameters.join(", ")
    );
    for parameter in &function.parameters {
        _ = writeln!(text, "1. `{}` (String) {}", parameter.name, parameter.description.content);
    }
    text
}
