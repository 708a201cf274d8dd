//! What every page has around its own content.

use axum::http::{StatusCode, header};
use axum::response::{Html, IntoResponse, Redirect, Response};
use maud::{DOCTYPE, Markup, html};

use super::request::ConsoleRequest;
use super::{links, parts};
use crate::domain::versions::Version;
use crate::error::{Code, Error};
use crate::server::api_request;

/// The pages above this one, each with its name and address.
pub type Breadcrumbs = Vec<(String, String)>;

pub fn breadcrumbs_of_modules() -> Breadcrumbs {
    vec![("Modules".into(), "/".into())]
}

pub fn breadcrumbs_of_module(slug: &str) -> Breadcrumbs {
    [breadcrumbs_of_modules(), vec![(slug.into(), links::module(slug))]].concat()
}

pub fn breadcrumbs_of_version(version: &Version) -> Breadcrumbs {
    let last = vec![(version.number().into(), links::version(version))];
    [breadcrumbs_of_module(&version.module_slug), last].concat()
}

pub enum ConsoleResponse {
    Page {
        status: StatusCode,
        title: String,
        breadcrumbs: Breadcrumbs,
        body: Markup,
    },
    Redirect(String),
    /// Goes on to another origin, to which the policy lets no form be redirected.
    Leave(url::Url),
}

impl ConsoleResponse {
    pub fn page(title: impl ToString, breadcrumbs: Breadcrumbs, body: Markup) -> Self {
        Self::Page { status: StatusCode::OK, title: title.to_string(), breadcrumbs, body }
    }

    /// Gives the page the status of the error that it shows.
    pub fn failing(mut self, error: Option<&Error>) -> Self {
        if let (Self::Page { status, .. }, Some(error)) = (&mut self, error) {
            *status = api_request::status_of(error);
        }
        self
    }

    pub fn of_error(error: Error) -> Self {
        let error = api_request::for_caller(error);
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
                @if matches!(error.code, Code::NotFound | Code::UnknownRoute) { p { a href="/" { "Go to the modules" } } }
            }
        };
        Self::page(title, Vec::new(), body).failing(Some(&error))
    }

    pub fn shown_to(self, request: Option<&ConsoleRequest>) -> Response {
        match self {
            Self::Redirect(address) => Redirect::to(&address).into_response(),
            Self::Leave(address) => {
                let body = html! { div.card.narrow { h1 { "Allowed" } p { a href=(address) { "Go on" } } } };
                let page = Self::page("Allowed", Vec::new(), body).shown_to(request);
                ([(header::REFRESH, format!("0; url={address}"))], page).into_response()
            }
            Self::Page { status, title, breadcrumbs, body } => {
                (status, Html(document(&title, &breadcrumbs, &body, request).into_string()))
                    .into_response()
            }
        }
    }
}

impl IntoResponse for ConsoleResponse {
    fn into_response(self) -> Response {
        self.shown_to(None)
    }
}

fn document(
    title: &str,
    breadcrumbs: &Breadcrumbs,
    body: &Markup,
    request: Option<&ConsoleRequest>,
) -> Markup {
    let done = request.and_then(|request| request.success());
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
                    @if let Some(request) = request { (navigation(request)) }
                }
                main #content tabindex="-1" {
                    @if !breadcrumbs.is_empty() {
                        nav.trail aria-label="Breadcrumbs" {
                            @for (name, address) in breadcrumbs { a href=(address) { (name) } }
                        }
                    }
                    @if let Some(done) = done { p.notice.done role="status" { (done.message()) } }
                    (body)
                }
            }
        }
    }
}

fn navigation(request: &ConsoleRequest) -> Markup {
    const SECTIONS: [(&str, &str); 3] =
        [("Modules", "/"), ("Adoption", "/adoption"), ("Activity", "/activity")];
    let current = SECTIONS.iter().rfind(|(_, path)| request.uri.path().starts_with(path));
    html! {
        nav aria-label="Sections" {
            @for section in &SECTIONS {
                a href=(section.1) aria-current=[(Some(section) == current).then_some("true")] { (section.0) }
            }
        }
        form method="post" action=(links::SIGN_OUT) {
            span.who { (request.engine.caller().actor.name) " in " (request.engine.org()) }
            input type="hidden" name="form_token" value=(request.form_token);
            button.small { "Sign out" }
        }
    }
}
