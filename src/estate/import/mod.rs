//! Filling the catalogue with the modules that an estate calls.

mod naming;
mod series;

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use futures_util::{StreamExt, stream};
use itertools::Itertools;
use serde::Serialize;

use self::naming::choose_ids;
use self::series::TagSeries;
use super::inventory::{CalledModules, ListedCall};
use crate::domain::catalogue::CatalogueFilter;
use crate::domain::tags::{TagName, TagPattern};
use crate::domain::versions::address::{GitAddress, expand_shorthand};
use crate::domain::versions::{RemoteSource, exact_version};
use crate::domain::{Constraint, SemVer, Slug};
use crate::error::{Code, Error, Result};
use crate::orchestrator::Orchestrator;
use crate::release::{Mirror, Options, Origin, Publisher, TagFilter, TagReader, publish_mirrored};
use crate::source::ScratchRepository;

const FETCHES_AT_ONCE: usize = 6;

pub struct Importer<'a> {
    pub orchestrator: &'a Orchestrator,
    /// Those that the catalogue has already.
    pub known: &'a CalledModules,
    pub pattern: Option<&'a TagPattern>,
    pub options: Options,
}

#[derive(Serialize)]
pub struct ImportedModule {
    /// Null if it could not be fetched.
    pub module_id: Option<Slug>,
    pub source: String,
    pub is_new: bool,
    /// How many versions this run has published.
    pub published: usize,
    /// Why it was left alone, or which tags were.
    pub notes: Vec<String>,
    pub error: Option<String>,
    #[serde(skip)]
    place: RemoteSource,
    #[serde(skip)]
    code: ModuleCode,
}

enum ModuleCode {
    Git { clone: Arc<ScratchRepository>, url: String, series: TagSeries },
    Registry(Vec<SemVer>),
    Nothing,
}

impl ImportedModule {
    fn new(place: RemoteSource, known: Option<&Slug>, code: ModuleCode) -> Self {
        Self {
            module_id: known.cloned(),
            source: place.to_string(),
            is_new: known.is_none(),
            published: 0,
            notes: Vec::new(),
            error: None,
            place,
            code,
        }
    }

    fn fail(&mut self, error: &Error) {
        (self.error, self.code) = (Some(error.sentences().replace('\n', " ")), ModuleCode::Nothing);
    }
}

