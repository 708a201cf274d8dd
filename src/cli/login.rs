//! `octl login` and `octl logout`.

use std::collections::HashMap;
use std::io::IsTerminal;
use std::time::Duration;

use axum::extract::Query;
use axum::http::StatusCode;
use axum::routing::get;
use tokio::sync::mpsc;
use url::Url;

use super::output;
use super::session::CliSession;
use crate::api::oauth::{AUTHORIZE, BY_CODE, IssuedToken};
use crate::backend::{LoginServer, config_file};
use crate::client::{Client, Endpoint};
use crate::domain::OrgId;
use crate::engine::logins::challenge_of;
use crate::engine::tokens::random_secret;
use crate::error::{Code, Error, Result};
use crate::server;

const PATIENCE: Duration = Duration::from_secs(600);

#[derive(clap::Args)]
pub struct LoginCommand {
    /// The server [default: the one that the settings name]
    url: Option<String>,
}

impl LoginCommand {
    pub async fn log_in(self, session: &CliSession) -> Result<()> {
        let LoginServer { endpoint, org, is_org_named } =
            session.machine.server_for_login(self.url.as_deref(), session.org())?;
        let (logins, url) = (session.machine.login_file()?, &endpoint.url);
        let earlier = logins.token(url)?;
        let client = Client::new(&endpoint, &org)?;
        let issued = match client.job_token().await? {
            Some(issued) => issued,
            None if session.machine.is_ci() => {
                return Err(Error::invalid("CI is set, and this job has no OIDC token").hint(
                    "Set PO_OIDC_TOKEN, or on GitHub Actions `permissions: id-token: write`.",
                ));
            }
            None => through_browser(&client, url, is_org_named.then_some(&org)).await?,
        };
        logins.set(url, Some(&issued.access_token))?;
        // Nobody could log out of it any more. Another job on this runner may still use its own.
        if earlier.is_some() && endpoint.job.is_none() {
            let client = Client::new(&Endpoint { token: earlier, ..endpoint.clone() }, &org);
            _ = async { client?.revoke_token().await }.await;
        }
        if let Some(file) = session.machine.config_file() {
            let server = url.as_str().trim_end_matches('/');
            let settings = [
                ("api_url", Some(server)),
                ("default_org_id", Some(&issued.org_id)),
                ("database_url", None),
                ("token", None),
            ];
            let saved = config_file::read(&file)?;
            if saved.database_url.is_some() || saved.auth_token.is_some() {
                output::note(format_args!(
                    "{} now names this server, in place of the database or the token that it had.",
                    file.display()
                ));
            }
            config_file::edit(&file, &settings)?;
        }
        output::note(output::printable(&format!(
            "Logged in to {url} as {}, in organisation {}. octl, the provider, OpenTofu and Terraform use this login.",
            issued.holder, issued.org_id
        )));
        for name in session.machine.variables_that_beat_a_login(url) {
            output::warning(format_args!(
                "{name} is set, and keeps this login from being used. Unset it."
            ));
        }
        Ok(())
    }

    pub async fn log_out(self, session: &CliSession) -> Result<()> {
        let LoginServer { endpoint, org, .. } =
            session.machine.server_for_login(self.url.as_deref(), session.org())?;
        let (logins, url) = (session.machine.login_file()?, endpoint.url.clone());
        let Some(token) = logins.token(&url)? else {
            output::note(format_args!("Nobody is logged in to {url}."));
            return Ok(());
        };
        let client = Client::new(&Endpoint { token: Some(token), job: None, ..endpoint }, &org)?;
        match client.revoke_token().await {
            Err(error) if error.code != Code::Unauthenticated => {
                return Err(
                    error.hint("You are still logged in. Try again when the server answers.")
                );
            }
            _ => logins.set(&url, None)?,
        }
        output::note(format_args!("Logged out of {url}."));
        Ok(())
    }
}

async fn through_browser(
    client: &Client,
    server: &Url,
    org: Option<&OrgId>,
) -> Result<IssuedToken> {
    client.check_login_service().await?;
    let (listener, address) = server::bind("127.0.0.1:0", "the port for the browser")?;
    let (redirect_uri, verifier, state) =
        (format!("http://{address}/login"), random_secret()?, random_secret()?);
    let query = [
        ("response_type", "code"),
        ("client_id", "octl"),
        ("redirect_uri", &redirect_uri),
        ("state", &state),
        ("code_challenge", &challenge_of(&verifier)),
        ("code_challenge_method", "S256"),
    ];
    let page = format!("{}{AUTHORIZE}", server.as_str().trim_end_matches('/'));
    let query = query.into_iter().chain(org.map(|it| ("org", &**it)));
    let page = Url::parse_with_params(&page, query).map_err(Error::internal)?;
    output::note(format_args!("Open this address in a browser on this machine:\n\n  {page}\n"));
    if std::io::stderr().is_terminal() {
        _ = open::that_detached(page.as_str());
    }

    let (sender, mut codes) = mpsc::channel(1);
    let take_code = async move |Query(mut query): Query<HashMap<String, String>>| {
        let code = query.remove("code").filter(|_| query.get("state") == Some(&state));
        match code.map(|it| sender.try_send(it)) {
            Some(Ok(())) => (StatusCode::OK, "Go back to the terminal.\n"),
            _ => (StatusCode::BAD_REQUEST, "This is not the login that octl is waiting for.\n"),
        }
    };
    tokio::spawn(
        axum::serve(listener, axum::Router::new().route("/login", get(take_code))).into_future(),
    );
    let code =
        tokio::time::timeout(PATIENCE, codes.recv()).await.ok().flatten().ok_or_else(|| {
            Error::new(Code::Unauthenticated, "nobody allowed the login within ten minutes")
                .hint("Run it again, with a browser on this machine.")
                .detail("signed_in", true)
        })?;
    let form = [
        ("grant_type", BY_CODE),
        ("code", &code),
        ("code_verifier", &verifier),
        ("redirect_uri", &redirect_uri),
    ];
    client.get_token(&form).await
}
