//! What the swarm values in a net.

use crate::conform::measures::quality::Quality;
use crate::log::Variants;
use crate::model::matrix::CausalMatrix;
use serde::{Deserialize, Serialize};

/// An activity in this share of the cases must be explained...
const COMMON: f64 = 0.1;
/// ...which means that the alignments match this share of its events.
const EXPLAINED: f64 = 0.5;
/// The tasks that a net may have beyond one for each of the log's activities.
const EXTRA_TASKS: usize = 12;

/// In F-score: for an arc of the Petri net, for one of the causal net, and for a Petri net arc past the limit.
const ARC_PRICE: f64 = 0.00002;
const LINK_PRICE: f64 = 0.00006;
const EXCESS_ARC_PRICE: f64 = 0.005;
/// For a task, so that a parallel block beats copies that spell out its orders.
const TASK_PRICE: f64 = 0.00005;
/// Steep enough that explaining a common activity always pays.
const UNEXPLAINED_PRICE: f64 = 0.3;
/// The bits that say that a case has one more deviation, which is to be rare.
const DEVIATION_FLAG_BITS: f64 = 4.0;
/// For each case. In a large log an arc's own bits count for nothing, and any noise that recurs would earn one.
const LEAST_LINK_BITS: f64 = 0.06;
/// A silent or repeated task is as long as this many arcs: just more than the long-distance dependency that can
/// replace it.
const EXTRA_TASK_LINKS: f64 = 3.0;

/// The Petri net arcs that the default pick may have: 8 for each of the first 16 activities and 4 for each further
/// one, or 58 in any case.
fn arc_limit(activities: usize) -> u32 {
    (4 * activities + 4 * activities.min(16)).max(58) as u32
}

/// The deviations that a case of this alignment cost counts for. A cost of two is often one swap.
pub fn deviations(cost: u32) -> f64 {
    f64::from(cost) - if cost > 1 { 0.7 } else { 0.0 }
}

/// What an island searches for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Goal {
    /// The weighted F-score, less a price for each arc and task, with every common activity explained.
    Score,
    /// The weighted F-score within this many Petri net arcs, for the front.
    Within(u32),
    /// The fewest bits for the net and the log together. Precision punishes real concurrency, and this does not.
    Brevity,
}

/// What a net measures on a log or on a sample of it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Measures {
    pub quality: Quality,
    /// Of the Petri net.
    pub arcs: u32,
    /// The arcs of the causal net, which is what gets drawn. One that is in several subsets counts for more.
    pub links: u32,
    /// Start and end included.
    pub tasks: u32,
    /// The tasks that are silent or repeat another's activity.
    pub extra_tasks: u32,
    /// Whether it has few enough markings for the kernel, and so for a search for the best score.
    pub is_small: bool,
    /// The sum over common activities of how far each is from being explained.
    pub unexplained: f64,
    /// The mean bits that name a case's choices, with their frequencies known and without.
    pub choice_bits: f64,
    pub even_choice_bits: f64,
    /// The mean of [`deviations`] over the cases.
    pub deviations: f64,
}

/// A sound net with its measures on the whole log.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Particle {
    pub matrix: CausalMatrix,
    pub measures: Measures,
}

/// The goals, made concrete for one log.
pub struct Objective {
    fitness_weight: f64,
    /// Start and end included.
    pub max_tasks: usize,
    max_arcs: u32,
    is_common: Vec<bool>,
    deviation_bits: f64,
    /// An arc's bits, shared out over the cases.
    link_bits: f64,
    /// The bits of a case that is spelled out with no model.
    plain_bits: f64,
}

impl Objective {
    pub fn new(log: &Variants, fitness_weight: f64) -> Self {
        let (activities, cases) = (log.activities().len(), log.cases() as f64);
        let (symbol_bits, length) = (libm::log2(activities as f64 + 1.0), log.events() as f64 / cases + 1.0);
        Self {
            fitness_weight,
            max_tasks: activities + EXTRA_TASKS + 2,
            max_arcs: arc_limit(activities),
            is_common: log.cases_by_activity().into_iter().map(|with| with as f64 >= COMMON * cases).collect(),
            // A deviation needs its place, its activity, and the news that it is there.
            deviation_bits: libm::log2(length) + symbol_bits + DEVIATION_FLAG_BITS,
            link_bits: (2.0 * libm::log2(activities as f64 + 2.0) / cases).max(LEAST_LINK_BITS),
            plain_bits: length * symbol_bits,
        }
    }

    /// Higher is better. All goals are on about the scale of an F-score.
    pub fn value(&self, goal: Goal, measures: &Measures) -> f64 {
        let excess = |limit: u32| EXCESS_ARC_PRICE * f64::from(measures.arcs.saturating_sub(limit));
        let price = ARC_PRICE * f64::from(measures.arcs)
            + LINK_PRICE * f64::from(measures.links)
            + TASK_PRICE * f64::from(measures.tasks);
        match goal {
            Goal::Score => {
                self.score(measures) - price - excess(self.max_arcs) - UNEXPLAINED_PRICE * measures.unexplained
            }
            Goal::Within(limit) => self.score(measures) - price - excess(limit),
            Goal::Brevity => 1.0 - self.bits(measures) / self.plain_bits,
        }
    }

    /// How far `tasks` is past the limit, with each further task counting for more.
    pub fn surplus(&self, tasks: usize) -> f64 {
        let extra = tasks.saturating_sub(self.max_tasks) as f64;
        extra * (0.8 + 0.2 * extra)
    }

    /// The weighted F-score.
    pub fn score(&self, measures: &Measures) -> f64 {
        measures.quality.weighted(self.fitness_weight)
    }

    /// Whether a net may be the default pick.
    pub fn admits(&self, measures: &Measures) -> bool {
        measures.unexplained == 0.0 && measures.arcs <= self.max_arcs
    }

    /// The description length of net and log, for each case.
    pub fn bits(&self, measures: &Measures) -> f64 {
        self.net_bits(measures) + self.log_bits(measures)
    }

    /// The bits of the net, shared out over the cases.
    pub fn net_bits(&self, &Measures { links, arcs, extra_tasks, .. }: &Measures) -> f64 {
        self.link_bits * (f64::from(links) + 0.25 * f64::from(arcs) + EXTRA_TASK_LINKS * f64::from(extra_tasks))
    }

    /// The bits of a case, given the net.
    pub fn log_bits(&self, measures: &Measures) -> f64 {
        measures.choice_bits + self.deviation_bits * measures.deviations
    }

    /// The same with no frequencies to help, so that only the net's structure counts.
    pub fn even_log_bits(&self, measures: &Measures) -> f64 {
        measures.even_choice_bits + self.deviation_bits * measures.deviations
    }

    /// What one more arc changes the value of [`Goal::Brevity`] by.
    pub fn link_worth(&self) -> f64 {
        self.link_bits / self.plain_bits
    }

    /// [`Measures::unexplained`], from the events of each activity and those among them that are not matched.
    pub fn unexplained(&self, events: &[u64], unmatched: &[u64]) -> f64 {
        let common =
            events.iter().zip(unmatched).zip(&self.is_common).filter(|&((&events, _), &common)| common && events > 0);
        common.map(|((&events, &unmatched), _)| (unmatched as f64 / events as f64 - (1.0 - EXPLAINED)).max(0.0)).sum()
    }
}
