//! A README as HTML. Nothing in it can run, load anything, or pose as a part of the console.

use maud::{Markup, PreEscaped, html};
use pulldown_cmark::{CowStr, Event, HeadingLevel, Options, Parser, Tag, TagEnd};

pub fn readme(markdown: &str) -> Markup {
    let mut is_in_kept_link = Vec::new();
    let options = Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH | Options::ENABLE_GFM;
    let events = Parser::new_ext(markdown, options).filter_map(|event| match event {
        // Generated tables break their lines with it.
        Event::InlineHtml(tag) if tag.starts_with("<br") => Some(Event::HardBreak),
        Event::Html(_) | Event::InlineHtml(_) => None,
        // Only its description stays.
        Event::Start(Tag::Image { .. }) | Event::End(TagEnd::Image) => None,
        Event::Start(Tag::Link { ref dest_url, .. }) => {
            let is_kept = ["https://", "http://"].iter().any(|scheme| dest_url.starts_with(scheme));
            is_in_kept_link.push(is_kept);
            is_kept.then_some(event)
        }
        Event::End(TagEnd::Link) => is_in_kept_link.pop()?.then_some(event),
        Event::Start(Tag::Heading { level, .. }) => Some(Event::Start(Tag::Heading {
            level: lowered(level),
            id: None,
            classes: Vec::new(),
            attrs: Vec::new(),
        })),
        Event::End(TagEnd::Heading(level)) => Some(Event::End(TagEnd::Heading(lowered(level)))),
        // An alignment would be an inline style, which the page's policy forbids.
        Event::Start(Tag::Table(columns)) => {
            Some(Event::Start(Tag::Table(vec![pulldown_cmark::Alignment::None; columns.len()])))
        }
        // It can take the focus, so that the keyboard can scroll it.
        Event::Start(Tag::CodeBlock(_)) => {
            Some(Event::Html(CowStr::Borrowed("<pre tabindex=\"0\"><code>")))
        }
        other => Some(other),
    });
    let mut rendered = String::new();
    pulldown_cmark::html::push_html(&mut rendered, events);
    html! { div.readme { (PreEscaped(rendered)) } }
}

/// Below the headings of the page itself.
fn lowered(level: HeadingLevel) -> HeadingLevel {
    HeadingLevel::try_from(level as usize + 2).unwrap_or(HeadingLevel::H6)
}

#[test]
fn only_text_and_links_to_the_web_get_through() {
    let markdown = "# Title\n\n<script>alert(1)</script>\n\n<b onclick=x>bold</b> ![chart](https://evil.example/x.png) \
                    [a](javascript:alert(1)) [b](/sign-out) [c](https://example.com/\"x)\n\n```\"><i>\n<i>\n```\n\n|a|\n|:-:|\n|1<br>2|";
    let rendered = readme(markdown).into_string();
    for forbidden in
        ["<script", "alert", "onclick", "<img", "evil", "sign-out", "<i>", "style=", "<h1"]
    {
        assert!(!rendered.contains(forbidden), "{forbidden} in {rendered}");
    }
    for expected in [
        "<h3>Title</h3>",
        "bold chart a b <a href=\"https://example.com/%22x\">c</a>",
        "&lt;i&gt;",
        "1<br />",
    ] {
        assert!(rendered.contains(expected), "no {expected} in {rendered}");
    }
}
