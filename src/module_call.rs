//! Configuration that calls a version, and passes `init` and `validate` as it stands.

use std::collections::BTreeMap;

use crate::domain::environments::check_servable;
use crate::domain::versions::address::{AddressParts, INLINE, SourceAddress};
use crate::domain::versions::{Content, Detail, ParamType};
use crate::format::hcl::write::{Expression, block, is_identifier, quoted};
use crate::source::Interface;

pub struct CallExample<'a> {
    pub detail: &'a Detail,
    /// That of `submodule`, if one is given.
    pub interface: Option<&'a Interface>,
    /// A directory within the module, such as `modules/role`.
    pub submodule: Option<&'a str>,
    /// The host under which the CLIs can use our registry, or why there is none.
    pub registry: Result<&'a str, &'static str>,
    pub is_released: bool,
}

/// `host`, if the CLIs would take it for a registry's.
pub fn usable_registry(host: &str, has_tls: bool) -> Result<&str, &'static str> {
    if !has_tls {
        return Err("the CLIs use a registry only over HTTPS");
    }
    if !host.contains('.') {
        return Err("the CLIs refuse a registry whose name has no dot");
    }
    Ok(host)
}

pub const NO_SERVER: &str = "only `octl serve` has a registry";

impl CallExample<'_> {
    /// The host from which anybody can install it, or why there is none.
    pub fn registry(&self) -> Result<&str, &'static str> {
        let (version, content) = (&self.detail.version, &self.detail.definition.content);
        check_servable(
            &version.org_id,
            &version.module_slug,
            &content.module_source,
            version.package_id.is_some(),
        )?;
        if !self.is_released {
            return Err(
                "it is not released, and the registry gives an ordinary token only released versions",
            );
        }
        self.registry
    }

    /// Fails, with the reason, for code that only the registry could deliver.
    pub fn configuration(&self) -> Result<String, &'static str> {
        let (version, content) = (&self.detail.version, &self.detail.definition.content);
        let (source, number) = match self.registry() {
            Ok(host) => (
                format!("{host}/{}/{}/any", version.org_id, version.module_slug),
                Some(version.number()),
            ),
            Err(why) if content.module_source == INLINE => return Err(why),
            Err(_) => {
                let is_registry =
                    SourceAddress::parse(&content.module_source) == Ok(SourceAddress::Registry);
                (content.module_source.clone(), is_registry.then_some(&*version.source_revision))
            }
        };
        let mut arguments = vec![("source", Expression::text(self.with_submodule(source)))];
        arguments.extend(number.map(|number| ("version", Expression::text(number))));

        let mut blocks = Vec::new();
        if let Some((requirements, providers)) = self.interface.and_then(passed_providers) {
            blocks.push(requirements);
            arguments.push(("providers", Expression::Raw(providers)));
        }
        for (name, input) in self.inputs(content) {
            let value = match input {
                ExampleInput::Fixed(value) => Expression::Literal(value.clone()),
                ExampleInput::Asked { kind, is_const } => {
                    let mut settings = vec![("type", Expression::Raw(kind.replace('\n', "\n  ")))];
                    settings.extend(is_const.then(|| ("const", Expression::Literal(true.into()))));
                    blocks.push(block("variable", &[name], settings));
                    Expression::Raw(format!("var.{name}"))
                }
            };
            arguments.push((name, value));
        }
        let label = version.module_slug.replace('-', "_");
        let label = if is_identifier(&label) { label } else { format!("module_{label}") };
        blocks.insert(0, block("module", &[&label], arguments));
        Ok(blocks.join("\n"))
    }

    fn with_submodule(&self, source: String) -> String {
        let Some(submodule) = self.submodule else { return source };
        let parts = AddressParts::of(&source);
        let separator =
            if parts.directory.is_some() || source.starts_with('/') { "/" } else { "//" };
        format!("{}{separator}{submodule}{}", parts.location, &source[parts.location.len()..])
    }

    /// The fixed inputs, and a variable of the caller's for all else that is required.
    fn inputs<'a>(&'a self, content: &'a Content) -> BTreeMap<&'a str, ExampleInput<'a>> {
        let mut inputs = BTreeMap::new();
        match self.interface {
            Some(interface) => {
                for (name, variable) in
                    interface.variables.iter().filter(|(_, it)| it.slot.default.is_none())
                {
                    inputs.insert(
                        &**name,
                        ExampleInput::Asked {
                            kind: variable.shown_type(),
                            is_const: variable.is_const,
                        },
                    );
                }
            }
            None => {
                for (name, param) in content.module_params.iter().filter(|(_, it)| !it.is_optional)
                {
                    inputs.insert(
                        &**name,
                        ExampleInput::Asked { kind: type_of(param.kind), is_const: false },
                    );
                }
            }
        }
        for (name, value) in content.module_inputs.iter().filter(|_| self.submodule.is_none()) {
            if self.interface.is_some_and(|interface| !interface.variables.contains_key(name)) {
                continue;
            }
            // Only an orchestrator fills in a placeholder.
            if value.to_string().contains("${") {
                inputs.entry(name).or_insert(ExampleInput::Asked { kind: "any", is_const: false });
            } else {
                inputs.insert(name, ExampleInput::Fixed(value));
            }
        }
        inputs.retain(|name, _| is_identifier(name));
        inputs
    }
}

enum ExampleInput<'a> {
    Fixed(&'a serde_json::Value),
    Asked { kind: &'a str, is_const: bool },
}

fn type_of(kind: ParamType) -> &'static str {
    match kind {
        ParamType::String => "string",
        ParamType::Number => "number",
        ParamType::Bool => "bool",
        // Their items may differ in type, which `list(any)` would refuse.
        ParamType::List | ParamType::Map | ParamType::Any => "any",
    }
}

/// For a module that needs provider aliases: the caller's `terraform` block, and its `providers`.
fn passed_providers(interface: &Interface) -> Option<(String, String)> {
    let requirements = &interface.requirements;
    if requirements.aliases.is_empty() {
        return None;
    }
    let (mut required, mut passed) = (String::new(), String::new());
    for (name, (source, _)) in &requirements.sources {
        required += &format!("    {name} = {{ source = {} }}\n", quoted(source));
        passed += &format!("    {name} = {name}\n");
    }
    for alias in requirements.aliases.keys() {
        passed += &format!("    {alias} = {}\n", alias.split('.').next().unwrap_or_default());
    }
    Some((
        format!("terraform {{\n  required_providers {{\n{required}  }}\n}}\n"),
        format!("{{\n{passed}  }}"),
    ))
}
