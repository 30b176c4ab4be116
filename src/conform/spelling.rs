//! Turns visible moves into a complete run of a net, silent firings included.
//!
//! A depth-first search through the lazy graph, which backtracks only where the net is not deterministic. Once the
//! graph has the markings, a move costs one table look-up.

use super::alignment_tree::Move;
use super::alignments::NetMove;
use super::explorer::{Explorer, Goal};
use super::lazy_graph::LazyGraph;
use super::outcome::Obstacle;
use crate::model::petri::PetriNet;
use crate::model::state_graph::State;
use rustc_hash::FxHashSet;
use std::ops::Range;

/// Spells out runs of one bounded net, of any size.
pub struct Speller {
    pub(super) explorer: Explorer,
    pub(super) graph: LazyGraph,
    /// For each goal reached so far, its position and the leaps through it, from the one that was taken.
    trail: Vec<(usize, Range<u32>)>,
}

impl Speller {
    /// Takes time in the size of `net`, and explores nothing yet.
    pub fn new(net: &PetriNet) -> Self {
        let explorer = Explorer::new(net);
        Self { graph: LazyGraph::new(&explorer), explorer, trail: Vec::new() }
    }

    /// The work done so far, in units of about a nanosecond.
    pub fn work(&self) -> u64 {
        self.explorer.work
    }

    /// Appends `visible` to `moves`, with the transitions that perform it. Fails if it is no complete run of the net.
    pub fn spell_out(&mut self, visible: &[Move], moves: &mut Vec<NetMove>) -> Result<(), Obstacle> {
        self.find_trail(visible)?;
        let mut leaps = self.trail.iter().map(|(_, leaps)| self.graph.firings(leaps.start));
        for &step in visible {
            if let Move::Log(activity) = step {
                moves.push(NetMove::Log(activity));
            } else if let Some((&last, silent)) = leaps.next().and_then(<[u32]>::split_last) {
                moves.extend(silent.iter().map(|&transition| NetMove::Silent(transition)));
                moves.push(if matches!(step, Move::Sync(_)) { NetMove::Sync(last) } else { NetMove::Model(last) });
            }
        }
        moves.extend(leaps.flatten().map(|&transition| NetMove::Silent(transition)));
        self.explorer.spend(12 * visible.len())
    }

    fn find_trail(&mut self, visible: &[Move]) -> Result<(), Obstacle> {
        let Self { explorer, graph, trail } = self;
        let mut dead_ends: FxHashSet<(usize, State)> = FxHashSet::default();
        let (mut position, mut state) = (0, 0);
        trail.clear();
        while position <= visible.len() {
            let goal = visible.get(position).map_or(Some(Goal::Finish), |step| step.performed().map(Goal::Perform));
            if let Some(goal) = goal {
                let mut leaps = graph.leaps(explorer, state, goal)?;
                while leaps.is_empty() || dead_ends.contains(&(position, graph.target(leaps.start))) {
                    if leaps.is_empty() {
                        (position, leaps) = trail.pop().ok_or(Obstacle::CannotFinish)?;
                        dead_ends.insert((position, graph.target(leaps.start)));
                        explorer.spend(40)?;
                    }
                    leaps.start += 1;
                }
                state = graph.target(leaps.start);
                trail.push((position, leaps));
            }
            position += 1;
        }
        Ok(())
    }
}
