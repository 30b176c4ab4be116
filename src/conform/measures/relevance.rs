//! Entropic relevance: the bits that it takes to write down a trace with the help of a probabilistic automaton.
//!
//! A trace that the automaton can produce costs -log2 of its probability, summed over all its paths by the forward
//! algorithm. Any other is spelt out in a uniform code, and a flag says which kind each trace is. The cost is one
//! forward step for each node of the log's prefix tree.

use crate::log::Variants;
use crate::model::automaton::{Automaton, START, Symbol, symbol};
use libm::log2;
use serde::Serialize;

/// How well an automaton codes a log.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Relevance {
    /// The mean over the cases; lower is better.
    pub bits_per_trace: f64,
    /// The cases that the automaton cannot produce.
    pub cases_left_out: u64,
}

/// What the forward algorithm finds for a trace, or for a prefix.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Coded {
    /// -log2 of its probability; infinite if it has no path.
    pub bits: f64,
    /// The index of its first step with the least chance. Ending counts as a step.
    pub least_step: usize,
    /// That chance, given the steps before.
    pub least_chance: f64,
}

/// Runs the forward algorithm on each variant.
pub fn forward(automaton: &Automaton, log: &Variants) -> Vec<Coded> {
    let mut prefixes = vec![(Automaton::certainly(START), Coded { bits: 0.0, least_step: 0, least_chance: 1.0 })];
    let coded = log.iter().map(|variant| {
        prefixes.truncate(variant.shared + 1);
        let symbols = variant.trace[variant.shared..].iter().map(|&activity| symbol(activity)).chain([Symbol::END]);
        for (step, symbol) in (variant.shared..).zip(symbols) {
            let (belief, chance) = automaton.advance(&prefixes[step].0, symbol);
            let mut coded = prefixes[step].1;
            coded.bits -= log2(chance);
            if chance < coded.least_chance {
                (coded.least_step, coded.least_chance) = (step, chance);
            }
            prefixes.push((belief, coded));
        }
        prefixes[variant.trace.len() + 1].1
    });
    coded.collect()
}

/// The bits that spell out a trace of `length` events, and its end, without a model.
pub fn spelling_bits(length: usize, activities: usize) -> f64 {
    (length + 1) as f64 * log2((activities + 1) as f64)
}

/// The bits that say which `left_out` of the `cases` are spelt out.
pub fn flag_bits(left_out: f64, cases: f64) -> f64 {
    [left_out, cases - left_out].iter().filter(|&&part| part > 0.0).map(|part| part * log2(cases / part)).sum()
}

/// Measures `automaton`, whose activities are numbered like the log's.
pub fn relevance(automaton: &Automaton, log: &Variants) -> Relevance {
    let (mut total, mut cases_left_out) = (0.0, 0);
    for (variant, Coded { mut bits, .. }) in log.iter().zip(forward(automaton, log)) {
        if bits.is_infinite() {
            bits = spelling_bits(variant.trace.len(), log.activities().len());
            cases_left_out += u64::from(variant.count);
        }
        total += f64::from(variant.count) * bits;
    }
    let cases = log.cases() as f64;
    Relevance { bits_per_trace: (total + flag_bits(cases_left_out as f64, cases)) / cases.max(1.0), cases_left_out }
}
