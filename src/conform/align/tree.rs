//! The alignments of all variants, with common beginnings stored once.

use crate::log::{Activity, Variants};

/// A step of an alignment, as seen from outside the model.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    /// An event that the model performs too.
    Sync(Activity),
    /// An event that the model does not perform.
    Log(Activity),
    /// An activity that the model performs and the case lacks.
    Model(Activity),
}

impl Move {
    /// The activity, if the model performs it.
    pub fn performed(self) -> Option<Activity> {
        match self {
            Move::Sync(activity) | Move::Model(activity) => Some(activity),
            Move::Log(_) => None,
        }
    }
}

/// What one case's fitness lacks of 1.
pub(crate) fn lost_share(cost: u32, events: usize, shortest_run: u32) -> f64 {
    f64::from(cost) / f64::from((events as u32 + shortest_run).max(1))
}

/// A node's number. The root is 0, and a parent's number is smaller than its child's.
pub type Node = u32;

/// One optimal alignment for each variant of a log, as a path from the root.
#[derive(Clone, Debug, Default)]
pub struct AlignmentTree {
    /// For node n + 1, its parent and the move that leads to it.
    pub(crate) moves: Vec<(Node, Move)>,
    /// For each variant, the node at which its alignment ends.
    pub(crate) leaves: Vec<Node>,
    /// For each variant, its number of log and model moves.
    pub costs: Vec<u32>,
    /// The length of the model's shortest run.
    pub shortest_run: u32,
}

impl AlignmentTree {
    pub(crate) fn clear(&mut self) {
        self.moves.clear();
        self.leaves.clear();
        self.costs.clear();
    }

    /// Adds a path below `node`, with consecutive numbers, and returns its end.
    #[inline]
    pub(crate) fn extend_by(&mut self, mut node: Node, steps: impl Iterator<Item = Move>) -> Node {
        let mut newest = self.moves.len() as Node;
        self.moves.extend(steps.map(|step| {
            newest += 1;
            (std::mem::replace(&mut node, newest), step)
        }));
        node
    }

    /// The moves of one variant, first to last.
    pub fn alignment(&self, variant: usize) -> Vec<Move> {
        let mut moves = Vec::new();
        self.write_alignment(variant, &mut moves);
        moves
    }

    /// Replaces `moves` by those of one variant.
    pub fn write_alignment(&self, variant: usize, moves: &mut Vec<Move>) {
        moves.clear();
        let mut node = self.leaves[variant];
        while node != 0 {
            let (parent, step) = self.moves[node as usize - 1];
            moves.push(step);
            node = parent;
        }
        moves.reverse();
    }

    /// The cost summed over all cases.
    pub fn total_cost(&self, log: &Variants) -> u64 {
        log.iter().zip(&self.costs).map(|(variant, &cost)| u64::from(variant.count) * u64::from(cost)).sum()
    }

    /// The mean over cases of 1 - cost / (trace length + length of the shortest run).
    pub fn fitness(&self, log: &Variants) -> f64 {
        let lost = log.iter().zip(&self.costs).map(|(variant, &cost)| {
            f64::from(variant.count) * lost_share(cost, variant.trace.len(), self.shortest_run)
        });
        1.0 - lost.sum::<f64>() / log.cases().max(1) as f64
    }

    /// For each activity of `log`, the number of its events that the model does not perform.
    pub fn unmatched_events(&self, log: &Variants) -> Vec<u64> {
        let mut cases = vec![0u32; self.moves.len() + 1];
        log.iter().zip(&self.leaves).for_each(|(variant, &leaf)| cases[leaf as usize] += variant.count);
        let mut unmatched = vec![0; log.activities().len()];
        for (index, &(parent, step)) in self.moves.iter().enumerate().rev() {
            cases[parent as usize] += cases[index + 1];
            if let Move::Log(activity) = step {
                unmatched[activity] += u64::from(cases[index + 1]);
            }
        }
        unmatched
    }
}
