//! The markings that a Petri net can reach, and the firings between them.
//!
//! Markings are sorted lists of tokens, so a firing costs time in the number of tokens, however many places there are.

use super::petri::{PetriNet, Place, Transition};
use crate::collections::grouped::Grouped;
use crate::collections::ids::id_type;
use crate::collections::sequences::SequenceTable;

id_type! {
    /// A marking's number among those that a search has found.
    pub struct MarkingId;
}

impl MarkingId {
    /// The marking from which the search set out.
    pub const INITIAL: Self = Self::new(0);
}

/// Markings, numbered in the order in which they were found.
pub type Markings = SequenceTable<MarkingId, Place>;

/// A firing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Edge {
    /// An index into the net's transitions.
    pub transition: u32,
    /// The marking that it leads to.
    pub to: MarkingId,
}

/// When to give up exploring.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// The most markings to find.
    pub states: usize,
    /// Whether to stop at the first deadlock, leftover token or place with two tokens. A search wants none of
    /// these, and would otherwise explore each unbounded candidate up to the limit.
    pub only_safe_and_live: bool,
}

/// Why exploring stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Abandoned {
    /// There are more markings than the limit.
    TooLarge,
    /// The net is not safe, or not sound. This many markings were found before that showed.
    Flawed(usize),
}

/// A net's reachability graph, numbered breadth first.
#[derive(Clone, Debug)]
pub struct StateGraph {
    markings: Markings,
    edges: Grouped<MarkingId, Edge>,
    final_state: Option<MarkingId>,
}

impl StateGraph {
    /// Finds every reachable marking.
    pub fn explore(net: &PetriNet, limits: Limits) -> Result<Self, Abandoned> {
        let candidates = candidates(net);
        let mut markings = Markings::default();
        let mut edges = Grouped::open();
        let (mut marking, mut next) = (Vec::new(), Vec::new());
        markings.intern(&net.initial_marking);
        while edges.keys() < markings.len() {
            marking.clear();
            marking.extend_from_slice(markings.get(MarkingId::new(edges.keys())));
            let known_edges = edges.items().len();
            for place in marking.chunk_by(|a, b| a == b).map(|tokens| tokens[0]).chain([net.next_place()]) {
                for &transition in candidates.of(place) {
                    if fire(&marking, &net.transitions[transition as usize], &mut next) {
                        edges.push(Edge { transition, to: markings.intern(&next) });
                    }
                }
            }
            edges.close();
            if limits.only_safe_and_live && is_flawed(net, &marking, edges.items().len() == known_edges) {
                return Err(Abandoned::Flawed(markings.len()));
            }
            if markings.len() > limits.states {
                return Err(Abandoned::TooLarge);
            }
        }
        Ok(Self::new(net, markings, edges))
    }

    /// A graph that was explored by other means.
    pub fn new(net: &PetriNet, markings: Markings, edges: Grouped<MarkingId, Edge>) -> Self {
        Self { final_state: markings.find(&net.final_marking), markings, edges }
    }

    /// The number of markings.
    pub fn states(&self) -> usize {
        self.markings.len()
    }

    /// The tokens of a state.
    pub fn marking(&self, state: MarkingId) -> &[Place] {
        self.markings.get(state)
    }

    /// The firings, by the state that they leave.
    pub fn edges(&self) -> &Grouped<MarkingId, Edge> {
        &self.edges
    }

    /// The final marking, if it can be reached.
    pub fn final_state(&self) -> Option<MarkingId> {
        self.final_state
    }

    /// For each state, whether the final marking can be reached from it.
    pub fn can_finish(&self) -> Vec<bool> {
        let sources: Grouped<MarkingId, MarkingId> =
            Grouped::new(self.states(), self.edges.pairs().map(|(from, edge)| (edge.to, from)));
        let mut reached = vec![false; self.states()];
        let mut open: Vec<MarkingId> = self.final_state.into_iter().collect();
        while let Some(state) = open.pop() {
            if !std::mem::replace(&mut reached[state], true) {
                open.extend_from_slice(sources.of(state));
            }
        }
        reached
    }

    /// Whether every run can be completed and every transition can fire. In a finite graph, a marking with a token
    /// beside the final ones is ruled out as well, unless the net can take such tokens away again.
    pub fn is_sound(&self, net: &PetriNet) -> bool {
        self.dead_transitions(net).is_empty() && self.can_finish().iter().all(|&finishes| finishes)
    }

    /// The transitions that never fire.
    pub fn dead_transitions(&self, net: &PetriNet) -> Vec<u32> {
        let mut fires = vec![false; net.transitions.len()];
        self.edges.items().iter().for_each(|edge| fires[edge.transition as usize] = true);
        (0..fires.len() as u32).filter(|&transition| !fires[transition as usize]).collect()
    }
}

/// The transitions by their first input. Those without one are listed under [`PetriNet::next_place`].
pub fn candidates(net: &PetriNet) -> Grouped<Place, u32> {
    let first_input = |transition: &Transition| transition.inputs.first().copied().unwrap_or(net.next_place());
    Grouped::new(net.places as usize + 1, net.transitions.iter().map(first_input).zip(0..))
}

fn is_flawed(net: &PetriNet, marking: &[Place], is_dead: bool) -> bool {
    if marking == net.final_marking.as_slice() {
        return false;
    }
    is_dead
        || marking.windows(2).any(|pair| pair[0] == pair[1])
        || net.final_marking.iter().all(|p| marking.contains(p))
}

/// Writes the marking after `transition` to `next`, if `marking` enables it.
pub fn fire(marking: &[Place], transition: &Transition, next: &mut Vec<Place>) -> bool {
    let (mut inputs, mut outputs) = (transition.inputs.as_slice(), transition.outputs.as_slice());
    next.clear();
    for &token in marking {
        match inputs.first() {
            Some(&wanted) if wanted < token => return false,
            Some(&wanted) if wanted == token => inputs = &inputs[1..],
            _ => {
                while let Some((&given, rest)) = outputs.split_first().filter(|(given, _)| **given < token) {
                    next.push(given);
                    outputs = rest;
                }
                next.push(token);
            }
        }
    }
    next.extend_from_slice(outputs);
    inputs.is_empty()
}
