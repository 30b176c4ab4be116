//! Reads one optimal alignment off the kernel's rows, by a rule that depends on the model's language alone.
//!
//! The alignment is built from its last move to its first, keeping the set of states from which an optimal one
//! remains possible. A synchronous move is preferred, then a log move, then the model move with the smallest label.
//! Once the set is a single state that an earlier variant passed at the same prefix, the rest is known already.

use super::alignment_tree::{AlignmentTree, Move, Node};
use super::kernel::Lane;
use crate::log::{Activity, Variant};
use crate::model::language::Language;
use crate::model::state_graph::State;

const NO_SLOT: u32 = u32::MAX;

#[derive(Default)]
pub(super) struct TraceBack {
    states: usize,
    /// For each depth, a number that is new whenever the prefix of that length changes.
    prefix_stamps: Vec<u64>,
    last_stamp: u64,
    /// For each depth and state, the alignment that ends there, valid if its stamp is the prefix's.
    known: Vec<(u64, Node)>,
    /// The alignments without a deviation of the current trace's first prefixes.
    synchronous: Vec<Node>,
    /// The moves found, last first, each with the slot of `known` in which it ends.
    path: Vec<(Move, u32)>,
    set: Vec<State>,
    previous_set: Vec<State>,
    pub work: u64,
}

impl TraceBack {
    pub fn start(&mut self, states: usize, longest: usize) {
        self.states = states;
        self.work = 0;
        self.synchronous.clear();
        self.synchronous.push(0);
        self.last_stamp += 1;
        self.prefix_stamps.clear();
        self.prefix_stamps.resize(longest + 1, self.last_stamp);
        if self.known.len() < (longest + 1) * states {
            self.known.resize((longest + 1) * states, (0, 0));
        }
    }

    /// Forgets what was known beyond the prefix that the next variant shares.
    #[inline]
    pub fn enter(&mut self, variant: Variant) {
        self.last_stamp += 1;
        self.prefix_stamps[variant.shared + 1..=variant.trace.len()].fill(self.last_stamp);
        self.synchronous.truncate(variant.shared + 1);
    }

    /// Adds the alignment of a `prefix` of the current trace that fits, and returns its last node.
    #[inline]
    pub fn all_synchronous(&mut self, prefix: &[Activity], tree: &mut AlignmentTree) -> Node {
        for depth in self.synchronous.len() - 1..prefix.len() {
            self.synchronous.push(tree.extend(self.synchronous[depth], Move::Sync(prefix[depth])));
        }
        self.synchronous[prefix.len()]
    }

    /// Adds the alignment of `variant` to `tree`, and returns its last node. `rows` has a row for each prefix.
    #[expect(clippy::too_many_arguments, reason = "they are the kernel's loop state, which has no other use")]
    #[inline]
    pub fn follow<L: Lane>(
        &mut self,
        language: &Language,
        variant: Variant,
        rows: &[L],
        stride: usize,
        accepting: &[State],
        mut cost: u32,
        tree: &mut AlignmentTree,
    ) -> Node {
        let Self { set, previous_set, path, known, prefix_stamps, .. } = self;
        let costs = |depth: usize, state: State, cost: u32| rows[depth * stride + state as usize].into() == cost;
        let steps_into = |state: &State| language.predecessors().of(*state);
        let mut depth = variant.trace.len();
        set.clear();
        set.extend(accepting.iter().filter(|&&state| costs(depth, state, cost)));
        let mut node = 0;
        while cost > 0 {
            let mut slot = NO_SLOT;
            if let [state] = set[..] {
                slot = (depth * self.states) as u32 + state;
                let (stamp, ending_here) = known[slot as usize];
                if stamp == prefix_stamps[depth] {
                    node = ending_here;
                    break;
                }
            }
            self.work += 12 * set.len() as u64;
            previous_set.clear();
            let step = 'found: {
                if let Some(&activity) = variant.trace[..depth].last() {
                    for step in set.iter().flat_map(steps_into) {
                        if step.label == activity && costs(depth - 1, step.state, cost) {
                            previous_set.push(step.state);
                        }
                    }
                    if !previous_set.is_empty() {
                        depth -= 1;
                        break 'found Move::Sync(activity);
                    }
                    previous_set.extend(set.iter().filter(|&&state| costs(depth - 1, state, cost.wrapping_sub(1))));
                    if !previous_set.is_empty() {
                        (depth, cost) = (depth - 1, cost - 1);
                        break 'found Move::Log(activity);
                    }
                }
                cost -= 1;
                let mut smallest = Activity::MAX;
                for step in set.iter().flat_map(steps_into) {
                    if step.label <= smallest && costs(depth, step.state, cost) {
                        if step.label < smallest {
                            smallest = step.label;
                            previous_set.clear();
                        }
                        previous_set.push(step.state);
                    }
                }
                Move::Model(smallest)
            };
            if previous_set.len() > 1 {
                previous_set.sort_unstable();
                previous_set.dedup();
            }
            std::mem::swap(set, previous_set);
            path.push((step, slot));
        }
        if cost == 0 {
            node = self.all_synchronous(&variant.trace[..depth], tree);
        }
        while let Some((step, slot)) = self.path.pop() {
            node = tree.extend(node, step);
            depth += usize::from(!matches!(step, Move::Model(_)));
            if slot != NO_SLOT {
                self.known[slot as usize] = (self.prefix_stamps[depth], node);
            }
        }
        node
    }
}
