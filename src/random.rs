//! Seeded randomness that is the same on every platform.

use rand::{RngExt, SeedableRng};

/// The crate's one generator. It is named, so no upgrade of `rand` can swap it for another.
pub type Random = rand_pcg::Pcg32;

/// An independent generator for each pair of `seed` and `stream`.
pub fn seeded(seed: u32, stream: u32) -> Random {
    Random::seed_from_u64(u64::from(seed) << 32 | u64::from(stream))
}

/// Draws that never involve `usize`, whose width differs between wasm and native code.
pub trait Draw: RngExt {
    /// A uniform index below `len`, which must not be zero.
    fn below(&mut self, len: usize) -> usize {
        self.random_range(0..len as u32) as usize
    }

    /// True with the given probability.
    fn chance(&mut self, probability: f64) -> bool {
        self.random::<f64>() < probability
    }

    /// A uniformly chosen item, if there is any.
    fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        (!items.is_empty()).then(|| &items[self.below(items.len())])
    }

    /// An index drawn in proportion to its weight, if any weight is positive.
    fn roulette(&mut self, weights: impl Iterator<Item = f64> + Clone) -> Option<usize> {
        let mut rest = self.random::<f64>() * weights.clone().sum::<f64>();
        weights.enumerate().find_map(|(index, weight)| {
            rest -= weight;
            (rest < 0.0).then_some(index)
        })
    }

    /// Puts `items` in a uniformly random order.
    fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

impl Draw for Random {}
