//! An interface as plain facts, so that finding a break is a difference of sets.

use std::collections::BTreeSet;

use serde_json::Value;

#[derive(Default)]
pub struct Surface {
    /// What a caller may rely on. Losing one is a break.
    offers: BTreeSet<String>,
    /// What a caller must do to use an offer. A new one on an old offer is a break.
    demands: BTreeSet<(String, String)>,
}

fn members(value: &Value) -> impl Iterator<Item = (&String, &Value)> {
    value.as_object().into_iter().flatten()
}

fn items(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

impl Surface {
    pub fn broken_by(&self, new: &Self) -> Vec<String> {
        let lost = self.offers.difference(&new.offers).map(|offer| format!("lost: {offer}"));
        let added =
            new.demands.difference(&self.demands).filter(|(of, _)| self.offers.contains(of));
        lost.chain(added.map(|(of, demand)| format!("{of} now needs {demand}"))).collect()
    }

    fn offer(&mut self, fact: impl Into<String>) {
        self.offers.insert(fact.into());
    }

    fn demand(&mut self, of: &str, what: impl ToString) {
        self.demands.insert((of.into(), what.to_string()));
    }

    /// From `providers schema -json`.
    pub fn of_provider(text: &str) -> Self {
        let (schema, mut surface) = (text.parse::<Value>().unwrap(), Self::default());
        surface.block("provider", &schema["provider"]["block"]);
        for kind in ["resource_schemas", "data_source_schemas"] {
            for (name, it) in members(&schema[kind]) {
                surface.block(&format!("{kind}.{name}"), &it["block"]);
            }
        }
        for (name, function) in members(&schema["functions"]) {
            let takes: Value =
                items(&function["parameters"]).map(|it| it["type"].clone()).collect();
            surface.offer(format!("{name} takes {takes} and gives {}", function["return_type"]));
        }
        surface
    }

    fn block(&mut self, path: &str, block: &Value) {
        self.offer(path);
        for (name, attribute) in members(&block["attributes"]) {
            let (here, is) = (format!("{path}.{name}"), |flag: &str| attribute[flag] == true);
            let nested = &attribute["nested_type"];
            self.offer(format!("{here} is {} {}", attribute["type"], nested["nesting_mode"]));
            for (holds, fact) in [
                (is("required") || is("optional"), "can be set"),
                (is("computed"), "is computed"),
                (!is("sensitive"), "can be an output"),
            ] {
                self.offers.extend(holds.then(|| format!("{here} {fact}")));
            }
            if is("required") {
                self.demand(path, name);
            }
            self.block(&here, nested);
        }
        for (name, nested) in members(&block["block_types"]) {
            self.block(&format!("{path}.{name} as {}", nested["nesting_mode"]), &nested["block"]);
        }
    }

    /// From an OpenAPI document.
    pub fn of_api(text: &str) -> Self {
        let (document, mut surface) = (text.parse::<Value>().unwrap(), Self::default());
        let body = |of: &Value| of["content"]["application/json"]["schema"].clone();
        for (path, methods) in members(&document["paths"]) {
            for (method, operation) in members(methods) {
                let route = format!("{method} {path}");
                surface.offer(&route);
                for parameter in items(&operation["parameters"]) {
                    let name = format!("{} {}", parameter["in"], parameter["name"]);
                    surface.schema(
                        &format!("{route} {name}"),
                        &parameter["schema"],
                        &document,
                        true,
                    );
                    if parameter["required"] == true {
                        surface.demand(&route, name);
                    }
                }
                surface.schema(
                    &format!("{route} body"),
                    &body(&operation["requestBody"]),
                    &document,
                    true,
                );
                for (status, response) in members(&operation["responses"]) {
                    surface.schema(&format!("{route} {status}"), &body(response), &document, false);
                }
            }
        }
        surface
    }

    fn schema(&mut self, path: &str, schema: &Value, document: &Value, is_sent: bool) {
        self.offer(path);
        let target = schema["$ref"].as_str().and_then(|it| document.pointer(&it[1..]));
        let parts = ["allOf", "anyOf", "oneOf"].into_iter().flat_map(|key| items(&schema[key]));
        for part in target.into_iter().chain(parts) {
            self.schema(path, part, document, is_sent);
        }
        for key in ["type", "format", "enum", "const"] {
            let values =
                schema[key].as_array().map_or(std::slice::from_ref(&schema[key]), Vec::as_slice);
            for value in values.iter().filter(|value| !value.is_null()) {
                self.offer(format!("{path} may be {value}"));
                // A response may gain a value, such as a status, but not a type such as null.
                if !is_sent && key == "type" {
                    self.demand(path, format!("readers to take {value}"));
                }
            }
        }
        for name in items(&schema["required"]) {
            if is_sent {
                self.demand(path, name)
            } else {
                self.offer(format!("{path} always has {name}"))
            }
        }
        let inner =
            members(schema).filter(|(key, _)| matches!(&***key, "items" | "additionalProperties"));
        for (name, inner) in members(&schema["properties"]).chain(inner) {
            self.schema(&format!("{path}.{name}"), inner, document, is_sent);
        }
    }

    /// From the help of every command.
    pub fn of_help(text: &str) -> Self {
        let mut surface = Self::default();
        for page in format!("\n{text}").split("\n$ ").skip(1) {
            let (command, page) = page.split_once('\n').unwrap();
            surface.offer(command);
            let usage = page.split_once("Usage: ").unwrap().1.lines().next().unwrap();
            for word in usage.split(' ').filter(|word| word.starts_with(['<', '-'])) {
                surface.demand(command, word);
            }
            let lines = page.lines().filter(|line| line.starts_with("  ")).map(str::trim);
            for (position, line) in
                lines.filter(|line| line.starts_with(['<', '[', '-'])).enumerate()
            {
                let (name, about) = line.split_once("  ").unwrap_or((line, ""));
                let mut names: Vec<_> = name
                    .split([',', ' '])
                    .filter(|it| it.starts_with('-'))
                    .map(String::from)
                    .collect();
                names.extend(names.is_empty().then(|| format!("argument {position}")));
                for name in names {
                    surface.offer(format!("{command} {name}"));
                    let notes = about
                        .split('[')
                        .skip(1)
                        .filter_map(|note| note.split_once(']')?.0.split_once(": "));
                    for (kind, values) in notes {
                        surface.offers.extend(
                            values.split(", ").map(|it| format!("{command} {name} {kind} {it}")),
                        );
                    }
                }
            }
        }
        surface
    }
}
