//! The cases that a search learns from and is measured on.

use super::knowledge::Alphabet;
use super::skeleton::Skeleton;
use crate::conform::measures::relevance::relevance;
use crate::log::Variants;
use crate::mine::{MineError, MineOptions};
use crate::model::automaton::Automaton;
use crate::model::saved::SavedAutomaton;

/// A log with its skeleton.
pub struct Sample {
    /// The cases to mine.
    pub log: Variants,
    /// Their skeleton.
    pub skeleton: Skeleton,
    held_out: Option<Variants>,
}

impl Sample {
    /// Builds the skeleton, with the prior knowledge in `options`.
    pub fn new(log: Variants, held_out: Option<Variants>, options: &MineOptions) -> Result<Self, MineError> {
        let alphabet = Alphabet::new(log.activities(), &options.one_state, &options.keep_apart)?;
        Ok(Self { skeleton: Skeleton::new(&log, alphabet), log, held_out: held_out.filter(|held| !held.is_empty()) })
    }

    /// Names and measures an automaton over the skeleton's symbols.
    pub fn save(&self, automaton: &Automaton) -> SavedAutomaton {
        let automaton = self.skeleton.alphabet.without_contexts(automaton);
        let mined = relevance(&automaton, &self.log);
        SavedAutomaton {
            bits_per_trace: mined.bits_per_trace,
            held_out_bits_per_trace: self.held_out.as_ref().map(|held| relevance(&automaton, held).bits_per_trace),
            cases_left_out: mined.cases_left_out,
            ..automaton.save(self.log.activities())
        }
    }
}
