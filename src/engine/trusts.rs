//! Trusts, and the tokens that they give. Like tokens, they are managed on the store directly.

use itertools::Itertools;

use super::tokens::{Operator, issue};
use crate::domain::access::{Claims, Grant, IssuerUrl, SignIn, SignInKind, Token, Trust};
use crate::domain::environments::{EnvironmentRef, Project};
use crate::domain::feed::{EventType, FeedEvent};
use crate::domain::{OrgId, TokenName};
use crate::error::{Code, Error, Result};
use crate::format::input::excerpt;
use crate::store::{Store, Tx};

impl Operator<'_> {
    pub fn create_trust(&self, trust: &Trust) -> Result<()> {
        self.store.write(|tx| {
            self.announce_trust(tx, EventType::TrustCreated, &trust.name);
            tx.add_trust(trust)?.then_some(()).ok_or_else(|| {
                Error::new(Code::AlreadyExists, format!("trust {} already exists", trust.name))
                    .hint("Choose another name, or delete that trust first.")
            })
        })
    }

    pub fn trusts(&self) -> Result<Vec<Trust>> {
        self.store.read(|tx| tx.trusts(self.org))
    }

    /// Every request looks for the trusts behind its token, so what this one granted ends at once.
    pub fn delete_trust(&self, name: &TokenName) -> Result<()> {
        self.store.write(|tx| {
            self.announce_trust(tx, EventType::TrustDeleted, name);
            let was_there = tx.delete_trust(self.org, name)?;
            was_there.then_some(()).ok_or_else(|| Error::not_found("trust", name))
        })
    }

    fn announce_trust(&self, tx: &mut Tx<'_>, event_type: EventType, name: &TokenName) {
        let event = FeedEvent::new(event_type, self.org, self.name, super::now());
        tx.announce(FeedEvent { trust_name: Some(name.to_string()), ..event }, None);
    }
}

/// What the trusts of one organisation give somebody.
pub struct Admitted {
    org: OrgId,
    claims: Claims,
    grants: Vec<Grant>,
}

/// Keys are fetched only from an issuer that has some.
pub fn in_issuer(store: &Store, issuer: &IssuerUrl, org: Option<&OrgId>) -> Result<Vec<Trust>> {
    let mut trusts = store.glance(|tx| tx.trusts_in_issuer(issuer))?;
    trusts.retain(|it| org.is_none_or(|org| it.org_id == *org));
    Ok(trusts)
}

/// `claims` are verified, and of the issuer of `trusts`. The first organisation that accepts them counts.
pub fn admit(store: &Store, trusts: &[Trust], claims: Claims) -> Result<Admitted> {
    // A job takes its audience from the server's URL, which people write with or without a slash.
    let is_for = |audience: &str| {
        let bare = audience.trim_end_matches('/');
        [audience, bare, &format!("{bare}/")].iter().any(|it| claims.has("aud", it))
    };
    let for_audience = trusts.iter().filter(|it| is_for(&it.audience)).collect_vec();
    let audience = excerpt(&claims.0["aud"].to_string());
    // It names claims, but never what a trust wants them to be.
    let nearest = for_audience.iter().min_by_key(|it| it.unmet_claims(&claims).len());
    let but_for_audience = trusts.iter().find(|it| it.unmet_claims(&claims).is_empty());
    let mut why = match (nearest, but_for_audience) {
        _ if trusts.is_empty() => "none is for its issuer".into(),
        (None, _) => format!("none is for its audience, {audience}"),
        (_, Some(it)) => format!("{} would, but is not for its audience, {audience}", it.name),
        (Some(it), None) => {
            format!("{} needs another value of {}", it.name, it.unmet_claims(&claims).join(", "))
        }
    };

    let mut admitted: Option<Admitted> = None;
    for trust in for_audience.into_iter().filter(|it| it.unmet_claims(&claims).is_empty()) {
        if admitted.as_ref().is_some_and(|it| it.org != trust.org_id) {
            break;
        }
        match store.read(|tx| grant_of(tx, trust, &claims)) {
            Ok(grant) => {
                let (org, claims) = (trust.org_id.clone(), claims.clone());
                admitted
                    .get_or_insert(Admitted { org, claims, grants: Vec::new() })
                    .grants
                    .push(grant);
            }
            Err(error) if error.code.is_fault() => return Err(error),
            Err(error) => why = format!("{} would, but {error}", trust.name),
        }
    }
    admitted.ok_or_else(|| {
        Error::new(Code::Forbidden, format!("no trust accepts {}: {why}", claims.actor().name))
            .hint("Whoever runs the server lists them with `octl get trusts`.")
            .detail("signed_in", true)
    })
}

fn grant_of(tx: &mut Tx<'_>, trust: &Trust, claims: &Claims) -> Result<Grant> {
    let Some(project) = &trust.project else { return Ok(trust.grant(None)) };
    let project = project.fill(claims).map_err(Error::invalid)?;
    let scope = match &trust.environment {
        Some(environment) => {
            let name =
                EnvironmentRef { project, id: environment.fill(claims).map_err(Error::invalid)? };
            let found = tx.environment(&trust.org_id, &name)?;
            (&found.ok_or_else(|| Error::not_found("environment", name))?.environment).into()
        }
        None => {
            let found = tx.grouping::<Project>(&trust.org_id, &project)?;
            (&found.ok_or_else(|| Error::not_found("project", project))?).into()
        }
    };
    Ok(trust.grant(Some(scope)))
}

impl Admitted {
    /// Returns the token with its secret.
    pub fn issue(&self, store: &Store, kind: SignInKind) -> Result<(Token, String)> {
        let actor = self.claims.actor();
        let sign_in = SignIn { kind, holder: actor.name, parent_hash: None };
        store.write(|tx| {
            issue(tx, &self.org, actor.uuid, self.grants.clone(), sign_in.clone(), None)
        })
    }
}
