//! Sums of states, chosen by their expected gain without a look at the log.
//!
//! Two states with the same outputs can be joined for free, and so can two with the same inputs. Forcing them to
//! agree costs at most the information that the neighbours on that side give about which of the two it is. So the
//! smaller of the two sides' figures bounds the loss, and it comes from the arcs' counts alone.

use super::code::x_log_x;
use crate::model::automaton::{Arc, Automaton, State};

/// Two states with one symbol, and the bits that joining them should save.
#[derive(Clone, Copy, Debug)]
pub struct Sum {
    /// The states.
    pub states: [State; 2],
    /// The price of what is removed, less the bound on the loss.
    pub gain: f64,
}

/// The bits lost by pooling two counts.
fn pooling_bits(first: f64, second: f64) -> f64 {
    x_log_x(first + second) - x_log_x(first) - x_log_x(second)
}

/// The bits lost if the states shared their outputs, and the number of targets that they have in common.
fn tie(automaton: &Automaton, [first, second]: [State; 2], apart: f64) -> (f64, u32) {
    let (mut loss, mut common) = (apart, 0);
    let mut others = automaton.leaving(second).iter().peekable();
    for arc in automaton.leaving(first) {
        while others.next_if(|other| other.to < arc.to).is_some() {}
        if let Some(other) = others.next_if(|other| other.to == arc.to) {
            loss -= pooling_bits(arc.weight, other.weight);
            common += 1;
        }
    }
    (loss, common)
}

/// Every possible sum in an automaton whose states are sorted by symbol, at `price` bits for a state or an arc.
pub fn sums(automaton: &Automaton, price: f64, work: &mut u64) -> Vec<Sum> {
    let reversed = automaton.reversed();
    let mut sums = Vec::new();
    *work += 80 * u64::from(automaton.size());
    let mut later = automaton.state_ids();
    while let Some(first) = later.next() {
        let siblings = later.clone().take_while(|&s| automaton.symbol(s) == automaton.symbol(first));
        for second in siblings {
            let states = [first, second];
            let apart = pooling_bits(automaton.total(first), automaton.total(second));
            let (outputs, inputs) = (tie(automaton, states, apart), tie(&reversed, states, apart));
            let removed = 1 + outputs.1 + inputs.1;
            sums.push(Sum { states, gain: price * f64::from(removed) - outputs.0.min(inputs.0) });
            *work += 40 + 30 * u64::from(removed);
        }
    }
    sums
}

/// Replaces each state by the one that `target` names for it.
pub fn joined(automaton: &Automaton, target: impl Fn(State) -> State) -> Automaton {
    let arcs = automaton.arcs().iter().map(|arc| Arc { from: target(arc.from), to: target(arc.to), ..*arc });
    Automaton::trimmed(automaton.symbols(), arcs.collect())
}

/// Makes sums for as long as any gains. Each pass makes all that are the best for one of their two states.
pub fn sum_greedily(mut automaton: Automaton, price: f64, work: &mut u64) -> Automaton {
    loop {
        let mut sums = sums(&automaton, price, work);
        sums.retain(|sum| sum.gain > 0.0);
        if sums.is_empty() {
            return automaton;
        }
        sums.sort_by(|a, b| b.gain.total_cmp(&a.gain));
        let mut target: Vec<State> = automaton.state_ids().collect();
        let (mut seen, mut taken) = (vec![false; target.len()], vec![false; target.len()]);
        for Sum { states: [first, second], .. } in sums {
            if !(seen[first] && seen[second] || taken[first] || taken[second]) {
                target[second] = first;
                (taken[first], taken[second]) = (true, true);
            }
            (seen[first], seen[second]) = (true, true);
        }
        automaton = joined(&automaton, |state| target[state]);
    }
}
