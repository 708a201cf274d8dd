//! Asks the catalogue what each call of some roots may run, in a few requests however many they are.

use std::collections::HashMap;
use std::sync::Arc;

use itertools::Itertools;
use uuid::Uuid;

use super::gated_call::GatedCall;
use super::identify::{CallIdentity, Identifier};
use crate::domain::environments::{
    DEFAULT_WORKSPACE, EnvironmentAnswer, EnvironmentQuestion, EnvironmentRef, FleetRequest,
    Resolution,
};
use crate::domain::{GateLevel, naming, tags};
use crate::error::{Error, Result};
use crate::estate::roots::calls::RemoteCall;
use crate::estate::roots::env_file;
use crate::estate::roots::environment::shared_environment;
use crate::estate::roots::root::{RootEnvironment, WorkspacePins};
use crate::estate::{Estate, Findings, Root};
use crate::limits;

pub struct CatalogueGate {
    pub identifier: Identifier,
    pub level: GateLevel,
}

/// How far a command goes.
#[derive(Clone, Copy, PartialEq)]
pub enum GateReach {
    /// Only the addresses in the files, which can be done without a catalogue.
    Written,
    /// What the CLI will load is gated next.
    Loaded,
}

#[derive(Clone, Copy, PartialEq)]
pub enum GateStage {
    /// Addresses. This also moves markers to their pins and their commits.
    Written(GateReach),
    /// Evidence.
    Loaded,
}

/// A root that calls a module of the catalogue.
pub(super) struct AskingRoot {
    pub index: usize,
    pub environment: RootEnvironment,
    pub confirmed: Vec<Uuid>,
    pub answer: EnvironmentAnswer,
}

impl AskingRoot {
    /// The environment of the root's default workspace.
    fn shared(&self) -> &EnvironmentRef {
        self.environment.of_default_workspace.as_ref().unwrap_or(&self.environment.name)
    }
}

impl CatalogueGate {
    /// Checks the `calls` of each root.
    pub async fn check_calls(
        &self,
        estate: &Estate,
        roots: &mut [Root],
        calls: Vec<Vec<RemoteCall>>,
        stage: GateStage,
        findings: &mut Findings,
    ) -> Result<Vec<Vec<GatedCall>>> {
        let codes = calls.iter().flatten().map(|it| &it.code);
        let identities = self.identifier.identify(estate, codes).await?;
        let mut gated = calls.iter().map(|calls| GatedCall::all(calls, &identities)).collect_vec();
        let mut asking = self.asking_roots(estate, roots, &gated, findings).await?;
        self.resolve(&mut asking, &mut gated, |_| true).await?;
        let moved = self.follow_moved_roots(estate, roots, &mut asking, findings).await?;
        self.resolve(&mut asking, &mut gated, |index| moved.contains(&index)).await?;

        if stage == GateStage::Loaded {
            self.report_states(estate, roots, &asking, &gated, findings);
        } else {
            self.apply_pins(roots, &mut asking, &mut gated).await?;
        }
        for it in &asking {
            let (root, recorded) = (&roots[it.index], it.answer.root.as_deref());
            if let Err(error) = root.check_sole_claim(estate, &it.environment.name, recorded) {
                findings.refuse(self.level, error.sentences());
            }
            self.report_pins_of_default_workspace(root, it, &gated[it.index], findings).await?;
        }
        for (root, calls) in roots.iter_mut().zip(&gated) {
            for it in calls {
                let is_for_its_files_to_decide = stage == GateStage::Written(GateReach::Loaded)
                    && it.call.slot.is_none()
                    && !it.call.key.is_empty()
                    && matches!(it.identity, CallIdentity::Unpublished(_));
                if !is_for_its_files_to_decide {
                    it.report(self.level, root, findings);
                }
                if stage != GateStage::Loaded {
                    it.move_marker(estate, root, findings);
                }
            }
        }
        Ok(gated)
    }

    async fn apply_pins(
        &self,
        roots: &mut [Root],
        asking: &mut [AskingRoot],
        gated: &mut [Vec<GatedCall>],
    ) -> Result<()> {
        let mut has_moved = vec![false; roots.len()];
        for it in asking.iter() {
            let (root, calls) = (&mut roots[it.index], &mut gated[it.index]);
            let workspace = |id: &crate::domain::Slug| {
                let rest = id.strip_prefix(&*it.shared().id).unwrap_or_default();
                rest.strip_prefix('-').unwrap_or(DEFAULT_WORKSPACE).to_owned()
            };
            if env_file::from_process(env_file::ENVIRONMENT).is_none() {
                root.workspace_pins = WorkspacePins {
                    is_pinned: calls.iter().any(|call| call.pinned_version().is_some()),
                    pinned_workspaces: it.answer.pinned_workspaces.iter().map(workspace).collect(),
                };
            }
            for call in calls {
                has_moved[it.index] |= call.take_pin(root);
            }
        }
        self.resolve(asking, gated, |index| has_moved[index]).await
    }

