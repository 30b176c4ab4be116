//! Chooses the net to show first, and those around it on the front.
//!
//! That is the net with the best score, except where the net with the shortest description is clearly shorter and
//!
//! - scores almost as well, so that the other's further arcs only trace noise; or
//! - codes the log in fewer bits than its own statistics do. A net can only do that if it has found real concurrency,
//!   which precision punishes: most orders of parallel branches never occur in a log.

use super::archive::Archive;
use super::goal::{Objective, Particle};
use super::judge::MOST_PREFIXES;
use crate::log::{Activity, Variants};
use rustc_hash::FxHashMap;

/// The share of the best-scoring net's bits that is clearly shorter.
const CLEARLY_SHORTER: f64 = 0.95;
/// The F-score that may be given up to leave noise out, if that saves half of the arcs. It falls with the square of
/// a smaller saving, since noise takes many arcs to trace and a real rare path few.
const NOISE: f64 = 0.01;
/// The most models on the front. Each is aligned with the whole log, so a very large log gets fewer.
const FRONT_MODELS: usize = 24;
const FEWEST_FRONT_MODELS: usize = 6;

pub struct Picker {
    /// The bits for each case of a second-order Markov chain.
    chain_bits: f64,
    heeds_brevity: bool,
}

impl Picker {
    pub fn new(log: &Variants, heeds_brevity: bool) -> Self {
        Self { chain_bits: chain_bits(log) / log.cases() as f64, heeds_brevity }
    }

    /// The archive must not be empty.
    pub fn pick<'a>(&self, archive: &'a Archive, objective: &Objective) -> &'a Particle {
        let best = archive.best.as_ref().expect("the first seeds are state machines, which are sound");
        let is_preferred = |briefest: &&Particle| {
            objective.admits(&briefest.measures)
                && objective.bits(&briefest.measures) < CLEARLY_SHORTER * objective.bits(&best.measures)
                && self.is_within(1.0, briefest, best, objective)
        };
        archive.briefest.as_ref().filter(is_preferred).unwrap_or(best)
    }

    /// Whether the briefest net is close enough to being picked to be worth more work.
    pub fn wants_brevity(&self, archive: &Archive, objective: &Objective) -> bool {
        let pair = archive.briefest.as_ref().zip(archive.best.as_ref());
        pair.is_some_and(|(briefest, best)| self.is_within(1.15, briefest, best, objective))
    }

    fn is_within(&self, slack: f64, briefest: &Particle, best: &Particle, objective: &Objective) -> bool {
        let loss = best.measures.quality.f_score() - briefest.measures.quality.f_score();
        let saved = 1.0 - f64::from(briefest.measures.arcs) / f64::from(best.measures.arcs);
        let is_concurrent = !briefest.matrix.is_sequential();
        self.heeds_brevity
            && (loss <= slack * NOISE * (4.0 * saved * saved.abs()).min(1.0)
                || is_concurrent && objective.bits(&briefest.measures) < slack * self.chain_bits)
    }
}

/// The log under its own second-order Markov chain, with one symbol's bits to name each step that occurs.
fn chain_bits(log: &Variants) -> f64 {
    let mut counts: FxHashMap<[Activity; 3], u64> = FxHashMap::default();
    for variant in log.iter() {
        let mut window = [Activity::MAX; 3];
        for &next in variant.trace.iter().chain([&Activity::MAX]) {
            window = [window[1], window[2], next];
            *counts.entry(window).or_default() += u64::from(variant.count);
        }
    }
    let mut steps: Vec<_> = counts.into_iter().collect();
    steps.sort_unstable();
    let symbol_bits = libm::log2(log.activities().len() as f64 + 1.0);
    let context_bits = |steps: &[([Activity; 3], u64)]| {
        let total = steps.iter().map(|&(_, count)| count as f64).sum::<f64>();
        steps.iter().map(|&(_, count)| symbol_bits + count as f64 * libm::log2(total / count as f64)).sum::<f64>()
    };
    steps.chunk_by(|a, b| a.0[..2] == b.0[..2]).map(context_bits).sum()
}

/// The front with `pick` in it, smallest first, and the index of `pick`. Where there are too many nets, those go
/// that add least: the area of size and score that each alone covers.
pub fn front_around<'a>(
    pick: &'a Particle,
    archive: &'a Archive,
    objective: &Objective,
    log: &Variants,
) -> (Vec<&'a Particle>, usize) {
    let most = (FRONT_MODELS * MOST_PREFIXES / log.prefixes()).clamp(FEWEST_FRONT_MODELS, FRONT_MODELS);
    let has_activity = |particle: &&Particle| particle.matrix.tasks.iter().any(|task| task.label.is_some());
    let mut front: Vec<_> =
        archive.front.iter().filter(has_activity).filter(|p| p.measures.arcs != pick.measures.arcs).collect();
    let log_error = |particle: &Particle| libm::log(1.001 - objective.score(&particle.measures));
    while front.len() >= most {
        let worth = |&index: &usize| {
            let [smaller, own, larger] = [front[index - 1], front[index], front[index + 1]];
            (log_error(smaller) - log_error(own))
                * libm::log(f64::from(larger.measures.arcs) / f64::from(own.measures.arcs))
        };
        let least = (1..front.len() - 1).min_by(|a, b| worth(a).total_cmp(&worth(b)));
        front.remove(least.unwrap_or(0));
    }
    let index = front.partition_point(|particle| particle.measures.arcs < pick.measures.arcs);
    front.insert(index, pick);
    (front, index)
}
