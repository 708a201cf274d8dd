//! Verifying an OIDC token. Its issuer is always one that an operator has named.

mod code_flow;
#[cfg(test)]
mod tests;

use jsonwebtoken::errors::ErrorKind;
use jsonwebtoken::{AlgorithmFamily, Validation};

pub use self::code_flow::{IssuerClient, SignInAttempt};
use super::ServerState;
use super::issuers::Issuers;
use crate::domain::OrgId;
use crate::domain::access::{Claims, IssuerUrl};
use crate::engine::trusts::{self, Admitted};
use crate::error::{Code, Error, Result};
use crate::format::invisible::printable;

/// For clocks that differ.
const LEEWAY_SECONDS: u64 = 60;

/// It never repeats the token.
fn refusal(why: impl std::fmt::Display) -> Error {
    Error::new(Code::Unauthenticated, format!("the OIDC token is refused: {why}"))
        .detail("signed_in", true)
}

/// Most causes are the operator's to put right.
pub fn log_refusal(error: &Error) {
    tracing::warn!("a sign-in has failed: {}", printable(&error.message).replace('\n', " "));
}

/// What the trusts of `org` give the holder of a job's token.
pub async fn admit_job(state: &ServerState, token: &str, org: OrgId) -> Result<Admitted> {
    // Unverified, it only chooses among the issuers that are trusted.
    let claimed = jsonwebtoken::dangerous::insecure_decode_claims::<Claims>(token);
    let issuer = claimed
        .map_err(|_| {
            refusal("it is no JWT").hint(
                "PO_OIDC_TOKEN takes the runner's token. One of ours goes into PO_AUTH_TOKEN.",
            )
        })?
        .issuer();
    let issuer = issuer.ok_or_else(|| refusal("its iss is no issuer's HTTPS address"))?;
    let (asked, message) =
        (issuer.clone(), format!("no trust of {org} is for its issuer, {issuer}"));
    let trusts = state.query(move |store| trusts::in_issuer(store, &asked, Some(&org))).await?;
    if trusts.is_empty() {
        return Err(
            refusal(message).hint("Whoever runs the server makes one with `octl create trust`.")
        );
    }
    let claims = verify(&state.issuers, &issuer, token).await?;
    state.query(move |store| trusts::admit(store, &trusts, claims)).await
}

/// Checks all but who the audience is.
async fn verify(issuers: &Issuers, issuer: &IssuerUrl, token: &str) -> Result<Claims> {
    let header = jsonwebtoken::decode_header(token)
        .map_err(|_| refusal("it names no algorithm that signs"))?;
    if header.alg.family() == AlgorithmFamily::Hmac {
        return Err(refusal("its algorithm is not asymmetric"));
    }
    let mut validation = Validation::new(header.alg);
    validation.set_required_spec_claims(&["iss", "sub", "aud", "exp"]);
    (validation.validate_aud, validation.validate_nbf) = (false, true);
    validation.leeway = LEEWAY_SECONDS;

    let mut why = "its signature fits no key of its issuer".to_owned();
    for key in issuers.keys(issuer, header.kid.as_deref()).await? {
        why = match jsonwebtoken::decode::<Claims>(token, &key, &validation) {
            Ok(data) if data.claims.issuer().as_ref() == Some(issuer) => return Ok(data.claims),
            Ok(_) => "it is of another issuer".into(),
            Err(error) => match error.into_kind() {
                ErrorKind::ExpiredSignature => "it has expired".into(),
                ErrorKind::ImmatureSignature => "it is not valid yet".into(),
                ErrorKind::MissingRequiredClaim(name) | ErrorKind::InvalidClaimFormat(name) => {
                    format!("it has no valid {name}")
                }
                _ => why,
            },
        };
    }
    Err(refusal(why))
}
