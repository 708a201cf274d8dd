//! HCL text to tokens. Nesting lives on an explicit stack, so no input can overflow ours.

use std::ops::Range;

use super::SyntaxError;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    Name,
    Number,
    /// One character of an operator or punctuation.
    Symbol(u8),
    /// Literal text inside a string or heredoc.
    Text,
    Newline,
    Open(Group),
    Close(Group),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Group {
    Braces,
    Brackets,
    Parentheses,
    Quotes,
    Heredoc,
    /// `${ }` or `%{ }`.
    Interpolation,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lexeme {
    pub kind: TokenKind,
    pub span: Range<usize>,
}

/// Every `Open` in the result has its `Close`.
pub fn tokenize(text: &str) -> Result<Vec<Lexeme>, SyntaxError> {
    // HCL's grammar allows a byte order mark, and inline code arrives as a string, not as a file.
    let at = if text.starts_with('\u{feff}') { '\u{feff}'.len_utf8() } else { 0 };
    let mut lexer = Lexer { text, at, tokens: Vec::new(), open: Vec::new() };
    while lexer.at < text.len() {
        match lexer.open.last() {
            Some(&(Group::Quotes, _)) => lexer.quoted()?,
            Some((Group::Heredoc, opener)) => {
                lexer.heredoc(text[opener.clone()].trim_start_matches(['<', '-']).trim_end());
            }
            _ => lexer.code()?,
        }
    }
    let Some((group, opener)) = lexer.open.pop() else { return Ok(lexer.tokens) };
    let what = match group {
        Group::Quotes => "this string".to_owned(),
        _ => format!("`{}`", text[opener.clone()].trim_end()),
    };
    Err(SyntaxError::new(text, opener.start, format!("{what} is never closed")))
}

struct Lexer<'a> {
    text: &'a str,
    at: usize,
    tokens: Vec<Lexeme>,
    open: Vec<(Group, Range<usize>)>,
}

impl<'a> Lexer<'a> {
    fn rest(&self) -> &'a [u8] {
        &self.text.as_bytes()[self.at..]
    }

    fn error(&self, message: impl Into<String>) -> SyntaxError {
        SyntaxError::new(self.text, self.at, message)
    }

    fn push(&mut self, kind: TokenKind, length: usize) {
        let span = self.at..self.at + length;
        self.at = span.end;
        match kind {
            TokenKind::Open(group) => self.open.push((group, span.clone())),
            TokenKind::Close(_) => drop(self.open.pop()),
            TokenKind::Text if length == 0 => return,
            _ => {}
        }
        self.tokens.push(Lexeme { kind, span });
    }

    fn code(&mut self) -> Result<(), SyntaxError> {
        let rest = self.rest();
        match rest {
            [b' ' | b'\t' | b'\r', ..] => self.at += run(rest, |b| b" \t\r".contains(&b)),
            [b'\n', ..] => self.push(TokenKind::Newline, 1),
            [b'#', ..] | [b'/', b'/', ..] => self.at += run(rest, |b| b != b'\n'),
            [b'/', b'*', ..] => match self.text[self.at + 2..].find("*/") {
                Some(length) => self.at += length + 4,
                None => return Err(self.error("this comment is never closed")),
            },
            [b'"', ..] => self.push(TokenKind::Open(Group::Quotes), 1),
            [b'{', ..] => self.push(TokenKind::Open(Group::Braces), 1),
            [b'[', ..] => self.push(TokenKind::Open(Group::Brackets), 1),
            [b'(', ..] => self.push(TokenKind::Open(Group::Parentheses), 1),
            [closer @ (b'}' | b']' | b')'), ..] => match (closer, self.open.last()) {
                (b'}', Some(&(group @ (Group::Braces | Group::Interpolation), _)))
                | (b']', Some(&(group @ Group::Brackets, _)))
                | (b')', Some(&(group @ Group::Parentheses, _))) => {
                    self.push(TokenKind::Close(group), 1)
                }
                _ => return Err(self.error(format!("unexpected `{}`", *closer as char))),
            },
            [b'<', b'<', ..] => match heredoc_opener(rest) {
                Some(length) => self.push(TokenKind::Open(Group::Heredoc), length),
                None => return Err(self.error("`<<` needs a marker and then a new line")),
            },
            [b'0'..=b'9', ..] => self.push(TokenKind::Number, number(rest)),
            [first, ..] if *first != b'-' && is_name(*first) => {
                self.push(TokenKind::Name, run(rest, is_name));
            }
            [symbol, ..] if b"=.,:?+-*/%!<>&|~".contains(symbol) => {
                self.push(TokenKind::Symbol(*symbol), 1);
            }
            [other, ..] => return Err(self.error(format!("unexpected {:?}", *other as char))),
            [] => {}
        }
        Ok(())
    }

    fn quoted(&mut self) -> Result<(), SyntaxError> {
        self.push(TokenKind::Text, literal(self.rest(), Group::Quotes));
        match self.rest() {
            [] => {}
            [b'"', ..] => self.push(TokenKind::Close(Group::Quotes), 1),
            [b'\n', ..] => return Err(self.error("this string is never closed")),
            _ => self.push(TokenKind::Open(Group::Interpolation), 2),
        }
        Ok(())
    }

    /// Reads up to the end of the line or the next interpolation.
    fn heredoc(&mut self, marker: &str) {
        if self.text[..self.at].ends_with('\n') {
            let line = self.text[self.at..].lines().next().unwrap_or_default();
            if line.trim() == marker {
                return self.push(TokenKind::Close(Group::Heredoc), line.len());
            }
        }
        let length = literal(self.rest(), Group::Heredoc);
        match self.rest().get(length) {
            None => self.push(TokenKind::Text, length),
            Some(b'\n') => self.push(TokenKind::Text, length + 1),
            Some(_) => {
                self.push(TokenKind::Text, length);
                self.push(TokenKind::Open(Group::Interpolation), 2);
            }
        }
    }
}

fn run(bytes: &[u8], belongs: impl Fn(u8) -> bool) -> usize {
    bytes.iter().take_while(|&&byte| belongs(byte)).count()
}

fn is_name(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || !byte.is_ascii() || byte == b'_' || byte == b'-'
}

fn number(bytes: &[u8]) -> usize {
    let mut length = 0;
    loop {
        length += match bytes[length..] {
            [b'0'..=b'9', ..] => 1,
            [b'.' | b'e' | b'E', b'0'..=b'9', ..] => 2,
            [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..] => 3,
            _ => return length,
        };
    }
}

/// The length of `<<MARKER` or `<<-MARKER` with its line ending.
fn heredoc_opener(bytes: &[u8]) -> Option<usize> {
    let marker = run(&bytes[2..], is_name);
    match bytes[2 + marker..] {
        [b'\n', ..] if marker > 0 => Some(marker + 3),
        [b'\r', b'\n', ..] if marker > 0 => Some(marker + 4),
        _ => None,
    }
}

/// The length of template text up to an interpolation, a line end or the closing quote.
fn literal(bytes: &[u8], within: Group) -> usize {
    let quoted = within == Group::Quotes;
    let mut length = 0;
    loop {
        length += match bytes[length..] {
            [b'$', b'$', b'{', ..] | [b'%', b'%', b'{', ..] => 3,
            [b'\\', b'"' | b'\\', ..] if quoted => 2,
            [b'"', ..] if quoted => return length,
            [] | [b'\n', ..] | [b'$' | b'%', b'{', ..] => return length,
            _ => 1,
        };
    }
}
