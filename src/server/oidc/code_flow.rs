//! Signing a person in at the issuer, by the code flow with PKCE.

use serde::Deserialize;
use url::Url;
use url::form_urlencoded::byte_serialize;

use super::{refusal, verify};
use crate::domain::access::IssuerUrl;
use crate::domain::{OrgId, fingerprint};
use crate::engine::logins::challenge_of;
use crate::engine::trusts::{self, Admitted};
use crate::error::{Code, Error, Result};
use crate::format::input::excerpt;
use crate::server::ServerState;

/// How the console is registered at the issuer. Not `Debug`, because of the secret.
pub struct IssuerClient {
    pub issuer: IssuerUrl,
    pub id: String,
    pub secret: Option<String>,
    /// Besides those that we always ask for.
    pub scopes: Vec<String>,
}

/// All of it follows from a secret in the browser's cookie, so any server can finish it.
pub struct SignInAttempt<'a> {
    pub secret: &'a str,
    pub redirect_uri: String,
}

impl SignInAttempt<'_> {
    pub fn state(&self) -> String {
        fingerprint(&("state", self.secret))
    }

    fn nonce(&self) -> String {
        fingerprint(&("nonce", self.secret))
    }

    fn verifier(&self) -> String {
        fingerprint(&("verifier", self.secret))
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct IssuedTokens {
    id_token: String,
    error: String,
}

impl IssuerClient {
    /// Where to send the browser. It fails if the issuer is down, so that our page can say so.
    pub async fn start(&self, state: &ServerState, attempt: &SignInAttempt<'_>) -> Result<Url> {
        let issuer = state.issuers.as_of_now(&self.issuer).await?;
        let mut scopes = vec!["openid", "email", "profile"];
        scopes.extend(
            issuer.metadata.scopes_supported.iter().map(String::as_str).find(|it| *it == "groups"),
        );
        scopes.extend(self.scopes.iter().map(String::as_str));
        let mut url = issuer.endpoint(&issuer.metadata.authorization_endpoint)?;
        url.query_pairs_mut().extend_pairs([
            ("response_type", "code"),
            ("client_id", &self.id),
            ("redirect_uri", &attempt.redirect_uri),
            ("scope", &scopes.join(" ")),
            ("state", &attempt.state()),
            ("nonce", &attempt.nonce()),
            ("code_challenge", &challenge_of(&attempt.verifier())),
            ("code_challenge_method", "S256"),
        ]);
        Ok(url)
    }

    pub async fn finish(
        &self,
        state: &ServerState,
        attempt: &SignInAttempt<'_>,
        code: &str,
        org: Option<OrgId>,
    ) -> Result<Admitted> {
        let token = self.redeem(state, attempt, code).await?;
        let claims = verify(&state.issuers, &self.issuer, &token).await?;
        if !claims.has("aud", &self.id) || !claims.has("nonce", &attempt.nonce()) {
            return Err(refusal("it was issued for another client or another sign-in"));
        }
        let issuer = self.issuer.clone();
        let admit = move |store: &_| {
            trusts::admit(store, &trusts::in_issuer(store, &issuer, org.as_ref())?, claims)
        };
        state.query(admit).await
    }

    async fn redeem(
        &self,
        state: &ServerState,
        attempt: &SignInAttempt<'_>,
        code: &str,
    ) -> Result<String> {
        let (issuer, verifier) = (state.issuers.as_of_now(&self.issuer).await?, attempt.verifier());
        let mut request = issuer.http.post(issuer.endpoint(&issuer.metadata.token_endpoint)?);
        let mut form = vec![
            ("grant_type", "authorization_code"),
            ("code", code),
            ("redirect_uri", &attempt.redirect_uri),
            ("code_verifier", &verifier),
            ("client_id", &self.id),
        ];
        let methods = &issuer.metadata.token_endpoint_auth_methods_supported;
        if let Some(secret) = &self.secret {
            if methods.is_empty() || methods.iter().any(|it| it == "client_secret_basic") {
                let encoded = |text: &str| byte_serialize(text.as_bytes()).collect::<String>();
                request = request.basic_auth(encoded(&self.id), Some(encoded(secret)));
            } else {
                form.push(("client_secret", secret));
            }
        }
        let IssuedTokens { id_token, error } =
            issuer.read(issuer.send(request.form(&form)).await?).await?;
        if id_token.is_empty() {
            let message = format!("the issuer gave no ID token: {}", excerpt(&error));
            return Err(Error::new(Code::Unauthenticated, message).hint(
                "Sign in again. If that fails too, check --oidc-client-id and PO_OIDC_CLIENT_SECRET.",
            ));
        }
        Ok(id_token)
    }
}
