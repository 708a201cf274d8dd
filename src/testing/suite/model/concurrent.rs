//! Clients that act at the same time. What they saw must fit some order in which the model could
//! have run their commands, one at a time and each between its request and its answer.

use std::collections::HashSet;
use std::sync::{Arc, Mutex};
use std::time::Instant;

use fastrand::Rng;

use super::{Model, ModelCommand, run};
use crate::testing::suite::world::*;

const CLIENTS: u64 = 4;
const COMMANDS_EACH: usize = 8;

on_every_backend!(every_history_is_linearizable);

#[derive(Debug)]
struct Observed {
    command: ModelCommand,
    sent: Instant,
    answered: Instant,
    was_accepted: bool,
}

struct Search<'a> {
    history: &'a [Observed],
    final_ledgers: [String; 2],
    tried: HashSet<(u64, String)>,
}

impl Search<'_> {
    /// `done` has a bit for each command that led to `model`.
    fn can_finish(&mut self, done: u64, model: &Model) -> bool {
        let left =
            || self.history.iter().enumerate().filter(move |(index, _)| done >> index & 1 == 0);
        let Some(first_answer) = left().map(|(_, it)| it.answered).min() else {
            return model.0.each_ref().map(|module| module.ledger()) == self.final_ledgers;
        };
        let next: Vec<_> = left().filter(|(_, it)| it.sent <= first_answer).collect();
        self.tried.insert((done, format!("{:?}", model.0)))
            && next.into_iter().any(|(index, it)| {
                let after = model.after(&it.command);
                after.is_some() == it.was_accepted
                    && self.can_finish(done | 1 << index, after.as_ref().unwrap_or(model))
            })
    }
}

/// `guess` follows what was accepted, so that most commands aim at something that exists.
async fn client(
    w: Arc<World>,
    names: [String; 2],
    guess: Arc<Mutex<Model>>,
    seed: u64,
) -> Vec<Observed> {
    let (mut rng, mut seen) = (Rng::with_seed(seed), Vec::new());
    while seen.len() < COMMANDS_EACH {
        let command = guess.lock().unwrap().random_command(&mut rng);
        // The suite sends this one as two requests.
        if matches!(command, ModelCommand::SetCatalogueStatus(..)) {
            continue;
        }
        let sent = Instant::now();
        let outcome = run(&w, &names, &command, &key()).await;
        let answered = Instant::now();
        assert!(!outcome.as_ref().is_err_and(|it| it.code.is_fault()), "{outcome:?}");
        let mut guess = guess.lock().unwrap();
        *guess = guess.after(&command).filter(|_| outcome.is_ok()).unwrap_or(guess.clone());
        seen.push(Observed { command, sent, answered, was_accepted: outcome.is_ok() });
    }
    seen
}

async fn every_history_is_linearizable(w: World) {
    let (w, histories) = (Arc::new(w), if std::env::var_os("SOAK").is_some() { 500 } else { 10 });
    let (mut accepted, mut overlapping) = (0, 0);
    for seed in 0..histories {
        let (names, guess) = (["a", "b"].map(|name| format!("{name}{seed}")), Arc::default());
        for name in &names {
            w.add_module(name).await;
        }
        let start = |index| {
            tokio::spawn(client(
                Arc::clone(&w),
                names.clone(),
                Arc::clone(&guess),
                seed * CLIENTS + index,
            ))
        };
        let mut history = Vec::new();
        for client in (0..CLIENTS).map(start).collect::<Vec<_>>() {
            history.extend(client.await.unwrap());
        }
        let final_ledgers = [w.ledger(&names[0]).await, w.ledger(&names[1]).await];
        let mut search = Search { history: &history, final_ledgers, tried: HashSet::new() };
        assert!(search.can_finish(0, &Model::default()), "seed {seed}: {history:#?}");

        accepted += history.iter().filter(|it| it.was_accepted).count();
        let overlaps =
            |a: &&Observed| history.iter().any(|b| b.sent < a.sent && a.sent < b.answered);
        overlapping += history.iter().filter(overlaps).count();
    }
    println!("{histories} histories: {accepted} commands accepted, {overlapping} overlapping");
    assert!(accepted.min(overlapping) as u64 > 3 * histories);
}
