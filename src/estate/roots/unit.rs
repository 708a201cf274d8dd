//! The source of a root that is a Terragrunt unit.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::choice::SourceChoice;
use super::terragrunt::{UnitCache, WrittenSource, WrittenString};
use crate::domain::evidence::Evidence;
use crate::domain::versions::RemoteSource;
use crate::error::Error;
use crate::estate::manifest::entry::ManifestEntry;
use crate::estate::manifest::marker::Marker;
use crate::estate::{Estate, Findings, canonical};

/// What a call runs, as far as can be told.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum CalledCode {
    /// As it is written.
    Remote(RemoteSource),
    Loaded(Arc<Evidence>),
    /// An archive, a bucket or a kind of repository that has no addresses in a catalogue.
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
            None => Some(Self::Elsewhere),
        }
    }

    pub fn source(&self) -> Option<&RemoteSource> {
        match self {
            Self::Remote(source) => Some(source),
            Self::Loaded(evidence) => evidence.source.as_ref(),
            _ => None,
        }
    }

    pub fn evidence(&self) -> Option<Evidence> {
        match self {
            Self::Remote(source) => Some(Evidence::of_address(source.clone())),
            Self::Loaded(evidence) => Some(Evidence::clone(evidence)),
            _ => None,
        }
    }

    pub fn is_loaded(&self) -> bool {
        matches!(self, Self::Loaded(_))
    }
}

pub struct UnitSource {
    pub place: String,
    pub marked: Option<(Marker, ManifestEntry)>,
    pub choice: SourceChoice,
    /// `None` if only Terragrunt can work it out.
    pub written: Option<String>,
    /// Whether we are in Terragrunt's copy of it.
    pub is_fetched: bool,
    pub file: PathBuf,
    pub line: usize,
    pub strings: Vec<WrittenString>,
}

pub fn local_directory(home: &Path, written: &WrittenSource) -> Option<PathBuf> {
    let address =
        written.address.as_ref().filter(|it| !it.contains(':') || Path::new(it).is_absolute())?;
    canonical(&home.join(address)).ok()
}

impl UnitSource {
    pub fn marker(&self) -> Option<(&(Marker, ManifestEntry), &SourceChoice)> {
        Some((self.marked.as_ref()?, &self.choice))
    }

    pub fn code(&self) -> CalledCode {
        let address = self.address().or(self.written.clone());
        address.and_then(|it| CalledCode::of(&it, None)).unwrap_or(CalledCode::Pending)
    }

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
        let WrittenSource { place, address, file, line, strings, .. } = written;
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
        let is_fetched = cache.is_some();
        Some(Self { place, marked, choice, written: address, is_fetched, file, line, strings })
    }
}
