//! Tokens to blocks and attributes.

use std::ops::Range;
use std::sync::OnceLock;

use super::lexer::{self, Group, Lexeme, TokenKind};
use super::{Expr, SyntaxError};
use crate::limits;

/// A file whose structure is sound.
#[derive(Debug)]
pub struct File {
    text: String,
    tokens: Vec<Lexeme>,
    /// Where each line ends. Counting from the top for every block would be quadratic.
    newlines: OnceLock<Vec<usize>>,
    pub body: Body,
}

#[derive(Debug, Default)]
pub struct Body {
    pub attributes: Vec<Attribute>,
    pub blocks: Vec<Block>,
}

#[derive(Debug)]
pub struct Attribute {
    pub name: String,
    pub offset: usize,
    tokens: Range<usize>,
}

#[derive(Debug)]
pub struct Block {
    pub kind: String,
    pub labels: Vec<String>,
    pub offset: usize,
    pub body: Body,
    tokens: Range<usize>,
}

impl File {
    pub fn parse(text: impl Into<String>) -> Result<Self, SyntaxError> {
        let text = text.into();
        let tokens = lexer::tokenize(&text)?;
        let body = Parser { all: Expr { text: &text, tokens: &tokens }, at: 0 }.body(0)?;
        Ok(Self { text, tokens, newlines: OnceLock::new(), body })
    }

    pub fn line_at(&self, offset: usize) -> usize {
        let newlines = self
            .newlines
            .get_or_init(|| memchr::memchr_iter(b'\n', self.text.as_bytes()).collect());
        1 + newlines.partition_point(|&at| at < offset)
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn value(&self, attribute: &Attribute) -> Expr<'_> {
        Expr { text: &self.text, tokens: &self.tokens[attribute.tokens.clone()] }
    }

    pub fn value_of(&self, block: &Block, name: &str) -> Option<Expr<'_>> {
        block.body.attribute(name).map(|attribute| self.value(attribute))
    }

    /// Everything between a block's braces.
    pub fn contents(&self, block: &Block) -> Expr<'_> {
        Expr { text: &self.text, tokens: &self.tokens[block.tokens.clone()] }
    }
}

impl Body {
    pub fn attribute(&self, name: &str) -> Option<&Attribute> {
        self.attributes.iter().find(|attribute| attribute.name == name)
    }

    pub fn blocks_of<'a>(&'a self, kind: &'a str) -> impl Iterator<Item = &'a Block> {
        self.blocks.iter().filter(move |block| block.kind == kind)
    }
}

impl Block {
    /// Its first label, or nothing.
    pub fn name(&self) -> &str {
        self.labels.first().map_or("", String::as_str)
    }
}

struct Parser<'a> {
    all: Expr<'a>,
    at: usize,
}

impl Parser<'_> {
    fn peek(&self) -> Option<TokenKind> {
        self.all.kind(self.at)
    }

    fn offset(&self) -> usize {
        self.all.tokens.get(self.at).map_or(self.all.text.len(), |token| token.span.start)
    }

    fn error(&self, message: &str) -> SyntaxError {
        SyntaxError::new(self.all.text, self.offset(), message)
    }

    /// Reads up to, but not including, the closing brace or the end of the file.
    fn body(&mut self, depth: usize) -> Result<Body, SyntaxError> {
        if depth > limits::HCL_BLOCK_DEPTH {
            return Err(self.error("blocks are nested too deeply"));
        }
        let mut body = Body::default();
        loop {
            match self.peek() {
                None | Some(TokenKind::Close(_)) => return Ok(body),
                Some(TokenKind::Newline) => self.at += 1,
                Some(TokenKind::Name) => {
                    let (name, offset) = (self.all.word(self.at).to_owned(), self.offset());
                    self.at += 1;
                    match self.peek() {
                        Some(TokenKind::Symbol(b'=')) => {
                            body.attributes.push(Attribute { name, offset, tokens: self.value()? })
                        }
                        _ => body.blocks.push(self.block(name, offset, depth)?),
                    }
                }
                Some(_) => return Err(self.error("expected an argument or a block")),
            }
        }
    }

    fn value(&mut self) -> Result<Range<usize>, SyntaxError> {
        self.at += 1;
        let (start, mut complete) = (self.at, false);
        while let Some(kind) =
            self.peek().filter(|k| !matches!(k, TokenKind::Newline | TokenKind::Close(_)))
        {
            complete = !matches!(kind, TokenKind::Symbol(symbol) if symbol != b'*');
            self.at = self.all.after(self.at);
        }
        if complete { Ok(start..self.at) } else { Err(self.error("expected a value")) }
    }

    fn block(&mut self, kind: String, offset: usize, depth: usize) -> Result<Block, SyntaxError> {
        let mut labels = Vec::new();
        while matches!(self.peek(), Some(TokenKind::Name | TokenKind::Open(Group::Quotes))) {
            let end = self.all.after(self.at);
            labels.push(self.all.slice(self.at..end).name());
            self.at = end;
        }
        if self.peek() != Some(TokenKind::Open(Group::Braces)) {
            return Err(self.error("expected `=` for an argument or `{` for a block"));
        }
        self.at += 1;
        let start = self.at;
        let body = self.body(depth + 1)?;
        self.at += 1;
        Ok(Block { kind, labels, offset, body, tokens: start..self.at - 1 })
    }
}