    async fn asking_roots(
        &self,
        estate: &Estate,
        roots: &[Root],
        gated: &[Vec<GatedCall>],
        findings: &mut Findings,
    ) -> Result<Vec<AskingRoot>> {
        let (mut asking, mut claimed) = (Vec::new(), HashMap::new());
        for (index, root) in roots
            .iter()
            .enumerate()
            .filter(|(index, _)| gated[*index].iter().any(|it| !it.wanted().is_empty()))
        {
            match root.environment(estate) {
                Err(error) => findings.refuse(self.level, error.sentences()),
                Ok(environment) => {
                    if let Some(other) = claimed.insert(environment.name.clone(), root) {
                        findings.refuse(
                            self.level,
                            shared_environment(&root.label(), &other.label(), &environment.name)
                                .sentences(),
                        );
                    }
                    let confirmed = self.confirmations(root, &environment.name, findings).await?;
                    asking.push(AskingRoot {
                        index,
                        environment,
                        confirmed,
                        answer: EnvironmentAnswer::default(),
                    });
                }
            }
        }
        Ok(asking)
    }

    /// Fills in the answers for the chosen roots.
    async fn resolve(
        &self,
        asking: &mut [AskingRoot],
        gated: &mut [Vec<GatedCall>],
        is_chosen: impl Fn(usize) -> bool,
    ) -> Result<()> {
        let mut chosen = asking.iter_mut().filter(|it| is_chosen(it.index)).collect_vec();
        let question = |it: &&mut AskingRoot| {
            let modules = gated[it.index].iter().flat_map(GatedCall::wanted).unique().collect();
            EnvironmentQuestion {
                confirm_defective_version_uuids: it.confirmed.clone(),
                workspaces_of: Some(it.shared().id.clone()),
                ..EnvironmentQuestion::new(&it.environment.name, modules)
            }
        };
        let questions = chosen.iter().map(question).collect_vec();
        let answers = self.identifier.ask(questions.clone()).await?;
        for ((it, question), (answer, resolutions)) in chosen.iter_mut().zip(questions).zip(answers)
        {
            let by_request: HashMap<_, _> = question.modules.into_iter().zip(resolutions).collect();
            for call in &mut gated[it.index] {
                let own = call.wanted().iter().map(|it| Arc::clone(&by_request[it])).collect();
                call.take_answers(own, self.level);
            }
            it.answer = answer;
        }
        Ok(())
    }

    /// Each item is a version's UUID, or `module@version`.
    async fn confirmations(
        &self,
        root: &Root,
        environment: &EnvironmentRef,
        findings: &mut Findings,
    ) -> Result<Vec<Uuid>> {
        let mut uuids = Vec::new();
        let in_process = env_file::from_process(env_file::CONFIRM_DEFECTIVE).unwrap_or_default();
        let in_process = in_process.split([',', ' ']).filter(|it| !it.is_empty());
        let in_file = root.env.list(env_file::CONFIRM_DEFECTIVE);
        let items = (in_process.map(|it| (it, env_file::CONFIRM_DEFECTIVE.to_owned())))
            .chain(in_file.map(|it| (it, root.env.place(env_file::CONFIRM_DEFECTIVE))));
        for (item, place) in items.collect_vec() {
            let named = item
                .split_once('@')
                .and_then(|(module, tag)| naming::slug(module).ok().zip(tags::number(tag, None)));
            let found = match named {
                Some((module, number)) => Error::optional(
                    self.identifier
                        .orchestrator
                        .version_in(environment, &(&module).into(), &(&number).into())
                        .await,
                )?
                .map(|version| version.uuid),
                None => item.parse().ok(),
            };
            match found {
                Some(uuid) => uuids.push(uuid),
                None => findings.refuse(self.level, format!(
                    "{place}: each item must be a version's UUID, or MODULE@VERSION of a published one"
                )),
            }
        }
        Ok(uuids)
    }
}

impl Identifier {
    pub(super) async fn ask(
        &self,
        questions: Vec<EnvironmentQuestion>,
    ) -> Result<Vec<(EnvironmentAnswer, Vec<Arc<Resolution>>)>> {
        // Half the limit keeps a request below that on its size too.
        let widest = questions.iter().map(|it| 1 + it.modules.len()).max().unwrap_or(1);
        let mut answers = Vec::new();
        for chunk in questions.chunks((limits::FLEET_ITEMS / 2 / widest).clamp(1, 5_000)) {
            let request = FleetRequest { environments: chunk.into() };
            let all = self.orchestrator.resolve_fleet(&request).await?;
            let resolutions = all.resolutions.into_iter().map(Arc::new).collect_vec();
            for answer in all.environments {
                let own =
                    answer.modules.iter().filter_map(|&index| resolutions.get(index).cloned());
                let own = own.collect_vec();
                answers.push((answer, own));
            }
        }
        if !answers.iter().map(|(_, it)| it.len()).eq(questions.iter().map(|it| it.modules.len())) {
            return Err(Error::internal("the server did not answer for every module"));
        }
        Ok(answers)
    }
}
