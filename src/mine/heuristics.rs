//! The Heuristics Miner of Weijters, van der Aalst and Alves de Medeiros, with its usual thresholds.
//!
//! An arc is kept if its dependency is high and near the best of its source, and every task keeps its best input and
//! output. Two neighbours on one side of a task are concurrent if they often follow each other; the subsets are
//! maximal groups of neighbours that are not. It makes one pass over the log, and the net may well be unsound.

use super::{IslandSearch, Progress};
use crate::bound::describe::describe;
use crate::log::{Activity, Variants};
use crate::model::follows::Follows;
use crate::model::matrix::{CausalMatrix, Condition, Side, Subset, TaskId};
use crate::model::saved::Model;

const DEPENDENCY: f64 = 0.9;
const RELATIVE_TO_BEST: f64 = 0.05;
const SHORT_LOOP: f64 = 0.9;
const CONCURRENCY: f64 = 0.1;

/// The heuristic net of `log`, with one task for each activity that lies between start and end.
pub fn discover(log: &Variants) -> CausalMatrix {
    let follows = Follows::new(log);
    let mut matrix = CausalMatrix::unconnected(Activity::below(log.activities().len()).map(Some));
    dependency_graph(&follows, matrix.tasks.len()).into_iter().for_each(|(from, to)| matrix.connect(from, to));
    for (task, side) in matrix.ids().flat_map(|task| Side::BOTH.map(|side| (task, side))) {
        let link = |other| if side == Side::Output { follows.count(task, other) } else { follows.count(other, task) };
        let exclusive = |a: TaskId, b: TaskId| {
            let loops = a == task || b == task || follows.alternation(a, b) >= SHORT_LOOP;
            let interleaved = 2 * follows.count(a, b).min(follows.count(b, a));
            loops || (interleaved as f64) < CONCURRENCY * (link(a) + link(b) + 1) as f64
        };
        let subsets = exclusive_groups(&matrix.neighbours(task, side), exclusive);
        matrix.edit(task, side, |condition| *condition = subsets);
    }
    matrix.trim();
    matrix
}

fn dependency_graph(follows: &Follows, tasks: usize) -> Vec<(TaskId, TaskId)> {
    let mut best_output = vec![f64::MIN; tasks];
    for (from, to, _) in follows.pairs().filter(|(from, to, _)| from != to) {
        best_output[usize::from(from)] = best_output[usize::from(from)].max(follows.precedence(from, to));
    }
    let loops = |task| follows.precedence(task, task) >= SHORT_LOOP;
    let is_kept = |from, to| {
        let dependency = follows.precedence(from, to);
        let is_short_loop = if from == to {
            loops(from)
        } else {
            !loops(from) && !loops(to) && follows.alternation(from, to) >= SHORT_LOOP
        };
        is_short_loop || dependency >= DEPENDENCY && dependency >= best_output[usize::from(from)] - RELATIVE_TO_BEST
    };
    let kept = follows.pairs().map(|(from, to, _)| (from, to)).filter(|&(from, to)| is_kept(from, to));
    // Trees of the best dependencies connect each task to start and end, which its best arcs alone may fail to do.
    let strength = |from, to, _| ((follows.precedence(from, to) + 1.0) * 1e9) as u64;
    kept.chain(super::follows_net::spanning_arcs(follows, strength)).collect()
}

/// Grows a maximal group of pairwise exclusive tasks around each exclusive pair, and each task, that none covers yet.
/// `tasks` are sorted.
fn exclusive_groups(tasks: &[TaskId], exclusive: impl Fn(TaskId, TaskId) -> bool) -> Condition {
    let mut groups = Condition::new();
    for (index, &a) in tasks.iter().enumerate() {
        let mut grouped_with_a = vec![false; usize::from(tasks[tasks.len() - 1]) + 1];
        let note =
            |grouped: &mut [bool], group: &Subset| group.iter().for_each(|&task| grouped[usize::from(task)] = true);
        groups.iter().filter(|group| group.contains(&a)).for_each(|group| note(&mut grouped_with_a, group));
        for &b in &tasks[index..] {
            if !grouped_with_a[usize::from(b)] && (a == b || exclusive(a, b)) {
                let mut group = Subset::from_slice(&[a, b]);
                for &task in tasks {
                    if group.iter().all(|&member| member != task && exclusive(member, task)) {
                        group.push(task);
                    }
                }
                note(&mut grouped_with_a, &group);
                groups.push(group);
            }
        }
    }
    groups
}

/// The miner as a search of one round.
pub(super) struct Heuristics(Model);

impl Heuristics {
    pub fn new(log: &Variants, held_out: Option<&Variants>) -> Self {
        Self(Model::Net(describe(&discover(log), log, held_out)))
    }
}

impl IslandSearch for Heuristics {
    type Island = ();
    type Report = ();

    fn islands(&self) -> u32 {
        1
    }

    fn island(&self, _: u32) {}

    fn advance(&self, (): &mut ()) {}

    fn absorb(&mut self, _: Vec<()>) -> Progress {
        let score = if let Model::Net(net) = &self.0 { net.f_score.unwrap_or(0.0) } else { 0.0 };
        Progress { fraction: 1.0, evaluations: 1, score, improved: true, done: true }
    }

    fn best(&self) -> Model {
        self.0.clone()
    }

    fn keep_improving(&mut self) {}
}
