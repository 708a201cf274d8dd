//! Text files as editors save them.

use super::{Error, Result};

/// UTF-8, or UTF-16 with a byte order mark, which Windows PowerShell writes. The mark is dropped.
pub fn decode(bytes: &[u8]) -> Result<String> {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let (units, odd) = bytes.as_chunks();
        String::from_utf16(&units.iter().copied().map(unit).collect::<Vec<_>>())
            .ok()
            .filter(|_| odd.is_empty())
            .ok_or(1)
    };
    let decoded = match bytes {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => match std::str::from_utf8(rest) {
            Ok(text) => Ok(text.to_owned()),
            Err(cause) => {
                Err(1 + rest[..cause.valid_up_to()].iter().filter(|&&byte| byte == b'\n').count())
            }
        },
    };
    decoded.map_err(|line| {
        Error::invalid(format!("line {line} is not valid Unicode")).hint("Save the file as UTF-8.")
    })
}

/// Blanks what people add to JSON: `//`, `/* */` and `#` comments, a leading `---` and trailing
/// commas. Every position stays where it was.
pub fn plain_json(text: &str) -> String {
    let mut bytes = text.as_bytes().to_vec();
    let (mut at, mut comma, mut started) = (0, None, false);
    while at < bytes.len() {
        let rest = &text[at..];
        let ignored = match bytes[at..] {
            [b'#', ..] | [b'/', b'/', ..] => rest.find('\n').unwrap_or(rest.len()),
            [b'/', b'*', ..] => rest[2..].find("*/").map_or(0, |end| end + 4),
            [b'-', b'-', b'-', ..] if !started => 3,
            _ => 0,
        };
        if ignored > 0 {
            bytes[at..at + ignored]
                .iter_mut()
                .filter(|byte| **byte != b'\n')
                .for_each(|byte| *byte = b' ');
            at += ignored;
            continue;
        }
        let first = rest.chars().next().unwrap_or_default();
        if let (']' | '}', Some(comma)) = (first, comma) {
            bytes[comma] = b' ';
        }
        if !first.is_whitespace() {
            (comma, started) = ((first == ',').then_some(at), true);
        }
        at += if first == '"' { string_length(rest) } else { first.len_utf8() };
    }
    String::from_utf8(bytes).expect("whole characters were replaced by spaces")
}

/// The length of the JSON string that `text` starts with, quotes included.
pub fn string_length(text: &str) -> usize {
    let mut escaped = false;
    for (at, c) in text.char_indices().skip(1) {
        if c == '"' && !escaped {
            return at + 1;
        }
        escaped = c == '\\' && !escaped;
    }
    text.len()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::domain::json;

    #[test]
    fn comments_go_and_strings_stay() {
        let saved = "--- # é\n{ // a\n\"url\": \"http://h/#\\\"/*\", /* b\n */ \"n\": [-1,], }";
        let plain = plain_json(saved);
        assert_eq!(
            json::parse(&plain).unwrap(),
            serde_json::json!({"url": "http://h/#\"/*", "n": [-1]})
        );
        assert_eq!((plain.len(), plain.lines().count()), (saved.len(), saved.lines().count()));
    }

    #[test]
    fn encodings_are_read_or_named() {
        let utf16: Vec<_> = "\u{feff}é: 1".encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!(decode(&utf16).unwrap(), decode("\u{feff}é: 1".as_bytes()).unwrap());
        assert_eq!(decode(b"a\ncaf\xe9").unwrap_err().message, "line 2 is not valid Unicode");
    }
}
