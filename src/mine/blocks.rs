//! A first net from directly-follows counts: a state machine whose nodes are activities and parallel blocks.
//!
//! Two activities are concurrent if each often follows the other and they do not alternate as a loop. Activities
//! linked by concurrency form a block, and the frequent one-way arcs inside it tell its branches apart. The block
//! stands as one node in the directly-follows graph, and each branch is mined in the same way from the log's
//! projection on it. Every such net is sound by construction. Each level of nesting reads the log once more.

use crate::collections::union_find::UnionFind;
use crate::log::{Activity, Variants};
use crate::model::follows::{Follows, activity_of, task_of};
use crate::model::matrix::{CausalMatrix, END, START, Side, TaskId};
use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

/// How much to leave out, and whether to look for parallel blocks.
#[derive(Clone, Copy, Debug)]
pub struct Filter {
    /// Activities in a smaller share of the cases are left out.
    pub activities: f64,
    /// Arcs with a smaller share of their source's most frequent arc are left out, unless a node needs them.
    pub arcs: f64,
    /// Two activities are concurrent if the rarer order has this share of the more frequent one. None for no blocks.
    pub concurrency: Option<f64>,
}

/// Only the most common activities are kept, since aligning takes memory in the square of the tasks.
const MOST_ACTIVITIES: usize = 1000;

/// An arc inside a block joins its ends into one branch if it follows this share of the rarer end's events.
const BRANCH_ARC: f64 = 0.1;

/// Mines `log`, which must have a case.
pub fn discover(log: &Variants, filter: Filter) -> CausalMatrix {
    let cases = log.cases_by_activity();
    let fewest = filter.activities * log.cases() as f64;
    let mut kept: Vec<usize> = (0..cases.len()).filter(|&a| cases[a] as f64 >= fewest).collect();
    kept.sort_by_key(|&activity| Reverse(cases[activity]));
    let mut is_kept = vec![false; cases.len()];
    kept.into_iter().take(MOST_ACTIVITIES).for_each(|activity| is_kept[activity] = true);
    let log = project(log, |activity| is_kept[activity]);
    let mut matrix = CausalMatrix::unconnected([]);
    fill(&mut matrix, &log, (START, END), filter);
    matrix.dissolve_silent_tasks();
    matrix.trim();
    matrix
}

fn project(log: &Variants, keep: impl Fn(Activity) -> bool) -> Variants {
    rewrite(log, |trace| vec![trace.iter().copied().filter(|&activity| keep(activity)).collect()])
}

/// Replaces each trace by any number of others.
fn rewrite(log: &Variants, change: impl Fn(&[Activity]) -> Vec<Vec<Activity>>) -> Variants {
    let traces: Vec<_> =
        log.iter().flat_map(|v| change(v.trace).into_iter().map(move |trace| (trace, v.count))).collect();
    log.with_traces(traces.iter().map(|(trace, count)| (trace.as_slice(), *count)))
}

/// Adds the net of `log` between two tasks.
fn fill(matrix: &mut CausalMatrix, log: &Variants, (entry, exit): (TaskId, TaskId), filter: Filter) {
    let blocks = filter.concurrency.map_or_else(Vec::new, |balance| parallel_blocks(log, balance));
    // A block is known by the first activity of its first branch.
    let mut block_of = vec![None; log.activities().len()];
    for block in &blocks {
        block.iter().flatten().for_each(|&activity| block_of[activity] = Some(block[0][0]));
    }
    let same_block = |a: &Activity, b: &Activity| block_of[*a].is_some() && block_of[*a] == block_of[*b];
    let node = |activity: Activity| block_of[activity].unwrap_or(activity);
    let outline =
        Follows::new(&rewrite(log, |trace| vec![trace.chunk_by(same_block).map(|run| node(run[0])).collect()]));

    // For each node, the task that arcs enter and the one that they leave.
    let mut ends = BTreeMap::from([(START, (entry, entry)), (END, (exit, exit))]);
    for activity in Activity::below(log.activities().len()).filter(|&a| outline.successors(task_of(a)).next().is_some())
    {
        let Some(block) = blocks.iter().find(|block| block[0][0] == activity) else {
            let task = matrix.add_task(Some(activity));
            ends.insert(task_of(activity), (task, task));
            continue;
        };
        let runs = rewrite(log, |trace| {
            trace.chunk_by(same_block).filter(|run| node(run[0]) == activity).map(<[Activity]>::to_vec).collect()
        });
        let (split, join) = (matrix.add_task(None), matrix.add_task(None));
        for branch in block {
            let (first, last) = (matrix.add_task(None), matrix.add_task(None));
            matrix.connect_in_parallel(split, first);
            matrix.connect_in_parallel(last, join);
            fill(matrix, &project(&runs, |activity| branch.contains(&activity)), (first, last), filter);
        }
        ends.insert(task_of(activity), (split, join));
    }
    for (from, to) in frequent_arcs(&outline, filter.arcs) {
        matrix.connect(ends[&from].1, ends[&to].0);
    }
}

