//! Seeded random command sequences, run against a backend and against the reference model.

mod environments;
mod reference;

use std::collections::BTreeMap;

use fastrand::Rng;
use serde_json::{Value, json};

use self::reference::{Module, NUMBERS};
use super::world::*;
use crate::domain::catalogue::CatalogueAction;
use crate::domain::commands::{Successor, Supersession, Transaction};
use crate::domain::json::to_value;
use crate::domain::{IdempotencyKey, Result, Revision};

const SEEDS: u64 = 24;
const COMMANDS: usize = 60;

on_every_backend!(the_backend_agrees_with_the_model);

#[derive(Clone, Copy, Debug)]
struct Move {
    module: usize,
    number: &'static str,
    action: Action,
    revision: i64,
}

#[derive(Clone, Debug, strum::IntoStaticStr)]
enum Command {
    Publish(usize, &'static str),
    Supersede(usize, &'static str),
    Graduate(Move, &'static str),
    Act(Move),
    Transact(Vec<Move>),
    Shelve(usize, CatalogueAction),
}

#[derive(Clone, Default)]
struct Model([Module; 2]);

impl Model {
    /// Mostly aims at what exists, with its present revision; otherwise little would be accepted.
    fn random_move(&self, rng: &mut Rng, module: usize) -> Move {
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
        Move {
            module,
            number,
            action: rng.choice(actions).unwrap(),
            revision: revision + i64::from(rng.u8(..12) == 0),
        }
    }

    fn random_command(&self, rng: &mut Rng) -> Command {
        let module = rng.usize(..2);
        let next = self.0[module].versions.len() + rng.usize(..3);
        let number = NUMBERS[next.saturating_sub(rng.usize(..2)) % NUMBERS.len()].0;
        match rng.u8(..40) {
            0..8 => Command::Publish(module, number),
            8..10 => Command::Supersede(module, number),
            10..14 => Command::Graduate(self.random_move(rng, module), number),
            14..32 => Command::Act(self.random_move(rng, module)),
            32..37 => Command::Transact(
                [module, usize::from(rng.u8(..8) > 0) ^ module]
                    .map(|m| self.random_move(rng, m))
                    .into(),
            ),
            37 => Command::Shelve(module, CatalogueAction::Archive),
            _ => Command::Shelve(module, CatalogueAction::Unarchive),
        }
    }

    fn after(&self, command: &Command) -> Option<Self> {
        let mut next = self.clone();
        let mut act = |m: &Move| next.0[m.module].act(m.number, m.action, m.revision);
        match *command {
            Command::Act(m) => act(&m)?,
            Command::Transact(ref moves) if moves[0].module == moves[1].module => return None,
            Command::Transact(ref moves) => moves.iter().try_for_each(act)?,
            Command::Publish(module, number) => next.0[module].publish(number)?,
            Command::Supersede(module, number) => next.0[module].supersede(number)?,
            Command::Graduate(m, to) => next.0[m.module].graduate(m.number, m.revision, to)?,
            Command::Shelve(module, action) => {
                next.0[module].archived = action == CatalogueAction::Archive
            }
        }
        Some(next)
    }
}

async fn run(
    w: &World,
    names: &[String; 2],
    command: &Command,
    key: &IdempotencyKey,
) -> Result<Value> {
    let publication = |number| body(number, json!({}));
    Ok(match *command {
        Command::Publish(module, number) => {
            to_value(&w.publish(&id(&names[module]), &publication(number), key).await?)
        }
        Command::Supersede(module, number) => {
            let command = Supersession { reason: id("next"), version: publication(number) };
            to_value(&w.supersede(&id(&names[module]), &command, key).await?)
        }
        Command::Graduate(m, to) => {
            let expected_prerelease_resource_version = Revision::new(m.revision).unwrap();
            let command = Successor {
                expected_prerelease_resource_version,
                reason: id("ready"),
                version: publication(to),
            };
            to_value(&w.graduate(&id(&names[m.module]), &id(m.number), &command, key).await?)
        }
        Command::Act(m) => to_value(
            &w.transition(
                &id(&names[m.module]),
                &id(m.number),
                m.action,
                &because(m.revision),
                key,
            )
            .await?,
        ),
        Command::Transact(ref moves) => {
            let transitions = moves
                .iter()
                .map(|m| step(&names[m.module], m.number, m.action, m.revision))
                .collect();
            to_value(&w.transact(&Transaction { transitions }, key).await?)
        }
        Command::Shelve(module, action) => to_value(&w.shelve(&names[module], action).await?),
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
            if let (Ok(answer), false) = (outcome, matches!(command, Command::Shelve(..))) {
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
    assert!(outcomes.len() == 11 && outcomes.values().all(|&count| count >= 5), "{outcomes:?}");
}
