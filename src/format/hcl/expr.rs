//! The little that we need to know about an expression, read straight off its tokens.

use std::ops::Range;

use super::lexer::{Group, Lexeme, TokenKind};

/// A balanced run of tokens.
#[derive(Clone, Copy)]
pub struct Expr<'a> {
    pub(super) text: &'a str,
    pub(super) tokens: &'a [Lexeme],
}

impl<'a> Expr<'a> {
    pub fn len(self) -> usize {
        self.tokens.len()
    }

    pub fn kind(self, at: usize) -> Option<TokenKind> {
        self.tokens.get(at).map(|token| token.kind)
    }

    /// The text of one token, or nothing past the end.
    pub fn word(self, at: usize) -> &'a str {
        self.tokens.get(at).map_or("", |token| &self.text[token.span.clone()])
    }

    pub fn slice(self, range: Range<usize>) -> Self {
        Self { tokens: &self.tokens[range], ..self }
    }

    /// The position after the token at `at`, or after the whole group that it opens.
    pub fn after(self, at: usize) -> usize {
        let mut open = 0;
        for (index, token) in self.tokens.iter().enumerate().skip(at) {
            match token.kind {
                TokenKind::Open(_) => open += 1,
                TokenKind::Close(_) => open -= 1,
                _ => {}
            }
            if open <= 0 {
                return index + 1;
            }
        }
        self.len()
    }

    /// Where it stands in its file.
    pub fn span(self) -> Range<usize> {
        self.tokens
            .first()
            .zip(self.tokens.last())
            .map_or(0..0, |(first, last)| first.span.start..last.span.end)
    }

    /// The tokens inside, if this is exactly one `group`.
    pub fn inside(self, group: Group) -> Option<Self> {
        (self.kind(0) == Some(TokenKind::Open(group)) && self.after(0) == self.len())
            .then(|| self.slice(1..self.len() - 1))
    }

    /// The value of a quoted string that interpolates nothing.
    pub fn string(self) -> Option<String> {
        let inner = self.inside(Group::Quotes)?;
        if inner.tokens.iter().any(|token| token.kind != TokenKind::Text) {
            return None;
        }
        let text = inner.word(0);
        if memchr::memchr2(b'{', b'\\', text.as_bytes()).is_none() {
            return Some(text.into());
        }
        let text = text.replace("$${", "${").replace("%%{", "%{");
        // HCL's escapes are JSON's, but for `\U`, which is then left as it was written.
        let unescaped =
            text.contains('\\').then(|| serde_json::from_str(&format!("\"{text}\"")).ok());
        Some(unescaped.flatten().unwrap_or(text))
    }

    /// The same, or the lines of a heredoc, each without the white space around it.
    pub fn text(self) -> Option<String> {
        let lines = |heredoc: Self| {
            self.text[heredoc.span()].lines().map(str::trim).collect::<Vec<_>>().join("\n")
        };
        self.string().or_else(|| self.inside(Group::Heredoc).map(lines))
    }

    /// Without line breaks at either end.
    pub fn trimmed(self) -> Self {
        let is_code = |token: &Lexeme| token.kind != TokenKind::Newline;
        let start = self.tokens.iter().position(is_code).unwrap_or(0);
        self.slice(start..self.tokens.iter().rposition(is_code).map_or(0, |last| last + 1))
    }

    /// A label, key or reference, whether or not it is quoted.
    pub fn name(self) -> String {
        self.string().unwrap_or_else(|| (0..self.len()).map(|at| self.word(at)).collect())
    }

    /// Splits at top-level tokens that `is_separator`, leaving out empty parts.
    pub fn split(self, is_separator: impl Fn(TokenKind) -> bool) -> Vec<Self> {
        let (mut parts, mut start, mut at) = (Vec::new(), 0, 0);
        while at <= self.len() {
            if self.kind(at).is_none_or(&is_separator) {
                if start < at {
                    parts.push(self.slice(start..at));
                }
                start = at + 1;
            }
            at = self.after(at).max(at + 1);
        }
        parts
    }

    /// The keys and values of an object constructor. Anything else has none.
    pub fn entries(self) -> Vec<(String, Self)> {
        let items = self.inside(Group::Braces).map(|inner| {
            inner.split(|kind| matches!(kind, TokenKind::Newline | TokenKind::Symbol(b',')))
        });
        let entry = |item: Self| {
            let key = *item.split(|kind| matches!(kind, TokenKind::Symbol(b'=' | b':'))).first()?;
            (key.len() < item.len()).then(|| (key.name(), item.slice(key.len() + 1..item.len())))
        };
        items.into_iter().flatten().filter_map(entry).collect()
    }
}