/// The arcs that pass the threshold, and those on the widest paths from start and to end, which connect every node.
fn frequent_arcs(follows: &Follows, threshold: f64) -> Vec<(TaskId, TaskId)> {
    let strongest =
        |from| follows.successors(from).filter(|&(to, _)| to != from).map(|(_, count)| count).max().unwrap_or(0);
    let frequent = follows.pairs().filter(|&(from, _, count)| count as f64 >= threshold * strongest(from) as f64);
    let mut arcs: Vec<_> = frequent.map(|(from, to, _)| (from, to)).collect();
    arcs.extend(spanning_arcs(follows, |_, _, count| count));
    arcs.sort_unstable();
    arcs.dedup();
    arcs
}

/// Strong arcs that connect every node to start and to end. `strength` gets an arc's ends and count.
pub(super) fn spanning_arcs(follows: &Follows, strength: impl Fn(TaskId, TaskId, u64) -> u64) -> Vec<(TaskId, TaskId)> {
    Side::BOTH.into_iter().flat_map(|side| widest_tree(follows, side, &strength)).collect()
}

/// Prim's algorithm, growing from start along outputs or from end along inputs.
fn widest_tree(follows: &Follows, side: Side, strength: impl Fn(TaskId, TaskId, u64) -> u64) -> Vec<(TaskId, TaskId)> {
    let oriented = |near, far| if side == Side::Output { (near, far) } else { (far, near) };
    let mut leaving: BTreeMap<TaskId, Vec<(u64, TaskId, TaskId)>> = BTreeMap::new();
    for (from, to, count) in follows.pairs() {
        let (near, far) = oriented(from, to);
        leaving.entry(near).or_default().push((strength(from, to, count), near, far));
    }
    let root = if side == Side::Output { START } else { END };
    let mut frontier = BinaryHeap::from(leaving.remove(&root).unwrap_or_default());
    let mut tree = Vec::new();
    while let Some((_, near, far)) = frontier.pop() {
        if let Some(onwards) = leaving.remove(&far) {
            tree.push(oriented(near, far));
            frontier.extend(onwards);
        }
    }
    tree
}

/// The parallel blocks of `log`, each as its two or more branches.
fn parallel_blocks(log: &Variants, balance: f64) -> Vec<Vec<Vec<Activity>>> {
    let follows = Follows::new(log);
    let activities = log.activities().len();
    let events: Vec<u64> =
        Activity::below(activities).map(|a| follows.successors(task_of(a)).map(|(_, count)| count).sum()).collect();
    let (mut concurrent, mut causal) = (Vec::new(), Vec::new());
    for (from, to, forth) in follows.pairs().filter(|&(from, to, _)| from > END && to > END && from != to) {
        let pair = (activity_of(from), activity_of(to));
        let back = follows.count(to, from);
        let rarer_order = forth.min(back) as f64;
        let rarer_activity = events[pair.0].min(events[pair.1]) as f64;
        // An activity that repeats by itself also comes back around one in a parallel branch.
        let repeats = |task| follows.count(task, task) as f64 >= 0.25 * rarer_order;
        let returns = |task, other| if repeats(task) { 0 } else { follows.returns(task, other) };
        let alternates = (returns(from, to) + returns(to, from)) as f64 >= 0.5 * rarer_order;
        if !alternates && rarer_order >= balance * forth.max(back) as f64 && rarer_order >= 0.01 * rarer_activity {
            concurrent.push(pair);
        } else if forth as f64 >= BRANCH_ARC * rarer_activity {
            causal.push(pair);
        }
    }
    let (mut block_of, mut branch_of) = (UnionFind::new(activities), UnionFind::new(activities));
    concurrent.iter().for_each(|&(a, b)| block_of.unite(a, b));
    causal.iter().filter(|&&(a, b)| block_of.find(a) == block_of.find(b)).for_each(|&(a, b)| branch_of.unite(a, b));
    let mut blocks: BTreeMap<Activity, BTreeMap<Activity, Vec<Activity>>> = BTreeMap::new();
    for activity in Activity::below(activities) {
        blocks.entry(block_of.find(activity)).or_default().entry(branch_of.find(activity)).or_default().push(activity);
    }
    let blocks = blocks.into_values().map(|parts| join_alternatives(parts.into_values(), &concurrent));
    blocks.filter(|branches| branches.len() > 1).collect()
}

/// Parts of a block with no concurrency between them are alternatives within one branch.
fn join_alternatives(
    parts: impl Iterator<Item = Vec<Activity>>,
    concurrent: &[(Activity, Activity)],
) -> Vec<Vec<Activity>> {
    let mut branches: Vec<Vec<Activity>> = Vec::new();
    for part in parts {
        let overlaps = |branch: &[Activity]| concurrent.iter().any(|(a, b)| part.contains(a) && branch.contains(b));
        match branches.iter().position(|branch| !overlaps(branch)) {
            Some(branch) => branches[branch].extend(part),
            None => branches.push(part),
        }
    }
    branches
}
