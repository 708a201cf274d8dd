//! Seeded stories, with each plan applied in every order that a CLI could pick.

use std::collections::BTreeMap;
use std::sync::Arc;

use itertools::Itertools;
use rayon::prelude::*;
use serde_json::{Value as Json, json};
use tempfile::TempDir;
use tf_provider::{Diagnostics, Resource};
use tokio::runtime::Runtime;

use super::managed::{ManagedResource, ResourceAdapter};
use super::private_state::PrivateState;
use super::reads::Reads;
use super::resources::{ModuleReleasesResource, ModuleVersionResource};
use super::session::{ConnectedBackend, Session};
use crate::domain::versions::VersionFilter;
use crate::format::json;
use crate::store::{OpenMode, Store};
use crate::testing::scenario::{Declaration, PlanVerdict, Statuses, StoryEdit, Team, play};
use crate::testing::suite::world::{World, body, id};

/// Plans with more changes than this are applied in some of their orders only.
const MOST_PERMUTED: usize = 4;

trait Configurable: ManagedResource + Clone + Default + PartialEq {
    /// The arguments of each instance, by its key.
    fn arguments(declaration: &Declaration) -> BTreeMap<String, Json>;
}

impl Configurable for ModuleVersionResource {
    fn arguments(declaration: &Declaration) -> BTreeMap<String, Json> {
        let instance = |(number, status): (String, String)| {
            let arguments = json!({
                "module_id": "net", "semantic_version": number, "lifecycle_status": status,
                "definition": json::to_string(&body(&number, json!({}))),
                "transition_reason": "As declared",
                "supersede_reason": declaration.supersedes.then_some("Superseded"),
            });
            (number, arguments)
        };
        declaration.statuses().into_iter().map(instance).collect()
    }
}

impl Configurable for ModuleReleasesResource {
    fn arguments(declaration: &Declaration) -> BTreeMap<String, Json> {
        let entry = |&(number, is_defective): &(&'static str, bool)| {
            let entry =
                json!({"module_source_code": "", "defective": is_defective.then_some("Broken")});
            (number, entry)
        };
        let versions: Json = declaration.versions.iter().map(entry).collect();
        let arguments = json!({"module_id": "net", "default_version": declaration.default, "versions": versions});
        [("net".into(), arguments)].into()
    }
}

#[derive(Clone)]
struct PlannedInstance<M> {
    key: String,
    config: M,
    planned: M,
}

/// What a CLI does with the instances of one resource, but in an order of our choosing.
struct SimulatedCli<M> {
    dir: TempDir,
    world: World,
    state: BTreeMap<String, (M, PrivateState)>,
}

impl<M: Configurable> SimulatedCli<M> {
    fn open(dir: TempDir, state: BTreeMap<String, (M, PrivateState)>) -> Self {
        let (store, _) = Store::sqlite(&dir.path().join("store.db"), OpenMode::SetUp).unwrap();
        Self { dir, world: World::on(Arc::new(store), ()), state }
    }

    fn fork(&self) -> Self {
        let dir = tempfile::tempdir().unwrap();
        let database = rusqlite::Connection::open(self.dir.path().join("store.db")).unwrap();
        database.execute("VACUUM INTO ?1", [dir.path().join("store.db").to_str()]).unwrap();
        Self::open(dir, self.state.clone())
    }

    async fn start_provider(&self) -> ResourceAdapter<M> {
        let (session, orchestrator) = (Session::default(), Arc::clone(&self.world.orchestrator));
        _ = session.connection.set(ConnectedBackend {
            registry_host: None,
            rules: orchestrator.rules().await.unwrap(),
            store: orchestrator.store_uuid().await.unwrap(),
            reads: Reads::new(Arc::clone(&orchestrator)),
            orchestrator,
            org: id("acme"),
            is_remote: false,
            location: "the test's store".into(),
        });
        ResourceAdapter::new(Arc::new(session))
    }

    async fn plan_one(
        &self,
        provider: &ResourceAdapter<M>,
        diags: &mut Diagnostics,
        key: &str,
        config: &M,
    ) -> Option<M> {
        let config = Some(config.clone());
        match self.state.get(key).cloned() {
            None => provider.plan_create(diags, None, config, ()).await?.0,
            Some((prior, private)) => {
                provider.plan_update(diags, Some(prior), None, config, private, ()).await?.0
            }
        }
    }

    async fn plan(&mut self, configs: &[(String, M)]) -> (Vec<PlannedInstance<M>>, Diagnostics) {
        let (provider, mut diags) = (self.start_provider().await, Diagnostics::default());
        let mut changes = Vec::new();
        for (key, config) in configs.iter().cloned() {
            if let Some((prior, private)) = self.state.remove(&key) {
                let (read, private) =
                    provider.read(&mut diags, Some(prior), private, ()).await.unwrap();
                self.state.insert(key.clone(), (read.unwrap(), private));
            }
            let planned = self.plan_one(&provider, &mut diags, &key, &config).await;
            let planned =
                planned.filter(|it| Some(it) != self.state.get(&key).map(|(prior, _)| prior));
            changes.extend(planned.map(|planned| PlannedInstance { key, config, planned }));
        }
        (changes, diags)
    }

