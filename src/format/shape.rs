//! JSON with a fixed list of fields, in a fixed order, whatever the type behind it has gained since.

use itertools::Itertools;
use serde_json::Value;

pub enum Shape {
    /// A scalar, or JSON of the user's own.
    Whole,
    /// Groups of fields, so that records can share some.
    Record(&'static [&'static [(&'static str, Shape)]]),
    /// A list or a map.
    Each(&'static Shape),
    Tuple(&'static [Shape]),
}

/// What becomes of a field that the shape does not list.
#[derive(Clone, Copy, PartialEq)]
pub enum Unlisted {
    Drop,
    /// So that values which differ only there still differ, while the others stay as they were.
    KeepUnlessEmpty,
}

/// The fields of a [`Shape::Record`], each with its shape after a colon unless that is `Whole`.
macro_rules! fields {
    ($($name:ident $(: $shape:expr)?),+ $(,)?) => {
        &[$((stringify!($name), fields!(@shape $($shape)?))),+]
    };
    (@shape) => { $crate::format::shape::Shape::Whole };
    (@shape $shape:expr) => { $shape };
}
pub(crate) use fields;

impl Shape {
    pub fn write(&self, value: &Value, unlisted: Unlisted) -> String {
        let member = |name: &str, shape: &Self, value| {
            format!("{}:{}", Value::from(name), shape.write(value, unlisted))
        };
        match (self, value) {
            (Self::Record(groups), Value::Object(object)) => {
                let fields = || groups.iter().copied().flatten();
                let listed = fields()
                    .filter_map(|(name, shape)| Some(member(name, shape, object.get(*name)?)));
                let others = (object.iter())
                    .filter(|(name, _)| {
                        unlisted == Unlisted::KeepUnlessEmpty
                            && fields().all(|(listed, _)| listed != name)
                    })
                    .filter(|(_, value)| !is_empty(value))
                    .map(|(name, value)| member(name, &Self::Whole, value));
                format!("{{{}}}", listed.chain(others).join(","))
            }
            (Self::Each(shape), Value::Object(object)) => {
                format!(
                    "{{{}}}",
                    object.iter().map(|(key, value)| member(key, shape, value)).join(",")
                )
            }
            (Self::Each(shape), Value::Array(items)) => {
                format!("[{}]", items.iter().map(|item| shape.write(item, unlisted)).join(","))
            }
            (Self::Tuple(shapes), Value::Array(items)) => {
                format!(
                    "[{}]",
                    shapes
                        .iter()
                        .zip(items)
                        .map(|(shape, item)| shape.write(item, unlisted))
                        .join(",")
                )
            }
            _ => value.to_string(),
        }
    }
}

fn is_empty(value: &Value) -> bool {
    match value {
        Value::Null | Value::Bool(false) => true,
        Value::String(text) => text.is_empty(),
        Value::Array(items) => items.is_empty(),
        Value::Object(object) => object.is_empty(),
        Value::Bool(true) | Value::Number(_) => false,
    }
}

#[test]
fn a_new_field_changes_no_row_and_only_the_fingerprints_that_use_it() {
    const SHAPE: Shape =
        Shape::Record(&[fields![z, items: Shape::Each(&Shape::Record(&[fields![b]]))]]);
    let written = |added: Value, unlisted| {
        SHAPE.write(
            &serde_json::json!({"items": [{"a": added, "b": null}], "z": {"x": ""}}),
            unlisted,
        )
    };
    let before = r#"{"z":{"x":""},"items":[{"b":null}]}"#;
    assert_eq!(written("new".into(), Unlisted::Drop), before);
    assert_eq!(written(false.into(), Unlisted::KeepUnlessEmpty), before);
    assert_eq!(
        written(1.into(), Unlisted::KeepUnlessEmpty),
        before.replace("null", r#"null,"a":1"#)
    );
}
