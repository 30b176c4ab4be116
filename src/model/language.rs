//! What a net can do as seen from outside: a non-deterministic automaton without silent steps.
//!
//! Its states are the initial marking and the markings just after a visible firing. Markings from which no run can be
//! completed are left out, so each state lies on a complete run. So is a visible firing after a silent one that it does
//! not need: the silent one can as well come later, and concurrent silent steps would multiply the states.

use super::petri::PetriNet;
use super::state_graph::{State, StateGraph};
use crate::collections::grouped::Grouped;
use crate::log::Activity;

/// A visible step, without the state under which it is listed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Step {
    /// The activity performed.
    pub label: Activity,
    /// The state at its other end.
    pub state: State,
}

/// The visible behaviour of a net. State 0 is the initial one.
#[derive(Clone, Debug)]
pub struct Language {
    successors: Grouped<Step>,
    predecessors: Grouped<Step>,
    accepting: Vec<bool>,
}

impl Language {
    /// Closes `graph` over the silent transitions of `net`. None if no run can be completed.
    pub fn new(net: &PetriNet, graph: &StateGraph) -> Option<Self> {
        const UNSEEN: State = State::MAX;
        let can_finish = graph.can_finish();
        let final_state = graph.final_state()?;
        let mut markings = vec![0];
        let mut state_of = vec![UNSEEN; graph.states()];
        state_of[0] = 0;
        let feeds = feeds(net);
        // For each marking, the last closure that reached it and the firings that all silent steps to it lead up to.
        let mut closed_for = vec![(UNSEEN, 0u64); graph.states()];
        let (mut successors, mut accepting) = (Grouped::open(), Vec::new());
        let (mut closure, mut steps) = (Vec::new(), Vec::new());
        while let Some(&marking) = markings.get(accepting.len()) {
            let state = accepting.len() as State;
            closure.clear();
            closure.push(marking);
            closed_for[marking as usize] = (state, u64::MAX);
            let mut next = 0;
            while let Some(&marking) = closure.get(next) {
                next += 1;
                let needed_by = closed_for[marking as usize].1;
                for edge in graph.edges().of(marking).iter().filter(|edge| can_finish[edge.to as usize]) {
                    let Some(label) = net.transitions[edge.transition as usize].label else {
                        let target = &mut closed_for[edge.to as usize];
                        if target.0 != state {
                            *target = (state, u64::MAX);
                            closure.push(edge.to);
                        }
                        target.1 &= feeds[edge.transition as usize];
                        continue;
                    };
                    if needed_by & bit(edge.transition) == 0 {
                        continue;
                    }
                    steps.push(Step { label, state: edge.to });
                }
            }
            steps.sort_unstable();
            steps.dedup();
            for Step { label, state: marking } in steps.drain(..) {
                if state_of[marking as usize] == UNSEEN {
                    state_of[marking as usize] = markings.len() as State;
                    markings.push(marking);
                }
                successors.push(Step { label, state: state_of[marking as usize] });
            }
            successors.close();
            accepting.push(closed_for[final_state as usize].0 == state);
        }
        let reversed = successors.pairs().map(|(from, step)| (step.state, Step { state: from, ..step }));
        Some(Self { predecessors: Grouped::new(accepting.len(), reversed), successors, accepting })
    }

    /// The number of states.
    pub fn states(&self) -> usize {
        self.accepting.len()
    }

    /// The steps out of each state, sorted by label.
    pub fn successors(&self) -> &Grouped<Step> {
        &self.successors
    }

    /// The steps into each state.
    pub fn predecessors(&self) -> &Grouped<Step> {
        &self.predecessors
    }

    /// Whether a run may end in `state`.
    pub fn accepts(&self, state: State) -> bool {
        self.accepting[state as usize]
    }
}

/// A transition in a set of one word. Transitions that share a bit only keep a few needless steps.
fn bit(transition: u32) -> u64 {
    1 << (transition % u64::BITS)
}

/// For each transition, the set of those that can take a token which it gives.
fn feeds(net: &PetriNet) -> Vec<u64> {
    let mut consumers = vec![0; net.places as usize];
    for (transition, id) in net.transitions.iter().zip(0..) {
        transition.inputs.iter().for_each(|&place| consumers[place as usize] |= bit(id));
    }
    net.transitions.iter().map(|t| t.outputs.iter().fold(0, |set, &place| set | consumers[place as usize])).collect()
}
