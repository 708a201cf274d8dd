//! Asking the catalogue which version each call is. The gate, records and reports all come here.

use std::collections::HashMap;
use std::sync::Arc;

use itertools::Itertools;

use crate::domain::environments::VersionRequest;
use crate::domain::evidence::{Evidence, Identification, IdentificationRequest, VersionCandidate};
use crate::domain::versions::RemoteSource;
use crate::domain::{SemVer, Slug};
use crate::error::{Code, Error, Result};
use crate::estate::Estate;
use crate::estate::roots::unit::CalledCode;
use crate::format::json;
use crate::limits;
use crate::orchestrator::Orchestrator;

#[derive(Clone)]
pub struct Identifier {
    pub orchestrator: Arc<Orchestrator>,
    /// The host of the server that is asked, which is also a registry.
    pub server_host: Option<String>,
    /// The organisation and the store, for people.
    pub description: String,
}

/// What a call is in the catalogue.
#[derive(Clone, Debug, PartialEq)]
pub enum CallIdentity {
    /// The likeliest number is first.
    Version(Slug, Vec<SemVer>),
    /// Only its files say so.
    AnyOf {
        candidates: Vec<VersionCandidate>,
        is_copy: bool,
        may_differ: bool,
    },
    Modified {
        module: Slug,
        version: SemVer,
        paths: Vec<String>,
        are_leftovers: bool,
    },
    Unpublished(Slug),
    Outside,
    Pending,
    Unreadable(String),
}

impl CallIdentity {
    /// What to ask the catalogue about it.
    pub fn requests(&self) -> Vec<VersionRequest> {
        let request = |module: &Slug, number: Option<&SemVer>| VersionRequest {
            module_id: module.into(),
            module_version_id: number.map(Into::into),
        };
        match self {
            Self::Version(module, numbers) => {
                numbers.iter().map(|it| request(module, Some(it))).collect()
            }
            Self::AnyOf { candidates, .. } => candidates
                .iter()
                .map(|it| request(&it.module_id, Some(&it.semantic_version)))
                .collect(),
            // A pin may yet replace it.
            Self::Unpublished(module) => vec![request(module, None)],
            _ => Vec::new(),
        }
    }
}

/// The answers for some calls.
pub struct Identities<'a>(HashMap<&'a CalledCode, Identification>);

impl Identifier {
    /// Any other catalogue would find nothing wrong, and so would an empty one.
    pub async fn check_catalogue(&self, estate: &Estate, may_be_empty: bool) -> Result<()> {
        let found = self.orchestrator.catalogue_summary().await?;
        let advice =
            "Set PO_API_URL or PO_DATABASE_URL, and PO_ORG_ID, to the catalogue of your modules.";
        let named = estate.settings.catalogue.as_ref();
        if let Some(named) = named.filter(|it| **it != found.id) {
            let message = format!(
                "{} is the catalogue {}, but estate.toml names {named}",
                self.description, found.id
            );
            return Err(Error::new(Code::Conflict, message).hint(format!(
                "{advice} If you have replaced it, change `catalogue` in estate.toml."
            )));
        }
        if found.has_versions || may_be_empty && named.is_some() {
            return Ok(());
        }
        let message = format!("{} has no versions, so it would pass everything", self.description);
        Err(Error::new(Code::NotFound, message).hint(advice))
    }

    /// With what the estate knows about reading addresses.
    pub fn in_context(&self, estate: &Estate, evidence: Evidence) -> Evidence {
        let settings = &estate.settings;
        let hosts =
            settings.registries.iter().flatten().chain(&self.server_host).cloned().collect_vec();
        let registry = evidence.source.as_ref().filter(|it| it.is_registry);
        let is_ours = registry.map(|it| it.is_hosted_by(&hosts));
        Evidence {
            tag_pattern: settings.tag_pattern.clone(),
            is_our_registry: is_ours.filter(|is_ours| *is_ours || settings.registries.is_some()),
            ..evidence
        }
    }

