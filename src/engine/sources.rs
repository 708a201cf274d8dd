//! Which versions some source addresses are.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;

use super::UnitOfWork;
use super::deployments::check_count;
use crate::domain::versions::{
    Identification, IdentificationRequest, PublishedSource, RemoteSource, SourceIndex, as_served,
};
use crate::error::{Error, Result};

impl UnitOfWork<'_, '_> {
    pub fn identify(&mut self, request: &IdentificationRequest) -> Result<Vec<Identification>> {
        check_count(request.sources.len())?;
        let packages: HashSet<_> = request.sources.iter().map(|it| &it.package).collect();
        let published = self.published_in(&packages)?;
        let mut served = HashMap::new();
        for slug in request
            .sources
            .iter()
            .filter_map(|it| as_served(it, self.org))
            .map(|(_, slug)| slug)
            .unique()
        {
            if let Some(entry) = Error::optional(self.entry(&(&slug).into()))? {
                let versions = self.tx.standings(entry.uuid)?;
                served.insert(slug, versions.into_iter().map(|version| version.number).collect());
            }
        }
        let index = SourceIndex::new(request, self.org, &published, &served);
        Ok(request.sources.iter().map(|source| index.identify(source)).collect())
    }

    /// A version from a repository that was renamed is listed under each of its addresses.
    fn published_in(&mut self, packages: &HashSet<&String>) -> Result<Vec<PublishedSource>> {
        let package_of = |address: &str| RemoteSource::parse(address, None).map(|it| it.package);
        let is_called =
            |address: &str| package_of(address).is_some_and(|it| packages.contains(&it));
        let aliases = self.tx.all_repository_aliases(self.org)?.into_iter().into_group_map();
        let mut renamed = HashMap::<_, Vec<_>>::new();
        for (module, addresses) in &aliases {
            for (address, alias) in addresses.iter().cartesian_product(addresses) {
                if address != alias && is_called(alias) {
                    renamed.entry(package_of(address)).or_default().push((module, alias));
                }
            }
        }

        let mut published = Vec::new();
        for address in self.tx.source_addresses(self.org)? {
            let called_aliases = renamed.get(&package_of(&address));
            if !is_called(&address) && called_aliases.is_none() {
                continue;
            }
            for version in self.tx.published_from(self.org, &address)? {
                for (module, alias) in called_aliases.into_iter().flatten() {
                    if version.module == **module {
                        published.extend(version.in_repository(alias));
                    }
                }
                published.push(version);
            }
        }
        Ok(published)
    }
}
