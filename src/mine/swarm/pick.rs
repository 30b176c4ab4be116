//! Chooses the net to show first, and those around it on the front.
//!
//! That is the net with the best score, except where the net with the shortest description
//!
//! - accounts for the log: it codes the cases in fewer bits than their own statistics do. A better score then comes
//!   from tracing noise, or the chance that some orders of parallel branches and some rounds of loops never occurred; or
//! - scores almost as well with far fewer arcs, and the other's further arcs do not shorten the log.

use super::archive::Archive;
use super::goal::{Measures, Objective, Particle};
use super::judge::MOST_PREFIXES;
use crate::log::{Activity, Variants};
use crate::mine::front::thin;
use rustc_hash::FxHashMap;

/// The share of another number of bits that is clearly shorter.
const CLEARLY_SHORTER: f64 = 0.95;
/// The F-score that may be given up to leave noise out, if that saves half of the arcs. It falls with the square of
/// a smaller saving, since noise takes many arcs to trace and a real rare path few.
const NOISE: f64 = 0.007;
/// The F-score that may be put down to chance, where a net beats the statistics without knowing any frequency. It is
/// limited because any loose net does so in a sparse log.
const CHANCE: f64 = 0.05;
/// How far from being picked the briefest net may be, and still be worth more work.
const PROMISING: f64 = 1.15;
/// The most models on the front. Each is aligned with the whole log, so a very large log gets fewer.
const FRONT_MODELS: usize = 24;
const FEWEST_FRONT_MODELS: usize = 6;

/// Where the net with the shortest description stands against the one with the best score.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    /// An ablation has switched brevity off.
    Ignored,
    Behind,
    Promising,
    /// It is picked, as the other only adds noise.
    Cleaner,
    /// It is picked, as it accounts for the log.
    Convincing,
}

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
        let is_briefest = self.standing(archive, objective) > Standing::Promising;
        let pick = if is_briefest { &archive.briefest } else { &archive.best };
        pick.as_ref().expect("the first seeds are state machines, which are sound")
    }

    pub fn standing(&self, archive: &Archive, objective: &Objective) -> Standing {
        let pair = archive.briefest.as_ref().zip(archive.best.as_ref()).filter(|_| self.heeds_brevity);
        let Some((briefest, Particle { measures: best, .. })) = pair else { return Standing::Ignored };
        let own = &briefest.measures;
        let beats_chain = |bits: f64| bits < self.chain_bits;
        let even_bits = objective.even_log_bits(own);
        let concurrent_bits = (!briefest.matrix.is_sequential()).then(|| even_bits + objective.net_bits(own));
        let has_real_concurrency =
            concurrent_bits.is_some_and(beats_chain) && objective.bits(own) < CLEARLY_SHORTER * objective.bits(best);
        // Where one net fits every case, too little is known to call any of them noise.
        let may_deviate = own.deviations == 0.0 || best.deviations > 0.0;
        let affordable = if beats_chain(even_bits) { CHANCE } else { NOISE };
        let accounts_for_log = beats_chain(objective.log_bits(own)) && may_deviate && loss(own, best) <= affordable;
        let is_close = concurrent_bits.is_some_and(|bits| beats_chain(bits / PROMISING))
            || beats_chain(objective.log_bits(own) / PROMISING) && loss(own, best) <= CHANCE;
        if objective.admits(own) && (has_real_concurrency || accounts_for_log) {
            Standing::Convincing
        } else if objective.admits(own) && is_cleaner(own, best, objective, 1.0) {
            Standing::Cleaner
        } else if is_close || is_cleaner(own, best, objective, PROMISING) {
            Standing::Promising
        } else {
            Standing::Behind
        }
    }
}

fn loss(briefest: &Measures, best: &Measures) -> f64 {
    best.quality.f_score() - briefest.quality.f_score()
}

fn is_cleaner(briefest: &Measures, best: &Measures, objective: &Objective, slack: f64) -> bool {
    let saved = (1.0 - f64::from(briefest.arcs) / f64::from(best.arcs)).max(0.0);
    loss(briefest, best) <= slack * NOISE * (4.0 * saved * saved).min(1.0)
        && slack * objective.log_bits(best) >= CLEARLY_SHORTER * objective.log_bits(briefest)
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
    thin(&mut front, most - 1, |smaller, own, larger| {
        (log_error(smaller) - log_error(own))
            * libm::log(f64::from(larger.measures.arcs) / f64::from(own.measures.arcs))
    });
    let index = front.partition_point(|particle| particle.measures.arcs < pick.measures.arcs);
    front.insert(index, pick);
    (front, index)
}
