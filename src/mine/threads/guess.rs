//! A first layout from directly-follows counts, which takes one pass for each level however many blocks there are.
//!
//! Two activities are concurrent if each often follows the other and they do not alternate as a loop. Activities
//! linked by concurrency form a block, and the frequent one-way arcs inside it tell its branches apart.

use super::layout::{Cases, Layout, Node, ROOT};
use super::projection::project;
use crate::collections::union_find::UnionFind;
use crate::log::{Activity, Variants};
use crate::model::follows::{Follows, activity_of, task_of};
use crate::model::matrix::END;
use std::collections::BTreeMap;

/// The share of the more frequent order of two concurrent activities that the rarer one has...
const BALANCE: f64 = 0.2;
/// ...and the share of the rarer activity's events, below which it is noise.
const RARE: f64 = 0.03;
/// An arc inside a block joins its ends into one branch if it follows this share of the rarer end's events.
const BRANCH_ARC: f64 = 0.1;

pub fn guess(cases: &Cases) -> Layout {
    let (mut layout, mut first_new) = (cases.flat.clone(), ROOT);
    while layout.ids().contains(&first_new) {
        let projections = project(&layout, cases);
        let first = std::mem::replace(&mut first_new, layout.ids().end);
        for projection in projections.iter().filter(|projection| projection.thread >= first) {
            for block in parallel_blocks(&projection.by_role) {
                let members = |branch: &Vec<Activity>| branch.iter().map(|&own| projection.members[own]).collect();
                let branches: Vec<Vec<Node>> = block.iter().map(members).collect();
                layout.open(&branches.iter().map(Vec::as_slice).collect::<Vec<_>>(), projection.thread, false);
            }
        }
    }
    layout
}

/// The parallel blocks of `log`, each as its two or more branches.
fn parallel_blocks(log: &Variants) -> Vec<Vec<Vec<Activity>>> {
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
        if !alternates && rarer_order >= BALANCE * forth.max(back) as f64 && rarer_order >= RARE * rarer_activity {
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
