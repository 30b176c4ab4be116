//! An automaton with its probabilities fitted to the log, and the figures by which the search compares it.

use super::code::{Code, entropy_bits, structure_bits};
use super::congruence::Congruence;
use super::lattice::Lattice;
use super::skeleton::Skeleton;
use crate::conform::measures::relevance::spelling_bits;
use crate::model::automaton::{Arc, Automaton, END};
use serde::{Deserialize, Serialize};

/// The least weight that re-estimation gives an arc, so that no path's chance underflows.
const LEAST_WEIGHT: f64 = 1e-6;
/// Re-estimation stops once a pass moves the bits by less than this share of an arc's price.
const SETTLED: f64 = 0.03;
/// The share of a mean variant's spelling that is charged for each sign that new cases will lack a path.
const RISK_SHARE: f64 = 0.4;

/// What luck saved the mined cases, it costs new ones.
const LUCK_FACTOR: f64 = 2.0;

/// An automaton, measured on the skeleton.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Candidate {
    /// The automaton, with expected counts as weights.
    pub automaton: Automaton,
    /// The bits of all cases.
    pub bits: f64,
    /// The bits that as many new cases should take. By the Good-Turing argument, each arc that only one case takes
    /// stands for a new case that will need an arc that is not there. Nor will new cases share those arcs' luck.
    pub forecast: f64,
    /// Whether every case has a path.
    pub complete: bool,
}

/// The arcs' probabilities. A `discount` on every weight starves the arcs that others can stand in for.
fn chances(automaton: &Automaton, weights: &[f64], discount: f64) -> Vec<f64> {
    let lighten = |&weight: &f64| (weight * weight / (weight + discount + LEAST_WEIGHT)).max(LEAST_WEIGHT);
    let mut chances: Vec<f64> = weights.iter().map(lighten).collect();
    for state in automaton.state_ids() {
        let leaving = &mut chances[automaton.arc_range(state)];
        let total: f64 = leaving.iter().sum();
        leaving.iter_mut().for_each(|chance| *chance /= total);
    }
    chances
}

fn weights(automaton: &Automaton) -> Vec<f64> {
    automaton.arcs().iter().map(|arc| arc.weight).collect()
}

/// The bits that arcs with one or two cases may have saved by leading to just the state that suits those cases: the
/// bits that name this state among those with its symbol, by their traffic.
fn luck(automaton: &Automaton, symbols: u32) -> f64 {
    let rare = automaton.arcs().iter().filter(|arc| arc.weight < 3.0 && arc.to > END);
    let traffic: Vec<f64> = automaton.state_ids().map(|state| automaton.total(state).max(LEAST_WEIGHT)).collect();
    let mut by_symbol = vec![0.0; symbols as usize];
    automaton.symbols().iter().zip(&traffic).for_each(|(&symbol, own)| by_symbol[symbol] += own);
    let bits = rare.map(|arc| {
        let alike = by_symbol[automaton.symbol(arc.to)];
        arc.weight.min(1.0).min((3.0 - arc.weight) / 2.0) * libm::log2(alike / traffic[arc.to])
    });
    bits.sum()
}

/// The congruence that puts each event in its likeliest state.
pub fn likeliest_states(skeleton: &Skeleton, lattice: &mut Lattice, automaton: &Automaton) -> Option<Congruence> {
    lattice.build(skeleton, automaton)?;
    Some(lattice.assign(skeleton, automaton, &chances(automaton, &weights(automaton), 0.0)))
}

impl Candidate {
    fn new(skeleton: &Skeleton, automaton: Automaton, bits: f64, missing: &[usize]) -> Self {
        let lone_arcs: f64 = automaton.arcs().iter().map(|arc| arc.weight.min(2.0 - arc.weight).max(0.0)).sum();
        let lone_cases = missing.iter().filter(|&&variant| skeleton.weights[skeleton.traces[variant].start] == 1);
        let spelling = spelling_bits(skeleton.symbols.len() / skeleton.traces.len(), skeleton.alphabet.activities());
        let risk = RISK_SHARE * spelling * (lone_arcs + lone_cases.count() as f64);
        let forecast = bits + risk + LUCK_FACTOR * luck(&automaton, skeleton.alphabet.symbols());
        Self { automaton, bits, forecast, complete: missing.is_empty() }
    }

    /// The quotient with one state for each symbol.
    pub fn by_label(skeleton: &Skeleton) -> Self {
        let automaton = Congruence::by_label(skeleton).quotient(skeleton);
        let choices = |state| entropy_bits(automaton.leaving(state).iter().map(|arc| arc.weight));
        let bits = automaton.state_ids().map(choices).sum();
        Self::new(skeleton, automaton, bits, &[])
    }

    /// Fits `draft` by Baum-Welch re-estimation, with a `discount` on the counts in the middle passes. There is no
    /// result if it is too ambiguous or leaves out most cases.
    pub fn fit(
        skeleton: &Skeleton,
        lattice: &mut Lattice,
        draft: &Automaton,
        price: f64,
        discount: f64,
    ) -> Option<Self> {
        lattice.build(skeleton, draft)?;
        if lattice.cases_left_out > skeleton.cases() / 2 {
            return None;
        }
        let (mut counts, mut bits) = (weights(draft), f64::INFINITY);
        for (discount, passes) in [(0.0, 4), (discount, 6), (0.0, 2)] {
            for _ in 0..passes {
                let before = bits;
                bits = lattice.expect(&chances(draft, &counts, discount), &mut counts);
                if (before - bits).abs() < price * SETTLED {
                    break;
                }
            }
        }
        let arcs = draft.arcs().iter().zip(counts).map(|(arc, weight)| Arc { weight, ..*arc });
        Some(Self::new(skeleton, Automaton::trimmed(draft.symbols(), arcs.collect()), bits, &lattice.missing))
    }

    /// States plus arcs.
    pub fn size(&self) -> u32 {
        self.automaton.size()
    }

    /// Its forecast, plus `price` for each state and arc.
    pub fn cost(&self, price: f64) -> f64 {
        self.forecast + price * f64::from(self.size())
    }

    /// The bits for the log and for all that is needed to decode it: each state's symbol, each arc's ends, and what
    /// `code` spends on not knowing the probabilities.
    pub fn description(&self, code: Code, symbols: u32) -> f64 {
        let automaton = &self.automaton;
        let learning = |state| {
            let counts = automaton.leaving(state).iter().map(|arc| arc.weight);
            code.bits(counts.clone()) - entropy_bits(counts)
        };
        let labels = f64::from(automaton.states()) * libm::log2(f64::from(symbols));
        let structure = structure_bits(automaton.states(), automaton.arcs().len() as u32);
        self.bits + labels + structure + automaton.state_ids().map(learning).sum::<f64>()
    }
}
