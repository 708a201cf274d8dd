//! Which versions some source addresses are.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;

use super::UnitOfWork;
use super::deployments::check_count;
use crate::domain::versions::{
    Identification, IdentificationRequest, RemoteSource, SourceIndex, as_served,
};
use crate::error::{Error, Result};

impl UnitOfWork<'_, '_> {
    pub fn identify(&mut self, request: &IdentificationRequest) -> Result<Vec<Identification>> {
        check_count(request.sources.len())?;
        let packages: HashSet<_> = request.sources.iter().map(|it| &it.package).collect();
        let mut published = Vec::new();
        for address in self.tx.source_addresses(self.org)? {
            if RemoteSource::parse(&address, None).is_some_and(|it| packages.contains(&it.package))
            {
                published.extend(self.tx.published_from(self.org, &address)?);
            }
        }
        let mut served = HashMap::new();
        for slug in request
            .sources
            .iter()
            .filter_map(|it| as_served(it, self.org))
            .map(|(_, slug)| slug)
            .unique()
        {
            if let Some(entry) = Error::optional(self.entry(&(&slug).into()))? {
                let versions = self.tx.statuses(entry.uuid, i64::MAX)?;
                served.insert(slug, versions.into_iter().map(|(number, _)| number).collect());
            }
        }
        let index = SourceIndex::new(request, self.org, &published, &served);
        Ok(request.sources.iter().map(|source| index.identify(source)).collect())
    }
}
