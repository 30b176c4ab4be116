//! The nets that the swarm starts from.
//!
//! Skeletal quotients are not among them: the swarm's own splits and sums reach the same copies in less time.

use super::schedule::ISLANDS;
use crate::log::{Activity, Variants};
use crate::mine::blocks::{self, Filter};
use crate::mine::{MineError, heuristics};
use crate::model::matrix::CausalMatrix;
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

/// The seed that `island` measures first.
pub fn quick(log: &Variants, island: u32) -> CausalMatrix {
    blocks::discover(log, QUICK[island as usize])
}

/// The slower seeds of `island`.
pub fn thorough(log: &Variants, island: u32) -> Vec<CausalMatrix> {
    let heuristic = (island == 0 && log.activities().len() <= HEURISTIC_ACTIVITIES).then(|| heuristics::discover(log));
    let seeds = heuristic.into_iter().chain([blocks::discover(log, FITTING[island as usize])]);
    seeds.filter(|matrix| matrix.arcs().count() <= MOST_ARCS).collect()
}

/// The user's net, without the tasks whose activities `log` does not have. An automaton is no use here.
pub fn given(model: Option<&Model>, log: &Variants) -> Result<Option<CausalMatrix>, MineError> {
    let Some(Model::Net(net)) = model else { return Ok(None) };
    let (mut matrix, names) = net.to_matrix().map_err(|damage| MineError::Options(damage.to_string()))?;
    for task in matrix.ids() {
        let Some(own) = matrix.label(task) else { continue };
        match log.activities().binary_search(&names[own as usize]) {
            Ok(known) => matrix.tasks[usize::from(task)].label = Some(known as Activity),
            Err(_) => matrix.bypass(task),
        }
    }
    Ok((matrix.trim() && matrix.is_consistent()).then_some(matrix))
}
