//! `moved` blocks, and where they can take an address. Addresses here have no instance keys.

use std::collections::BTreeSet;

use super::ConfigFile;
use super::finding::SourceLine;
use crate::format::hcl::{Block, without_indices};

#[derive(Debug)]
pub struct MovedBlock {
    pub from: String,
    pub to: String,
    /// Both addresses as the block has them, with their keys.
    pub written: [String; 2],
    pub place: SourceLine,
}

impl MovedBlock {
    /// `prefix` is the address of the module that holds the block, as in `module.a.`.
    pub fn of(file: &ConfigFile, block: &Block, prefix: &str, place: SourceLine) -> Option<Self> {
        let side = |name| address_in(file, block, name, prefix);
        let written =
            |name| Some(file.hcl.value_of(block, name)?.name().split_whitespace().collect());
        Some(Self {
            from: side("from")?,
            to: side("to")?,
            written: [written("from")?, written("to")?],
            place,
        })
    }

    pub fn has_keys(&self) -> bool {
        self.written.iter().any(|address| address.ends_with(']'))
    }
}

pub fn address_in(file: &ConfigFile, block: &Block, name: &str, prefix: &str) -> Option<String> {
    Some(format!("{prefix}{}", without_indices(&file.hcl.value_of(block, name)?.name())))
}

/// What remains of `address` past `outer`, if it is that or lies within it.
pub fn below<'a>(address: &'a str, outer: &str) -> Option<&'a str> {
    address.strip_prefix(outer).filter(|rest| rest.is_empty() || rest.starts_with('.'))
}

/// The address itself, and each one that a chain of moves leads it to.
pub fn destinations(address: &str, moves: &[MovedBlock]) -> BTreeSet<String> {
    let mut reached = BTreeSet::from([address.to_owned()]);
    for _ in moves {
        let step = |at: &String| {
            let moved =
                moves.iter().filter_map(|it| Some(format!("{}{}", it.to, below(at, &it.from)?)));
            moved.collect::<Vec<_>>()
        };
        let (before, next) = (reached.len(), reached.iter().flat_map(step).collect::<Vec<_>>());
        reached.extend(next);
        // Moves into themselves would go on for ever.
        if reached.len() == before || reached.len() > moves.len() * 4 {
            break;
        }
    }
    reached
}
