//! Durations and numbers in bins with round bounds, which are chosen for the data.

use super::spread::Weighted;
use serde::Serialize;

const SECOND: f64 = 1000.0;
const MINUTE: f64 = 60.0 * SECOND;
const HOUR: f64 = 60.0 * MINUTE;
const DAY: f64 = 24.0 * HOUR;

/// Each about twice the one before.
#[rustfmt::skip]
const ROUND: [f64; 33] = [
    1.0, 10.0, 100.0, 200.0, 500.0, SECOND, 2.0 * SECOND, 5.0 * SECOND, 10.0 * SECOND, 30.0 * SECOND, MINUTE, 2.0 * MINUTE,
    5.0 * MINUTE, 15.0 * MINUTE, 30.0 * MINUTE, HOUR, 2.0 * HOUR, 4.0 * HOUR, 8.0 * HOUR, 12.0 * HOUR, DAY, 2.0 * DAY,
    3.0 * DAY, 5.0 * DAY, 7.0 * DAY, 14.0 * DAY, 30.0 * DAY, 60.0 * DAY, 90.0 * DAY, 180.0 * DAY, 365.0 * DAY, 730.0 * DAY,
    1825.0 * DAY,
];

/// As many as a chart shows well.
pub const MOST_BINS: usize = 16;

/// The values of at least `from`, and less than `to`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[allow(missing_docs)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Bin {
    pub from: f64,
    pub to: Option<f64>,
    /// How many there are: of cases, or on a model of waits or events.
    pub cases: u64,
}

/// The bins of some durations.
pub fn histogram(durations: &[Weighted]) -> Vec<Bin> {
    best_bins(durations, &ROUND, MOST_BINS, [SECOND, DAY])
}

/// About `most` bins of some numbers.
pub fn number_bins(numbers: &[Weighted], most: usize) -> Vec<Bin> {
    let round = (0..66).map(|step| [1.0, 2.0, 5.0][step % 3] * 10u128.pow(step as u32 / 3) as f64 / 1e6);
    best_bins(numbers, &round.collect::<Vec<_>>(), most, [1.0, 1.0])
}

/// Bins of one width, or else widening ones, which suit values of many orders of magnitude. It takes those whose
/// fullest bin is emptier, since they show more. Their widths are among the `round` numbers.
fn best_bins(values: &[Weighted], round: &[f64], most_bins: usize, [for_zeros, coarsest_tick]: [f64; 2]) -> Vec<Bin> {
    let Some((least, most)) =
        values.iter().map(|&(value, _)| (value, value)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
    else {
        return Vec::new();
    };
    let count = |width: f64| (most / width).floor() - (least / width).floor() + 1.0;
    // Bins that are finer than the values' own steps would stay empty by turns.
    let divides = |&tick: &f64| tick <= coarsest_tick && values.iter().all(|&(value, _)| (value / tick).fract() == 0.0);
    let tick = round.iter().copied().rfind(divides).unwrap_or(0.0);
    let finest = if (least, most) == (0.0, 0.0) { for_zeros } else { tick };
    let widths = round.iter().copied().filter(|&width| width >= finest && count(width) <= most_bins as f64);
    let even = widths.take(1).map(|width| {
        // Three tenths are 3 / 10, and not 3 * 0.1.
        let bound = |steps: f64| if width < 1.0 { steps / (1.0 / width).round() } else { steps * width };
        (0..=count(width) as usize).map(|step| bound((least / width).floor() + step as f64)).collect::<Vec<_>>()
    });
    let below = round.partition_point(|&bound| bound <= most);
    let widening = round.iter().copied().take(below + 1).skip((below + 1).saturating_sub(most_bins));
    let widening =
        (least < 0.0).then_some(least.floor()).into_iter().chain([0.0]).chain(widening.filter(|&b| b >= finest));
    let all = even.chain([widening.collect()]).map(|bounds| in_bins(values, &bounds));
    all.min_by_key(|bins| bins.iter().map(|bin| bin.cases).max()).unwrap_or_default()
}

fn in_bins(values: &[Weighted], bounds: &[f64]) -> Vec<Bin> {
    let bin = |(index, &from)| Bin { from, to: bounds.get(index + 1).copied(), cases: 0 };
    let mut bins: Vec<Bin> = bounds.iter().enumerate().map(bin).collect();
    for &(value, weight) in values {
        bins[bounds.partition_point(|&start| start <= value).max(1) - 1].cases += u64::from(weight);
    }
    bins.truncate(bins.iter().rposition(|bin| bin.cases > 0).map_or(0, |last| last + 1));
    bins.into_iter().skip_while(|bin| bin.cases == 0).collect()
}
