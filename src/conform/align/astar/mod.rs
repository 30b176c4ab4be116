//! Optimal alignments by A*, for nets whose state graph is too large for the kernel, or infinite.
//!
//! A state is a marking and a position in the trace. Only the firings of a stubborn set for the next event are tried,
//! and a decomposition into state machines bounds the remaining cost. Markings and their firings are found on demand
//! and shared between traces. The worst case is exponential, so each trace has a limit on its states.

mod components;
mod dead_ends;
mod estimate;

use crate::conform::align::runs::NetMove;
use crate::conform::outcome::Obstacle;
use crate::conform::states::stubborn_sets::{Goal, StubbornSets, Via};
use crate::log::Activity;
use crate::model::state_graph::{Edge, MarkingId, Markings, fire};
use dead_ends::is_dead_end;
use estimate::{Estimate, HOPELESS};
use rustc_hash::FxHashMap;
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

/// The states that may be visited for one trace.
const MAX_STATES: usize = 3_000_000;
/// The same for a net with a flaw, where the states may well be infinite.
const MAX_FLAWED_STATES: usize = 1_000_000;
/// The same for its shortest run, which may not exist.
const MAX_STATES_TO_ANY_RUN: usize = 150_000;
/// The most entries in the table of estimates, which is the trace's length times the places.
const MAX_ESTIMATES: u64 = 1 << 26;
/// Markings and firings that are kept from one trace to the next.
const MAX_KEPT: usize = 1 << 20;
/// A state counts once more towards the limit for this many tokens, as unbounded nets pile them up.
const TOKENS_PER_STATE: usize = 16;

#[derive(Clone, Copy)]
struct Node {
    marking: MarkingId,
    position: u32,
    cost: u32,
    parent: u32,
    step: NetMove,
}

pub(crate) struct AStar {
    estimate: Estimate,
    is_flawed: bool,
    markings: Markings,
    /// For each marking, whether it is known to be a dead end.
    dead_ends: Vec<bool>,
    edges: Vec<Edge>,
    edges_towards: FxHashMap<u64, Range<u32>>,
    nodes: Vec<Node>,
    /// The least cost known for each marking and position.
    costs: FxHashMap<(MarkingId, u32), u32>,
    /// The lowest bound first, then the furthest position, then the oldest node.
    open: BinaryHeap<(Reverse<u32>, u32, Reverse<u32>)>,
    states: usize,
}

impl AStar {
    pub fn new(stubborn: &StubbornSets, is_flawed: bool) -> Self {
        Self {
            estimate: Estimate::new(stubborn),
            is_flawed,
            dead_ends: Vec::new(),
            markings: Markings::default(),
            edges: Vec::new(),
            edges_towards: FxHashMap::default(),
            nodes: Vec::new(),
            costs: FxHashMap::default(),
            open: BinaryHeap::new(),
            states: 0,
        }
    }

