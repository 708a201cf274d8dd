//! The page on which somebody gives a CLI on their machine a token, for `login.v1` and `octl login`.

use std::sync::Arc;

use itertools::Itertools;
use jiff::SignedDuration;
use maud::{Markup, html};
use url::Url;

use super::layout::ConsoleResponse;
use super::links;
use super::request::ConsoleRequest;
use crate::domain::access::{Grant, is_on_loopback};
use crate::error::{Error, Result};
use crate::format::input::excerpt;

/// The length of a SHA-256 in base64.
const CHALLENGE_CHARS: usize = 43;

const JUST_NOW: SignedDuration = SignedDuration::from_secs(10);

/// A refusal is shown here, as the CLIs go on waiting when they are sent one.
pub async fn show(request: Arc<ConsoleRequest>) -> Result<ConsoleResponse> {
    let [redirect_uri, challenge, method] =
        ["redirect_uri", "code_challenge", "code_challenge_method"]
            .map(|it| request.query_text(it));
    let is_local =
        |url: &Url| url.scheme() == "http" && is_on_loopback(url) && !redirect_uri.contains('@');
    let Some(mut address) = Url::parse(redirect_uri).ok().filter(is_local) else {
        return Err(Error::invalid(
            "redirect_uri: a token goes only to a program on your own machine",
        ));
    };
    let is_hash =
        challenge.len() == CHALLENGE_CHARS && challenge.bytes().all(|it| it.is_ascii_graphic());
    if method != "S256" || !is_hash || request.query_text("response_type") != "code" {
        return Err(Error::invalid("this is no request for a code with PKCE's S256")
            .hint("Open the whole address that the CLI printed."));
    }

    if request.is_submitted {
        let code = request.engine.consent_to_login(request.session(), challenge, redirect_uri)?;
        address
            .query_pairs_mut()
            .append_pair("code", &code)
            .append_pair("state", request.query_text("state"));
        return Ok(ConsoleResponse::Leave(address));
    }
    let own: &str = request.engine.org();
    let org = Some(request.query_text("org")).filter(|it| !it.is_empty()).unwrap_or(own);
    match request.engine.time_since_sign_in(request.session())? {
        // The issuer is asked for each login, so that it knows of those who have left or changed groups.
        Some(age) if age > JUST_NOW || org != own => {
            let next = request.uri.to_string();
            let to_issuer = links::with(links::TO_ISSUER, [("next", &next), ("org", org)]);
            return Ok(ConsoleResponse::Redirect(to_issuer));
        }
        None if org != own => {
            let message =
                format!("this browser is signed in to {own}, and not to {}", excerpt(org));
            return Err(Error::invalid(message).hint("Sign out, and open this address again."));
        }
        _ => {}
    }
    let caller = request.engine.caller();
    let body = html! {
        form.card.narrow method="post" {
            h1 { "Log in on this machine" }
            p {
                "A program at " code { (address.authority()) } " asks to act as "
                strong { (caller.actor.name) } " in " (own) " for up to 30 days. Allow it only if you have just run "
                code { "octl login" } ", " code { "tofu login" } " or " code { "terraform login" } "."
            }
            p { "It gets these permissions:" }
            ul { @for grant in &caller.grants { li { (description(grant)) } } }
            input type="hidden" name="form_token" value=(request.form_token);
            p.buttons { button.primary { "Allow" } }
        }
    };
    Ok(ConsoleResponse::page("Log in on this machine", Vec::new(), body))
}

fn description(grant: &Grant) -> Markup {
    html! {
        code { (grant.permissions.iter().join(", ")) }
        @if let Some(scope) = &grant.scope { " in " (scope.name) }
        @if !grant.modules.is_empty() { ", changing only the modules " code { (grant.modules.iter().join(", ")) } }
    }
}
