//! Where each argument of an operation travels in a request.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::str::FromStr;

use reqwest::{Method, StatusCode};
use schemars::{JsonSchema, SchemaGenerator};
use serde::Serialize;
use serde_json::{Value, json};
use strum::VariantNames;
use uuid::Uuid;

use super::IDEMPOTENCY_KEY;
use crate::domain::catalogue::ProviderRef;
use crate::domain::environments::EnvironmentRef;
use crate::domain::{IdempotencyKey, ModuleRef, Slug, VersionRef};
use crate::error::{Error, Result};
use crate::files;
use crate::format::input::{self, FromInput};
use crate::format::json;

pub struct Route {
    pub method: Method,
    /// Below `/orgs/{org}`, with each parameter in braces.
    pub path: &'static str,
    pub success: StatusCode,
    pub summary: &'static str,
}

/// The arguments of one request, as text.
#[derive(Default)]
pub struct Wire {
    pub path: BTreeMap<String, String>,
    pub query: BTreeMap<String, String>,
    pub key: Option<String>,
    pub body: Vec<u8>,
}

/// An operation's entry in the OpenAPI document.
pub struct Description<'a> {
    pub schemas: &'a mut SchemaGenerator,
    pub parameters: Vec<Value>,
    pub body: Option<Value>,
}

impl Description<'_> {
    pub fn add(&mut self, name: &str, place: &str, schema: Value) {
        let required = place != "query";
        self.parameters
            .push(json!({"name": name, "in": place, "required": required, "schema": schema}));
    }

    pub fn content<T: JsonSchema>(&mut self) -> Value {
        json!({"application/json": {"schema": self.schemas.subschema_for::<T>()}})
    }
}

/// A part of a request that can carry a `T`: the client puts it there, and the server takes it.
pub trait Carries<T> {
    fn put(wire: &mut Wire, name: &str, value: &T);
    fn take(wire: &Wire, name: &str) -> Result<T>;
    fn describe(description: &mut Description<'_>, name: &str);
}

pub struct InPath;
/// In the path, as one of a few words.
pub struct InKeyword;
pub struct InQuery;
pub struct InHeader;
pub struct InBody;

pub fn parse<T: FromStr<Err: Display>>(name: &str, text: &str) -> Result<T> {
    text.parse().map_err(|problem: T::Err| Error::invalid(problem.to_string()).at(name))
}

impl Wire {
    fn segment(&self, name: &str) -> &str {
        self.path.get(name).map_or("", String::as_str)
    }
}

/// A validated name, which is safe as one segment of a path.
pub trait PathSegment: Display + FromStr<Err: Display> {}

impl PathSegment for Slug {}
impl PathSegment for ModuleRef {}
impl PathSegment for VersionRef {}
impl PathSegment for Uuid {}
impl PathSegment for crate::domain::ProviderName {}

impl<T: PathSegment> Carries<T> for InPath {
    fn put(wire: &mut Wire, name: &str, value: &T) {
        wire.path.insert(name.into(), value.to_string());
    }

    fn take(wire: &Wire, name: &str) -> Result<T> {
        parse(name, wire.segment(name))
    }

    fn describe(description: &mut Description<'_>, name: &str) {
        description.add(name, "path", json!({"type": "string"}));
    }
}

/// For a name that takes two segments.
macro_rules! two_segments {
    ($type:ident { $($field:ident: $segment:literal),+ }) => {
        impl Carries<$type> for InPath {
            fn put(wire: &mut Wire, _: &str, value: &$type) {
                $(Self::put(wire, $segment, &value.$field);)+
            }

            fn take(wire: &Wire, _: &str) -> Result<$type> {
                Ok($type { $($field: Self::take(wire, $segment)?),+ })
            }

            fn describe(description: &mut Description<'_>, _: &str) {
                $(<Self as Carries<Slug>>::describe(description, $segment);)+
            }
        }
    };
}

two_segments!(EnvironmentRef { project: "project", id: "env" });
two_segments!(ProviderRef { provider_type: "type", id: "id" });

impl<T: Display + FromStr + VariantNames> Carries<T> for InKeyword {
    fn put(wire: &mut Wire, name: &str, value: &T) {
        wire.path.insert(name.into(), value.to_string());
    }

    fn take(wire: &Wire, name: &str) -> Result<T> {
        input::keyword(wire.segment(name)).map_err(|problem| Error::invalid(problem).at(name))
    }

    fn describe(description: &mut Description<'_>, name: &str) {
        description.add(name, "path", json!({"type": "string", "enum": T::VARIANTS}));
    }
}

impl Carries<IdempotencyKey> for InHeader {
    fn put(wire: &mut Wire, _: &str, key: &IdempotencyKey) {
        wire.key = Some(key.to_string());
    }

    fn take(wire: &Wire, _: &str) -> Result<IdempotencyKey> {
        parse(IDEMPOTENCY_KEY, wire.key.as_deref().unwrap_or_default())
    }

    fn describe(description: &mut Description<'_>, _: &str) {
        description.add(IDEMPOTENCY_KEY, "header", json!({"type": "string"}));
    }
}

impl<T: Serialize + FromInput + JsonSchema> Carries<T> for InBody {
    fn put(wire: &mut Wire, _: &str, body: &T) {
        wire.body = json::to_string(body).into_bytes();
    }

    fn take(wire: &Wire, _: &str) -> Result<T> {
        Ok(input::read(&json::parse(&files::Document::decode(&wire.body).exact()?)?)?)
    }

    fn describe(description: &mut Description<'_>, _: &str) {
        description.body = Some(json!({"required": true, "content": description.content::<T>()}));
    }
}

/// A query parameter. One that is absent or empty has its default.
pub trait QueryValue: Sized {
    fn to_text(&self) -> Option<String>;
    fn from_text(name: &str, text: Option<&str>) -> Result<Self>;
}

impl<T: Display + FromStr<Err: Display>> QueryValue for Option<T> {
    fn to_text(&self) -> Option<String> {
        self.as_ref().map(T::to_string)
    }

    fn from_text(name: &str, text: Option<&str>) -> Result<Self> {
        text.filter(|text| !text.is_empty()).map(|text| parse(name, text)).transpose()
    }
}

impl QueryValue for bool {
    fn to_text(&self) -> Option<String> {
        self.then(|| "true".into())
    }

    fn from_text(name: &str, text: Option<&str>) -> Result<Self> {
        Ok(Option::from_text(name, text)?.unwrap_or_default())
    }
}

/// Lets a struct travel in the query. Each field has its parameter's name and JSON type.
macro_rules! query_parameters {
    ($type:ident { $($field:ident: $name:literal as $kind:ident),+ $(,)? }) => {
        impl Carries<$type> for InQuery {
            fn put(wire: &mut Wire, _: &str, value: &$type) {
                $(wire.query.extend(value.$field.to_text().map(|text| ($name.into(), text)));)+
            }

            fn take(wire: &Wire, _: &str) -> Result<$type> {
                let text = |name| wire.query.get(name).map(String::as_str);
                Ok($type { $($field: QueryValue::from_text($name, text($name))?),+ })
            }

            fn describe(description: &mut Description<'_>, _: &str) {
                $(description.add($name, "query", serde_json::json!({"type": stringify!($kind)}));)+
            }
        }
    };
}
pub(crate) use query_parameters;
