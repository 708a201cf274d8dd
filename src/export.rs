//! What exists, as configuration that imports it and changes nothing.

use std::collections::{HashMap, HashSet};
use std::fmt;

use crate::domain::catalogue::{Entry, ModuleProvider, TypeInterface};
use crate::domain::naming::{PROVIDER_ADDRESS, PROVIDER_NAME};
use crate::domain::versions::{Detail, SupportLine};
use crate::format::hcl::write::{Expression, block};
use crate::format::json;

#[derive(Default)]
pub struct Exported {
    /// What its reader should be told.
    pub warnings: Vec<String>,
    blocks: Vec<String>,
    taken: HashSet<String>,
    /// The address of each resource, by its kind and import id.
    addresses: HashMap<(&'static str, String), String>,
}

fn unless_empty(name: &'static str, text: &str) -> Option<(&'static str, Expression)> {
    (!text.is_empty()).then(|| (name, Expression::text(text)))
}

impl fmt::Display for Exported {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.blocks.join("\n"))
    }
}

impl Exported {
    pub fn require_provider(&mut self) {
        let requirement = format!("{PROVIDER_NAME} = {{ source = \"{PROVIDER_ADDRESS}\" }}");
        self.blocks
            .push(format!("terraform {{\n  required_providers {{\n    {requirement}\n  }}\n}}\n"));
    }

    fn add(&mut self, kind: &'static str, id: &str, arguments: Vec<(&str, Expression)>) {
        let resource_type = format!("{PROVIDER_NAME}_{kind}");
        let mut name = id.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
        // `1.0.0-a` and `1.0.0+a` would otherwise share a name.
        while !self.taken.insert(format!("{resource_type}.{name}")) {
            name.push('_');
        }
        let address = format!("{resource_type}.{name}");
        self.blocks.push(block(
            "import",
            &[],
            [("to", Expression::Raw(address.clone())), ("id", Expression::text(id))],
        ));
        self.blocks.push(block("resource", &[&resource_type, &name], arguments));
        self.addresses.insert((kind, id.to_owned()), address);
    }

    /// A reference where the resource is in the document, so that Terraform knows their order.
    fn id_of(&self, kind: &'static str, id: &str) -> Expression {
        let address = self.addresses.get(&(kind, id.to_owned()));
        address.map_or_else(
            || Expression::text(id),
            |address| Expression::Raw(format!("{address}.id")),
        )
    }

    pub fn resource_type(&mut self, interface: TypeInterface) {
        let mut arguments = vec![("id", Expression::text(&interface.id))];
        arguments.extend(unless_empty("description", &interface.description));
        arguments.extend(
            (!interface.is_developer_accessible)
                .then(|| ("is_developer_accessible", Expression::Literal(false.into()))),
        );
        arguments.push(("output_schema", Expression::Json(interface.output_schema.into())));
        arguments.extend(
            interface
                .module_contract
                .map(|contract| ("module_contract", Expression::Json(contract.into()))),
        );
        self.add("resource_type", &interface.id, arguments);
    }

    pub fn provider(&mut self, ModuleProvider { name, settings, .. }: ModuleProvider) {
        let mut arguments = vec![
            ("provider_type", Expression::text(&name.provider_type)),
            ("id", Expression::text(&name.id)),
            ("source", Expression::text(&settings.source)),
            ("version_constraint", Expression::text(&settings.version_constraint)),
        ];
        arguments.extend(unless_empty("description", &settings.description));
        if !settings.configuration.is_empty() {
            self.warnings.push(format!(
                "the configuration of provider {name} is included; check it for secrets before \
                 you commit it"
            ));
            arguments.push(("configuration", Expression::Json(settings.configuration.into())));
        }
        self.add("provider", &name.to_string(), arguments);
    }

    pub fn entry(&mut self, Entry { slug, resource_type, metadata, .. }: &Entry) {
        let mut arguments = vec![
            ("id", Expression::text(slug)),
            ("resource_type", self.id_of("resource_type", resource_type)),
            ("display_name", Expression::text(&metadata.display_name)),
        ];
        arguments.extend(unless_empty("description", &metadata.description));
        arguments.extend(
            (!metadata.tags.is_empty())
                .then(|| ("tags", Expression::Literal(json::to_value(&metadata.tags)))),
        );
        self.add("module_catalogue_entry", slug, arguments);
    }

    pub fn support_line(&mut self, it: &SupportLine) {
        let mut arguments = vec![
            ("module_id", self.id_of("module_catalogue_entry", &it.module_id)),
            ("line", Expression::text(it.line)),
        ];
        arguments.extend(it.until.map(|day| ("until", Expression::text(day))));
        arguments.push(("reason", Expression::text(&it.reason)));
        self.add("module_support_line", &format!("{}/{}", it.module_id, it.line), arguments);
    }

    /// Without `lifecycle_status`, so that the version is observed and never moved.
    pub fn version(&mut self, detail: &Detail) {
        let version = &detail.version;
        let Some(number) = &version.semantic_version else {
            return self
                .warnings
                .push(format!("{version} predates semantic versions and is left out"));
        };
        let arguments = vec![
            ("module_id", self.id_of("module_catalogue_entry", &version.module_slug)),
            ("semantic_version", Expression::text(number)),
            ("definition", Expression::Json(json::to_value(&detail.to_definition()))),
        ];
        self.add("module_version", &format!("{}/{number}", version.module_slug), arguments);
    }
}
