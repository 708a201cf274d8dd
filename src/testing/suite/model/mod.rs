//! Seeded random command sequences, run against a backend and against the reference model.

mod concurrent;
mod environments;
mod reference;

use std::collections::BTreeMap;

use fastrand::Rng;
use serde_json::{Value, json};

use self::reference::{ModelModule, NUMBERS};
use super::world::*;
use crate::domain::catalogue::CatalogueAction;
use crate::domain::versions::{Launch, Successor, Supersession, Transaction};
use crate::domain::{IdempotencyKey, Revision};
use crate::error::Result;
use crate::format::json::to_value;

const SEEDS: u64 = 24;
const COMMANDS: usize = 60;

on_every_backend!(the_backend_agrees_with_the_model);

#[derive(Clone, Copy, Debug)]
struct ModelMove {
    module: usize,
    number: &'static str,
    action: Action,
    revision: i64,
}

#[derive(Clone, Debug, strum::IntoStaticStr)]
enum ModelCommand {
    Publish(usize, &'static str),
    Launch(usize, &'static str, Action),
    Supersede(usize, &'static str),
    Graduate(ModelMove, &'static str),
    Act(ModelMove),
    Transact(Vec<ModelMove>),
    SetCatalogueStatus(usize, CatalogueAction),
}

#[derive(Clone, Default)]
struct Model([ModelModule; 2]);

impl Model {
    /// Mostly aims at what exists, with its present revision; otherwise little would be accepted.
    fn random_move(&self, rng: &mut Rng, module: usize) -> ModelMove {
        let versions = &self.0[module].versions;
        let recent =
            rng.choice(&versions[versions.len().saturating_sub(3)..]).filter(|_| rng.u8(..10) > 0);
        let (number, revision) =
            recent.map_or((rng.choice(NUMBERS).unwrap().0, 1), |v| (v.number, v.revision));
        let actions = [
            Action::Promote,
            Action::Promote,
            Action::Promote,
            Action::Restore,
            Action::Restore,
            Action::Deprecate,
            Action::MarkDefective,
        ];
        ModelMove {
            module,
            number,
            action: rng.choice(actions).unwrap(),
            revision: revision + i64::from(rng.u8(..12) == 0),
        }
    }

    fn random_command(&self, rng: &mut Rng) -> ModelCommand {
        let module = rng.usize(..2);
        let next = self.0[module].versions.len() + rng.usize(..3);
        let number = NUMBERS[next.saturating_sub(rng.usize(..2)) % NUMBERS.len()].0;
        match rng.u8(..40) {
            0..6 => ModelCommand::Publish(module, number),
            6..8 => {
                let action = rng.choice([
                    Action::Promote,
                    Action::Promote,
                    Action::Deprecate,
                    Action::MarkDefective,
                ]);
                ModelCommand::Launch(module, rng.choice(NUMBERS).unwrap().0, action.unwrap())
            }
            8..10 => ModelCommand::Supersede(module, number),
            10..14 => ModelCommand::Graduate(self.random_move(rng, module), number),
            14..32 => ModelCommand::Act(self.random_move(rng, module)),
            32..37 => ModelCommand::Transact(
                [module, usize::from(rng.u8(..8) > 0) ^ module]
                    .map(|m| self.random_move(rng, m))
                    .into(),
            ),
            37 => ModelCommand::SetCatalogueStatus(module, CatalogueAction::Archive),
            _ => ModelCommand::SetCatalogueStatus(module, CatalogueAction::Unarchive),
        }
    }

    fn after(&self, command: &ModelCommand) -> Option<Self> {
        let mut next = self.clone();
        let mut act = |m: &ModelMove| next.0[m.module].act(m.number, m.action, m.revision);
        match *command {
            ModelCommand::Act(m) => act(&m)?,
            ModelCommand::Transact(ref moves) if moves[0].module == moves[1].module => return None,
            ModelCommand::Transact(ref moves) => moves.iter().try_for_each(act)?,
            ModelCommand::Publish(module, number) => next.0[module].publish(number)?,
            ModelCommand::Launch(module, number, action) => {
                next.0[module].launch(number, action)?
            }
            ModelCommand::Supersede(module, number) => next.0[module].supersede(number)?,
            ModelCommand::Graduate(m, to) => next.0[m.module].graduate(m.number, m.revision, to)?,
            ModelCommand::SetCatalogueStatus(module, action) => {
                next.0[module].archived = action == CatalogueAction::Archive
            }
        }
        Some(next)
    }
}

async fn run(
    w: &World,
    names: &[String; 2],
    command: &ModelCommand,
    key: &IdempotencyKey,
) -> Result<Value> {
    let publication = |number| body(number, json!({}));
    Ok(match *command {
        ModelCommand::Publish(module, number) => {
            to_value(&w.publish(&id(&names[module]), &publication(number), key).await?)
        }
        ModelCommand::Launch(module, number, action) => {
            let command = Launch {
                version: publication(number),
                action,
                reason: id("now"),
                supersede_reason: None,
            };
            to_value(&w.launch(&id(&names[module]), &command, key).await?)
        }
        ModelCommand::Supersede(module, number) => {
            let command = Supersession { reason: id("next"), version: publication(number) };
            to_value(&w.supersede(&id(&names[module]), &command, key).await?)
        }
        ModelCommand::Graduate(m, to) => {
            let expected_prerelease_resource_version = Revision::new(m.revision).unwrap();
            let command = Successor {
                expected_prerelease_resource_version,
                reason: id("ready"),
                version: publication(to),
            };
            to_value(&w.graduate(&id(&names[m.module]), &id(m.number), &command, key).await?)
        }
        ModelCommand::Act(m) => to_value(
            &w.transition(
                &id(&names[m.module]),
                &id(m.number),
                m.action,
                &decision_at(m.revision),
                key,
            )
            .await?,
        ),
        ModelCommand::Transact(ref moves) => {
            let transitions = moves
                .iter()
                .map(|m| step(&names[m.module], m.number, m.action, m.revision))
                .collect();
            to_value(&w.transact(&Transaction { transitions }, key).await?)
        }
        ModelCommand::SetCatalogueStatus(module, action) => {
            to_value(&w.set_catalogue_status(&names[module], action).await?)
        }
    })
}

async fn the_backend_agrees_with_the_model(w: World) {
    let mut outcomes = BTreeMap::<(&str, bool), usize>::new();
    for seed in 0..SEEDS {
        let (mut rng, mut model) = (Rng::with_seed(seed), Model::default());
        let names = ["a", "b"].map(|name| format!("{name}{seed}"));
        for name in &names {
            w.add_module(name).await;
        }
        let mut accepted = Vec::new();
        for index in 0..COMMANDS {
            let (command, key) = (model.random_command(&mut rng), key());
            let (expected, outcome) =
                (model.after(&command), run(&w, &names, &command, &key).await);
            let context = format!(
                "seed {seed}, command {index}: {command:?} on {:?} gave {outcome:?}",
                model.0
            );
            assert_eq!(outcome.is_ok(), expected.is_some(), "{context}");
            assert!(!matches!(&outcome, Err(error) if error.code == Code::Internal), "{context}");
            *outcomes.entry(((&command).into(), outcome.is_ok())).or_default() += 1;
            model = expected.unwrap_or(model);
            if let (Ok(answer), false) =
                (outcome, matches!(command, ModelCommand::SetCatalogueStatus(..)))
            {
                accepted.push((command, key, answer));
            }
            if let Some((command, key, answer)) = rng.choice(&accepted).filter(|_| rng.u8(..6) == 0)
            {
                assert_eq!(
                    run(&w, &names, command, key).await.as_ref(),
                    Ok(answer),
                    "replay after {context}"
                );
            }
        }
        for (name, module) in names.iter().zip(&model.0) {
            assert_eq!(w.ledger(name).await, module.ledger(), "seed {seed}");
            let default = match module.holder("default") {
                Some(number) => Some(w.get(name, number).await.uuid),
                None => None,
            };
            assert_eq!(
                w.entry(&id(name)).await.unwrap().current_default_version_uuid,
                default,
                "seed {seed}"
            );
        }
    }
    // Every command was both accepted and refused often, except that archiving is never refused.
    assert!(outcomes.len() == 13 && outcomes.values().all(|&count| count >= 5), "{outcomes:?}");
}
