//! What every page has around its own content.

use axum::http::StatusCode;
use axum::response::{Html, IntoResponse, Redirect, Response};
use maud::{DOCTYPE, Markup, html};

use super::actions::Done;
use super::visit::Visit;
use super::{links, parts};
use crate::domain::version::Version;
use crate::domain::{Code, Error};
use crate::server::call;

/// The pages above this one, each with its name and address.
pub type Trail = Vec<(String, String)>;

pub fn trail_to_modules() -> Trail {
    vec![("Modules".into(), "/".into())]
}

pub fn trail_to_module(slug: &str) -> Trail {
    [trail_to_modules(), vec![(slug.into(), links::module(slug))]].concat()
}

pub fn trail_to_version(version: &Version) -> Trail {
    let last = vec![(version.number().into(), links::version(version))];
    [trail_to_module(&version.module_slug), last].concat()
}

pub enum Screen {
    Page { status: StatusCode, title: String, trail: Trail, body: Markup },
    Redirect(String),
}

impl Screen {
    pub fn page(title: impl ToString, trail: Trail, body: Markup) -> Self {
        Self::Page { status: StatusCode::OK, title: title.to_string(), trail, body }
    }

    /// Gives the page the status of the error that it shows.
    pub fn failing(mut self, error: Option<&Error>) -> Self {
        if let (Self::Page { status, .. }, Some(error)) = (&mut self, error) {
            *status = call::status_of(error);
        }
        self
    }

    pub fn of_error(error: Error) -> Self {
        let error = call::for_caller(error);
        let title = match error.code {
            Code::Unauthenticated => "Not signed in",
            Code::Forbidden => "Not allowed",
            Code::NotFound | Code::UnknownRoute => "Not found",
            code if code.is_fault() => "Something went wrong",
            _ => "That cannot be done",
        };
        let body = html! {
            div.card.narrow {
                h1 { (title) }
                (parts::alert(&error))
                @if error.code != Code::Unauthenticated { p { a href="/" { "Go to the modules" } } }
            }
        };
        Self::page(title, Vec::new(), body).failing(Some(&error))
    }

    pub fn shown_to(self, visit: Option<&Visit>) -> Response {
        match self {
            Self::Redirect(address) => Redirect::to(&address).into_response(),
            Self::Page { status, title, trail, body } => {
                (status, Html(document(&title, &trail, &body, visit).into_string())).into_response()
            }
        }
    }
}

impl IntoResponse for Screen {
    fn into_response(self) -> Response {
        self.shown_to(None)
    }
}

fn document(title: &str, trail: &Trail, body: &Markup, visit: Option<&Visit>) -> Markup {
    let done = visit.and_then(|visit| visit.query::<Done>("done").ok()?);
    html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) " · octl" }
                link rel="stylesheet" href=(links::STYLES);
                link rel="icon" href=(links::ICON);
            }
            body {
                a.skip href="#content" { "Skip to the content" }
                header.top {
                    span.brand { img src=(links::ICON) alt="" width="22" height="22"; "octl" }
                    @if let Some(visit) = visit { (navigation(visit)) }
                }
                main #content tabindex="-1" {
                    @if !trail.is_empty() {
                        nav.trail aria-label="Breadcrumbs" {
                            @for (name, address) in trail { a href=(address) { (name) } }
                        }
                    }
                    @if let Some(done) = done { p.notice.done role="status" { (done.message()) } }
                    (body)
                }
            }
        }
    }
}

fn navigation(visit: &Visit) -> Markup {
    let on_matrix = visit.uri.path() == "/adoption";
    html! {
        nav aria-label="Sections" {
            a href="/" aria-current=[(!on_matrix).then_some("true")] { "Modules" }
            a href="/adoption" aria-current=[on_matrix.then_some("true")] { "Adoption" }
        }
        form method="post" action=(links::SIGN_OUT) {
            span.who { (visit.engine.caller().actor.name) " in " (visit.engine.org()) }
            input type="hidden" name="form_token" value=(visit.form_token);
            button.small { "Sign out" }
        }
    }
}
