//! The nets that the swarm starts from.

use crate::log::{Activity, Variants};
use crate::mine::blocks::{self, Filter};
use crate::mine::{MineError, MineOptions, MinerKind, heuristics, mine};
use crate::model::matrix::{CausalMatrix, TaskId};
use crate::model::saved::{Model, SavedAutomaton};

const fn filter(activities: f64, arcs: f64, concurrency: Option<f64>) -> Filter {
    Filter { activities, arcs, concurrency }
}

/// For each island, a state machine or a net with blocks, which takes one pass over the log for each level.
const QUICK: [Filter; 4] =
    [filter(0.05, 0.3, None), filter(0.1, 0.6, None), filter(0.02, 0.15, None), filter(0.05, 0.3, Some(0.4))];

/// Seeds near perfect fitness, for the search for brevity.
const FITTING: [Filter; 4] = [
    filter(0.0, 0.02, None),
    filter(0.02, 0.05, Some(0.05)),
    filter(0.06, 0.1, Some(0.2)),
    filter(0.0, 0.0, Some(0.01)),
];

/// A slower seed with more arcs than this takes long to measure, and is far too imprecise to be of use.
pub const MOST_ARCS: usize = 1000;

/// The Heuristics Miner keeps every activity, and is hardly ever sound with more than this many.
const HEURISTIC_ACTIVITIES: usize = 100;

/// Steps of an automaton that are less likely than this are left out of its net.
const RARE_STEPS: [f64; 3] = [0.03, 0.08, 0.2];

pub fn quick(log: &Variants, island: u32) -> Option<CausalMatrix> {
    QUICK.get(island as usize).map(|&filter| blocks::discover(log, filter))
}

/// The slower seeds of `island`. Quotients have at most `quotient_tasks` tasks, and are left out without that.
pub fn thorough(log: &Variants, island: u32, quotient_tasks: Option<usize>) -> Vec<CausalMatrix> {
    if super::knob("FORCEQ", 0.0) > 0.0 {
        return quotients(log, quotient_tasks.unwrap() - 6);
    }
    let mut seeds: Vec<_> =
        FITTING.get(island as usize).map(|&filter| blocks::discover(log, filter)).into_iter().collect();
    if island == 1 && log.activities().len() <= HEURISTIC_ACTIVITIES {
        seeds.push(heuristics::discover(log));
    }
    if let Some(tasks) = quotient_tasks.filter(|_| island == 0) {
        seeds.extend(quotients(log, tasks));
    }
    seeds
}

fn quotients(log: &Variants, tasks: usize) -> Vec<CausalMatrix> {
    let options = MineOptions { miner: MinerKind::Skeletal, effort: super::knob("SK", 0.03), ..MineOptions::default() };
    let models = mine(log, &options).map_or_else(|_| Vec::new(), |front| front.models);
    let automata =
        models.iter().filter_map(|model| if let Model::Automaton(automaton) = model { Some(automaton) } else { None });
    let largest = automata.filter(|automaton| automaton.states.len() <= tasks + 6).next_back();
    largest.iter().flat_map(|automaton| RARE_STEPS.map(|rare| state_machine(automaton, rare, log))).flatten().collect()
}

/// The automaton's states as tasks, with its likely steps.
fn state_machine(automaton: &SavedAutomaton, rare: f64, log: &Variants) -> Option<CausalMatrix> {
    let labels = automaton.states.iter().skip(2).map(|state| activity(log, state.label.as_ref()?));
    let mut matrix = CausalMatrix::unconnected(labels);
    for step in automaton.arcs.iter().filter(|step| step.probability >= rare) {
        matrix.connect(step.from as TaskId, step.to as TaskId);
    }
    matrix.trim().then_some(matrix)
}

fn activity(log: &Variants, name: &String) -> Option<Activity> {
    log.activities().binary_search(name).ok().map(|index| index as Activity)
}

/// The user's net, without the tasks whose activities `log` does not have. An automaton is no use here.
pub fn given(model: Option<&Model>, log: &Variants) -> Result<Option<CausalMatrix>, MineError> {
    let Some(Model::Net(net)) = model else { return Ok(None) };
    let (mut matrix, names) = net.to_matrix().map_err(|damage| MineError::Options(damage.to_string()))?;
    for task in matrix.ids() {
        let Some(own) = matrix.label(task) else { continue };
        match activity(log, &names[own as usize]) {
            Some(known) => matrix.tasks[usize::from(task)].label = Some(known),
            None => matrix.bypass(task),
        }
    }
    Ok((matrix.trim() && matrix.is_consistent()).then_some(matrix))
}
