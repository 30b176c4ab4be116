//! Reads one optimal alignment off the kernel's rows, by a rule that depends on the model's language alone.
//!
//! The alignment is built from its last move to its first, keeping the set of states from which an optimal one
//! remains possible. A synchronous move is preferred, then a log move, then the model move with the smallest label.
//! Once the set is a single state that an earlier variant passed at the same prefix, the rest is known already.

use super::Rows;
use crate::conform::align::tree::{AlignmentTree, Move, Node};
use crate::log::{Activity, Variant, Variants};

#[derive(Default)]
pub(super) struct TraceBack {
    states: usize,
    /// For each depth that variants share and each state, the last alignment that ended there.
    known: Vec<Node>,
    /// For each such depth, the newest node that belongs to an earlier prefix than the current one.
    outdated: Vec<Node>,
    /// The alignments without a deviation of the current trace's first prefixes.
    synchronous: Vec<Node>,
    /// The moves found, last first.
    path: Vec<Move>,
    /// Slots of `known`, each with the number of moves in `path` that come after it.
    passed: Vec<(usize, u32)>,
    pub work: u64,
}

impl TraceBack {
    pub fn start(&mut self, states: usize, log: &Variants) {
        let depths = log.iter().map(|variant| variant.shared).max().unwrap_or(0) + 1;
        (self.states, self.work) = (states, 0);
        for (table, size) in
            [(&mut self.known, depths * states), (&mut self.outdated, depths), (&mut self.synchronous, 1)]
        {
            table.clear();
            table.resize(size, 0);
        }
    }

    /// Forgets what was known beyond the prefix that the next variant shares.
    #[inline]
    pub fn enter(&mut self, variant: Variant, tree: &AlignmentTree) {
        let deepest = variant.trace.len().min(self.outdated.len() - 1);
        self.outdated[variant.shared + 1..=deepest].fill(tree.moves.len() as Node);
        self.synchronous.truncate(variant.shared + 1);
    }

    /// Adds the alignment of a `prefix` of the current trace that fits, and returns its last node.
    #[inline]
    pub fn all_synchronous(&mut self, prefix: &[Activity], tree: &mut AlignmentTree) -> Node {
        let last = self.synchronous.len() - 1;
        if last < prefix.len() {
            let first = tree.moves.len() as Node + 1;
            let end = tree.extend_by(self.synchronous[last], prefix[last..].iter().map(|&event| Move::Sync(event)));
            self.synchronous.extend(first..end + 1);
        }
        self.synchronous[prefix.len()]
    }

    /// Adds the alignment of `trace`, whose ends `rows` has selected, and returns its last node. Beyond the first
    /// `shared` events, no other variant has a prefix in common with it.
    pub fn follow(
        &mut self,
        rows: &mut impl Rows,
        trace: &[Activity],
        shared: usize,
        mut cost: u32,
        tree: &mut AlignmentTree,
    ) -> Node {
        let mut depth = trace.len();
        self.path.clear();
        let beginning = loop {
            if cost == 0 {
                break self.all_synchronous(&trace[..depth], tree);
            }
            if depth <= shared
                && let Some(state) = rows.only_selected()
            {
                let slot = depth * self.states + state.index();
                if self.known[slot] > self.outdated[depth] {
                    break self.known[slot];
                }
                self.passed.push((slot, self.path.len() as u32));
            }
            let step = match trace[..depth].last() {
                Some(&event) if rows.undo_sync(event, depth - 1, cost) => {
                    depth -= 1;
                    Move::Sync(event)
                }
                Some(&event) if rows.undo_log(depth - 1, cost - 1) => {
                    (depth, cost) = (depth - 1, cost - 1);
                    Move::Log(event)
                }
                _ => {
                    cost -= 1;
                    Move::Model(rows.undo_model(depth, cost))
                }
            };
            self.path.push(step);
        };
        self.work += 40 + 8 * self.path.len() as u64;
        let leaf = tree.extend_by(beginning, self.path.iter().rev().copied());
        self.passed.drain(..).for_each(|(slot, later)| self.known[slot] = leaf - later);
        leaf
    }
}
