//! The rules in `SKIP_MODULES`.

use crate::estate::manifest::marker::{Marker, PREFIX, is_marker};

#[derive(Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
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

    /// Every rule that would skip this call.
    pub fn all_of(key: &str, marker: Option<&Marker>) -> Vec<Self> {
        let mut rules = vec![Self::Call(key.into())];
        if let Some(Marker { name, reference, .. }) = marker {
            rules.push(Self::Marker(name.clone()));
            rules.extend(reference.clone().map(|it| Self::Straggler(name.clone(), it)));
        }
        rules
    }
}
