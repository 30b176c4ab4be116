//! The median, mean and 90th percentile of weighted values, in linear time.
//!
//! A value of weight n counts as n values. Quantiles interpolate linearly, as pandas and spreadsheets do.

use serde::Serialize;

/// A value, and how many cases it stands for.
pub type Weighted = (f64, u32);

/// How some values are distributed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Spread {
    /// How many there are.
    pub count: u64,
    /// Their median.
    pub median: f64,
    /// Their mean.
    pub mean: f64,
    /// Their 90th percentile.
    pub p90: f64,
    /// Their sum.
    pub total: f64,
}

impl Spread {
    /// None if there are no values. They are left in another order.
    pub fn of(values: &mut [Weighted]) -> Option<Self> {
        let total = values.iter().map(|&(value, weight)| value * f64::from(weight)).sum();
        Self::by_rank(weight(values), total, |rank, and_next| {
            let low = nth(values, rank);
            (low, if and_next { nth(values, rank + 1) } else { low })
        })
    }

    /// The same for the [`sort_key`]s of values without weights.
    pub(super) fn of_keys(keys: &mut [u64]) -> Option<Self> {
        let mut settled = 0;
        Self::by_rank(keys.len() as u64, keys.iter().copied().map(value_of).sum(), |rank, and_next| {
            let (_, &mut low, above) = keys[settled..].select_nth_unstable(rank as usize - settled);
            settled = rank as usize;
            let high = if and_next { above.iter().copied().min() } else { None };
            (value_of(low), value_of(high.unwrap_or(low)))
        })
    }

    /// `at` gives the value of a rank and, if asked, of the next. It is asked for rising ranks.
    fn by_rank(count: u64, total: f64, mut at: impl FnMut(u64, bool) -> (f64, f64)) -> Option<Self> {
        let last = count.checked_sub(1)?;
        let mut quantile = |tenths: u64| {
            let (rank, fraction) = (last * tenths / 10, (last * tenths % 10) as f64 / 10.0);
            let (low, high) = at(rank, fraction > 0.0);
            low + fraction * (high - low)
        };
        Some(Self { count, median: quantile(5), mean: total / count as f64, p90: quantile(9), total })
    }
}

/// Many values. Most logs have no weights, and then half the memory and a third of the time do.
#[derive(Clone, Debug, Default)]
pub struct Sample {
    /// Their [`sort_key`]s.
    single: Vec<u64>,
    weighted: Vec<Weighted>,
}

impl Sample {
    /// Makes room for about so many.
    pub fn expecting(count: usize) -> Self {
        Self { single: Vec::with_capacity(count), weighted: Vec::new() }
    }

    /// Adds one that stands for `weight` cases.
    #[inline]
    pub fn push(&mut self, value: f64, weight: u32) {
        if weight == 1 { self.single.push(sort_key(value)) } else { self.weighted.push((value, weight)) }
    }

    /// None if it is empty.
    pub fn spread(self) -> Option<Spread> {
        let Self { mut single, mut weighted } = self;
        if !weighted.is_empty() {
            weighted.extend(single.into_iter().map(|key| (value_of(key), 1)));
            return Spread::of(&mut weighted);
        }
        Spread::of_keys(&mut single)
    }
}

/// A number that sorts as `value` does, and faster.
#[inline]
pub(super) fn sort_key(value: f64) -> u64 {
    value.to_bits() ^ ((value.to_bits() as i64 >> 63) as u64 | 1 << 63)
}

/// The value of a [`sort_key`].
#[inline]
pub(super) fn value_of(key: u64) -> f64 {
    f64::from_bits(key ^ ((!key as i64 >> 63) as u64 | 1 << 63))
}

fn weight(values: &[Weighted]) -> u64 {
    values.iter().map(|&(_, weight)| u64::from(weight)).sum()
}

/// The value with `rank` units of weight before it.
fn nth(mut values: &mut [Weighted], mut rank: u64) -> f64 {
    loop {
        // Right at once when all weights are 1, and halving otherwise.
        let guess = if weight(values) == values.len() as u64 { rank as usize } else { values.len() / 2 };
        let (below, &mut (value, own), above) = values.select_nth_unstable_by(guess, |a, b| a.0.total_cmp(&b.0));
        match rank.checked_sub(weight(below)) {
            None => values = below,
            Some(rest) if rest < u64::from(own) => return value,
            Some(rest) => (values, rank) = (above, rest - u64::from(own)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::{Draw, seeded};

    #[test]
    fn quantiles_interpolate() {
        let spread = Spread::of(&mut [(10.0, 1), (1.0, 1), (2.0, 1), (3.0, 1)]).unwrap();
        assert_eq!((spread.count, spread.median, spread.mean), (4, 2.5, 4.0));
        assert!((spread.p90 - 7.9).abs() < 1e-12);
        assert_eq!(Spread::of(&mut []), None);
    }

    #[test]
    fn a_weight_is_a_repeat() {
        let random = &mut seeded(1, 0);
        for length in 1..60 {
            let mut values: Vec<_> =
                (0..length).map(|_| (random.below(30) as f64 - 10.0, 1 + random.below(4) as u32)).collect();
            let mut repeated: Vec<_> = values.iter().flat_map(|&(value, n)| vec![(value, 1); n as usize]).collect();
            let sampled = |values: &[Weighted]| {
                let mut sample = Sample::default();
                values.iter().for_each(|&(value, weight)| sample.push(value, weight));
                sample.spread()
            };
            let expected = Spread::of(&mut repeated);
            assert_eq!([sampled(&values), sampled(&repeated), Spread::of(&mut values)], [expected; 3]);
        }
    }
}
