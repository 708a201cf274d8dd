//! Asks the catalogue what each call of some roots may run, in a few requests however many they are.

use super::gated_call::GatedCall;
use super::report::report;
use std::collections::HashMap;
use std::sync::Arc;

use itertools::Itertools;
use uuid::Uuid;

use super::identify::Identifier;
use crate::domain::environments::{
    EnvironmentAnswer, EnvironmentQuestion, EnvironmentRef, FleetRequest, Resolution,
};
use crate::domain::{naming, tags};
use crate::error::{Error, Result};
use crate::estate::roots::calls::RemoteCall;
use crate::estate::roots::env_file;
use crate::estate::roots::environment::{RootEnvironment, shared_environment};
use crate::estate::{Estate, Findings, GateLevel, Root};
use crate::limits;

pub struct CatalogueGate {
    pub identifier: Identifier,
    pub level: GateLevel,
}

/// A root that calls a module of the catalogue.
pub(super) struct AskingRoot {
    pub index: usize,
    pub environment: RootEnvironment,
    pub confirmed: Vec<Uuid>,
    pub exists: bool,
}

impl CatalogueGate {
    /// Checks the `calls` of each root, and moves markers to their pins and their commits.
    pub async fn check_calls(
        &self,
        estate: &Estate,
        roots: &mut [Root],
        calls: Vec<Vec<RemoteCall>>,
        findings: &mut Findings,
    ) -> Result<Vec<Vec<GatedCall>>> {
        let identities = self.identifier.calls(estate, calls.iter().flatten()).await?;
        let identify = |call: RemoteCall| GatedCall {
            identity: identities.of(&call.code),
            call,
            answer: None,
        };
        let mut gated = calls
            .into_iter()
            .map(|calls| calls.into_iter().map(identify).collect_vec())
            .collect_vec();
        let mut asking = self.asking_roots(estate, roots, &gated, findings).await?;

        let claims = self.resolve(&mut asking, &mut gated, |_| true).await?;
        let mut is_pinned = vec![false; roots.len()];
        for (index, calls) in gated.iter_mut().enumerate() {
            for call in calls {
                is_pinned[index] |= call.take_pin(&roots[index]);
            }
        }
        self.resolve(&mut asking, &mut gated, |index| is_pinned[index]).await?;

        for (it, recorded) in asking.iter().zip(claims) {
            if let Err(error) =
                roots[it.index].check_sole_claim(estate, &it.environment.name, recorded.as_deref())
            {
                self.level.refuse(findings, error.sentences());
            }
        }
        self.report_lost_pins(roots, &asking, &gated, findings).await?;
        for (root, calls) in roots.iter_mut().zip(&gated) {
            for it in calls {
                report(self.level, it, root, findings);
                it.move_marker(estate, root, findings);
            }
        }
        Ok(gated)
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
            .filter(|(index, _)| gated[*index].iter().any(|it| it.wanted().is_some()))
        {
            match root.environment(estate) {
                Err(error) => self.level.refuse(findings, error.sentences()),
                Ok(environment) => {
                    if let Some(other) = claimed.insert(environment.name.clone(), root) {
                        self.level.refuse(
                            findings,
                            shared_environment(&root.label(), &other.label(), &environment.name)
                                .sentences(),
                        );
                    }
                    let confirmed = self.confirmations(root, &environment.name, findings).await?;
                    asking.push(AskingRoot { index, environment, confirmed, exists: true });
                }
            }
        }
        Ok(asking)
    }

    /// Fills in the answers for the chosen roots, and returns which root each environment last recorded.
    async fn resolve(
        &self,
        asking: &mut [AskingRoot],
        gated: &mut [Vec<GatedCall>],
        is_chosen: impl Fn(usize) -> bool,
    ) -> Result<Vec<Option<String>>> {
        let mut chosen = asking.iter_mut().filter(|it| is_chosen(it.index)).collect_vec();
        let question = |it: &&mut AskingRoot| EnvironmentQuestion {
            project_id: it.environment.name.project.clone(),
            environment_id: it.environment.name.id.clone(),
            modules: gated[it.index].iter().filter_map(GatedCall::wanted).collect(),
            confirm_defective_version_uuids: it.confirmed.clone(),
        };
        let answers = self.ask(chosen.iter().map(question).collect()).await?;
        let mut claims = Vec::new();
        for (it, (environment, resolutions)) in chosen.iter_mut().zip(answers) {
            let asked = gated[it.index].iter_mut().filter(|call| call.wanted().is_some());
            asked.zip(resolutions).for_each(|(call, answer)| call.answer = Some(answer));
            it.exists = environment.exists;
            claims.push(environment.root);
        }
        Ok(claims)
    }

    pub(super) async fn ask(
        &self,
        questions: Vec<EnvironmentQuestion>,
    ) -> Result<Vec<(EnvironmentAnswer, Vec<Arc<Resolution>>)>> {
        // Half the limit keeps a request below that on its size too.
        let widest = questions.iter().map(|it| 1 + it.modules.len()).max().unwrap_or(1);
        let mut answers = Vec::new();
        for chunk in questions.chunks((limits::FLEET_ITEMS / 2 / widest).clamp(1, 5_000)) {
            let all = self
                .identifier
                .orchestrator
                .resolve_fleet(&FleetRequest { environments: chunk.into() })
                .await?;
            let resolutions = all.resolutions.into_iter().map(Arc::new).collect_vec();
            answers.extend(all.environments.into_iter().map(|it| {
                let own = it
                    .modules
                    .iter()
                    .filter_map(|&index| resolutions.get(index).cloned())
                    .collect_vec();
                (it, own)
            }));
        }
        if !answers.iter().map(|(_, it)| it.len()).eq(questions.iter().map(|it| it.modules.len())) {
            return Err(Error::internal("the server did not answer for every module"));
        }
        Ok(answers)
    }

    /// Each item is a version's UUID, or `module@version`.
    async fn confirmations(
        &self,
        root: &Root,
        environment: &EnvironmentRef,
        findings: &mut Findings,
    ) -> Result<Vec<Uuid>> {
        let mut uuids = Vec::new();
        for item in root.env.list(env_file::CONFIRM_DEFECTIVE) {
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
                None => self.level.refuse(findings, format!(
                    "{}: each item must be a version's UUID, or MODULE@VERSION of a published one",
                    root.env.place(env_file::CONFIRM_DEFECTIVE)
                )),
            }
        }
        Ok(uuids)
    }
}
