//! What a net can do as seen from outside: a non-deterministic automaton without silent steps.
//!
//! Its states are the initial marking and the markings just after a visible firing. Markings from which no run can be
//! completed are left out, so each state lies on a complete run. So is a visible firing after a silent one that it does
//! not need: the silent one can as well come later, and concurrent silent steps would multiply the states.

use super::petri::PetriNet;
use super::state_graph::{MarkingId, StateGraph};
use crate::collections::grouped::Grouped;
use crate::collections::ids::id_type;
use crate::log::Activity;

id_type! {
    /// A state of a [`Language`]. Only some markings are states, so their numbers differ.
    pub struct LanguageState;
}

impl LanguageState {
    /// The state in which every run starts.
    pub const INITIAL: Self = Self::new(0);
}

/// A visible step, without the state under which it is listed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Step {
    /// The activity performed.
    pub label: Activity,
    /// The state at its other end.
    pub state: LanguageState,
}

/// The visible behaviour of a net.
#[derive(Clone, Debug)]
pub struct Language {
    successors: Grouped<LanguageState, Step>,
    predecessors: Grouped<LanguageState, Step>,
    accepting: Vec<bool>,
}

impl Language {
    /// Closes `graph` over the silent transitions of `net`. None if no run can be completed.
    pub fn new(net: &PetriNet, graph: &StateGraph) -> Option<Self> {
        const UNSEEN: LanguageState = LanguageState::MAX;
        let can_finish = graph.can_finish();
        let final_state = graph.final_state()?;
        let mut markings = vec![MarkingId::INITIAL];
        let mut state_of = vec![UNSEEN; graph.states()];
        state_of[MarkingId::INITIAL] = LanguageState::INITIAL;
        let feeds = feeds(net);
        // For each marking, the last closure that reached it and the firings that all silent steps to it lead up to.
        let mut closed_for = vec![(UNSEEN, 0u64); graph.states()];
        let (mut successors, mut accepting) = (Grouped::open(), Vec::new());
        let (mut closure, mut steps) = (Vec::new(), Vec::new());
        while let Some(&marking) = markings.get(accepting.len()) {
            let state = LanguageState::new(accepting.len());
            closure.clear();
            closure.push(marking);
            closed_for[marking] = (state, u64::MAX);
            let mut next = 0;
            while let Some(&marking) = closure.get(next) {
                next += 1;
                let needed_by = closed_for[marking].1;
                for edge in graph.edges().of(marking).iter().filter(|edge| can_finish[edge.to]) {
                    let Some(label) = net.transitions[edge.transition as usize].label else {
                        let target = &mut closed_for[edge.to];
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
                    steps.push((label, edge.to));
                }
            }
            steps.sort_unstable();
            steps.dedup();
            for (label, marking) in steps.drain(..) {
                if state_of[marking] == UNSEEN {
                    state_of[marking] = LanguageState::new(markings.len());
                    markings.push(marking);
                }
                successors.push(Step { label, state: state_of[marking] });
            }
            successors.close();
            accepting.push(closed_for[final_state].0 == state);
        }
        let reversed = successors.pairs().map(|(from, step)| (step.state, Step { state: from, ..step }));
        Some(Self { predecessors: Grouped::new(accepting.len(), reversed), successors, accepting })
    }

    /// The number of states.
    pub fn states(&self) -> usize {
        self.accepting.len()
    }

    /// The steps out of each state, sorted by label.
    pub fn successors(&self) -> &Grouped<LanguageState, Step> {
        &self.successors
    }

    /// The steps into each state.
    pub fn predecessors(&self) -> &Grouped<LanguageState, Step> {
        &self.predecessors
    }

    /// Whether a run may end in `state`.
    pub fn accepts(&self, state: LanguageState) -> bool {
        self.accepting[state]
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
        transition.inputs.iter().for_each(|&place| consumers[place] |= bit(id));
    }
    net.transitions.iter().map(|t| t.outputs.iter().fold(0, |set, &place| set | consumers[place])).collect()
}
