//! Durations in bins with round bounds, which are chosen for the data.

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

const MOST_BINS: usize = 16;

/// The durations of at least `from` milliseconds, and less than `to`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[allow(missing_docs)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Bin {
    pub from: f64,
    pub to: Option<f64>,
    /// How many there are: of cases in an overview, and otherwise of waits or events.
    pub cases: u64,
}

/// Bins of one width, or else widening ones, which suit durations of many orders of magnitude. It takes those whose
/// fullest bin is emptier, since they show more.
pub fn histogram(durations: &[Weighted]) -> Vec<Bin> {
    let Some((least, most)) =
        durations.iter().map(|&(time, _)| (time, time)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
    else {
        return Vec::new();
    };
    let count = |width: f64| ((most / width).floor() - (least / width).floor()) as usize + 1;
    // Bins that are finer than the log's clock would stay empty by turns.
    let tick = ROUND.into_iter().rfind(|&tick| durations.iter().all(|&(time, _)| time % tick == 0.0));
    let finest = if most > 0.0 { tick.unwrap_or(0.0).min(DAY) } else { SECOND };
    let widths = ROUND.into_iter().filter(|&width| width >= finest && count(width) <= MOST_BINS);
    let even = widths.take(1).map(|width| {
        let first = (least / width).floor();
        (0..=count(width)).map(|step| (first + step as f64) * width).collect::<Vec<_>>()
    });
    let below = ROUND.partition_point(|&bound| bound <= most);
    let widening = [0.0].into_iter().chain(
        ROUND.into_iter().take(below + 1).skip((below + 1).saturating_sub(MOST_BINS)).filter(|&bound| bound >= finest),
    );
    let all = even.chain([widening.collect()]).map(|bounds| in_bins(durations, &bounds));
    all.min_by_key(|bins| bins.iter().map(|bin| bin.cases).max()).unwrap_or_default()
}

fn in_bins(durations: &[Weighted], bounds: &[f64]) -> Vec<Bin> {
    let bin = |(index, &from)| Bin { from, to: bounds.get(index + 1).copied(), cases: 0 };
    let mut bins: Vec<Bin> = bounds.iter().enumerate().map(bin).collect();
    for &(duration, weight) in durations {
        bins[bounds.partition_point(|&start| start <= duration).max(1) - 1].cases += u64::from(weight);
    }
    bins.truncate(bins.iter().rposition(|bin| bin.cases > 0).map_or(0, |last| last + 1));
    bins.into_iter().skip_while(|bin| bin.cases == 0).collect()
}
