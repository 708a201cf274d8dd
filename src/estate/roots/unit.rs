//! The source of a root that is a Terragrunt unit.

use std::path::{Path, PathBuf};

use super::choice::SourceChoice;
use super::terragrunt::{UnitCache, WrittenSource};
use crate::domain::versions::RemoteSource;
use crate::error::Error;
use crate::estate::manifest::entry::ManifestEntry;
use crate::estate::manifest::marker::Marker;
use crate::estate::{Estate, Findings, canonical};

/// The variable in [`UNIT_SOURCE`](crate::estate::file_names::UNIT_SOURCE).
pub const SOURCE_VARIABLE: &str = "_octl_unit_source";

/// What a call runs, as far as can be told.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub enum CalledCode {
    Remote(RemoteSource),
    /// Local files stand in for this source.
    WorkingCopy(RemoteSource),
    /// An archive or a bucket, from which no version can be published.
    Elsewhere,
    /// A range or an expression, which only `init` or Terragrunt settles.
    Pending,
    Unreadable(String),
}

impl CalledCode {
    /// `None` for a local path.
    pub fn of(source: &str, version: Option<&str>) -> Option<Self> {
        match RemoteSource::parse(source, version) {
            Some(remote) if remote.is_registry && remote.reference.is_none() => Some(Self::Pending),
            Some(remote) => Some(Self::Remote(remote)),
            None if source.starts_with('.')
                || source.starts_with("file://")
                || Path::new(source).is_absolute() =>
            {
                None
            }
            None if source.is_empty() || source.starts_with("git::") => {
                Some(Self::Unreadable("its source is not an address that we can read".into()))
            }
            None => Some(Self::Elsewhere),
        }
    }

    pub fn at_commit(self, commit: Option<String>) -> Self {
        match self {
            Self::Remote(remote) if !remote.is_registry => {
                Self::Remote(RemoteSource { commit, ..remote })
            }
            other => other,
        }
    }
}

pub struct UnitSource {
    pub place: String,
    pub marked: Option<(Marker, ManifestEntry)>,
    pub choice: SourceChoice,
    /// What Terragrunt has fetched, in a hook. Otherwise what is written.
    pub code: CalledCode,
    pub is_fetched: bool,
}

pub fn local_directory(home: &Path, written: &WrittenSource) -> Option<PathBuf> {
    let address =
        written.address.as_ref().filter(|it| !it.contains(':') || Path::new(it).is_absolute())?;
    canonical(&home.join(address)).ok()
}

impl UnitSource {
    /// What its marker stands for.
    pub fn address(&self) -> Option<String> {
        match (&self.marked, &self.choice) {
            (Some((marker, entry)), SourceChoice::Version { tag, commit, .. }) => {
                Some(marker.unit_source(entry, commit.as_ref().unwrap_or(tag)))
            }
            _ => None,
        }
    }

    /// `None` for a local source, whose calls are the root's own.
    pub fn of(
        estate: &Estate,
        root: &str,
        [home, work]: [&Path; 2],
        written: WrittenSource,
        findings: &mut Findings,
    ) -> Option<Self> {
        let cache = UnitCache::around(work).filter(|_| home != work);
        if local_directory(home, &written).is_some()
            && cache.as_ref().is_none_or(UnitCache::is_of_local_source)
        {
            return None;
        }
        let (place, address) = (written.place, written.address);
        let marked = address.as_deref().and_then(Marker::parse).and_then(|marker| {
            let entry = estate
                .manifest
                .entry(&marker.name)
                .map_err(|problem| Error::invalid(problem).at(&place));
            Some((marker, findings.attempt(entry)?.clone()))
        });
        let choice = marked.as_ref().map_or(SourceChoice::AsWritten, |(marker, entry)| {
            SourceChoice::version(marker, entry, root)
        });
        let mut unit =
            Self { place, marked, choice, code: CalledCode::Pending, is_fetched: cache.is_some() };
        let address = unit.address().or(address);
        unit.code = match &cache {
            Some(cache) => fetched(cache, home, address)?,
            None => address.map_or(Some(CalledCode::Pending), |it| CalledCode::of(&it, None))?,
        };
        Some(unit)
    }
}

fn fetched(cache: &UnitCache, home: &Path, written: Option<String>) -> Option<CalledCode> {
    if cache.is_of_local_source() {
        let declared = written.or_else(|| UnitCache::rendered_source(home))?;
        return RemoteSource::parse(&declared, None).map(CalledCode::WorkingCopy);
    }
    let rendered = || UnitCache::rendered_source(home).filter(|it| cache.holds(it));
    let source =
        written.filter(|it| cache.holds(it)).or_else(|| cache.cloned_source()).or_else(rendered);
    Some(match source.and_then(|it| CalledCode::of(&it, None)) {
        None | Some(CalledCode::Pending) => CalledCode::Unreadable(
            "what Terragrunt fetched is not the source that its files give, at an exact version"
                .into(),
        ),
        Some(code) => code.at_commit(cache.commit()),
    })
}
