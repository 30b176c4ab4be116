//! The likeliest path of a trace through an automaton, by Viterbi's algorithm.

use super::automaton::{Automaton, START, State, Symbol, symbol};
use crate::log::Activity;

impl Automaton {
    /// The states from start to end; none if the trace has no path.
    pub fn likeliest_path(&self, trace: &[Activity]) -> Option<Vec<State>> {
        // Layer after layer: a state, the logarithm of its best path's chance, and that path's previous entry.
        let mut entries: Vec<(State, f64, usize)> = vec![(START, 0.0, 0)];
        let mut layer = 0..1;
        for next in trace.iter().map(|&activity| symbol(activity)).chain([Symbol::END]) {
            for previous in layer.clone() {
                let (state, chance, _) = entries[previous];
                for arc in &self.arcs()[self.towards(state, next)] {
                    let entry = (arc.to, chance + libm::log(self.probability(arc)), previous);
                    match entries[layer.end..].iter_mut().find(|other| other.0 == arc.to) {
                        Some(other) if entry.1 > other.1 => *other = entry,
                        Some(_) => {}
                        None => entries.push(entry),
                    }
                }
            }
            layer = layer.end..entries.len();
        }
        let backwards = std::iter::successors(layer.next(), |&entry| (entry > 0).then(|| entries[entry].2));
        let mut path: Vec<State> = backwards.map(|entry| entries[entry].0).collect();
        path.reverse();
        (!path.is_empty()).then_some(path)
    }
}
