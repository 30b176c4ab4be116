//! The nets that the swarm starts from.
//!
//! Skeletal quotients are not among them: the swarm's own splits and sums reach the same copies in less time.

use super::schedule::ISLANDS;
use crate::log::{Activity, Variants};
use crate::mine::blocks::{self, Filter};
use crate::mine::heuristics;
use crate::model::follows::{Follows, task_of};
use crate::model::matrix::{CausalMatrix, END, START};
use crate::model::saved::Model;

const fn filter(activities: f64, arcs: f64, concurrency: Option<f64>) -> Filter {
    Filter { activities, arcs, concurrency }
}

/// For each island, a state machine or a net with blocks, which takes one pass over the log for each level.
const QUICK: [Filter; ISLANDS as usize] =
    [filter(0.05, 0.3, None), filter(0.1, 0.6, None), filter(0.02, 0.15, None), filter(0.05, 0.3, Some(0.4))];

/// Seeds near perfect fitness, for the search for brevity.
const FITTING: [Filter; ISLANDS as usize] = [
    filter(0.0, 0.02, None),
    filter(0.02, 0.05, Some(0.05)),
    filter(0.06, 0.1, Some(0.2)),
    filter(0.0, 0.0, Some(0.01)),
];

/// A slower seed with more arcs than this takes long to measure, and is far too imprecise to be of use.
const MOST_ARCS: usize = 1000;

/// The Heuristics Miner keeps every activity, and is hardly ever sound with more than this many.
const HEURISTIC_ACTIVITIES: usize = 100;

/// For each island, the share of the cases below which the Heuristics Miner's log leaves a step out. It finds
/// overlapping subsets, which blocks cannot, but a little noise makes its net unsound.
const RARE: [f64; ISLANDS as usize] = [0.0, 0.01, 0.02, 0.035];

/// The seed that `island` measures first.
pub fn quick(log: &Variants, island: u32) -> CausalMatrix {
    blocks::discover(log, QUICK[island as usize])
}

/// The slower seeds of `island`.
pub fn thorough(log: &Variants, island: u32) -> Vec<CausalMatrix> {
    let usual =
        (log.activities().len() <= HEURISTIC_ACTIVITIES).then(|| without_rare_steps(log, RARE[island as usize]));
    let heuristic = usual.filter(|usual| 2 * usual.cases() > log.cases()).map(|usual| heuristics::discover(&usual));
    let seeds = heuristic.into_iter().chain([blocks::discover(log, FITTING[island as usize])]);
    seeds.filter(|matrix| matrix.arcs().count() <= MOST_ARCS).collect()
}

/// The cases in which each activity follows the last as it does in at least a `share` of the cases.
fn without_rare_steps(log: &Variants, share: f64) -> Variants {
    let (follows, fewest) = (Follows::new(log), share * log.cases() as f64);
    let is_usual = |trace: &[Activity]| {
        let tasks = trace.iter().map(|&activity| task_of(activity));
        let mut steps = [START].into_iter().chain(tasks.clone()).zip(tasks.chain([END]));
        steps.all(|(from, to)| follows.count(from, to) as f64 >= fewest)
    };
    log.with_traces(log.iter().filter(|variant| is_usual(variant.trace)).map(|variant| (variant.trace, variant.count)))
}

/// The user's net, without the tasks whose activities `log` does not have. An automaton is no use here.
pub fn given(model: Option<&Model>, log: &Variants) -> Option<CausalMatrix> {
    let Some(Model::Net(net)) = model else { return None };
    let (mut matrix, vocabulary) = CausalMatrix::load(net, log.activities());
    for task in matrix.ids() {
        if matrix.label(task).is_some_and(|activity| !vocabulary.is_logged(activity)) {
            matrix.bypass(task);
        }
    }
    (matrix.trim() && matrix.is_consistent()).then_some(matrix)
}
