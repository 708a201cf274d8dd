//! `variable` and `output` blocks.

use std::collections::BTreeMap;

use super::ConfigFile;
use super::finding::SourceLine;
use super::types::{Slot, Type, canonical};
use crate::format::hcl::{Block, Expr};

#[derive(Debug)]
pub struct Variable {
    pub slot: Slot,
    /// The type and the default as they are written, for people.
    pub written_type: Option<String>,
    pub written_default: Option<String>,
    pub nullable: bool,
    /// Whether callers must know its value before any plan.
    pub is_const: bool,
    pub common: Declaration,
}

#[derive(Debug)]
pub struct OutputValue {
    pub kind: Option<Type>,
    pub written_type: Option<String>,
    pub common: Declaration,
}

/// What variables and outputs share.
#[derive(Debug, Default)]
pub struct Declaration {
    pub description: String,
    pub is_sensitive: bool,
    pub is_ephemeral: bool,
    /// What callers are told, if it is deprecated.
    pub deprecation: Option<String>,
    /// Those of its validations or preconditions.
    pub conditions: Vec<String>,
    pub place: SourceLine,
}

pub type Variables = BTreeMap<String, Variable>;
pub type OutputValues = BTreeMap<String, OutputValue>;

impl Variable {
    pub fn new(place: SourceLine) -> Self {
        Self {
            slot: Slot { kind: Type::Any, default: None },
            written_type: None,
            written_default: None,
            nullable: true,
            is_const: false,
            common: Declaration { place, ..Declaration::default() },
        }
    }

    /// Takes in its own block, or an override of it.
    pub fn read(&mut self, file: &ConfigFile, block: &Block) {
        self.common.read(file, block, "validation");
        for attribute in &block.body.attributes {
            let value = file.hcl.value(attribute);
            match attribute.name.as_str() {
                "type" => {
                    self.slot.kind = Type::parse(value);
                    self.written_type = Some(written_type(file, value));
                }
                "default" => {
                    self.slot.default = Some(canonical(value));
                    self.written_default = Some(written(file, value));
                }
                "nullable" => self.nullable = value.name() != "false",
                "const" => self.is_const = value.name() == "true",
                _ => {}
            }
        }
    }

    pub fn shown_type(&self) -> &str {
        self.written_type.as_deref().unwrap_or("any")
    }

    /// `None` if it is required.
    pub fn shown_default(&self) -> Option<&str> {
        let default = self.written_default.as_deref()?;
        Some(if self.common.is_sensitive && default != "null" { "(sensitive)" } else { default })
    }
}

impl OutputValue {
    pub fn new(place: SourceLine) -> Self {
        Self {
            kind: None,
            written_type: None,
            common: Declaration { place, ..Declaration::default() },
        }
    }

    pub fn read(&mut self, file: &ConfigFile, block: &Block) {
        self.common.read(file, block, "precondition");
        if let Some(value) = file.hcl.value_of(block, "type") {
            (self.kind, self.written_type) =
                (Some(Type::parse(value)), Some(written_type(file, value)));
        }
    }
}

impl Declaration {
    fn read(&mut self, file: &ConfigFile, block: &Block, condition_block: &str) {
        for attribute in &block.body.attributes {
            let value = file.hcl.value(attribute);
            let text = || value.text().unwrap_or_default().trim().to_owned();
            match attribute.name.as_str() {
                "description" => self.description = text(),
                "sensitive" => self.is_sensitive = value.name() == "true",
                "ephemeral" => self.is_ephemeral = value.name() == "true",
                "deprecated" => self.deprecation = Some(text()),
                _ => {}
            }
        }
        for inner in block.body.blocks_of(condition_block) {
            self.conditions.extend(file.hcl.value_of(inner, "condition").map(canonical));
        }
    }
}

/// JSON files, and very old modules, give the type as a string.
fn written_type(file: &ConfigFile, value: Expr<'_>) -> String {
    value.string().unwrap_or_else(|| written(file, value))
}

/// Without the indentation of the block that it stands in.
fn written(file: &ConfigFile, value: Expr<'_>) -> String {
    let text = &file.hcl.text()[value.span()];
    let mut lines = text.trim().lines();
    let mut shown = lines.next().unwrap_or_default().to_owned();
    let indentation = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let least = lines.clone().filter(|line| !line.trim().is_empty()).map(indentation).min();
    for line in lines {
        shown.push('\n');
        shown += line.get(least.unwrap_or(0)..).unwrap_or_default();
    }
    shown
}
