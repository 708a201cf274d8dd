//! A version's definition, laid out for reading.

use maud::{Markup, html};
use serde_json::Value;

use crate::domain::versions::{Content, Coprovisioned, Dependency, Detail, Param};
use crate::format::json;
use crate::server::console::parts::{self, code, listing, quiet};

pub fn show(Detail { version, definition }: &Detail) -> Markup {
    let content = &definition.content;
    let pretty = |value: Value| listing(&format!("{value:#}"));
    let digest = html! {
        @if !version.artifact_digest.is_empty() {
            (code(&version.artifact_digest)) " " (quiet(&version.verification_status))
        }
    };
    let outputs = match &content.output_schema {
        None => quiet("Not declared"),
        Some(schema) if schema.is_empty() => code("{}"),
        Some(schema) => pretty(json::to_value(schema)),
    };

    let inputs = content.module_inputs.iter().map(input);
    let providers = content.provider_mapping.iter().map(|(alias, name)| [code(alias), code(name)]);
    let resources: Vec<_> = content.resources().map(dependency).collect();
    let has_flags =
        |it: &Coprovisioned| it.is_dependent_on_current || it.copy_dependents_from_current;
    html! {
        (parts::facts([
            ("Description", html! { (content.description) }),
            ("Source", code(&content.module_source)),
            ("Revision", code(&version.source_revision)),
            ("Digest", digest),
            ("Package", code(version.package_id.as_deref().unwrap_or_default())),
            ("Resource type", code(&definition.resource_type)),
            ("Output schema", outputs),
        ]))

        (collection("Fixed inputs", ["Name", "Value"], inputs))
        (collection("Providers", ["Alias", "Provider"], providers))
        (collection("Dependencies", ["Place", "Type", "Settings"], resources.into_iter()))
        @if content.coprovisioned.iter().any(has_flags) {
            h3 { "Co-provisioning" }
            (pretty(json::to_value(&content.coprovisioned)))
        }
        @if let Some(source) = content.module_source_code.as_ref().filter(|code| !code.is_empty()) {
            h3 { "Inline source" }
            (listing(source))
        }
    }
}

pub fn interface(content: &Content) -> Markup {
    let outputs = content.output_schema.as_ref().and_then(|it| it.get("properties")?.as_object());
    let output = |(name, schema): (&String, &Value)| {
        let text = |key| schema[key].as_str().unwrap_or_default();
        [
            code(name),
            html! { (schema["type"].as_str().unwrap_or("any")) },
            html! { (text("description")) },
        ]
    };
    html! {
        (collection("Inputs", ["Name", "Type", "Description"], content.module_params.iter().map(parameter)))
        @if let Some(outputs) = outputs { (collection("Outputs", ["Name", "Type", "Description"], outputs.iter().map(output))) }
    }
}

fn collection<const N: usize>(
    title: &str,
    columns: [&str; N],
    rows: impl ExactSizeIterator<Item = [Markup; N]>,
) -> Markup {
    html! { @if rows.len() > 0 { h3 { (title) } (parts::table(columns, rows)) } }
}

fn parameter((name, param): (&String, &Param)) -> [Markup; 3] {
    let need = if param.is_optional { "optional" } else { "required" };
    [code(name), html! { (param.kind) " " (quiet(need)) }, html! { (param.description) }]
}

fn input((name, value): (&String, &Value)) -> [Markup; 2] {
    [code(name), html! { code.prose { (format!("{value:#}")) } }]
}

fn dependency((place, dependency): (String, &Dependency)) -> [Markup; 3] {
    let mut settings = json::to_value(dependency);
    let settings = settings.as_object_mut().map(|settings| {
        settings.remove("type");
        if settings.is_empty() { String::new() } else { json::to_string(settings) }
    });
    [code(&place), code(&dependency.resource_type), code(&settings.unwrap_or_default())]
}
