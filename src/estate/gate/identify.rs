//! Asking the catalogue which version each call is. The gate, records and reports all come here.

use crate::domain::versions::{Identification, IdentificationRequest, RemoteSource};
use crate::domain::{SemVer, Slug};
use crate::error::{Error, Result};
use crate::orchestrator::Orchestrator;
use std::collections::HashMap;
use std::sync::Arc;

use itertools::Itertools;

use crate::estate::Estate;
use crate::estate::roots::calls::RemoteCall;
use crate::estate::roots::unit::CalledCode;
use crate::limits;

pub struct Identifier {
    pub orchestrator: Arc<Orchestrator>,
    /// The host of the server that is asked, which is also a registry.
    pub server_host: Option<String>,
}

/// What a call is in the catalogue.
#[derive(Clone, Debug, PartialEq)]
pub enum CallIdentity {
    /// The likeliest number is first.
    Version(Slug, Vec<SemVer>),
    Unpublished(Slug),
    /// Local files, which may be anything.
    WorkingCopy(Slug),
    Outside,
    Pending,
    Unreadable(String),
}

pub struct Identities {
    known: HashMap<RemoteSource, Identification>,
    has_listed_registries: bool,
}

impl Identifier {
    pub async fn sources(
        &self,
        estate: &Estate,
        sources: impl Iterator<Item = RemoteSource>,
    ) -> Result<Identities> {
        let (settings, mut known) = (&estate.settings, HashMap::new());
        for sources in sources.unique().collect_vec().chunks(limits::COLLECTION_ENTRIES) {
            let request = IdentificationRequest {
                sources: sources.into(),
                tag_pattern: settings.tag_pattern.clone(),
                registries: settings
                    .registries
                    .iter()
                    .flatten()
                    .chain(&self.server_host)
                    .cloned()
                    .collect(),
            };
            let answers = self.orchestrator.identify(&request).await?;
            if answers.len() != sources.len() {
                return Err(Error::internal("the server did not answer for every source"));
            }
            known.extend(request.sources.into_iter().zip(answers));
        }
        Ok(Identities { known, has_listed_registries: settings.registries.is_some() })
    }

    pub async fn calls<'a>(
        &self,
        estate: &Estate,
        calls: impl Iterator<Item = &'a RemoteCall>,
    ) -> Result<Identities> {
        let source = |call: &RemoteCall| match &call.code {
            CalledCode::Remote(source) | CalledCode::WorkingCopy(source) => Some(source.clone()),
            _ => None,
        };
        self.sources(estate, calls.filter_map(source)).await
    }

    pub async fn source(&self, estate: &Estate, source: RemoteSource) -> Result<CallIdentity> {
        Ok(self
            .sources(estate, [source.clone()].into_iter())
            .await?
            .of(&CalledCode::Remote(source)))
    }
}

impl Identities {
    pub fn of(&self, code: &CalledCode) -> CallIdentity {
        use Identification::*;
        let (source, is_working_copy) = match code {
            CalledCode::Remote(source) => (source, false),
            CalledCode::WorkingCopy(source) => (source, true),
            CalledCode::Elsewhere => return CallIdentity::Outside,
            CalledCode::Pending => return CallIdentity::Pending,
            CalledCode::Unreadable(why) => return CallIdentity::Unreadable(why.clone()),
        };
        match self.known[source].clone() {
            Published { module_id, .. } | Unpublished { module_id } if is_working_copy => {
                CallIdentity::WorkingCopy(module_id)
            }
            Published { module_id, versions } => CallIdentity::Version(module_id, versions),
            Unpublished { module_id } => CallIdentity::Unpublished(module_id),
            Lookalike { module_id } if !self.has_listed_registries => {
                CallIdentity::Unreadable(format!(
                    "{} looks like {module_id} from this catalogue's registry, but `registries` \
                     in estate.toml does not say which hosts are that",
                    source.package
                ))
            }
            Lookalike { .. } | Outside => CallIdentity::Outside,
        }
    }
}