    pub async fn identify<'a>(
        &self,
        estate: &Estate,
        codes: impl Iterator<Item = &'a CalledCode>,
    ) -> Result<Identities<'a>> {
        let (mut requests, mut bytes) = (Vec::<(Vec<_>, IdentificationRequest)>::new(), 0);
        for code in codes.unique() {
            let Some(evidence) = code.evidence() else { continue };
            let size = json::to_string(&evidence).len();
            let is_full = |(codes, _): &(Vec<_>, _)| {
                codes.len() == limits::COLLECTION_ENTRIES
                    || bytes + size > limits::REQUEST_BYTES / 2
            };
            if requests.last().is_none_or(is_full) {
                requests.push(Default::default());
                bytes = 0;
            }
            bytes += size;
            if let Some((codes, request)) = requests.last_mut() {
                codes.push(code);
                request.evidence.push(self.in_context(estate, evidence));
            }
        }
        let mut known = HashMap::new();
        for (codes, request) in requests {
            let answers = self.orchestrator.identify(&request).await?;
            if answers.len() != codes.len() {
                return Err(Error::internal("the server did not answer for every call"));
            }
            known.extend(codes.into_iter().zip(answers));
        }
        Ok(Identities(known))
    }

    pub async fn code(&self, estate: &Estate, code: &CalledCode) -> Result<CallIdentity> {
        Ok(self.identify(estate, [code].into_iter()).await?.of(code))
    }

    pub async fn source(&self, estate: &Estate, source: RemoteSource) -> Result<CallIdentity> {
        self.code(estate, &CalledCode::Remote(source)).await
    }
}

impl Identities<'_> {
    pub fn identification(&self, code: &CalledCode) -> Option<&Identification> {
        self.0.get(code)
    }

    /// What the call is within each module that has published it. There is at least one.
    pub fn in_each_module(&self, code: &CalledCode) -> Vec<CallIdentity> {
        let mut all = Vec::new();
        match self.identification(code) {
            Some(Identification::Published { other_modules, .. }) => {
                all.push(self.of(code));
                for (module, numbers) in other_modules.clone() {
                    all.push(match numbers.is_empty() {
                        true => CallIdentity::Unpublished(module),
                        false => CallIdentity::Version(module, numbers),
                    });
                }
            }
            Some(found @ Identification::Matched { candidates, is_copy, may_differ }) => {
                for module in found.modules() {
                    let own = candidates.iter().filter(|it| it.module_id == *module);
                    all.push(CallIdentity::AnyOf {
                        candidates: own.cloned().collect(),
                        is_copy: *is_copy,
                        may_differ: *may_differ,
                    });
                }
            }
            _ => {}
        }
        if let CalledCode::Loaded(evidence) = code {
            for identity in &mut all {
                if let CallIdentity::Version(_, numbers) = identity {
                    numbers.sort_by_key(|it| Some(it) != evidence.meant.as_ref());
                }
            }
        }
        if all.is_empty() { vec![self.of(code)] } else { all }
    }

    pub fn of(&self, code: &CalledCode) -> CallIdentity {
        use Identification::*;
        match (self.identification(code).cloned(), code) {
            (None, CalledCode::Pending) => CallIdentity::Pending,
            (None, CalledCode::Unreadable(why)) => CallIdentity::Unreadable(why.clone()),
            (None | Some(Outside), _) => CallIdentity::Outside,
            (Some(Published { module_id, versions, .. }), _) => {
                CallIdentity::Version(module_id, versions)
            }
            (Some(Matched { candidates, is_copy, may_differ }), _) => {
                CallIdentity::AnyOf { candidates, is_copy, may_differ }
            }
            (Some(Modified { module_id, version, paths, are_leftovers }), _) => {
                CallIdentity::Modified { module: module_id, version, paths, are_leftovers }
            }
            (Some(Unpublished { module_id }), _) => CallIdentity::Unpublished(module_id),
            // Its files may yet tell.
            (Some(Lookalike { .. }), CalledCode::Remote(_)) => CallIdentity::Pending,
            (Some(Lookalike { module_id }), _) => CallIdentity::Unreadable(format!(
                "it looks like {module_id} from this catalogue's registry, but `registries` in \
                 estate.toml does not say which hosts are that"
            )),
        }
    }
}
