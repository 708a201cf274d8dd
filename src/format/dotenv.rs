//! `.env` files. Only the keys that are asked for are kept, because the rest is secret.
//!
//! Crates for this format refuse `A=x, y` or a BOM, and expand variables.

use std::collections::HashMap;

use crate::error::{Error, Result};

#[derive(Default)]
pub struct DotEnv {
    file: String,
    /// Each key's line and value. As in a shell, the last one wins.
    values: HashMap<&'static str, (usize, String)>,
    problem: Option<Error>,
    /// Lines that look like a slip for one of the keys.
    pub near_misses: Vec<String>,
}

impl DotEnv {
    pub fn unreadable(problem: Error) -> Self {
        Self { problem: Some(problem), ..Self::default() }
    }

    /// An unreadable file has no values, which must not pass for defaults.
    pub fn check_readable(&self) -> Result<()> {
        self.problem.clone().map_or(Ok(()), Err)
    }

    pub fn parse(file: String, text: &str, keys: &[&'static str]) -> Result<Self> {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let (mut values, mut rest, mut line) = (HashMap::new(), &*text, 1);
        let mut near_misses = Vec::new();
        while !rest.is_empty() {
            let mut length = rest.find('\n').map_or(rest.len(), |end| end + 1);
            near_misses
                .extend(meant_key(&rest[..length], keys).map(|key| {
                    format!("{file}:{line}: this is not read; write it as {key}=VALUE")
                }));
            if let Some((name, value)) =
                rest[..length].split_once('=').filter(|(name, _)| !name.contains('#'))
            {
                let key =
                    keys.iter().copied().find(|key| name.split_whitespace().last() == Some(key));
                let refuse = |problem| Err(Error::invalid(format!("{file}:{line}: {problem}")));
                let start = length - value.trim_start_matches([' ', '\t']).len();
                let value = match quoted(&rest[start..]) {
                    // A quoted value may span lines, which then are not settings of their own.
                    Some(Ok(inner)) => {
                        length = start + inner.len() + 2;
                        inner
                    }
                    Some(Err(())) if key.is_some() => {
                        return refuse("put the whole value in one pair of quotes");
                    }
                    _ if key.is_some() && continues(value, &rest[length..]) => {
                        return refuse("put a value of several lines in quotes");
                    }
                    _ => uncommented(value),
                };
                values.extend(key.map(|key| (key, (line, value.trim().to_owned()))));
            }
            line += rest[..length].matches('\n').count();
            rest = &rest[length..];
        }
        Ok(Self { file, values, problem: None, near_misses })
    }

    pub fn get(&self, key: &str) -> Option<&str> {
        self.values.get(key).map(|(_, value)| &**value).filter(|value| !value.is_empty())
    }

    /// The items of a list, separated by commas or white space.
    pub fn list(&self, key: &str) -> impl Iterator<Item = &str> {
        self.get(key)
            .unwrap_or_default()
            .split(|c: char| c == ',' || c.is_whitespace())
            .filter(|item| !item.is_empty())
    }

    pub fn place(&self, key: &str) -> String {
        format!("{}:{}", self.file, self.values.get(key).map_or(1, |(line, _)| *line))
    }
}

/// The key that a line seems to set, but does not.
fn meant_key(line: &str, keys: &[&'static str]) -> Option<&'static str> {
    let end = line.find(['=', ':', '#']).filter(|&end| !line[end..].starts_with('#'))?;
    let name = line[..end].split_whitespace().last().filter(|it| it.len() < 40)?;
    let is_near =
        |key: &&str| strsim::damerau_levenshtein(&name.to_uppercase(), key) <= 1 && name.len() > 4;
    let is_ours =
        |key: &&str| name.get(..2).is_some_and(|start| start.eq_ignore_ascii_case(&key[..2]));
    keys.iter()
        .copied()
        .find(|key| is_near(key) && is_ours(key))
        .filter(|key| *key != name || line[end..].starts_with(':'))
}

/// `None` if `text` does not start with a quote, and an error unless that closes at the end of a line.
fn quoted(text: &str) -> Option<Result<&str, ()>> {
    let inner = match text.chars().next()? {
        '"' => text[1..crate::format::json::string_length(text)].strip_suffix('"'),
        '\'' => text[1..].split_once('\'').map(|(inner, _)| inner),
        _ => return None,
    };
    let ends_line = |inner: &&str| {
        uncommented(text[inner.len() + 2..].lines().next().unwrap_or_default()).trim().is_empty()
    };
    Some(inner.filter(ends_line).ok_or(()))
}

/// Whether an unquoted list seems to go on in the next line.
fn continues(value: &str, following: &str) -> bool {
    let next = following.lines().next().unwrap_or_default().trim();
    let is_setting = next.split_once('=').is_some_and(|(name, _)| !name.contains('?'));
    uncommented(value).trim_end().ends_with([',', '\\'])
        && !next.is_empty()
        && !next.starts_with('#')
        && !is_setting
}

fn uncommented(value: &str) -> &str {
    value.find(" #").into_iter().chain(value.find("\t#")).min().map_or(value, |end| &value[..end])
}

#[cfg(test)]
mod tests {
    use super::*;

    const SKIP_MODULES: &str = "SKIP_MODULES";

    #[test]
    fn ordinary_spellings_agree() {
        for text in [
            "SKIP_MODULES=A,B",
            "X=1\rSKIP_MODULES=A,B\r",
            "DIR=\"C:\\dir\\\"\nSKIP_MODULES=\"A,B\"",
            "export SKIP_MODULES=\"A, B\"  # note\r\n",
            "# SKIP_MODULES=X\nSKIP_MODULES=X\n  SKIP_MODULES = A, B, # C\nOLD_SKIP_MODULES=X",
            "SKIP_MODULES='A,\n  B'\nKEY=\"line\nSKIP_MODULES=X\n\"\nPASSWORD=it's\nODD='never \
             closed",
        ] {
            let env = DotEnv::parse(".env".into(), text, &[SKIP_MODULES]).unwrap();
            assert_eq!(env.list(SKIP_MODULES).collect::<Vec<_>>(), ["A", "B"], "{text}");
        }
        for value in ["\"A\nSECRET=x", "\"A\",\"B\"", "A,\n  B"] {
            let error = DotEnv::parse(
                ".env".into(),
                &format!("A=1\nSKIP_MODULES={value}"),
                &[SKIP_MODULES],
            )
            .err()
            .unwrap();
            assert!(error.message.starts_with(".env:2: put"), "{value}");
        }
    }
}
