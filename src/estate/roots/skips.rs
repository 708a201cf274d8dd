//! The rules in `SKIP_MODULES`.

use crate::estate::manifest::marker::{Marker, PREFIX, is_marker};

#[derive(Debug, PartialEq)]
pub enum Skip {
    /// `module:name`
    Call(String),
    /// `MARKER`
    Marker(String),
    /// `MARKER?ref=TAG`: the calls that still give that ref inline.
    Straggler(String, String),
}

impl Skip {
    pub fn parse(rule: &str) -> Option<Self> {
        if let Some(name) = rule.strip_prefix("module:") {
            let is_name =
                !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || "_-.".contains(c));
            return is_name.then(|| Self::Call(name.to_owned()));
        }
        match Marker::parse(&format!("{PREFIX}{rule}"))? {
            Marker { name, reference: Some(reference), subdirectory: None, .. } => {
                Some(Self::Straggler(name, reference))
            }
            _ => is_marker(rule).then(|| Self::Marker(rule.to_owned())),
        }
    }

    pub fn marker(&self) -> Option<&str> {
        match self {
            Self::Call(_) => None,
            Self::Marker(name) | Self::Straggler(name, _) => Some(name),
        }
    }

    pub fn matches(&self, key: &str, marker: Option<&Marker>) -> bool {
        match (self, marker) {
            (Self::Call(name), _) => name == key,
            (_, None) => false,
            (Self::Marker(name), Some(marker)) => *name == marker.name,
            (Self::Straggler(name, reference), Some(marker)) => {
                *name == marker.name && marker.reference.as_ref() == Some(reference)
            }
        }
    }
}
