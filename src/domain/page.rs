//! Lists that come in pieces.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "PageOf{T}")]
pub struct Page<T> {
    pub items: Vec<T>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub next_page_token: Option<String>,
}

impl<T> Page<T> {
    pub fn try_map<U>(self, convert: impl FnMut(T) -> Result<U>) -> Result<Page<U>> {
        let items = self.items.into_iter().map(convert).collect::<Result<_>>()?;
        Ok(Page { items, next_page_token: self.next_page_token })
    }
}

#[derive(Clone, Debug, Default)]
pub struct PageRequest {
    pub per_page: Option<i64>,
    /// The `next_page_token` of the page before.
    pub token: Option<String>,
}

impl PageRequest {
    pub fn size(&self) -> usize {
        self.per_page.unwrap_or(100).clamp(1, 1_000) as usize
    }

    /// For lists in order of a name: the one to continue after.
    pub fn after(&self) -> String {
        self.token.as_deref().unwrap_or_default().replace('\0', "")
    }

    /// For lists that are newest first: the position to continue below.
    pub fn before(&self) -> Result<i64> {
        let position = self.token.as_deref().map_or(Ok(i64::MAX), str::parse);
        position.map_err(|_| {
            Error::invalid("page: not a token of this list")
                .hint("Pass a next_page_token unchanged.")
        })
    }

    pub fn cut_by_position<T>(&self, items: Vec<(i64, T)>) -> Page<T> {
        let Page { items, next_page_token } = self.cut(items, |(position, _)| position.to_string());
        Page { items: items.into_iter().map(|(_, item)| item).collect(), next_page_token }
    }

    /// How many rows to fetch: one more than fits shows whether another page follows.
    pub fn probe(&self) -> i64 {
        self.size() as i64 + 1
    }

    pub fn cut<T>(&self, mut items: Vec<T>, token: impl Fn(&T) -> String) -> Page<T> {
        let more = items.len() > self.size();
        items.truncate(self.size());
        let next_page_token = items.last().filter(|_| more).map(token);
        Page { items, next_page_token }
    }
}

#[test]
fn a_page_has_one_to_a_thousand_items() {
    let size = |per_page| PageRequest { per_page, token: None }.size();
    let asked = [None, Some(i64::MIN), Some(1), Some(1_000), Some(1_001)];
    assert_eq!(asked.map(size), [100, 1, 1, 1_000, 1_000]);
}
