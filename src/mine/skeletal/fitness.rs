//! The paper's fitness of a congruence, kept up to date as operations change it.
//!
//! It is a description length, so lower is better: 2 log2(states) bits for each arc, plus a universal code for the
//! choices at each state. Counts are pooled over the log, since the paper's sum over traces would never learn a
//! frequency. A change costs time for the events that move and the states whose arcs they touch.

use super::code::{Code, structure_bits};
use super::congruence::{Change, Congruence};
use super::skeleton::{Event, Skeleton};
use crate::model::automaton::{State, Symbol};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

/// Bits are summed in fixed point, so that no order of updates can make the sum drift.
const UNITS_PER_BIT: f64 = (1 << 20) as f64;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Choices {
    /// The classes that follow, sorted, with their positive counts.
    counts: SmallVec<[(State, i64); 2]>,
    units: i64,
}

/// A congruence with its fitness.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Scored {
    congruence: Congruence,
    code: Code,
    choices: Vec<Choices>,
    states: u32,
    arcs: u32,
    units: i64,
}

impl Scored {
    /// Scores `congruence` from scratch.
    pub fn new(skeleton: &Skeleton, congruence: Congruence, code: Code) -> Self {
        let choices = vec![Choices::default(); congruence.symbols().len()];
        let mut scored = Self { congruence, code, choices, states: 1, arcs: 0, units: 0 };
        let sources: Vec<Event> =
            (0..).zip(&skeleton.symbols).filter(|&(_, &own)| own != Symbol::END).map(|e| e.0).collect();
        scored.count(skeleton, &sources, 1);
        scored.recode(State::below(scored.choices.len()));
        scored
    }

    /// The congruence.
    pub fn congruence(&self) -> &Congruence {
        &self.congruence
    }

    /// The bits of the log, given the quotient's states and arcs.
    pub fn data_bits(&self) -> f64 {
        self.units as f64 / UNITS_PER_BIT
    }

    /// The bits of the quotient and the log together.
    pub fn description(&self) -> f64 {
        structure_bits(self.states, self.arcs) + self.data_bits()
    }

    /// Carries out an operation.
    pub fn apply(&mut self, skeleton: &Skeleton, change: &Change) {
        let mut sources: Vec<Event> = change.events.iter().flat_map(|&event| [event - 1, event]).collect();
        sources.sort_unstable();
        sources.dedup();
        let mut touched: Vec<State> = sources.iter().map(|&event| self.congruence.class(event)).collect();
        self.count(skeleton, &sources, -1);
        self.congruence.apply(change);
        self.choices.resize(self.congruence.symbols().len(), Choices::default());
        self.count(skeleton, &sources, 1);
        touched.extend(change.events.first().map(|&event| self.congruence.class(event)));
        touched.sort_unstable();
        touched.dedup();
        self.recode(touched.into_iter());
    }

    /// Adds or takes away the step that leaves each of the `sources`.
    fn count(&mut self, skeleton: &Skeleton, sources: &[Event], sign: i64) {
        for &event in sources {
            let counts = &mut self.choices[self.congruence.class(event)].counts;
            let to = self.congruence.class(event + 1);
            let index = counts.binary_search_by_key(&to, |&(class, _)| class).unwrap_or_else(|index| {
                self.states += u32::from(counts.is_empty());
                self.arcs += 1;
                counts.insert(index, (to, 0));
                index
            });
            counts[index].1 += sign * i64::from(skeleton.weights[event as usize]);
            if counts[index].1 == 0 {
                counts.remove(index);
                self.arcs -= 1;
                self.states -= u32::from(counts.is_empty());
            }
        }
    }

    fn recode(&mut self, classes: impl Iterator<Item = State>) {
        for class in classes {
            let choices = &mut self.choices[class];
            let units = (self.code.bits(choices.counts.iter().map(|&(_, count)| count as f64)) * UNITS_PER_BIT) as i64;
            self.units += units - std::mem::replace(&mut choices.units, units);
        }
    }
}