    /// Appends an optimal alignment of `trace` to `moves`, and returns its cost. Earlier traces do not affect it.
    pub fn align(
        &mut self,
        stubborn: &mut StubbornSets,
        trace: &[Activity],
        moves: &mut Vec<NetMove>,
    ) -> Result<u32, Obstacle> {
        if trace.len() as u64 * u64::from(stubborn.net.places) > MAX_ESTIMATES {
            return Err(Obstacle::TooLarge);
        }
        let (most_states, beyond) = match (self.is_flawed, trace) {
            (false, _) => (MAX_STATES, Obstacle::TooLarge),
            (true, []) => (MAX_STATES_TO_ANY_RUN, Obstacle::NoRunFound),
            (true, _) => (MAX_FLAWED_STATES, Obstacle::TooLarge),
        };
        self.reset();
        let work = self.estimate.prepare(stubborn, trace);
        stubborn.spend(work)?;
        let (start, end) =
            (self.markings.intern(&stubborn.net.initial_marking), self.markings.intern(&stubborn.net.final_marking));
        self.reach(Node { marking: start, position: 0, cost: 0, parent: 0, step: NetMove::Silent(0) });
        while let Some((_, _, Reverse(parent))) = self.open.pop() {
            let Node { marking, position, cost, .. } = self.nodes[parent as usize];
            if cost > self.costs[&(marking, position)] {
                continue;
            }
            let event = trace.get(position as usize).copied();
            if event.is_none() && marking == end {
                self.retrace(parent, moves);
                return Ok(cost);
            }
            let edges = self.edges(stubborn, marking, event.map_or(Goal::Finish, Goal::Perform));
            stubborn.spend(80 * (1 + edges.len()))?;
            for edge in edges {
                let Edge { transition, to: marking } = self.edges[edge as usize];
                // A model move on the event's own activity can always trade places with the event's move.
                let (step, position, cost) = match stubborn.transition(transition).label {
                    None => (NetMove::Silent(transition), position, cost),
                    label if label == event => (NetMove::Sync(transition), position + 1, cost),
                    _ => (NetMove::Model(transition), position, cost + 1),
                };
                self.reach(Node { marking, position, cost, parent, step });
            }
            if let Some(activity) = event {
                self.reach(Node {
                    marking,
                    position: position + 1,
                    cost: cost + 1,
                    parent,
                    step: NetMove::Log(activity),
                });
            }
            if self.states > most_states {
                return Err(beyond);
            }
        }
        Err(Obstacle::CannotFinish)
    }

    fn reset(&mut self) {
        if self.edges.len() + self.markings.len() > MAX_KEPT {
            self.markings.clear();
            self.dead_ends.clear();
            self.edges.clear();
            self.edges_towards.clear();
        }
        // Clearing takes time in the capacity, which one hard trace may have blown up.
        self.costs.clear();
        self.costs.shrink_to(self.nodes.len().max(1024));
        self.nodes.clear();
        self.open.clear();
        self.states = 0;
    }

    fn reach(&mut self, node: Node) {
        let known = self.costs.entry((node.marking, node.position)).or_insert(u32::MAX);
        if node.cost < *known {
            *known = node.cost;
            let tokens = self.markings.get(node.marking);
            self.states += 1 + tokens.len() / TOKENS_PER_STATE;
            let bound = self.estimate.at(node.position, tokens).saturating_add(node.cost);
            if bound != HOPELESS {
                self.open.push((Reverse(bound), node.position, Reverse(self.nodes.len() as u32)));
                self.nodes.push(node);
            }
        }
    }

    fn edges(&mut self, stubborn: &mut StubbornSets, marking: MarkingId, goal: Goal) -> Range<u32> {
        let Self { markings, dead_ends, is_flawed, edges, edges_towards, .. } = self;
        let find = || {
            let (tokens, mut enabled, mut next) = (markings.get(marking).to_vec(), Vec::new(), Vec::new());
            stubborn.towards(&tokens, goal, Via::Any, &mut enabled);
            stubborn.work += (100 + enabled.len() * (50 + 4 * tokens.len())) as u64;
            let start = edges.len() as u32;
            for transition in enabled {
                fire(&tokens, stubborn.transition(transition), &mut next);
                let to = markings.intern(&next);
                while dead_ends.len() < markings.len() {
                    dead_ends.push(*is_flawed && is_dead_end(stubborn, markings.get(MarkingId::new(dead_ends.len()))));
                }
                edges.extend((!dead_ends[to]).then_some(Edge { transition, to }));
            }
            start..edges.len() as u32
        };
        edges_towards.entry(goal.key(marking)).or_insert_with(find).clone()
    }

    fn retrace(&self, mut node: u32, moves: &mut Vec<NetMove>) {
        let start = moves.len();
        while node != 0 {
            moves.push(self.nodes[node as usize].step);
            node = self.nodes[node as usize].parent;
        }
        moves[start..].reverse();
    }
}
