//! Remembers what each change did to a particle's value, so that bad ones are not measured again and again.
//!
//! A net's fingerprint is a sum over its tasks, so the difference of two fingerprints names the change between them
//! and stays the same while the net changes elsewhere. Tasks go by label and by rank among their copies, since ids
//! shift. The hash is 64 bits wide on every platform, so a collision is the same everywhere.

use crate::model::matrix::{CausalMatrix, Condition};
use rustc_hash::FxHashMap;

/// The changes to remember before all are forgotten.
const CAPACITY: usize = 200_000;

#[derive(Default)]
pub struct Memory {
    /// For each change, the gain in value, and the fingerprint of the net that it was applied to.
    gains: FxHashMap<u64, (f64, u64)>,
}

impl Memory {
    /// What going from one fingerprint to another gained before, and whether that was from this very net.
    pub fn recall(&self, from: u64, to: u64) -> Option<(f64, bool)> {
        self.gains.get(&to.wrapping_sub(from)).map(|&(gain, origin)| (gain, origin == from))
    }

    pub fn note(&mut self, from: u64, to: u64, gain: f64) {
        if self.gains.len() >= CAPACITY {
            self.gains.clear();
        }
        self.gains.insert(to.wrapping_sub(from), (gain, from));
    }
}

pub fn fingerprint(matrix: &CausalMatrix) -> u64 {
    let activities = matrix.tasks.iter().filter_map(|task| task.label).max().map_or(0, |last| last.index() + 1);
    let mut copies = vec![0u32; activities + 1];
    let names: Vec<u64> = matrix
        .tasks
        .iter()
        .map(|task| {
            let label = task.label.map_or(0, |activity| activity.index() + 1);
            copies[label] += 1;
            mix((label as u64) << 32 | u64::from(copies[label]))
        })
        .collect();
    let sum = |parts: &mut dyn Iterator<Item = u64>| parts.fold(0u64, u64::wrapping_add);
    // A side without concurrency counts as its single arcs, so that one arc's change does not depend on the others.
    let side = |name: u64, condition: &Condition| match &condition[..] {
        [subset] => sum(&mut subset.iter().map(|&other| mix(name ^ names[usize::from(other)]))),
        _ => sum(&mut condition
            .iter()
            .map(|subset| mix(name ^ !sum(&mut subset.iter().map(|&t| names[usize::from(t)]))))),
    };
    sum(&mut matrix.tasks.iter().zip(&names).map(|(task, &name)| {
        side(name.rotate_left(1), &task.inputs).wrapping_add(side(name.rotate_left(2), &task.outputs))
    }))
}

/// The finaliser of SplitMix64.
fn mix(mut bits: u64) -> u64 {
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}
