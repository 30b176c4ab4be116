//! The likeliest ways of a log's variants through an automaton, by Viterbi's algorithm over their prefix tree.
//!
//! Where no arc leads to an event, the way leaps to any state of its activity and goes on from there. An event whose
//! activity has no state is passed over.

use super::automaton::{Automaton, START, State, Symbol, symbol};
use crate::collections::grouped::Grouped;
use crate::log::{Variant, Variants};
use std::ops::Range;

/// A state on a way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    /// The state.
    pub state: State,
    /// The index of the arc that led here. None for a leap.
    pub arc: Option<u32>,
    /// How many of the trace's events have passed, with this one. At the end it is one more than there are.
    pub depth: u32,
}

/// The best way so far to a state.
#[derive(Clone, Copy)]
struct Entry {
    step: Step,
    log_chance: f64,
    previous: u32,
}

impl Automaton {
    /// Gives `each` variant its steps from the end back to the first event. It fits if each has an arc and none is missing.
    pub fn likeliest_ways(&self, log: &Variants, mut each: impl FnMut(Variant, &[Step])) {
        let log_chances: Vec<f64> = self.arcs().iter().map(|arc| libm::log(self.probability(arc))).collect();
        let symbols = self.symbols().iter().map(|symbol| symbol.index() + 1).max().unwrap_or(0);
        let carrying = Grouped::new(symbols, self.symbols().iter().copied().zip(State::all()));
        let mut entries =
            vec![Entry { step: Step { state: START, arc: None, depth: 0 }, log_chance: 0.0, previous: 0 }];
        // The entries that are open at each depth, and where each state's entry was last put.
        let mut layers: Vec<Range<usize>> = std::iter::once(0..1).collect();
        let (mut slots, mut steps) = (vec![0; self.symbols().len()], Vec::new());
        for variant in log.iter() {
            layers.truncate(variant.shared + 1);
            entries.truncate(layers[variant.shared].end);
            for next in variant.trace[variant.shared..].iter().map(|&activity| symbol(activity)).chain([Symbol::END]) {
                let (layer, depth) = (layers[layers.len() - 1].clone(), layers.len() as u32);
                for previous in layer.clone() {
                    let Entry { step, log_chance, .. } = entries[previous];
                    for arc in self.towards(step.state, next) {
                        let step = Step { state: self.arcs()[arc].to, arc: Some(arc as u32), depth };
                        let entry =
                            Entry { step, log_chance: log_chance + log_chances[arc], previous: previous as u32 };
                        let slot = &mut slots[step.state];
                        match entries
                            .get_mut(*slot)
                            .filter(|other| *slot >= layer.end && other.step.state == step.state)
                        {
                            Some(other) if entry.log_chance > other.log_chance => *other = entry,
                            Some(_) => {}
                            None => {
                                *slot = entries.len();
                                entries.push(entry);
                            }
                        }
                    }
                }
                if entries.len() == layer.end && next.index() < symbols {
                    let best = layer.clone().max_by(|&a, &b| entries[a].log_chance.total_cmp(&entries[b].log_chance));
                    let previous = best.unwrap_or(0) as u32;
                    let leap = |&state| Entry { step: Step { state, arc: None, depth }, log_chance: 0.0, previous };
                    entries.extend(carrying.of(next).iter().map(leap));
                }
                layers.push(if entries.len() > layer.end { layer.end..entries.len() } else { layer });
            }
            steps.clear();
            let mut at = entries.len() - 1;
            while at > 0 {
                steps.push(entries[at].step);
                at = entries[at].previous as usize;
            }
            each(variant, &steps);
        }
    }
}
