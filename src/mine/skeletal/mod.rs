//! The skeletal algorithm, which finds probabilistic automata.

use super::{Progress, Search};
use crate::conform::relevance::relevance;
use crate::log::Variants;
use crate::model::automaton::{Arc, Automaton, END, START, symbol};
use crate::model::saved::{Model, SavedAutomaton};

/// The quotient of a log by its labels.
pub struct LabelQuotient(SavedAutomaton);

impl LabelQuotient {
    pub fn new(log: &Variants, held_out: Option<&Variants>) -> Self {
        let mut arcs = Vec::new();
        for variant in log.iter() {
            let mut from = START;
            for to in variant.trace.iter().map(|&activity| symbol(activity)).chain([END]) {
                arcs.push(Arc { from, to, weight: f64::from(variant.count) });
                from = to;
            }
        }
        let symbols: Vec<_> = (0..symbol(log.activities().len() as u32)).collect();
        let automaton = Automaton::trimmed(&symbols, arcs);
        Self(SavedAutomaton {
            bits_per_trace: relevance(&automaton, log).bits_per_trace,
            held_out_bits_per_trace: held_out.map(|log| relevance(&automaton, log).bits_per_trace),
            ..automaton.save(log.activities())
        })
    }
}

impl Search for LabelQuotient {
    type Island = ();
    type Report = ();

    fn islands(&self) -> u32 {
        1
    }

    fn island(&self, _: u32) {}

    fn advance(&self, (): &mut ()) {}

    fn absorb(&mut self, _: Vec<()>) -> Progress {
        Progress { fraction: 1.0, evaluations: 1, score: self.0.bits_per_trace, improved: true, done: true }
    }

    fn best(&self) -> Model {
        Model::Automaton(self.0.clone())
    }

    fn keep_improving(&mut self) {}
}
