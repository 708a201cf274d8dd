//! Where members stand in the manifest's text, so that an edit keeps its comments and spacing.

use std::ops::Range;

use crate::format::json;

pub struct MemberSpan {
    /// From the key to the end of the value.
    pub whole: Range<usize>,
    pub value: Range<usize>,
}

/// The strings and objects that `path` leads to. There are several only if a key is repeated.
pub fn find(text: &str, path: &[&str]) -> Vec<MemberSpan> {
    let plain = json::plain_json(text);
    // For each open object: where it starts, its current key, and where that starts.
    let (mut open, mut spans, mut at) = (Vec::<(usize, String, usize)>::new(), Vec::new(), 0);
    while let Some(found) = plain[at..].find(['"', '{', '}']) {
        let mut start = at + found;
        at = start + 1;
        match plain.as_bytes()[start] {
            b'{' => {
                open.push((start, String::new(), start));
                continue;
            }
            b'}' => start = open.pop().map_or(start, |(start, ..)| start),
            _ => at = start + json::string_length(&plain[start..]),
        }
        let is_key = plain[at..].trim_start().starts_with(':');
        let is_wanted = open.iter().map(|(_, key, _)| key).eq(path);
        match open.last_mut() {
            Some((_, key, key_start)) if is_key => {
                (*key, *key_start) =
                    (serde_json::from_str(&plain[start..at]).unwrap_or_default(), start);
            }
            Some((_, _, key_start)) if is_wanted => {
                spans.push(MemberSpan { whole: *key_start..at, value: start..at })
            }
            _ => {}
        }
    }
    spans
}

/// Takes the members out of an object that has others, each with one of the commas beside it.
pub fn remove(text: &mut String, path: &[&str]) {
    while let Some(MemberSpan { whole, .. }) = find(text, path).pop() {
        let plain = json::plain_json(text);
        let (before, after) = (plain[..whole.start].trim_end(), plain[whole.end..].trim_start());
        let start = text[..whole.start].trim_end().len();
        // A line break that ends a comment must stay.
        let start = if start == before.len() { start } else { whole.start };
        if before.ends_with(',') {
            text.replace_range(start..whole.end, "");
            text.remove(before.len() - 1);
        } else {
            text.remove(plain.len() - after.len());
            text.replace_range(start..whole.end, "");
        }
    }
}

/// Adds a member after the one at `path`, on a line of its own if that one has one.
pub fn insert_after(text: &mut String, path: &[&str], member: &str) {
    for MemberSpan { whole, .. } in find(text, path).into_iter().rev() {
        let space = &text[text[..whole.start].trim_end().len()..whole.start];
        let added = format!(",{}{member}", if space.is_empty() { " " } else { space });
        text.insert_str(whole.end, &added);
    }
}
