//! The root that a provider runs in, taken through the gate for its `deployment` resource.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use itertools::Itertools;

use super::gate::coverage::ApplyScope;
use super::gate::record::{ApplyOutcome, PendingApply, Recorder};
use super::roots::discovery::DirectoryCache;
use super::roots::env_file::{TAKE_OVER, is_set};
use super::roots::root::RootEnvironment;
use super::{CallIdentity, Estate, Findings, Identifier, RootPaths, Survey};
use crate::domain::environments::{Deployment, EnvironmentRef};
use crate::domain::packages::is_configuration;
use crate::domain::{GateLevel, fingerprint};
use crate::error::{Error, Result};
use crate::format::hcl::{Group, TokenKind};

const RESOURCE_TYPE: &str = "platform-orchestrator_deployment";

pub struct DeployedRoot {
    survey: Survey,
    identifier: Identifier,
}

impl DeployedRoot {
    /// The one in the working directory. `gate` beats that of any `estate.toml`.
    pub fn read(
        identifier: Identifier,
        name: EnvironmentRef,
        environment_type: Option<String>,
        gate: Option<GateLevel>,
    ) -> Result<Self> {
        let paths = RootPaths::of(Path::new("."))?;
        let mut estate = Estate::or_repository(&paths.named)?;
        estate.settings.gate = gate.or(estate.settings.gate);
        let mut survey = Survey::of_roots(estate, &DirectoryCache::default(), vec![paths], None);
        let Some(root) = survey.roots.first_mut() else {
            return Err(Error::invalid(survey.findings.errors.join("\n")));
        };
        if root.hooks.is_some() {
            return Err(Error::invalid(
                "this is a Terragrunt unit, whose own source a provider cannot see",
            )
            .hint("Use the hooks of `octl estate init` in place of this resource."));
        }
        root.takes_over = is_set(TAKE_OVER);
        root.declared_environment = Some(RootEnvironment {
            environment_type: environment_type.unwrap_or_else(|| name.id.to_string()),
            name,
            of_default_workspace: None,
            is_explicit: true,
        });
        Ok(Self { survey, identifier })
    }

    /// Once the apply has run, there is nothing left to refuse.
    pub async fn gate(&mut self, has_run: bool) -> Result<Findings> {
        let at_most = if has_run { GateLevel::Warn } else { GateLevel::Enforce };
        let level = self.survey.estate.settings.level().min(at_most);
        self.survey.gate_installed(self.identifier.clone(), level).await?;
        let mut findings = std::mem::take(&mut self.survey.findings);
        findings.attempt(self.check_block());
        Ok(findings)
    }

    /// `module@version` for each call that is one.
    pub fn modules(&self) -> BTreeMap<String, String> {
        let mut modules = BTreeMap::new();
        for it in self.survey.gated.iter().flatten() {
            let version = match &it.identity {
                CallIdentity::Version(module, numbers) => numbers.first().map(|it| (module, it)),
                CallIdentity::AnyOf { candidates, .. } => {
                    candidates.first().map(|it| (&it.module_id, &it.semantic_version))
                }
                _ => None,
            };
            modules.extend(
                version.map(|(module, number)| (it.call.key.clone(), format!("{module}@{number}"))),
            );
        }
        modules
    }

    /// Of each call's address and Terraform files. Other files are left out, as modules write some.
    pub fn fingerprint(&self) -> String {
        let mut calls = Vec::new();
        for call in self.survey.loaded.iter().flatten() {
            let evidence = call.evidence.as_ref().ok();
            let files =
                evidence.iter().flat_map(|it| &it.files).filter(|it| is_configuration(it.0));
            let source = evidence.and_then(|it| it.source.as_ref());
            let source = source.map(|it| (it.to_string(), &it.commit));
            calls.push((&call.key, source, files.collect_vec()));
        }
        fingerprint(&calls)
    }

    /// Whether the catalogue has no version of some module for the environment, as after its deletion.
    pub fn lacks_record(&self) -> bool {
        let calls = self.survey.gated.iter().flatten().filter(|it| it.release().is_some());
        calls.filter_map(|it| it.answer.as_ref()).any(|it| it.running.is_empty())
    }

