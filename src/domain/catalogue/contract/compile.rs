//! Checks a contract and turns it into a [`Schema`].

use std::collections::BTreeSet;

use regex::RegexBuilder;
use regex_syntax::hir::{Hir, HirKind};
use serde_json::Value;

use super::{Additional, DEFINITION_FIELDS, JsonType, Schema, Violation, pointer};
use crate::format::json::{self, Object};
use crate::limits;

const ROOT: &str = "/module_contract";

pub fn root(contract: &Object) -> Result<Schema, Violation> {
    if json::to_string(contract).len() > limits::CONTRACT_BYTES {
        return Err(Violation::new(ROOT, "maxBytes"));
    }
    let place = SchemaPosition { path: ROOT.to_owned(), depth: 1, describes_root: true };
    let schema = Compiler { nodes: 0 }.schema(contract, &place)?;
    if schema.kind != Some(JsonType::Object) {
        return Err(place.key("type").violates("type"));
    }
    Ok(schema)
}

struct SchemaPosition {
    path: String,
    depth: usize,
    /// True at the root and through its `allOf` and `not`, which describe the same object.
    describes_root: bool,
}

impl SchemaPosition {
    fn key(&self, key: &str) -> Self {
        Self { path: pointer(&self.path, key), ..*self }
    }

    fn violates(&self, rule: &'static str) -> Violation {
        Violation::new(&self.path, rule)
    }

    fn require<T>(&self, value: Option<T>, rule: &'static str) -> Result<T, Violation> {
        value.ok_or_else(|| self.violates(rule))
    }

    fn check_field(&self, name: &str) -> Result<(), Violation> {
        let allowed = !self.describes_root || DEFINITION_FIELDS.contains(&name);
        self.require(allowed.then_some(()), "definition_field")
    }
}

struct Compiler {
    nodes: usize,
}

impl Compiler {
    fn child(&mut self, value: &Value, at: &SchemaPosition) -> Result<Schema, Violation> {
        let object = at.require(value.as_object(), "schema_object")?;
        self.schema(object, &SchemaPosition { path: at.path.clone(), depth: at.depth + 1, ..*at })
    }

    /// The schema of a property or an item, which describes another value than its parent does.
    fn member(&mut self, value: &Value, at: &SchemaPosition) -> Result<Schema, Violation> {
        self.child(value, &SchemaPosition { path: at.path.clone(), describes_root: false, ..*at })
    }

    fn schema(&mut self, object: &Object, at: &SchemaPosition) -> Result<Schema, Violation> {
        self.nodes += 1;
        if at.depth > limits::CONTRACT_DEPTH {
            return Err(at.violates("maxDepth"));
        }
        if self.nodes > limits::CONTRACT_NODES {
            return Err(at.violates("maxNodes"));
        }
        let mut schema = Schema::default();
        for (keyword, value) in object {
            self.keyword(&mut schema, keyword, value, &at.key(keyword))?;
        }
        if schema.kind == Some(JsonType::Array) && schema.items.is_none() {
            return Err(at.key("items").violates("required"));
        }
        Ok(schema)
    }

    fn keyword(
        &mut self,
        schema: &mut Schema,
        keyword: &str,
        value: &Value,
        at: &SchemaPosition,
    ) -> Result<(), Violation> {
        let flag = || at.require(value.as_bool(), "type");
        let number = || at.require(value.as_f64(), "type");
        let count = || at.require(value.as_u64(), "nonnegative_integer");
        let list = |rule| at.require(value.as_array().filter(|items| !items.is_empty()), rule);
        match keyword {
            "title" | "description" => _ = at.require(value.as_str(), "type")?,
            "type" => {
                let kind = value.as_str().and_then(|name| name.parse().ok());
                schema.kind = Some(at.require(kind, "type")?);
            }
            "nullable" => schema.nullable = flag()?,
            "enum" => schema.allowed = Some(list("nonempty_array")?.clone()),
            "allOf" => {
                for (i, part) in list("schema_array")?.iter().enumerate() {
                    schema.all_of.push(self.child(part, &at.key(&i.to_string()))?);
                }
            }
            "not" => schema.not = Some(Box::new(self.child(value, at)?)),
            "properties" => {
                for (name, property) in at.require(value.as_object(), "schema_object")? {
                    let at = at.key(name);
                    at.check_field(name)?;
                    schema.properties.insert(name.clone(), self.member(property, &at)?);
                }
            }
            "required" => schema.required = required_names(value, at)?,
            "additionalProperties" => {
                schema.additional = match value {
                    Value::Bool(true) => Additional::Allowed,
                    Value::Bool(false) => Additional::Refused,
                    _ => Additional::Matching(Box::new(self.member(value, at)?)),
                };
            }
            "minProperties" => schema.property_count.least = count()?,
            "maxProperties" => schema.property_count.most = Some(count()?),
            "items" => schema.items = Some(Box::new(self.member(value, at)?)),
            "uniqueItems" => schema.unique_items = flag()?,
            "minItems" => schema.item_count.least = count()?,
            "maxItems" => schema.item_count.most = Some(count()?),
            "pattern" => {
                let compile = |text| {
                    let regex = RegexBuilder::new(text).size_limit(2 << 20).build().ok()?;
                    Some((regex, expanded_length(&regex_syntax::parse(text).ok()?)))
                };
                schema.pattern = Some(at.require(value.as_str().and_then(compile), "pattern")?);
            }
            "minLength" => schema.length.least = count()?,
            "maxLength" => schema.length.most = Some(count()?),
            "minimum" => schema.minimum.value = Some(number()?),
            "maximum" => schema.maximum.value = Some(number()?),
            "exclusiveMinimum" => schema.minimum.exclusive = flag()?,
            "exclusiveMaximum" => schema.maximum.exclusive = flag()?,
            "multipleOf" => {
                let step = value.as_f64().filter(|step| *step > 0.0);
                schema.multiple_of = Some(at.require(step, "positive")?);
            }
            _ => return Err(at.violates("unsupported_keyword")),
        }
        Ok(())
    }
}

fn required_names(value: &Value, at: &SchemaPosition) -> Result<Vec<String>, Violation> {
    let mut names = BTreeSet::new();
    for (i, name) in at.require(value.as_array(), "type")?.iter().enumerate() {
        let item = at.key(&i.to_string());
        let name = item.require(name.as_str(), "type")?;
        item.check_field(name)?;
        if !names.insert(name.to_owned()) {
            return Err(at.violates("uniqueItems"));
        }
    }
    Ok(names.into_iter().collect())
}

fn expanded_length(pattern: &Hir) -> usize {
    let inner: usize = pattern.kind().subs().iter().map(expanded_length).sum();
    match pattern.kind() {
        HirKind::Literal(literal) => literal.0.len(),
        HirKind::Repetition(it) => inner.saturating_mul(it.max.unwrap_or(it.min).max(1) as usize),
        _ => inner.max(1),
    }
}
