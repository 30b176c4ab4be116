//! What the swarm values in a net. The search knows only the trait: it lowers a net's misfit plus a price times its
//! size, and other prices than 1 give the rest of the front.

mod choices;
mod description;
mod deviations;
mod score;

pub use description::{DescriptionLength, MANY_ACTIVITIES, MOST_BOXES, most_copies};
pub use score::WeightedScore;

use super::sample::Sample;
use crate::conform::align::tree::AlignmentTree;
use crate::conform::measures::precision::RunTree;
use crate::conform::measures::quality::Quality;
use crate::log::Variants;
use crate::model::matrix::CausalMatrix;
use serde::{Deserialize, Serialize};

/// A sound net, aligned with a log or a sample of it.
pub struct Aligned<'a> {
    pub matrix: &'a CausalMatrix,
    /// Of the Petri net.
    pub arcs: u32,
    pub sample: &'a Sample,
    pub alignments: &'a AlignmentTree,
    pub quality: Quality,
    pub runs: &'a RunTree,
}

impl Aligned<'_> {
    /// An activity is explained if the alignments match half of its events. This is the sum over the `common` ones of
    /// the share that each lacks of that.
    fn unexplained(&self, is_common: &[bool]) -> f64 {
        let all = self.sample.events.iter().zip(self.alignments.unmatched_events(&self.sample.log)).zip(is_common);
        let common = all.filter(|&((&events, _), &is_common)| is_common && events > 0);
        common.map(|((&events, unmatched), _)| (unmatched as f64 / events as f64 - 0.5).max(0.0)).sum()
    }
}

/// An objective's verdict. Lower is better, and all is on about the scale of an F-score, so that one temperature
/// suits every objective.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Costs {
    pub misfit: f64,
    pub size: f64,
    /// For what the default net must heed, and the others on the front need not.
    pub penalty: f64,
}

impl Costs {
    /// What a search lowers. No price means the default net's.
    pub fn loss(&self, price: Option<f64>) -> f64 {
        self.misfit + price.map_or(self.size + self.penalty, |price| price * self.size)
    }
}

pub trait Objective {
    /// Adds the work that it takes to `work`.
    fn costs(&self, net: &Aligned, work: &mut u64) -> Costs;

    /// How many tasks `matrix` has past what any net on the front may have.
    fn surplus(&self, matrix: &CausalMatrix) -> usize;

    /// The price of size at the simple end of the front.
    fn highest_price(&self) -> f64;

    /// How long a search needs, against the usual.
    fn effort(&self) -> f64;
}

/// For each activity, whether it is in a `share` of the cases.
fn common_activities(log: &Variants, share: f64) -> Vec<bool> {
    let fewest = share * log.cases() as f64;
    log.cases_by_activity().into_iter().map(|cases| cases as f64 >= fewest).collect()
}

/// The length of a sequence with these counts of its symbols, by the estimator of Krichevsky and Trofimov.
fn adaptive_bits(counts: &[f64]) -> f64 {
    let prior = counts.len() as f64 / 2.0;
    let all = libm::lgamma(counts.iter().sum::<f64>() + prior) - libm::lgamma(prior);
    let each = counts.iter().map(|count| libm::lgamma(count + 0.5)).sum::<f64>() - 2.0 * prior * libm::lgamma(0.5);
    (all - each) / std::f64::consts::LN_2
}
