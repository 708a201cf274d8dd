//! Timing and judging.

use std::time::Instant;

pub fn seconds<T>(work: impl FnOnce() -> T) -> f64 {
    let started = Instant::now();
    work();
    started.elapsed().as_secs_f64()
}

/// The median of `sample` for each contender. They take turns, so drift hits all alike.
pub fn medians<T, const N: usize>(
    rounds: usize,
    contenders: &[T; N],
    mut sample: impl FnMut(&T) -> f64,
) -> [f64; N] {
    let mut samples = [(); N].map(|()| Vec::new());
    for _ in 0..rounds {
        for (contender, samples) in contenders.iter().zip(&mut samples) {
            samples.push(sample(contender));
        }
    }
    samples.map(|mut samples| {
        samples.sort_by(f64::total_cmp);
        samples[samples.len() / 2]
    })
}

#[derive(Default)]
pub struct Scoreboard {
    pub missed: bool,
}

impl Scoreboard {
    pub fn at_most(&mut self, what: &str, figure: f64, limit: f64) {
        self.note(figure <= limit, &format!("{what}: {figure:.3} (at most {limit})"));
    }

    pub fn at_least(&mut self, what: &str, figure: f64, limit: f64) {
        self.note(figure >= limit, &format!("{what}: {figure:.3} (at least {limit})"));
    }

    fn note(&mut self, met: bool, line: &str) {
        self.missed |= !met;
        println!("{line} {}", if met { "ok" } else { "MISSED" });
    }
}
