//! YAML read into the same canonical form as JSON.
//!
//! It works on parser events, because only they keep repeated keys and the text of a scalar.

use std::collections::HashMap;

use saphyr_parser::{Event, Parser, ScalarStyle, StrInput, Tag};
use serde_json::Value;

use super::json::{self, Object};
use crate::error::{Error, Result};
use crate::limits;

/// Given the keys that lead to an unquoted scalar, says whether to keep it as typed. That is how
/// `semantic_version: 1.10` stays `"1.10"` while `replicas: 3` becomes a number.
pub type IsText = fn(&[String]) -> bool;

/// Parses one document. An empty one is `null`.
pub fn parse(text: &str, is_text: IsText) -> Result<Value> {
    read_document(text, is_text, Numbers::Convert)
}

/// For values whose type is not known: a number stays text unless it prints as it was typed.
pub fn parse_exactly(text: &str) -> Result<Value> {
    read_document(text, |_| false, Numbers::KeepAsText)
}

fn read_document(text: &str, is_text: IsText, numbers: Numbers) -> Result<Value> {
    limits::check_document_size(text.len())?;
    let mut reader = Reader {
        parser: Parser::new_from_str(text),
        line: 1,
        is_text,
        numbers,
        keys: Vec::new(),
        anchors: HashMap::new(),
        copied_bytes: 0,
        values: 0,
    };
    reader.document().map_err(|problem| {
        Error::invalid(format!("invalid YAML: {problem} at line {}", reader.line))
    })
}

/// What becomes of a number that does not print as it was typed, such as `1.10`.
#[derive(Clone, Copy, PartialEq)]
enum Numbers {
    Convert,
    KeepAsText,
}

struct Reader<'a> {
    parser: Parser<'a, StrInput<'a>>,
    line: usize,
    is_text: IsText,
    numbers: Numbers,
    keys: Vec<String>,
    anchors: HashMap<usize, Value>,
    copied_bytes: usize,
    values: usize,
}

impl<'a> Reader<'a> {
    fn next(&mut self) -> Result<Event<'a>, String> {
        match self.parser.next_event() {
            Some(Ok((event, span))) => {
                self.line = span.start.line();
                Ok(event)
            }
            Some(Err(error)) => {
                self.line = error.marker().line();
                Err(error.info().to_owned())
            }
            None => Ok(Event::StreamEnd),
        }
    }

    fn document(&mut self) -> Result<Value, String> {
        let mut document = Value::Null;
        loop {
            match self.next()? {
                Event::StreamEnd => return Ok(document),
                Event::StreamStart | Event::DocumentStart(_) | Event::DocumentEnd => {}
                event => match self.value(event, 0)? {
                    Value::Null => {}
                    value if document.is_null() => document = value,
                    _ => return Err("expected one document, but a second one ends".into()),
                },
            }
        }
    }

    fn value(&mut self, event: Event<'a>, depth: usize) -> Result<Value, String> {
        let (value, anchor) = match event {
            Event::Scalar(text, style, anchor, tag) => {
                (self.scalar(&text, style, tag.as_deref())?, anchor)
            }
            Event::Alias(anchor) => return self.alias(anchor, depth),
            _ if depth == limits::JSON_DEPTH => return Err(json::too_deep()),
            Event::SequenceStart(anchor, _) => (self.sequence(depth + 1)?, anchor),
            Event::MappingStart(anchor, _) => (self.mapping(depth + 1)?, anchor),
            _ => return Err("expected a value".into()),
        };
        self.count(1)?;
        if anchor != 0 {
            self.count_copy(&value)?;
            self.anchors.insert(anchor, value.clone());
        }
        Ok(value)
    }

    fn alias(&mut self, anchor: usize, depth: usize) -> Result<Value, String> {
        let value = self.anchors.get(&anchor).ok_or("an alias refers to its own anchor")?.clone();
        self.count_copy(&value)?;
        if depth + height(&value) > limits::JSON_DEPTH {
            return Err(json::too_deep());
        }
        Ok(value)
    }

    /// Anchors within anchors multiply a document, and aliases of aliases grow exponentially.
    fn count_copy(&mut self, value: &Value) -> Result<(), String> {
        self.copied_bytes += value.to_string().len();
        if self.copied_bytes > 2 * limits::REQUEST_BYTES {
            return Err("anchors and aliases expand past the size limit".into());
        }
        self.count(size(value))
    }

    fn count(&mut self, values: usize) -> Result<(), String> {
        self.values += values;
        if self.values > limits::JSON_VALUES { Err(json::too_many_values()) } else { Ok(()) }
    }

    fn sequence(&mut self, depth: usize) -> Result<Value, String> {
        let mut items = Vec::new();
        loop {
            match self.next()? {
                Event::SequenceEnd => return Ok(items.into()),
                event => items.push(self.value(event, depth)?),
            }
        }
    }

    fn mapping(&mut self, depth: usize) -> Result<Value, String> {
        let mut object = Object::new();
        let mut merged = Vec::new();
        loop {
            let (key, style) = match self.next()? {
                Event::MappingEnd => break,
                Event::Scalar(key, style, ..) => (key.into_owned(), style),
                _ => return Err("a key must be plain text".into()),
            };
            let key_line = self.line;
            self.keys.push(key.clone());
            let event = self.next()?;
            let value = self.value(event, depth)?;
            self.keys.pop();
            self.line = key_line;
            match value {
                value if key != "<<" || style != ScalarStyle::Plain => {
                    json::insert_once(&mut object, key, value)?;
                }
                Value::Array(sources) => merged.extend(sources),
                source => merged.push(source),
            }
        }
        for source in merged {
            let Value::Object(entries) = source else {
                return Err("`<<` can only merge mappings".into());
            };
            for (key, value) in entries {
                object.entry(key).or_insert(value);
            }
        }
        Ok(object.into())
    }

    fn scalar(&self, text: &str, style: ScalarStyle, tag: Option<&Tag>) -> Result<Value, String> {
        match tag {
            Some(tag) if !tag.is_yaml_core_schema() => {
                return Err(format!("the tag !{} is not supported", tag.suffix));
            }
            Some(tag) if tag.suffix == "str" => return Ok(text.into()),
            None if style != ScalarStyle::Plain => return Ok(text.into()),
            _ => {}
        }
        Ok(match text {
            "" | "~" | "null" | "Null" | "NULL" => Value::Null,
            _ if (self.is_text)(&self.keys) => text.into(),
            "true" | "True" | "TRUE" => true.into(),
            "false" | "False" | "FALSE" => false.into(),
            // Only JSON's numbers count: `007` and `0x1F` are far more often identifiers.
            _ if text.starts_with(|c: char| c == '-' || c.is_ascii_digit()) => {
                let keeps_its_text = |number: &Value| {
                    self.numbers == Numbers::Convert || json::to_string(number) == text
                };
                json::parse(text).ok().filter(keeps_its_text).unwrap_or_else(|| text.into())
            }
            _ => text.into(),
        })
    }
}

