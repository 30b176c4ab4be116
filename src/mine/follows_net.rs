//! A first net from directly-follows counts: a state machine with a task for each activity, which is always sound.

use crate::log::{Activity, Variants};
use crate::model::follows::Follows;
use crate::model::matrix::{CausalMatrix, END, START, Side, TaskId};
use std::collections::{BTreeMap, BinaryHeap};

/// Leaves out the arcs with less than a `threshold` share of their source's most frequent arc, unless a task needs
/// them. `log` must have a case.
pub fn discover(log: &Variants, threshold: f64) -> CausalMatrix {
    let mut matrix = CausalMatrix::unconnected(Activity::below(log.activities().len()).map(Some));
    frequent_arcs(&Follows::new(log), threshold).into_iter().for_each(|(from, to)| matrix.connect(from, to));
    matrix.trim();
    matrix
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
