//! The order in which a map's activities appear, from its backbone to everything, so that it is always connected.
//!
//! Two trees are grown by the heaviest arc that reaches a new node: one from the start, and one back from the end. An
//! activity appears together with all that lie on its two branches. The cost is a sort of the arcs.

use crate::collections::grouped::Grouped;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Takes arcs that are sorted with the heaviest first, between nodes that are numbered as a map's are. Gives each node's
/// level, and for each arc whether it is in one of the trees.
pub(super) fn backbone(nodes: usize, arcs: &[(u32, u32)]) -> (Vec<u32>, Vec<bool>) {
    let mut essential = vec![false; arcs.len()];
    let mut grow = |root: u32, ends: fn((u32, u32)) -> (u32, u32)| {
        let leaving = Grouped::new(nodes, arcs.iter().enumerate().map(|(index, &arc)| (ends(arc).0, index)));
        let mut parents = vec![None; nodes];
        let mut frontier: BinaryHeap<_> = leaving.of(root).iter().copied().map(Reverse).collect();
        while let Some(Reverse(index)) = frontier.pop() {
            let (parent, child) = ends(arcs[index]);
            if child >= 2 && parents[child as usize].is_none() {
                (parents[child as usize], essential[index]) = (Some(parent), true);
                frontier.extend(leaving.of(child).iter().copied().map(Reverse));
            }
        }
        parents
    };
    let trees = [grow(0, |arc| arc), grow(1, |(from, to)| (to, from))];

    let (mut levels, mut level) = (vec![None; nodes], 0);
    for commonest in 2..nodes {
        let mut open = vec![commonest];
        let is_new = levels[commonest].is_none();
        while let Some(node) = open.pop() {
            if levels[node].is_none() {
                levels[node] = Some(level);
                open.extend(trees.iter().filter_map(|parents| parents[node]).map(|parent| parent as usize));
            }
        }
        level += u32::from(is_new);
    }
    (levels.into_iter().map(Option::unwrap_or_default).collect(), essential)
}
