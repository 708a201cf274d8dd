//! A tolerant reader of HCL's structure.
//!
//! It finds blocks and attributes and checks that brackets, strings and comments close, but leaves
//! expressions as tokens. Full parsers for Rust reject some files that OpenTofu accepts; this one
//! errs the other way.

mod expr;
mod lexer;
mod structure;
pub mod write;

use std::fmt;

pub use expr::Expr;
pub use lexer::{Group, TokenKind};
pub use structure::{Block, File};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SyntaxError {
    pub line: usize,
    pub message: String,
}

impl SyntaxError {
    fn new(text: &str, offset: usize, message: impl Into<String>) -> Self {
        Self { line: line_at(text, offset), message: message.into() }
    }
}

impl fmt::Display for SyntaxError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.message)
    }
}

/// `module.a["x"].b[0]` as `module.a.b`.
pub fn without_indices(address: &str) -> String {
    let mut plain = String::new();
    let mut rest = address;
    while let Some((before, index)) = rest.split_once('[') {
        plain += before;
        let key_length = if index.starts_with('"') { super::json::string_length(index) } else { 0 };
        rest = index[key_length..].split_once(']').map_or("", |(_, after)| after);
    }
    plain + rest
}

pub fn line_at(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
}

#[cfg(test)]
mod tests;
