//! Tokens to blocks and attributes.

use super::SyntaxError;
use super::lexer::{self, Group, Kind, Token};
use crate::domain::limits;

/// A file whose structure is sound.
pub struct File;

impl File {
    pub fn parse(text: &str) -> Result<Self, SyntaxError> {
        let tokens = lexer::tokenize(text)?;
        Parser { text, tokens: &tokens, at: 0 }.body(0)?;
        Ok(Self)
    }
}

struct Parser<'a> {
    text: &'a str,
    tokens: &'a [Token],
    at: usize,
}

impl Parser<'_> {
    fn peek(&self) -> Option<Kind> {
        self.tokens.get(self.at).map(|token| token.kind)
    }

    fn error(&self, message: &str) -> SyntaxError {
        let offset = self.tokens.get(self.at).map_or(self.text.len(), |token| token.span.start);
        SyntaxError::new(self.text, offset, message)
    }

    /// Reads up to, but not including, the closing brace or the end of the file.
    fn body(&mut self, depth: usize) -> Result<(), SyntaxError> {
        if depth > limits::HCL_BLOCK_DEPTH {
            return Err(self.error("blocks are nested too deeply"));
        }
        loop {
            match self.peek() {
                None | Some(Kind::Close(_)) => return Ok(()),
                Some(Kind::Newline) => self.at += 1,
                Some(Kind::Name) => {
                    self.at += 1;
                    match self.peek() {
                        Some(Kind::Symbol(b'=')) => self.attribute()?,
                        _ => self.block(depth)?,
                    }
                }
                Some(_) => return Err(self.error("expected an argument or a block")),
            }
        }
    }

    fn attribute(&mut self) -> Result<(), SyntaxError> {
        self.at += 1;
        let mut complete = false;
        while let Some(kind) = self.peek().filter(|k| !matches!(k, Kind::Newline | Kind::Close(_)))
        {
            complete = !matches!(kind, Kind::Symbol(symbol) if symbol != b'*');
            self.skip();
        }
        if complete { Ok(()) } else { Err(self.error("expected a value")) }
    }

    fn block(&mut self, depth: usize) -> Result<(), SyntaxError> {
        while matches!(self.peek(), Some(Kind::Name | Kind::Open(Group::Quotes))) {
            self.skip();
        }
        if self.peek() != Some(Kind::Open(Group::Braces)) {
            return Err(self.error("expected `=` for an argument or `{` for a block"));
        }
        self.at += 1;
        self.body(depth + 1)?;
        self.at += 1;
        Ok(())
    }

    /// Steps over one token, or one whole group.
    fn skip(&mut self) {
        let mut open = 0;
        while let Some(kind) = self.peek() {
            self.at += 1;
            match kind {
                Kind::Open(_) => open += 1,
                Kind::Close(_) => open -= 1,
                _ => {}
            }
            if open == 0 {
                return;
            }
        }
    }
}
