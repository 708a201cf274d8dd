//! The one module that an inventory lists a call under, where several may have published its code.

use crate::domain::Slug;
use crate::domain::catalogue::CatalogueStatus;
use crate::domain::environments::Release;
use crate::domain::evidence::Identification;
use crate::domain::versions::{Detail, RemoteSource, Version, defect_of_commit};
use crate::error::Result;
use crate::estate::roots::unit::CalledCode;
use crate::estate::{Estate, Identifier};

impl Identifier {
    /// One in which the call is Defective, so that this is not hidden. Or else one that is kept up.
    pub(super) async fn module_to_list<'a>(
        &self,
        found: &'a Identification,
    ) -> Result<Option<&'a Slug>> {
        let modules = found.modules();
        if modules.len() > 1 {
            if let Some((module, _)) = self.defective_among(found).await? {
                return Ok(Some(module));
            }
            for &module in &modules {
                let state = self.orchestrator.module_state(&module.into()).await?;
                if state.entry.status != CatalogueStatus::Archived && state.latest_default.is_some()
                {
                    return Ok(Some(module));
                }
            }
        }
        Ok(modules.first().copied())
    }

    /// `None` unless a module was published from `source`.
    pub(super) async fn module_of(
        &self,
        estate: &Estate,
        source: RemoteSource,
    ) -> Result<Option<Slug>> {
        match self.identification(estate, source).await? {
            found @ Identification::Published { .. } => {
                Ok(self.module_to_list(&found).await?.cloned())
            }
            Identification::Unpublished { module_id } => Ok(Some(module_id)),
            _ => Ok(None),
        }
    }

    /// `None` unless `source` is a published version.
    pub async fn published(&self, estate: &Estate, source: RemoteSource) -> Result<Option<Detail>> {
        let found @ Identification::Published { .. } = self.identification(estate, source).await?
        else {
            return Ok(None);
        };
        let Some(module) = self.module_to_list(&found).await? else { return Ok(None) };
        let Some(&number) = found.numbers_of(module).first() else { return Ok(None) };
        self.orchestrator.version(&module.into(), &number.into()).await.map(Some)
    }

    /// The same code as a Defective version of another module, for which the gate refuses it.
    pub(super) async fn defective_twin(
        &self,
        estate: &Estate,
        release: &Release,
    ) -> Result<Option<Version>> {
        let Some(source) =
            RemoteSource::parse(&release.module_source, Some(&release.version.source_revision))
        else {
            return Ok(None);
        };
        let found = self.identification(estate, source).await?;
        if found.modules().len() < 2 {
            return Ok(None);
        }
        Ok(self.defective_among(&found).await?.map(|(_, version)| version))
    }

    async fn identification(
        &self,
        estate: &Estate,
        source: RemoteSource,
    ) -> Result<Identification> {
        let code = CalledCode::Remote(source);
        let identities = self.identify(estate, [&code].into_iter()).await?;
        Ok(identities.identification(&code).cloned().unwrap_or(Identification::Outside))
    }

    /// A module in which the call is Defective, with that version.
    async fn defective_among<'a>(
        &self,
        found: &'a Identification,
    ) -> Result<Option<(&'a Slug, Version)>> {
        for module in found.modules() {
            let mut versions = Vec::new();
            for number in found.numbers_of(module) {
                versions
                    .push(self.orchestrator.version(&module.into(), &number.into()).await?.version);
            }
            if let Some(version) = defect_of_commit(&versions) {
                return Ok(Some((module, version.clone())));
            }
        }
        Ok(None)
    }
}
