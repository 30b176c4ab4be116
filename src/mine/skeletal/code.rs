//! The bits that describe the choices made at one state, when their probabilities are not known beforehand.
//!
//! The paper's formula 3 prints c^c where c! belongs, and so does not sum to 1; this is the corrected form.

use libm::{lgamma, log2};
use serde::{Deserialize, Serialize};
use std::f64::consts::LOG2_E;

/// A universal code for the choices at a state.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub enum Code {
    /// The mixture over a uniform prior.
    #[default]
    Bayes,
    /// Normalised maximum likelihood.
    Mdl,
}

impl Code {
    /// The bits for a sequence of choices in which each arc is taken as often as `counts` says.
    pub fn bits(self, counts: impl Iterator<Item = f64> + Clone) -> f64 {
        let (arcs, total) = (counts.clone().count(), counts.clone().sum::<f64>());
        if arcs < 2 {
            return 0.0;
        }
        match self {
            Self::Bayes => {
                let orders: f64 = counts.map(|count| lgamma(count + 1.0)).sum();
                (lgamma(total + arcs as f64) - lgamma(arcs as f64) - orders) * LOG2_E
            }
            Self::Mdl => entropy_bits(counts) + log_normaliser(arcs, libm::round(total).max(1.0)),
        }
    }
}

/// The bits that name the source and the target of each arc: the paper's model cost, with its constant c at 2.
pub fn structure_bits(states: u32, arcs: u32) -> f64 {
    2.0 * log2(f64::from(states)) * f64::from(arcs)
}

/// The bits for those choices if their frequencies were known.
pub fn entropy_bits(counts: impl Iterator<Item = f64> + Clone) -> f64 {
    x_log_x(counts.clone().sum()) - counts.map(x_log_x).sum::<f64>()
}

/// x log2 x, which is 0 at 0.
pub fn x_log_x(x: f64) -> f64 {
    if x > 0.0 { x * log2(x) } else { 0.0 }
}

/// The log2 of the sum of the maximum likelihoods of all sequences of `total` choices among `arcs` arcs.
///
/// For two arcs the sum is 1 + Q(total), with Ramanujan's Q, whose series dies out after O(sqrt(total)) terms. The
/// recurrence of Kontkanen and Myllymäki then adds one arc at a time; it runs on ratios, which cannot overflow.
fn log_normaliser(arcs: usize, total: f64) -> f64 {
    let (mut ratio, mut term, mut left) = (1.0, 1.0, total);
    while term > 1e-17 {
        term *= left / total;
        ratio += term;
        left -= 1.0;
    }
    let mut bits = log2(ratio);
    for known in 1..arcs - 1 {
        ratio = 1.0 + total / (known as f64 * ratio);
        bits += log2(ratio);
    }
    bits
}
