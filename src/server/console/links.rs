//! The console's addresses. Slugs, version numbers and UUIDs are safe in a path as they are.

use axum::http::Uri;
use url::form_urlencoded::{self, Serializer};
use uuid::Uuid;

use crate::domain::versions::Version;

pub const SIGN_IN: &str = "/sign-in";
pub const TO_ISSUER: &str = "/sign-in/issuer";
pub const BACK_FROM_ISSUER: &str = "/sign-in/callback";
pub const SIGN_OUT: &str = "/sign-out";
pub const STYLES: &str = "/assets/console.css";
pub const ICON: &str = "/assets/icon.svg";

pub fn module(slug: &str) -> String {
    format!("/modules/{slug}")
}

pub fn numbered(slug: &str, number: &str) -> String {
    format!("/modules/{slug}/versions/{number}")
}

pub fn version(version: &Version) -> String {
    numbered(&version.module_slug, version.number())
}

pub fn comparison(slug: &str, from: &str, to: &str) -> String {
    with(&format!("/modules/{slug}/compare"), [("from", from), ("to", to)])
}

/// From the lower number to the higher.
pub fn comparison_of(one: &Version, other: &Version) -> String {
    let numbers = one.semantic_version.as_ref().zip(other.semantic_version.as_ref());
    let (from, to) = if numbers.is_some_and(|(one, other)| one.is_above(other)) {
        (other, one)
    } else {
        (one, other)
    };
    comparison(&one.module_slug, from.number(), to.number())
}

pub fn pin(id: Uuid) -> String {
    format!("/pins/{id}")
}

pub fn sign_in(wanted: &Uri) -> String {
    match wanted.path_and_query().map(|next| next.as_str()) {
        None | Some("/") => SIGN_IN.to_owned(),
        Some(next) => with(SIGN_IN, [("next", next)]),
    }
}

/// `next` if following it stays on this server, and otherwise the first page.
pub fn within_console(next: &str) -> &str {
    let plain = next.bytes().all(|byte| byte.is_ascii_graphic() && byte != b'\\');
    if plain && next.starts_with('/') && !next.starts_with("//") { next } else { "/" }
}

pub fn with<const N: usize>(path: &str, query: [(&str, &str); N]) -> String {
    format!("{path}?{}", Serializer::new(String::new()).extend_pairs(query).finish())
}

/// The same page with one parameter changed, or removed if `value` is empty.
pub fn with_parameter(uri: &Uri, name: &str, value: &str) -> String {
    with_parameters(uri, &[(name, value)])
}

pub fn with_parameters(uri: &Uri, changed: &[(&str, &str)]) -> String {
    let is_kept =
        |key: &str| key != "done" && key != "proof" && changed.iter().all(|(name, _)| key != *name);
    let pairs = form_urlencoded::parse(uri.query().unwrap_or_default().as_bytes());
    let mut query = Serializer::new(String::new());
    query.extend_pairs(pairs.filter(|(key, _)| is_kept(key)));
    query.extend_pairs(changed.iter().filter(|(_, value)| !value.is_empty()));
    format!("{}?{}", uri.path(), query.finish())
}

/// A view of adoption with the filters of `uri`, from its first page.
pub fn filtered(path: &str, uri: &Uri, status: Option<&str>) -> String {
    let pairs = form_urlencoded::parse(uri.query().unwrap_or_default().as_bytes());
    let mut query = Serializer::new(String::new());
    query.extend_pairs(pairs.filter(|(key, value)| {
        ["q", "module", "project", "type"].contains(&&**key) && !value.is_empty()
    }));
    format!("{path}?{}", query.extend_pairs(status.map(|it| ("status", it))).finish())
}
