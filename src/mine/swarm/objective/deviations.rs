//! The bits that turn the net's runs into the cases as they were logged.
//!
//! Each step of a run is told to be logged, missing or swapped with the next, or to have an extra event before it.
//! The code for these four learns their frequencies, and an extra event also names its activity. Where every
//! case fits, one bit says so, which all nets pay alike.

use super::adaptive_bits;
use crate::conform::align::tree::{AlignmentTree, Move};
use crate::log::Variants;

pub fn deviation_bits(alignments: &AlignmentTree, log: &Variants, work: &mut u64) -> f64 {
    if alignments.costs.iter().all(|&cost| cost == 0) {
        return 0.0;
    }
    let (mut extra, mut missing, mut swapped, mut moves) = (0.0, 0.0, 0.0, Vec::new());
    for (index, variant) in log.iter().enumerate().filter(|&(index, _)| alignments.costs[index] > 0) {
        alignments.write_alignment(index, &mut moves);
        *work += 4 * moves.len() as u64;
        let mut rest = &moves[..];
        while let [first, ..] = rest {
            let (tally, length) = match rest {
                [Move::Log(a), Move::Sync(_), Move::Model(b), ..]
                | [Move::Model(a), Move::Sync(_), Move::Log(b), ..]
                    if a == b =>
                {
                    (&mut swapped, 3)
                }
                _ if matches!(first, Move::Log(_)) => (&mut extra, 1),
                _ if matches!(first, Move::Model(_)) => (&mut missing, 1),
                _ => (&mut 0.0, 1),
            };
            *tally += f64::from(variant.count);
            rest = &rest[length..];
        }
    }
    // The end of a case is a step too.
    let logged = (log.events() + log.cases()) as f64 - extra - 2.0 * swapped;
    adaptive_bits(&[logged, extra, missing, swapped]) + extra * libm::log2(log.activities().len() as f64)
}