    async fn apply(&mut self, changes: Vec<PlannedInstance<M>>) {
        let (provider, diags) = (self.start_provider().await, &mut Diagnostics::default());
        for PlannedInstance { key, config, planned } in changes {
            let again = self.plan_one(&provider, diags, &key, &config).await;
            assert!(again.as_ref() == Some(&planned), "{key} is planned differently: {diags:?}");
            let applied = match self.state.remove(&key) {
                None => {
                    provider.create(diags, again, Some(config), PrivateState::default(), ()).await
                }
                Some((prior, private)) => {
                    provider.update(diags, Some(prior), again, Some(config), private, ()).await
                }
            };
            assert!(diags.errors.is_empty(), "{key}: {:?}", diags.errors);
            let (state, private) = applied.unwrap();
            self.state.insert(key, (state.unwrap(), private));
        }
    }

    async fn statuses(&self) -> Statuses {
        let all = self.world.all_versions(&id("net"), VersionFilter::ALL).await.unwrap();
        all.iter()
            .map(|it| (it.version.number().into(), it.version.lifecycle_status.to_string()))
            .collect()
    }
}

struct InEveryOrder<'a, M> {
    runtime: &'a Runtime,
    rng: fastrand::Rng,
    cli: SimulatedCli<M>,
}

impl<M: Configurable> InEveryOrder<'_, M> {
    async fn plan_and_apply(&mut self, declaration: &Declaration) -> PlanVerdict {
        let configure = |(key, arguments): (String, Json)| {
            let mut config = json::to_value(&M::default());
            arguments
                .as_object()
                .unwrap()
                .iter()
                .for_each(|(name, value)| config[name] = value.clone());
            (key, serde_json::from_value::<M>(config).unwrap())
        };
        let mut configs = M::arguments(declaration).into_iter().map(configure).collect_vec();
        self.rng.shuffle(&mut configs);
        let (changes, diags) = self.cli.plan(&configs).await;
        let is_about_order =
            |it: &str| it.starts_with("Order matters") || it.starts_with("The apply may fail");
        if !diags.errors.is_empty() {
            return PlanVerdict::Refused;
        } else if diags.warnings.iter().any(|it| is_about_order(&it.summary)) {
            return PlanVerdict::WarnedOfOrder;
        }

        self.cli.state.retain(|key, _| configs.iter().any(|(configured, _)| configured == key));
        let orders: Vec<_> = if changes.len() <= MOST_PERMUTED {
            changes.iter().cloned().permutations(changes.len()).collect()
        } else {
            let shuffled = |mut order: Vec<_>| {
                self.rng.shuffle(&mut order);
                order
            };
            vec![changes; 8].into_iter().map(shuffled).collect()
        };
        let (mut outcomes, mut ends) = (Vec::new(), Vec::new());
        for order in orders {
            let mut cli = self.cli.fork();
            cli.apply(order).await;
            let (left, diags) = cli.plan(&configs).await;
            assert!(left.is_empty() && diags.errors.is_empty(), "{declaration:?}: {diags:?}");
            outcomes.push(cli.statuses().await);
            ends.push(cli);
        }
        assert!(outcomes.iter().all_equal(), "{declaration:?}: {outcomes:#?}");
        self.cli = ends.swap_remove(self.rng.usize(..ends.len()));
        PlanVerdict::Applied
    }
}

impl<M: Configurable> Team for InEveryOrder<'_, M> {
    fn apply(&mut self, declaration: &Declaration) -> PlanVerdict {
        self.runtime.block_on(self.plan_and_apply(declaration))
    }

    fn by_hand(&mut self, number: &str, action: &str) {
        _ = self.runtime.block_on(self.cli.world.act("net", number, id(action)));
    }

    fn lose_state(&mut self) {
        self.cli.state.clear();
    }

    fn statuses(&self) -> Statuses {
        self.runtime.block_on(self.cli.statuses())
    }
}

fn tally<M: Configurable>(seeds: u64) -> BTreeMap<(StoryEdit, PlanVerdict), usize> {
    let runtime = &Runtime::new().unwrap();
    let story = |seed| {
        let cli = SimulatedCli::<M>::open(tempfile::tempdir().unwrap(), BTreeMap::new());
        runtime.block_on(cli.world.add_module("net"));
        play(seed, 7, &mut InEveryOrder { runtime, rng: fastrand::Rng::with_seed(seed), cli })
    };
    let verdicts: Vec<_> = (0..seeds).into_par_iter().flat_map_iter(story).collect();
    let tally: BTreeMap<_, _> = verdicts.into_iter().counts().into_iter().collect();
    println!("{tally:?}");
    let applied = tally
        .iter()
        .filter(|((_, verdict), count)| *verdict == PlanVerdict::Applied && **count >= 3);
    assert_eq!(applied.count(), 7, "each kind of edit is applied several times");
    tally
}

#[test]
fn module_versions_end_alike_in_every_order() {
    let tally = tally::<ModuleVersionResource>(30);
    let releases = |verdict| tally.get(&(StoryEdit::Release, verdict)).copied().unwrap_or_default();
    assert!(releases(PlanVerdict::Applied) > 3 * releases(PlanVerdict::WarnedOfOrder));
}

#[test]
fn module_releases_take_the_same_edits() {
    let tally = tally::<ModuleReleasesResource>(80);
    assert!(tally.keys().all(|(_, verdict)| *verdict != PlanVerdict::WarnedOfOrder));
}
