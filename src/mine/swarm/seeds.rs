//! The nets that the swarm starts from, beside the one that is joined from threads.
//!
//! Skeletal quotients are not among them: the swarm's own splits and sums reach the same copies in less time.

use super::flock::Flock;
use super::knowledge::Knowledge;
use super::schedule::ISLANDS;
use crate::collections::sort::sort_by_key;
use crate::log::{Activity, Variants};
use crate::mine::threads::Projection;
use crate::mine::{follows_net, heuristics};
use crate::model::follows::{Follows, task_of};
use crate::model::matrix::{CausalMatrix, END, START};
use crate::model::saved::Model;
use std::cmp::Reverse;

/// For each island, the share of the cases that an activity needs, and the share of its source's most frequent arc
/// that an arc needs.
const THRESHOLDS: [(f64, f64); ISLANDS as usize] = [(0.05, 0.3), (0.1, 0.6), (0.02, 0.15), (0.01, 0.08)];

/// The same for the simple end of the front.
const SIMPLE: [(f64, f64); ISLANDS as usize] = [(0.15, 0.4), (0.25, 0.8), (0.35, 0.5), (0.55, 0.8)];

/// The same share for an arc within a thread, where no other thread blurs the counts.
const ROLE_ARCS: f64 = 0.08;

/// Only the most common activities are kept, since aligning takes memory in the square of the tasks.
const MOST_ACTIVITIES: usize = 1000;

/// The Heuristics Miner keeps every activity, and is hardly ever sound with more than this many.
const HEURISTIC_ACTIVITIES: usize = 100;

/// For each island, the share of the cases below which the Heuristics Miner's log leaves a step out. It finds
/// overlapping subsets, which blocks cannot, but a little noise makes its net unsound.
const RARE: [f64; ISLANDS as usize] = [0.0, 0.01, 0.02, 0.035];

/// `log` without the activities that are in less than a `share` of its cases.
pub fn common(log: &Variants, share: f64, knowledge: &Knowledge) -> Variants {
    let (cases, fewest) = (log.cases_by_activity(), share * log.cases() as f64);
    let mut common: Vec<usize> = (0..cases.len()).filter(|&a| cases[a] as f64 >= fewest).collect();
    sort_by_key(&mut common, |&activity| Reverse(cases[activity]));
    let mut is_common = vec![false; cases.len()];
    common.into_iter().take(MOST_ACTIVITIES).for_each(|activity| is_common[activity] = true);
    log.rewritten(|activity| (is_common[activity] || knowledge.is_kept(activity)).then_some(activity))
}

/// The state machine that `island` measures first.
pub fn first(flock: &Flock, island: usize) -> CausalMatrix {
    filtered(flock, THRESHOLDS[island])
}

pub fn simple(flock: &Flock, island: usize) -> CausalMatrix {
    filtered(flock, SIMPLE[island])
}

fn filtered(flock: &Flock, (activities, arcs): (f64, f64)) -> CausalMatrix {
    follows_net::discover(&common(&flock.sample.log, activities, &flock.knowledge), arcs)
}

/// A state machine with a task for each role of a thread.
pub fn by_role(thread: &Projection) -> CausalMatrix {
    let mut matrix = follows_net::discover(&thread.by_role, ROLE_ARCS);
    matrix.tasks.iter_mut().for_each(|task| task.label = task.label.map(|role| thread.merged[role]));
    matrix
}

pub fn heuristic(log: &Variants, island: usize) -> Option<CausalMatrix> {
    let usual = (log.activities().len() <= HEURISTIC_ACTIVITIES).then(|| without_rare_steps(log, RARE[island]))?;
    let mut matrix = (2 * usual.cases() > log.cases()).then(|| heuristics::discover(&usual))?;
    matrix.trim().then_some(matrix)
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

/// The user's net, without the tasks whose activities `log` does not have or the user hides. An automaton is no use here.
pub fn given(model: Option<&Model>, log: &Variants, knowledge: &Knowledge) -> Option<CausalMatrix> {
    let Some(Model::Net(net)) = model else { return None };
    let (mut matrix, vocabulary) = CausalMatrix::load(net, log.activities());
    for task in matrix.ids() {
        if matrix.label(task).is_some_and(|activity| !vocabulary.is_logged(activity) || knowledge.is_hidden(activity)) {
            matrix.bypass(task);
        }
    }
    (matrix.trim() && matrix.is_consistent()).then_some(matrix)
}