    /// Only a replacement that depends on a module is deleted before that changes, and created after.
    fn check_block(&self) -> Result<()> {
        let is_ours =
            |it: &CallIdentity| !matches!(it, CallIdentity::Outside | CallIdentity::Pending);
        let calls = self.survey.gated.iter().flatten().filter(|it| is_ours(&it.identity));
        let needed: BTreeSet<_> = calls
            .filter_map(|it| it.call.key.split('.').next().filter(|name| !name.is_empty()))
            .map(|name| format!("module.{name}"))
            .collect();

        let directory = &self.survey.roots[0].directories[0];
        let blocks = directory.blocks("resource");
        let blocks =
            blocks.filter(|(_, it)| it.labels.first().is_some_and(|it| it == RESOURCE_TYPE));
        let Ok((file, block)) = blocks.exactly_one() else {
            return Err(Error::invalid(format!(
                "the root's own files must have exactly one {RESOURCE_TYPE}"
            ))
            .hint("It cannot stand in a module, as it records the whole root."));
        };
        let place = directory.place(file, block, "depends_on");
        for setting in ["create_before_destroy", "ignore_changes"] {
            if block.body.blocks_of("lifecycle").any(|it| it.body.attribute(setting).is_some()) {
                return Err(Error::invalid(format!(
                    "{place}: {setting} would switch the gate off"
                ))
                .hint("Remove it."));
            }
        }
        // What depends on it could pass its own `create_before_destroy` on to it.
        for kind in ["resource", "module", "data", "ephemeral", "locals", "provider"] {
            for (file, other) in directory.blocks(kind) {
                let code = file.hcl.contents(other);
                let refers = |at| {
                    code.word(at) == RESOURCE_TYPE
                        || file.is_json() && code.word(at).contains(RESOURCE_TYPE)
                };
                if (0..code.len()).any(refers) {
                    return Err(Error::invalid(format!(
                        "{}: this block depends on the {RESOURCE_TYPE}, which could make modules \
                         change before the gate has passed them",
                        directory.place(file, other, "depends_on")
                    ))
                    .hint("Refer to it only in an output."));
                }
            }
        }
        let list = file.hcl.value_of(block, "depends_on").and_then(|it| it.inside(Group::Brackets));
        let items = list.iter().flat_map(|it| it.split(|kind| kind == TokenKind::Symbol(b',')));
        let listed: BTreeSet<_> =
            items.map(|it| it.trimmed().string().unwrap_or_else(|| it.trimmed().name())).collect();
        if needed.is_subset(&listed) {
            return Ok(());
        }
        Err(Error::invalid(format!(
            "{place}: depends_on lacks {}, which could then change before the gate has passed it",
            needed.difference(&listed).join(", ")
        ))
        .hint(format!(
            "Write depends_on = [{}].",
            needed.union(&listed).filter(|it| !it.is_empty()).join(", ")
        )))
    }

    fn recorder(&self) -> Recorder<'_> {
        let (estate, root) = (&self.survey.estate, &self.survey.roots[0]);
        Recorder { identifier: &self.identifier, estate, root }
    }

    /// `None` while the gate is off. Before [`Self::gate`] it has no calls.
    fn scope(&self) -> Option<ApplyScope> {
        let calls = self.survey.loaded.first().cloned().unwrap_or_default();
        let is_on = self.survey.estate.settings.level() != GateLevel::Off;
        ApplyScope::of(&self.survey.roots[0], None, calls).filter(|_| is_on)
    }

    pub async fn record_start(&self) -> Result<Option<PendingApply>> {
        let Some(scope) = self.scope() else { return Ok(None) };
        self.recorder().start(&scope).await.map(Some)
    }

    pub async fn record_success(
        &self,
        started: Option<PendingApply>,
        findings: &mut Findings,
    ) -> Result<Option<Deployment>> {
        let Some(pending) = started.or_else(|| self.scope().map(PendingApply::unannounced)) else {
            return Ok(None);
        };
        self.recorder().finish(pending, ApplyOutcome::Succeeded, findings).await.map(Some)
    }
}
