//! Entropic relevance: the bits that it takes to write down a trace with the help of a probabilistic automaton.
//!
//! A trace that the automaton can produce costs -log2 of its probability, summed over all its paths by the forward
//! algorithm. Any other is spelt out in a uniform code, and a flag says which kind each trace is. The cost is one
//! forward step for each node of the log's prefix tree.

use crate::log::Variants;
use crate::model::automaton::{Automaton, END, START, symbol};
use libm::log2;

/// How well an automaton codes a log.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Relevance {
    /// The mean over the cases; lower is better.
    pub bits_per_trace: f64,
    /// The cases that the automaton cannot produce.
    pub cases_left_out: u64,
}

/// The bits of each variant under `automaton`; none where it has no path.
pub fn variant_bits(automaton: &Automaton, log: &Variants) -> Vec<Option<f64>> {
    let mut prefixes = vec![(Automaton::certainly(START), 0.0)];
    let bits = log.iter().map(|variant| {
        prefixes.truncate(variant.shared + 1);
        for (depth, &activity) in variant.trace.iter().enumerate().skip(variant.shared) {
            let (belief, chance) = automaton.advance(&prefixes[depth].0, symbol(activity));
            prefixes.push((belief, prefixes[depth].1 - log2(chance)));
        }
        let (belief, bits) = &prefixes[variant.trace.len()];
        Some(bits - log2(automaton.advance(belief, END).1)).filter(|bits| bits.is_finite())
    });
    bits.collect()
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
    for (variant, bits) in log.iter().zip(variant_bits(automaton, log)) {
        let spelt = || spelling_bits(variant.trace.len(), log.activities().len());
        total += f64::from(variant.count) * bits.unwrap_or_else(spelt);
        cases_left_out += if bits.is_none() { u64::from(variant.count) } else { 0 };
    }
    let cases = log.cases() as f64;
    Relevance { bits_per_trace: (total + flag_bits(cases_left_out as f64, cases)) / cases.max(1.0), cases_left_out }
}