fn size(value: &Value) -> usize {
    1 + match value {
        Value::Array(items) => items.iter().map(size).sum(),
        Value::Object(entries) => entries.values().map(size).sum(),
        _ => 0,
    }
}

fn height(value: &Value) -> usize {
    match value {
        Value::Array(items) => 1 + items.iter().map(height).max().unwrap_or(0),
        Value::Object(entries) => 1 + entries.values().map(height).max().unwrap_or(0),
        _ => 0,
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn read(text: &str) -> Result<Value> {
        parse(text, |keys| keys == ["version"])
    }

    #[test]
    fn an_ordinary_file_reads_like_a_clean_one() {
        let clean = "a: 1\ncode: |\n  x\n  y\n";
        let saved = "---\r\n# note\r\na: 1 # one\r\na: 1\r\ncode: |\r\n  x\r\n  y\r\n---\r\n";
        assert_eq!(read(saved).unwrap(), read(clean).unwrap());
    }

    #[test]
    fn scalars_keep_their_meaning() {
        let value = read("version: 1.10\nratio: 1.50\nflag: no\nid: 007\nt: ${x}\nq: '3'").unwrap();
        let expected = json!({"version": "1.10", "ratio": 1.5, "flag": "no", "id": "007", "t": "${x}", "q": "3"});
        assert_eq!(value, expected);
    }

    #[test]
    fn anchors_and_merges_work() {
        let value = read("a: &base {x: 1, y: 2}\nb:\n  <<: *base\n  y: 3").unwrap();
        assert_eq!(value["b"], json!({"x": 1, "y": 3}));
    }

    #[test]
    fn bad_documents_name_the_line() {
        for (text, expected) in [
            ("a: 1\nb: 2\na: 3", "appears twice with different values at line 3"),
            ("a: [1\nb", "line"),
            ("a: 1\n---\nb: 2", "expected one document"),
            ("a: !Ref x", "not supported at line 1"),
        ] {
            let message = read(text).unwrap_err().message;
            assert!(message.contains(expected), "{message}");
        }
    }

    #[test]
    fn an_alias_bomb_is_refused() {
        let mut text = "k0: &k0 [aaaaaaaa]\n".to_owned();
        for level in 1..40 {
            text += &format!("k{level}: &k{level} [*k{0}, *k{0}]\n", level - 1);
        }
        assert!(read(&text).unwrap_err().message.contains("more than 250000 values"));
        let nested: String = (0..60).map(|level| format!("&a{level} [")).collect();
        let wide = nested + &"0,".repeat(200_000) + &"]".repeat(60);
        assert!(read(&wide).unwrap_err().message.contains("more than 250000 values"));
    }
}
