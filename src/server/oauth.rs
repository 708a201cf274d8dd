//! Where a CLI or a job gets a token of ours, and gives it up again.

use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::post;
use axum::{Json, Router};
use jiff::Timestamp;
use serde_json::{Value, json};

use super::api_request::{self, Parameters};
use super::{ServerState, oidc};
use crate::api::oauth::{AUTHORIZE, BY_CODE, BY_EXCHANGE, IssuedToken, REVOKE, TOKEN};
use crate::api::wire::parse;
use crate::domain::access::{SignInKind, Token};
use crate::engine::logins;
use crate::error::{Error, Result};

/// Anybody may send a form here. A person in many groups has a long token.
const MOST_BYTES: usize = 64 << 10;
const SUBJECT: &str = "sign-ins";

pub fn router() -> Router<Arc<ServerState>> {
    Router::new().route(TOKEN, post(token)).route(REVOKE, post(revoke))
}

/// For `login.v1` in service discovery.
pub fn login_service() -> Value {
    json!({
        "client": "terraform-cli",
        "grant_types": ["authz_code"],
        "authz": AUTHORIZE,
        "token": TOKEN,
        "ports": [10000, 10100],
    })
}

async fn token(State(state): State<Arc<ServerState>>, request: Request) -> Result<Response> {
    let body = axum::body::to_bytes(request.into_body(), MOST_BYTES).await;
    let form =
        Parameters::of_form(&body.map_err(|_| Error::invalid("the form is larger than 64 KiB"))?);
    let (token, access_token) = match form.text("grant_type") {
        BY_CODE => redeem(&state, form).await?,
        BY_EXCHANGE => {
            let org = parse("org_id", form.text("org_id"))?;
            let admitted = oidc::admit_job(&state, form.text("subject_token").trim(), org).await;
            let admitted = admitted.inspect_err(oidc::log_refusal)?;
            state
                .command(SUBJECT.into(), move |store| admitted.issue(store, SignInKind::Job))
                .await?
        }
        _ => return Err(Error::invalid(format!("grant_type: must be {BY_CODE} or {BY_EXCHANGE}"))),
    };
    let issued = IssuedToken {
        access_token,
        token_type: "Bearer".into(),
        expires_in: token
            .expires_at
            .map_or(0, |it| it.duration_since(Timestamp::now()).as_secs().unsigned_abs()),
        holder: token.holder().name,
        org_id: token.org_id,
    };
    Ok(([(header::CACHE_CONTROL, "no-store")], Json(issued)).into_response())
}

async fn redeem(state: &ServerState, form: Parameters) -> Result<(Token, String)> {
    let code = form.text("code").to_owned();
    state.query(move |store| logins::check_code(store, &code)).await?;
    let redeem = move |store: &_| {
        logins::redeem(
            store,
            form.text("code"),
            form.text("code_verifier"),
            form.text("redirect_uri"),
        )
    };
    state.command(SUBJECT.into(), redeem).await
}

async fn revoke(State(state): State<Arc<ServerState>>, headers: HeaderMap) -> Result<StatusCode> {
    api_request::authenticate(&state, &headers).await?;
    let secret = api_request::bearer(&headers)?;
    state.command(SUBJECT.into(), move |store| logins::revoke(store, &secret)).await?;
    Ok(StatusCode::NO_CONTENT)
}
