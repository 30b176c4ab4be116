//! Turns visible moves into a complete run of a net, silent firings included.
//!
//! A depth-first search through the lazy graph, which backtracks only where the net is not deterministic. Once the
//! graph has the markings, a move costs one table look-up, and a beginning shared with the last run costs none.

use crate::conform::align::runs::NetMove;
use crate::conform::align::tree::Move;
use crate::conform::outcome::Obstacle;
use crate::conform::states::lazy_graph::LazyGraph;
use crate::conform::states::stubborn_sets::{Goal, StubbornSets};
use crate::model::petri::PetriNet;
use crate::model::state_graph::MarkingId;
use rustc_hash::FxHashSet;
use std::ops::Range;

/// The leaps through one goal, from the one that was taken.
#[derive(Clone)]
struct Fork {
    position: usize,
    leaps: Range<u32>,
    /// The moves built before it.
    built: usize,
}

/// Builds runs of one bounded net, of any size. No run depends on those before it.
pub struct RunBuilder {
    pub(crate) stubborn: StubbornSets,
    pub(crate) graph: LazyGraph,
    /// The beginning of the last run, as far as every fork took its first leap.
    settled: Vec<Move>,
    trail: Vec<Fork>,
    built: Vec<NetMove>,
}

impl RunBuilder {
    /// Takes time in the size of `net`, and explores nothing yet.
    pub fn new(net: &PetriNet) -> Self {
        let stubborn = StubbornSets::new(net);
        Self { graph: LazyGraph::new(&stubborn), stubborn, settled: Vec::new(), trail: Vec::new(), built: Vec::new() }
    }

    /// The work done so far, in units of about a nanosecond.
    pub fn work(&self) -> u64 {
        self.stubborn.work
    }

    /// Appends `visible` to `moves`, with the transitions that perform it. Fails if it is no complete run of the net.
    pub fn complete(&mut self, visible: &[Move], moves: &mut Vec<NetMove>) -> Result<(), Obstacle> {
        let Self { stubborn, graph, settled, trail, built } = self;
        let shared = settled.iter().zip(visible).take_while(|(a, b)| a == b).count();
        settled.clear();
        trail.truncate(trail.partition_point(|fork| fork.position < shared));
        let (mut position, mut state, kept) = trail.last().map_or((0, MarkingId::INITIAL, 0), |fork| {
            let leap = fork.leaps.start;
            (fork.position + 1, graph.target(leap), fork.built + graph.firings(leap).len())
        });
        built.truncate(kept);
        stubborn.spend(50 + 12 * (visible.len() - position))?;
        let mut first_detour = visible.len();
        let mut dead_ends: FxHashSet<(usize, MarkingId)> = FxHashSet::default();
        while position <= visible.len() {
            let goal = match visible.get(position) {
                Some(&Move::Log(activity)) => {
                    built.push(NetMove::Log(activity));
                    position += 1;
                    continue;
                }
                Some(&(Move::Sync(label) | Move::Model(label))) => Goal::Perform(label),
                None => Goal::Finish,
            };
            let mut fork = Fork { position, leaps: graph.leaps(stubborn, state, goal)?, built: built.len() };
            while fork.leaps.is_empty() || dead_ends.contains(&(fork.position, graph.target(fork.leaps.start))) {
                if fork.leaps.is_empty() {
                    fork = trail.pop().ok_or(Obstacle::CannotFinish)?;
                    dead_ends.insert((fork.position, graph.target(fork.leaps.start)));
                    first_detour = first_detour.min(fork.position);
                    built.truncate(fork.built);
                    stubborn.spend(40)?;
                }
                fork.leaps.start += 1;
            }
            let firings = graph.firings(fork.leaps.start);
            built.extend(firings.iter().map(|&transition| NetMove::Silent(transition)));
            if let (Some(step), Some(&last), Some(slot)) =
                (visible.get(fork.position), firings.last(), built.last_mut())
            {
                *slot = if matches!(step, Move::Sync(_)) { NetMove::Sync(last) } else { NetMove::Model(last) };
            }
            (position, state) = (fork.position + 1, graph.target(fork.leaps.start));
            trail.push(fork);
        }
        settled.extend_from_slice(&visible[..first_detour]);
        moves.extend_from_slice(built);
        Ok(())
    }
}
