//! Lists in pieces. Each list of a page has a query parameter of its own.

use maud::{Markup, html};

use crate::domain::page::PageRequest;
use crate::error::Result;
use crate::server::console::links;
use crate::server::console::request::ConsoleRequest;

pub struct Pager<'a> {
    request: &'a ConsoleRequest,
    /// Both the parameter and the id of the section that holds the list.
    name: &'static str,
    size: usize,
}

impl<'a> Pager<'a> {
    pub fn new(request: &'a ConsoleRequest, name: &'static str, size: usize) -> Self {
        Self { request, name, size }
    }

    /// For a list that the engine pages.
    pub fn request(&self) -> Result<PageRequest> {
        Ok(PageRequest { per_page: Some(self.size as i64), token: self.request.query(self.name)? })
    }

    /// The links of a list that was read with [`Self::request`].
    pub fn page_links(&self, next_page_token: Option<&str>) -> Markup {
        let is_first = self.request.query_text(self.name).is_empty();
        html! {
            @if !is_first || next_page_token.is_some() {
                nav.pager aria-label={ "Pages of " (self.name) } {
                    @if !is_first { (self.link("First page", "")) }
                    @if let Some(token) = next_page_token { (self.link("Next page", token)) }
                }
            }
        }
    }

    /// What to say of an empty page: `text` on the first, since later ones say nothing of the list.
    pub fn nothing(&self, text: &str) -> Markup {
        match self.request.query_text(self.name) {
            "" => super::empty(text),
            _ => {
                html! { p.quiet { "This page is past the end of the list. " (self.link("Go to its start", "")) } }
            }
        }
    }

    /// The wanted piece of a list that is at hand, and the links to the others.
    pub fn slice<'i, T>(&self, items: &'i [T]) -> Result<(&'i [T], Markup)> {
        let pages = items.len().div_ceil(self.size).max(1);
        let number = self.request.query(self.name)?.unwrap_or(1).clamp(1, pages);
        let links = html! {
            @if pages > 1 {
                nav.pager aria-label={ "Pages of " (self.name) } {
                    span.quiet { "Page " (number) " of " (pages) }
                    @if number > 1 { (self.link("Previous page", &(number - 1).to_string())) }
                    @if number < pages { (self.link("Next page", &(number + 1).to_string())) }
                }
            }
        };
        Ok((items.chunks(self.size).nth(number - 1).unwrap_or_default(), links))
    }

    fn link(&self, label: &str, value: &str) -> Markup {
        let address = links::with_parameter(&self.request.uri, self.name, value);
        html! { a.button.small href={ (address) "#" (self.name) } { (label) } }
    }
}
