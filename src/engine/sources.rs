//! Which versions some evidence stands for.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use itertools::Itertools;

use super::UnitOfWork;
use super::deployments::check_count;
use crate::domain::environments::CatalogueSummary;
use crate::domain::evidence::{
    Evidence, Identification, IdentificationRequest, PackageHashes, PublishedSource, SourceIndex,
    VersionLookup, as_served, keys,
};
use crate::domain::versions::RemoteSource;
use crate::domain::{OrgId, Slug};
use crate::error::{Error, Result};
use crate::store::{Tx, damaged_package};

/// Reads each thing once, however much evidence needs it.
struct StoredVersions<'a, 'db> {
    tx: &'a mut Tx<'db>,
    org: &'a OrgId,
    by_key: HashMap<String, Vec<(PublishedSource, String)>>,
    by_module: HashMap<Slug, Rc<Vec<PublishedSource>>>,
    by_digest: HashMap<String, Rc<Vec<PublishedSource>>>,
    packages: HashMap<String, Rc<PackageHashes>>,
}

impl VersionLookup for StoredVersions<'_, '_> {
    fn versions_of(&mut self, module: &Slug) -> Result<Rc<Vec<PublishedSource>>> {
        if !self.by_module.contains_key(module) {
            self.by_module.insert(module.clone(), self.tx.published_of(self.org, module)?.into());
        }
        Ok(Rc::clone(&self.by_module[module]))
    }

    fn versions_with_digest(&mut self, digest: &str) -> Result<Rc<Vec<PublishedSource>>> {
        if !self.by_digest.contains_key(digest) {
            let found = self.tx.published_with_keys(self.org, &[&keys::of_digest(digest)])?;
            let versions = found.into_iter().map(|(_, _, version)| version).collect_vec();
            self.by_digest.insert(digest.into(), versions.into());
        }
        Ok(Rc::clone(&self.by_digest[digest]))
    }

    fn versions_like(&mut self, evidence: &Evidence) -> Vec<(PublishedSource, String)> {
        let keys = evidence.content_keys();
        keys.iter().filter_map(|key| self.by_key.get(key)).flatten().cloned().collect()
    }

    fn hashes(&mut self, id: &str) -> Result<Rc<PackageHashes>> {
        if !self.packages.contains_key(id) {
            let package = self.tx.package(self.org, id)?;
            let package =
                package.ok_or_else(|| damaged_package(format_args!("the package {id}")))?;
            self.packages.insert(id.into(), PackageHashes::of(&package).into());
        }
        Ok(Rc::clone(&self.packages[id]))
    }
}

impl UnitOfWork<'_, '_> {
    pub fn catalogue_summary(&mut self, store: uuid::Uuid) -> Result<CatalogueSummary> {
        let has_versions = self.tx.has_any_version(self.org)?;
        Ok(CatalogueSummary { id: format!("{store}/{}", self.org), has_versions })
    }

    pub fn identify(&mut self, request: &IdentificationRequest) -> Result<Vec<Identification>> {
        check_count(request.sources.len() + request.evidence.len())?;
        let all = request.all_evidence();
        for evidence in &all {
            evidence.problems().into_result()?;
        }
        self.identify_evidence(&all)
    }

    pub(super) fn identify_evidence(&mut self, all: &[Evidence]) -> Result<Vec<Identification>> {
        if all.is_empty() {
            return Ok(Vec::new());
        }
        let sources = all.iter().filter_map(|it| it.source.as_ref());
        let published = self.published_in(&sources.clone().map(|it| &it.package).collect())?;
        let mut served = HashMap::new();
        for module in sources.filter_map(|it| as_served(it, self.org)).unique() {
            if Error::optional(self.entry(&(&module).into()))?.is_some() {
                served.insert(module.clone(), self.tx.published_of(self.org, &module)?);
            }
        }
        let keys = all.iter().flat_map(Evidence::content_keys).unique().collect_vec();
        let keys = keys.iter().map(String::as_str).collect_vec();
        let alike = self.tx.published_with_keys(self.org, &keys)?.into_iter();
        let mut lookup = StoredVersions {
            tx: self.tx,
            org: self.org,
            by_key: alike.map(|(key, directory, it)| (key, (it, directory))).into_group_map(),
            by_module: HashMap::new(),
            by_digest: HashMap::new(),
            packages: HashMap::new(),
        };
        let addresses = SourceIndex::new(self.org, &published, &served);
        all.iter().map(|evidence| evidence.identify(&addresses, &mut lookup)).collect()
    }

    /// A version from a repository that was renamed is listed under each of its addresses.
    pub(super) fn published_in(
        &mut self,
        packages: &HashSet<&String>,
    ) -> Result<Vec<PublishedSource>> {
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
