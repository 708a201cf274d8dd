//! Type constraints and default values, in a form that ignores how they were laid out.

use std::collections::BTreeMap;

use crate::domain::versions::ParamType;
use crate::format::hcl::write::quoted;
use crate::format::hcl::{self, Expr, Group, TokenKind};
use crate::limits;

#[derive(Clone, Debug, PartialEq)]
pub enum Type {
    Any,
    String,
    Number,
    Bool,
    List(Box<Type>),
    Set(Box<Type>),
    Map(Box<Type>),
    Tuple(Vec<Type>),
    Object(BTreeMap<String, Slot>),
    /// Something that we do not understand, and so can only compare as text.
    Other(String),
}

/// A variable, or an attribute of an object.
#[derive(Clone, Debug, PartialEq)]
pub struct Slot {
    pub kind: Type,
    /// `None` if it is required.
    pub default: Option<String>,
}

fn items(list: Expr<'_>) -> Vec<Expr<'_>> {
    list.split(|kind| kind == TokenKind::Symbol(b','))
        .into_iter()
        .map(Expr::trimmed)
        .filter(|item| item.len() > 0)
        .collect()
}

/// The name and the arguments, if this is one function call.
fn call(expr: Expr<'_>) -> Option<(&str, Vec<Expr<'_>>)> {
    Some((
        expr.word(0),
        items(expr.slice(1.min(expr.len())..expr.len()).inside(Group::Parentheses)?),
    ))
}

impl Type {
    pub fn parse(expr: Expr<'_>) -> Self {
        // JSON files, and very old modules, give the type as a string.
        let inner =
            expr.string().and_then(|text| hcl::File::parse(format!("type = {text}\n")).ok());
        let unquoted =
            inner.as_ref().and_then(|file| Some(file.value(file.body.attributes.first()?)));
        Self::nested(unquoted.unwrap_or(expr), 0)
    }

    fn nested(expr: Expr<'_>, depth: usize) -> Self {
        let inner = |expr| Self::nested(expr, depth + 1);
        let slot = |(name, value): (String, Expr<'_>)| {
            let slot = match call(value) {
                Some(("optional", arguments)) if !arguments.is_empty() => Slot {
                    kind: Self::nested(arguments[0], depth + 1),
                    default: Some(
                        arguments.get(1).map_or("null".into(), |default| canonical(*default)),
                    ),
                },
                _ => Slot { kind: Self::nested(value, depth + 1), default: None },
            };
            (name, slot)
        };
        let (name, arguments) =
            call(expr).unwrap_or((if expr.len() == 1 { expr.word(0) } else { "" }, Vec::new()));
        match (name, &arguments[..]) {
            _ if depth > limits::JSON_DEPTH => Self::Other(canonical(expr)),
            ("any", []) => Self::Any,
            ("string", []) => Self::String,
            ("number", []) => Self::Number,
            ("bool", []) => Self::Bool,
            ("list", []) => Self::List(Self::Any.into()),
            ("map", []) => Self::Map(Self::Any.into()),
            ("list", &[item]) => Self::List(inner(item).into()),
            ("set", &[item]) => Self::Set(inner(item).into()),
            ("map", &[item]) => Self::Map(inner(item).into()),
            ("tuple", &[list]) => Self::Tuple(
                list.inside(Group::Brackets).into_iter().flat_map(items).map(inner).collect(),
            ),
            ("object", &[attributes]) => {
                Self::Object(attributes.entries().into_iter().map(slot).collect())
            }
            _ => Self::Other(canonical(expr)),
        }
    }

    /// Whether all that callers read from a value of the `old` type can be read from one of this.
    pub fn offers_all_of(&self, old: &Self) -> bool {
        match (old, self) {
            (Self::Any, _) | (_, Self::Any) => true,
            (Self::List(old), Self::List(new))
            | (Self::Set(old), Self::Set(new))
            | (Self::Map(old), Self::Map(new)) => new.offers_all_of(old),
            (Self::Object(old), Self::Object(new)) => old.iter().all(|(name, old)| {
                new.get(name).is_some_and(|new| new.kind.offers_all_of(&old.kind))
            }),
            _ => self == old,
        }
    }

    pub fn as_param(&self) -> ParamType {
        match self {
            Self::String => ParamType::String,
            Self::Number => ParamType::Number,
            Self::Bool => ParamType::Bool,
            Self::List(_) | Self::Set(_) | Self::Tuple(_) => ParamType::List,
            Self::Map(_) | Self::Object(_) => ParamType::Map,
            Self::Any | Self::Other(_) => ParamType::Any,
        }
    }
}

/// The same text for the same value, whatever its spacing, comments, commas and order of keys.
pub fn canonical(expr: Expr<'_>) -> String {
    fn nested(expr: Expr<'_>, depth: usize) -> String {
        let is_literal =
            |inner: &Expr<'_>| depth < limits::JSON_DEPTH && inner.trimmed().word(0) != "for";
        if let Some(text) = expr.text() {
            quoted(&text)
        } else if let Some(list) = expr.inside(Group::Brackets).filter(is_literal) {
            format!(
                "[{}]",
                items(list)
                    .into_iter()
                    .map(|item| nested(item, depth + 1))
                    .collect::<Vec<_>>()
                    .join(",")
            )
        } else if expr.inside(Group::Braces).filter(is_literal).is_some() {
            format!(
                "{:?}",
                expr.entries()
                    .into_iter()
                    .map(|(key, value)| (key, nested(value, depth + 1)))
                    .collect::<BTreeMap<_, _>>()
            )
            .replace('\\', "")
        } else {
            (0..expr.len()).map(|at| expr.word(at).trim()).collect()
        }
    }
    nested(expr, 0)
}
