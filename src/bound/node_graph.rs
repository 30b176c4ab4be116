//! A model's nodes and arcs, without their meaning: enough to say where an unexplained event belongs.

use crate::collections::grouped::Grouped;
use crate::log::Activity;
use rustc_hash::{FxHashMap, FxHashSet};

const NONE: u32 = u32::MAX;

/// It remembers what it has worked out.
pub(super) struct NodeGraph {
    labels: Vec<Option<Activity>>,
    arcs: FxHashMap<(u32, u32), u32>,
    successors: Grouped<u32, u32>,
    predecessors: Grouped<u32, u32>,
    copies: Grouped<Activity, u32>,
    /// For an activity with several copies, the one that is nearest to each node.
    nearest: FxHashMap<Activity, Vec<u32>>,
    /// For each arc, the activities that it goes round.
    bypassed: Vec<Option<Vec<Activity>>>,
    /// The arcs that are only taken together with others.
    pub branches: FxHashSet<u32>,
}

impl NodeGraph {
    pub fn new(labels: Vec<Option<Activity>>, arcs: impl ExactSizeIterator<Item = (u32, u32)> + Clone) -> Self {
        let labelled = labels.iter().zip(0..).filter_map(|(&label, node)| Some((label?, node)));
        let activities = labelled.clone().map(|(activity, _)| activity.index() + 1).max().unwrap_or(0);
        Self {
            successors: Grouped::new(labels.len(), arcs.clone()),
            predecessors: Grouped::new(labels.len(), arcs.clone().map(|(from, to)| (to, from))),
            copies: Grouped::new(activities, labelled),
            nearest: FxHashMap::default(),
            branches: FxHashSet::default(),
            bypassed: vec![None; arcs.len()],
            arcs: arcs.zip(0..).collect(),
            labels,
        }
    }

    pub fn label(&self, node: u32) -> Option<Activity> {
        self.labels[node as usize]
    }

    /// The index of the arc between two nodes.
    pub fn arc(&self, from: u32, to: u32) -> Option<u32> {
        self.arcs.get(&(from, to)).copied()
    }

    /// A silent node that lies between two others.
    pub fn silent_between(&self, from: u32, to: u32) -> Option<u32> {
        let joins = |&node: &u32| self.labels[node as usize].is_none() && self.arc(node, to).is_some();
        self.successors.of(from).iter().copied().find(joins)
    }

    /// The copy of `activity` that follows the node `last`, or else is fewest arcs away from it. That depends on the case
    /// and the model alone, so no filter can move an event to another copy.
    pub fn node_for(&mut self, activity: Activity, last: u32) -> Option<u32> {
        let Self { labels, successors, predecessors, copies, nearest, .. } = self;
        let copies = if activity.index() < copies.keys() { copies.of(activity) } else { &[] };
        if copies.len() < 2 {
            return copies.first().copied();
        }
        let spread = || {
            let (mut reached, mut nearest) = (copies.to_vec(), vec![NONE; labels.len()]);
            copies.iter().for_each(|&copy| nearest[copy as usize] = copy);
            for next in 0.. {
                let Some(&node) = reached.get(next) else { break };
                for &other in predecessors.of(node).iter().chain(successors.of(node)) {
                    if nearest[other as usize] == NONE {
                        nearest[other as usize] = nearest[node as usize];
                        reached.push(other);
                    }
                }
            }
            nearest.into_iter().map(|copy| if copy == NONE { copies[0] } else { copy }).collect()
        };
        let next = successors.of(last).iter().find(|&&node| labels[node as usize] == Some(activity));
        Some(next.copied().unwrap_or_else(|| nearest.entry(activity).or_insert_with(spread)[last as usize]))
    }

    /// The activities that could come next after `from` in place of the arc to `to`, and lead on to where it does.
    pub fn bypassed(&mut self, arc: u32, from: u32, to: u32) -> &[Activity] {
        let Self { labels, successors, bypassed, .. } = self;
        // All that `start` leads to by way of nodes that are `open`.
        let reach = |start: u32, open: &dyn Fn(u32) -> bool| {
            let (mut reached, mut unexplored) = (FxHashSet::default(), vec![start]);
            while let Some(node) = unexplored.pop() {
                unexplored.extend(successors.of(node).iter().filter(|&&next| reached.insert(next) && open(next)));
            }
            reached
        };
        let is_silent = |node: u32| labels[node as usize].is_none();
        bypassed[arc as usize].get_or_insert_with(|| {
            let mut goals = if is_silent(to) { reach(to, &is_silent) } else { FxHashSet::default() };
            goals.insert(to);
            let rejoins = |&node: &u32| !reach(node, &|next| next != from).is_disjoint(&goals);
            let others = reach(from, &is_silent).into_iter().filter(|node| !is_silent(*node) && !goals.contains(node));
            others.filter(|&node| node != from).filter(rejoins).filter_map(|node| labels[node as usize]).collect()
        })
    }
}
