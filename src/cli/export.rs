//! `octl export`: what exists, as configuration that imports it and changes nothing.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::output;
use super::session::Session;
use crate::domain::catalogue::{Entry, ModuleProvider, TypeInterface};
use crate::domain::hcl::write::{Expression, block};
use crate::domain::version::{Detail, VersionFilter};
use crate::domain::{ModuleRef, Result, json};
use crate::provider::{ADDRESS, NAME};

#[derive(clap::Args)]
pub struct Export {
    /// Only these modules, with the types and providers that they use [default: everything]
    #[arg(value_name = "MODULE")]
    modules: Vec<ModuleRef>,
    /// Begin with a required_providers block, for a directory that has none
    #[arg(long)]
    standalone: bool,
}

impl Export {
    pub async fn run(self, session: &Session) -> Result<()> {
        let backend = session.connect()?;
        let everything = self.modules.is_empty();
        let mut entries = if everything { backend.catalogue(true).await? } else { Vec::new() };
        for module in &self.modules {
            entries.push(backend.entry(module).await?);
        }
        entries.sort_by(|a, b| a.slug.cmp(&b.slug));
        entries.dedup();

        let (mut modules, mut used) = (Vec::new(), BTreeSet::new());
        for entry in entries {
            let versions = backend.all_versions(&(&entry.slug).into(), VersionFilter::ALL).await?;
            used.insert(entry.resource_type.to_string());
            for content in versions.iter().map(|detail| &detail.definition.content) {
                used.extend(
                    content.resources().map(|(_, resource)| resource.resource_type.clone()),
                );
                used.extend(content.provider_mapping.values().cloned());
            }
            modules.push((entry, versions));
        }

        let mut document = Document::default();
        if self.standalone {
            document.blocks.push(format!("terraform {{\n  required_providers {{\n    {NAME} = {{ source = \"{ADDRESS}\" }}\n  }}\n}}\n"));
        }
        for found in backend.all_resource_types().await? {
            if !found.built_in && (everything || used.contains(&*found.interface.id)) {
                document.resource_type(found.interface);
            }
        }
        for provider in backend.all_providers().await? {
            if everything || used.contains(&provider.name.to_string()) {
                document.provider(provider);
            }
        }
        for (entry, versions) in &modules {
            document.entry(entry);
            versions.iter().rev().for_each(|detail| document.version(detail));
        }
        output::data(&document.blocks.join("\n"))
    }
}

#[derive(Default)]
struct Document {
    blocks: Vec<String>,
    taken: HashSet<String>,
    /// The address of each resource, by its kind and import id.
    addresses: HashMap<(&'static str, String), String>,
}

fn unless_empty(name: &'static str, text: &str) -> Option<(&'static str, Expression)> {
    (!text.is_empty()).then(|| (name, Expression::text(text)))
}

impl Document {
    fn add(&mut self, kind: &'static str, id: &str, arguments: Vec<(&str, Expression)>) {
        let resource_type = format!("{NAME}_{kind}");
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

    fn resource_type(&mut self, interface: TypeInterface) {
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

    fn provider(&mut self, ModuleProvider { name, settings, .. }: ModuleProvider) {
        let mut arguments = vec![
            ("provider_type", Expression::text(&name.provider_type)),
            ("id", Expression::text(&name.id)),
            ("source", Expression::text(&settings.source)),
            ("version_constraint", Expression::text(&settings.version_constraint)),
        ];
        arguments.extend(unless_empty("description", &settings.description));
        if !settings.configuration.is_empty() {
            output::warning(format_args!(
                "the configuration of provider {name} is included; check it for secrets before you commit it"
            ));
            arguments.push(("configuration", Expression::Json(settings.configuration.into())));
        }
        self.add("provider", &name.to_string(), arguments);
    }

    fn entry(&mut self, Entry { slug, resource_type, metadata, .. }: &Entry) {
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

    /// Without `lifecycle_status`, so that the version is observed and never moved.
    fn version(&mut self, detail: &Detail) {
        let version = &detail.version;
        let Some(number) = &version.semantic_version else {
            return output::warning(format_args!(
                "{version} predates semantic versions and is left out"
            ));
        };
        let arguments = vec![
            ("module_id", self.id_of("module_catalogue_entry", &version.module_slug)),
            ("semantic_version", Expression::text(number)),
            ("definition", Expression::Json(json::to_value(&detail.to_definition()))),
        ];
        self.add("module_version", &format!("{}/{number}", version.module_slug), arguments);
    }
}
