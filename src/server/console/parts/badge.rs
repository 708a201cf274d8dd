//! States. Each has a word and a shape besides its colour.

use maud::{Markup, Render, html};

use crate::domain::environments::{Pin, PinStatus};
use crate::domain::versions::{Status, Version};
use crate::server::console::links;

#[derive(Clone, Copy, PartialEq)]
pub enum Badge {
    Status(Status),
    Pinned,
    Unpinned,
    Unknown,
    Archived,
    Succeeded,
    Failed,
}

impl Badge {
    pub fn word(self) -> &'static str {
        match self {
            Self::Status(status) => status.title(),
            Self::Pinned => "Pinned",
            Self::Unpinned => "Unpinned",
            Self::Unknown => "Unknown",
            Self::Archived => "Archived",
            Self::Succeeded => "Succeeded",
            Self::Failed => "Failed",
        }
    }

    /// The class that gives it its colour.
    pub fn tone(self) -> &'static str {
        match self {
            Self::Status(Status::Default) | Self::Succeeded => "good",
            Self::Status(Status::Proposed) => "new",
            Self::Status(Status::Deprecated) => "old",
            Self::Status(Status::Defective) | Self::Failed => "bad",
            Self::Pinned => "held",
            Self::Unknown | Self::Unpinned | Self::Archived => "plain",
        }
    }

    fn outline(self) -> &'static str {
        match self {
            Self::Status(Status::Default) | Self::Succeeded => "M3 8.5l3.5 3.5L13 4.5",
            Self::Status(Status::Proposed) => "M8 2.5L13.5 8 8 13.5 2.5 8z",
            Self::Status(Status::Deprecated) => "M8 2.5v11M3.5 9L8 13.5 12.5 9",
            Self::Status(Status::Defective) | Self::Failed => "M4 4l8 8M12 4l-8 8",
            Self::Pinned | Self::Unpinned => "M5 2.5h6M6 2.5V7L4 10h8l-2-3V2.5M8 10v4",
            Self::Unknown => "M5 5.5a3 3 0 1 1 4.5 2.6C8.5 8.7 8 9 8 10M8 13.5v.1",
            Self::Archived => "M2.5 3h11v3h-11zM3.5 6v7h9V6M6.5 9h3",
        }
    }
}

impl From<&Pin> for Badge {
    fn from(pin: &Pin) -> Self {
        if pin.status == PinStatus::Removed { Self::Unpinned } else { Self::Pinned }
    }
}

impl Render for Badge {
    fn render(&self) -> Markup {
        html! {
            span.badge.(self.tone()) {
                svg viewBox="0 0 16 16" aria-hidden="true" { path d=(self.outline()) {} }
                (self.word())
            }
        }
    }
}

pub fn version_link(module: &str, number: &str) -> Markup {
    html! { a.number href=(links::numbered(module, number)) { (number) } }
}

pub fn version_link_or_none(version: Option<&Version>) -> Markup {
    version.map_or_else(|| super::quiet("None"), |it| version_link(&it.module_slug, it.number()))
}

/// A link to a version, with its status.
pub fn version_badge(module: &str, number: &str, status: Status) -> Markup {
    html! {
        span.pair {
            (version_link(module, number)) " " (Badge::Status(status))
        }
    }
}
