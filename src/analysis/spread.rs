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
}

impl Spread {
    /// None if there are no values. They are left in another order.
    pub fn of(values: &mut [Weighted]) -> Option<Self> {
        let count = weight(values);
        let last = count.checked_sub(1)?;
        let mean = values.iter().map(|&(value, weight)| value * f64::from(weight)).sum::<f64>() / count as f64;
        let mut quantile = |tenths: u64| {
            let (rank, fraction) = (last * tenths / 10, (last * tenths % 10) as f64 / 10.0);
            let low = nth(values, rank);
            if fraction == 0.0 { low } else { low + fraction * (nth(values, rank + 1) - low) }
        };
        Some(Self { count, median: quantile(5), mean, p90: quantile(9) })
    }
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
                (0..length).map(|_| (random.below(30) as f64, 1 + random.below(4) as u32)).collect();
            let mut repeated: Vec<_> = values.iter().flat_map(|&(value, n)| vec![(value, 1); n as usize]).collect();
            assert_eq!(Spread::of(&mut values), Spread::of(&mut repeated));
        }
    }
}
