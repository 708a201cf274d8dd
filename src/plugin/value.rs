//! Values and diagnostics between their wire form and `tf-provider`'s.

use std::borrow::Cow;

use rmpv::ValueRef;
use serde::Serialize;
use serde::de::DeserializeOwned;
use tf_provider::{AttributePath, AttributePathStep, Diagnostic, Diagnostics};

use super::proto::attribute_path::step::Selector;
use super::proto::diagnostic::Severity;
use super::proto::{self, DynamicValue};

/// Adds an error directly: the crate's helpers append a backtrace under `RUST_BACKTRACE`.
pub fn fail<T>(diags: &mut Diagnostics, summary: &'static str, detail: String) -> Option<T> {
    diags.errors.push(Diagnostic {
        summary: summary.into(),
        detail: detail.into(),
        attribute: AttributePath::root(),
    });
    None
}

/// Reports something that only a defect of ours can cause.
pub fn bug<T>(diags: &mut Diagnostics, what: &str) -> Option<T> {
    let detail = format!(
        "The provider {what}. This is a bug in the provider; please report it.\n\nNothing is \
         half-written. Run the command again: whatever was already created is reused."
    );
    fail(diags, "Provider bug", detail)
}

pub fn decode<T: DeserializeOwned>(
    diags: &mut Diagnostics,
    value: Option<&DynamicValue>,
) -> Option<T> {
    let decoded = as_msgpack(value).and_then(|bytes| rmp_serde::from_slice(&bytes).ok());
    decoded.or_else(|| bug(diags, "could not decode a value from the CLI"))
}

/// So that each type is compiled with one decoder.
fn as_msgpack(value: Option<&DynamicValue>) -> Option<Cow<'_, [u8]>> {
    let json = match value {
        Some(value) if !value.msgpack.is_empty() => return Some(Cow::from(&value.msgpack)),
        Some(value) if !value.json.is_empty() => serde_json::from_slice(&value.json).ok()?,
        _ => serde_json::Value::Null,
    };
    rmp_serde::to_vec(&json).ok().map(Cow::from)
}

pub fn encode(diags: &mut Diagnostics, value: &impl Serialize) -> Option<DynamicValue> {
    match rmp_serde::to_vec_named(value) {
        Ok(msgpack) => Some(DynamicValue { msgpack, json: Vec::new() }),
        Err(cause) => bug(diags, &format!("could not encode a value ({cause})")),
    }
}

/// Private state is JSON, as Go providers write it. Whatever else one left there counts as empty.
pub fn decode_private<T: DeserializeOwned + Default>(bytes: &[u8]) -> T {
    serde_json::from_slice(bytes).unwrap_or_default()
}

pub fn encode_private(private: &impl Serialize) -> Vec<u8> {
    serde_json::to_vec(private).unwrap_or_default()
}

/// The members of an encoded object.
pub fn attributes(value: &DynamicValue) -> Vec<(ValueRef<'_>, ValueRef<'_>)> {
    match rmpv::decode::read_value_ref(&mut &value.msgpack[..]) {
        Ok(ValueRef::Map(attributes)) => attributes,
        _ => Vec::new(),
    }
}

/// Whether the plan leaves an attribute unknown although the configuration gives its value.
///
/// A resource does that when it cannot yet tell whether it will take the configured value or keep
/// the prior one. Either guess could contradict the second plan that the CLI makes during apply,
/// which is fatal. The CLIs allow "unknown" there only under the `legacy_type_system` flag.
pub fn defers_configured_value(config: &DynamicValue, planned: &DynamicValue) -> bool {
    let mut unknown = attributes(planned);
    unknown.retain(|(_, value)| matches!(value, ValueRef::Ext(..)));
    attributes(config).iter().any(|(name, value)| {
        !matches!(value, ValueRef::Nil | ValueRef::Ext(..))
            && unknown.iter().any(|(other, _)| other == name)
    })
}

pub fn diagnostics(Diagnostics { errors, warnings }: Diagnostics) -> Vec<proto::Diagnostic> {
    let convert = |severity: Severity| {
        move |diagnostic: Diagnostic| proto::Diagnostic {
            severity: severity.into(),
            summary: diagnostic.summary.into_owned(),
            detail: diagnostic.detail.into_owned(),
            attribute: Some(path(diagnostic.attribute)).filter(|path| !path.steps.is_empty()),
        }
    };
    let warnings = warnings.into_iter().map(convert(Severity::Warning));
    errors.into_iter().map(convert(Severity::Error)).chain(warnings).collect()
}

pub fn path(path: AttributePath) -> proto::AttributePath {
    let selectors = path.steps.into_iter().map(|step| match step {
        AttributePathStep::Attribute(name) => Selector::AttributeName(name.into_owned()),
        AttributePathStep::Key(key) => Selector::ElementKeyString(key.into_owned()),
        AttributePathStep::Index(index) => Selector::ElementKeyInt(index),
    });
    proto::AttributePath {
        steps: selectors
            .map(|selector| proto::attribute_path::Step { selector: Some(selector) })
            .collect(),
    }
}

#[test]
fn a_value_may_come_as_json_or_not_at_all() {
    use tf_provider::value::{Value, ValueNumber};

    let mut diags = Diagnostics::default();
    let json = DynamicValue { json: "[2, null]".into(), msgpack: Vec::new() };
    let numbers: Option<Vec<ValueNumber>> = decode(&mut diags, Some(&json));
    assert_eq!(numbers, Some(vec![Value::Value(2), Value::Null]));
    assert_eq!(decode::<Option<String>>(&mut diags, None), Some(None));
}