impl Importer<'_> {
    /// Fetches what `calls` name, and gives each module its id. It writes nothing.
    pub async fn plan(
        &self,
        calls: &[&ListedCall<'_>],
        progress: impl Fn(usize),
    ) -> Result<Vec<ImportedModule>> {
        let mut by_package = BTreeMap::<_, Vec<_>>::new();
        for &call in calls {
            if let Some(source) = &call.written.source {
                let place = RemoteSource { directory: String::new(), ..source.without_version() };
                by_package.entry(&source.package).or_default().push((place, call));
            }
        }
        let total = by_package.len();
        let fetch = async |calls: Vec<(RemoteSource, &ListedCall<'_>)>| {
            let (place, calls) =
                (calls[0].0.clone(), calls.into_iter().map(|it| it.1).collect_vec());
            let found = match place.is_registry {
                true => self.in_registry(&place, &calls).await,
                false => self.in_repository(&place, &calls).await,
            };
            progress(total);
            found.unwrap_or_else(|error| {
                let mut module =
                    ImportedModule::new(place, calls[0].module.as_ref(), ModuleCode::Nothing);
                module.fail(&error);
                vec![module]
            })
        };
        let fetched =
            stream::iter(by_package.into_values()).map(fetch).buffer_unordered(FETCHES_AT_ONCE);
        let mut modules = fetched.concat().await;
        modules.sort_by(|a, b| a.source.cmp(&b.source));
        self.name(&mut modules).await.map(|()| modules)
    }

    async fn in_registry(
        &self,
        place: &RemoteSource,
        calls: &[&ListedCall<'_>],
    ) -> Result<Vec<ImportedModule>> {
        let mut listed = Mirror::new()?.versions(place).await?;
        listed.sort_by(SemVer::precedence);
        let mut numbers = Vec::from_iter(listed.iter().rfind(|it| !it.is_prerelease()).cloned());
        for reference in calls.iter().filter_map(|it| it.written.reference()) {
            let constraint = reference.parse::<Constraint>().ok();
            let allowed =
                listed.iter().rfind(|it| constraint.as_ref().is_some_and(|all| all.allows(it)));
            numbers.extend(allowed.cloned().or_else(|| exact_version(reference)));
        }
        numbers.sort_by(SemVer::precedence);
        numbers.dedup();
        if numbers.is_empty() {
            return Err(Error::invalid("its registry lists no version"));
        }
        let known = calls.iter().find_map(|it| it.module.as_ref());
        Ok(vec![ImportedModule::new(place.clone(), known, ModuleCode::Registry(numbers))])
    }

    async fn in_repository(
        &self,
        place: &RemoteSource,
        calls: &[&ListedCall<'_>],
    ) -> Result<Vec<ImportedModule>> {
        let urls = calls.iter().filter_map(|it| {
            let address = expand_shorthand(&it.written.address);
            Some(GitAddress::parse(&address)?.repository.trim_start_matches("git::").to_owned())
        });
        // A caller may have credentials for only one of its spellings.
        let mut fetched = Err(Error::invalid("it has no git address"));
        for url in urls.unique().collect_vec() {
            let fetch = move || ScratchRepository::with_tags_of(&url).map(|it| (Arc::new(it), url));
            fetched = tokio::task::spawn_blocking(fetch).await.map_err(Error::internal)?;
            if fetched.is_ok() {
                break;
            }
        }
        let (clone, url) = fetched?;

        let mut modules = Vec::new();
        let sources =
            calls.iter().filter_map(|it| Some((it.written.source.as_ref()?, it.module.as_ref())));
        for (source, known) in sources.unique() {
            let series = match known {
                Some(module) => self.series_of(module).await?,
                None => TagSeries::of(source, &clone.repository, self.pattern),
            };
            modules.push((series, known));
        }
        let module = |(series, known): (TagSeries, _)| {
            let place = RemoteSource { directory: series.directory.clone(), ..place.clone() };
            let code = ModuleCode::Git { clone: Arc::clone(&clone), url: url.clone(), series };
            ImportedModule::new(place, known, code)
        };
        Ok(modules.into_iter().unique().map(module).collect())
    }

    /// That of its highest version.
    async fn series_of(&self, module: &Slug) -> Result<TagSeries> {
        let versions = self.known.0[module].versions.iter().map(|it| &it.version);
        let highest = versions.max_by_key(|it| it.semantic_version.as_ref().map(|it| it.parts()));
        let highest = highest.ok_or_else(|| Error::not_found("version of", module))?;
        let definition = self.orchestrator.definition_of(highest).await?;
        let source =
            RemoteSource::parse(&definition.content.module_source, None).unwrap_or_default();
        let name = match &highest.source_tag {
            Some(tag) => TagName::read(&tag.name, self.pattern).and_then(|it| it.module),
            None => Some(module.to_string()).filter(|_| !source.directory.is_empty()),
        };
        Ok(TagSeries { directory: source.directory, name })
    }

    async fn name(&self, modules: &mut [ImportedModule]) -> Result<()> {
        let mut taken = HashSet::new();
        for entry in self.orchestrator.catalogue(CatalogueFilter::ALL).await? {
            // An import that was interrupted may have left a module without versions.
            if entry.managed_default_generation > 0
                || self.orchestrator.has_versions(&entry.uuid.into()).await?
            {
                taken.insert(entry.slug);
            }
        }
        let mut new = modules.iter_mut().filter(|it| it.is_new && it.error.is_none()).collect_vec();
        let places = new.iter().map(|it| match &it.code {
            ModuleCode::Git { series, .. } => (&it.place, series.name.as_deref()),
            _ => (&it.place, None),
        });
        let ids = choose_ids(&places.collect_vec(), &taken);
        for (module, id) in new.iter_mut().zip(ids) {
            if id.is_none() {
                module.fail(
                    &Error::invalid("no id is free for it")
                        .hint("Publish it with `octl release --all --module ID`."),
                );
            }
            module.module_id = id;
        }
        Ok(())
    }

    /// Fails only if the catalogue does. What is wrong with the module is noted in it.
    pub async fn publish(&self, module: &mut ImportedModule) -> Result<()> {
        let Some(slug) = module.module_id.clone() else { return Ok(()) };
        if let Some(why) = self.why_to_leave(&slug) {
            module.notes.push(why);
            return Ok(());
        }
        let outcome = match std::mem::replace(&mut module.code, ModuleCode::Nothing) {
            ModuleCode::Nothing => Ok(()),
            ModuleCode::Git { clone, url, series } => {
                self.backfill(module, &slug, &clone, &url, &series).await
            }
            ModuleCode::Registry(numbers) => {
                let (mirror, name) = (&mut Mirror::new()?, (&slug, &module.place));
                let published =
                    publish_mirrored(self.orchestrator, mirror, name, &numbers, &self.options)
                        .await;
                published.map(|count| module.published = count)
            }
        };
        match outcome {
            Err(error) if matches!(error.code, Code::Forbidden | Code::Unauthenticated) => {
                return Err(error);
            }
            Err(error) => module.fail(&error),
            Ok(()) => {}
        }
        Ok(())
    }

    /// An import never decides in the place of those who release a module.
    fn why_to_leave(&self, module: &Slug) -> Option<String> {
        let releases = self.known.0.get(module)?;
        if releases.versions.iter().any(|it| it.last_change.is_declared) {
            return Some("left alone, as a module_releases resource releases it".into());
        }
        let candidate = releases.state.proposed.as_ref()?;
        let is_stable = candidate.semantic_version.as_ref().is_some_and(|it| !it.is_prerelease());
        is_stable.then(|| format!("left alone, as {candidate} waits to be promoted or deprecated"))
    }

    async fn backfill(
        &self,
        module: &mut ImportedModule,
        slug: &Slug,
        clone: &ScratchRepository,
        url: &str,
        series: &TagSeries,
    ) -> Result<()> {
        let tags = series.tags(&clone.repository, self.pattern);
        if tags.is_empty() {
            return Err(Error::invalid("it has no tag that is a version").hint(
                "Tag it like v1.0.0, or describe its tags with tag_pattern in estate.toml.",
            ));
        }
        let origin =
            Origin { repository: &clone.repository, url: Some(url), path: Some(&series.directory) };
        let publisher = Publisher { orchestrator: self.orchestrator, origin: &origin };
        let reader = TagReader { module: Some(slug), pattern: self.pattern };
        let filter = TagFilter { only: Some(tags), ..TagFilter::default() };
        let outcome = publisher.backfill(reader, &filter, &self.options, |_| {}).await?;

        module.published = outcome.new_count;
        let held_back = outcome.released.iter().filter_map(|it| it.check_not_held_back().err());
        module.notes.extend(held_back.map(|it| it.sentences()));
        let mut refusals = Vec::new();
        for it in &outcome.skipped {
            let line = format!("{} was skipped, because {}", it.tag, it.reason);
            if it.is_refused || outcome.released.is_empty() {
                &mut refusals
            } else {
                &mut module.notes
            }
            .push(line);
        }
        module.error = Some(refusals.join("\n")).filter(|it| !it.is_empty());
        Ok(())
    }
}
