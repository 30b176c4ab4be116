//! The bits that name the choices which cases make in a net.
//!
//! All that the net allows after a prefix counts as equally likely, so it pays to allow little. But the options that
//! fitting cases take after a prefix may pool their shares, and divide them by frequency. So a rare path is cheap where
//! there are cases enough to show it, and an option that is never taken costs every case.

use super::adaptive_bits;
use crate::conform::measures::precision::RunTree;

/// The bits of all choices, and those by which rare options cost over one bit more than the most frequent beside them.
pub fn choice_bits(runs: &RunTree, work: &mut u64) -> (f64, f64) {
    let visited = runs.states.iter().filter(|&&(visits, allowed)| visits > 0 && allowed > 1);
    let mut bits: f64 = visited.map(|&(visits, allowed)| visits as f64 * libm::log2(f64::from(allowed))).sum();
    let mut rare = 0.0;
    *work += 15 * runs.states.len() as u64;
    runs.for_each_fork(|allowed, taken| {
        // One bit says whether options pool their shares, and one for each option whether it joins.
        bits += 1.0;
        *work += 20;
        if taken.len() > 1 {
            let (cases, options) = (taken.iter().sum::<f64>(), taken.len() as f64);
            let saved = cases * libm::log2(options) - adaptive_bits(taken) - f64::from(allowed);
            if saved > 0.0 {
                bits -= saved;
                let usual = taken.iter().copied().fold(0.0, f64::max) / 2.0;
                rare += taken.iter().map(|&own| own * libm::log2(usual / own).max(0.0)).sum::<f64>();
            }
            *work += 40 * taken.len() as u64;
        }
    });
    (bits, rare)
}
