//! Answers that a connection has had, for as long as the database would give the same ones.
//!
//! A snapshot says which transactions have ended, and that alone decides what a query sees. So any
//! commit, by any server, makes the next read forget them all.

use std::collections::HashMap;

use super::pipeline::Rows;
use crate::store::cell::Cell;

/// With the start of the server, as one that was restored may count its transactions again.
pub const SNAPSHOT: &str = "SELECT pg_current_snapshot()::text, pg_postmaster_start_time()::text";

const MOST_BYTES: usize = 512 << 10;
const MOST_BYTES_OF_ONE: usize = 64 << 10;

/// A query with its parameters.
pub type SqlQuestion = (String, Vec<Cell>);

#[derive(Default)]
pub struct KnownAnswers {
    snapshot: Rows,
    answers: HashMap<SqlQuestion, Rows>,
    bytes: usize,
}

impl KnownAnswers {
    pub fn move_to(&mut self, snapshot: Rows) {
        if snapshot != self.snapshot {
            *self = Self { snapshot, ..Self::default() };
        }
    }

    pub fn get(&self, question: &SqlQuestion) -> Option<Rows> {
        self.answers.get(question).cloned()
    }

    pub fn add(&mut self, question: SqlQuestion, rows: &Rows) {
        let cells = question.1.iter().chain(rows.iter().flatten());
        let bytes = question.0.len() + cells.map(Cell::size).sum::<usize>();
        if bytes > MOST_BYTES_OF_ONE {
            return;
        }
        self.bytes += bytes;
        if self.bytes > MOST_BYTES {
            (self.answers, self.bytes) = (HashMap::new(), bytes);
        }
        self.answers.insert(question, rows.clone());
    }
}
