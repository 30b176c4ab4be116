//! A selection in figures: its size, period, case durations and activities.

use super::histogram::{Bin, histogram};
use super::selection::Selection;
use super::spread::Spread;
use crate::log::millis;
use serde::{Deserialize, Serialize};

/// The size of a selection.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Size {
    pub cases: u64,
    pub events: u64,
    pub variants: u32,
}

impl Size {
    /// Counts `selection`.
    pub fn of(selection: &Selection) -> Self {
        let mut size = Self::default();
        for (variant, count) in selection.projection.variants.iter().zip(selection.counts()) {
            size.cases += u64::from(count);
            size.events += u64::from(count) * variant.trace.len() as u64;
            size.variants += u32::from(count > 0);
        }
        size
    }
}

/// How often an activity occurs.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct ActivityFigures<'a> {
    /// Its name.
    pub name: &'a str,
    /// Its events.
    pub events: u64,
    /// The cases that have it.
    pub cases: u64,
    /// The cases that begin with it.
    pub starts: u64,
    /// The cases that finish with it.
    pub ends: u64,
}

/// The figures of each of the log's activities, in their order.
pub(super) fn activity_figures(selection: &Selection) -> Vec<ActivityFigures<'_>> {
    let names = selection.log.activities().iter();
    let mut figures: Vec<_> = names.map(|name| ActivityFigures { name, ..Default::default() }).collect();
    let mut last_variant = vec![usize::MAX; figures.len()];
    for (index, count) in selection.counts().into_iter().map(u64::from).enumerate() {
        let trace = selection.projection.variants.get(index).trace;
        for (position, &activity) in trace.iter().enumerate() {
            let figures = &mut figures[activity];
            figures.events += count;
            figures.cases += count * u64::from(std::mem::replace(&mut last_variant[activity], index) != index);
            figures.starts += count * u64::from(position == 0);
            figures.ends += count * u64::from(position + 1 == trace.len());
        }
    }
    figures
}

/// What an analyst looks at first.
#[derive(Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Overview<'a> {
    /// Cases, events and variants.
    pub size: Size,
    /// The activities that occur, commonest first.
    pub activities: Vec<ActivityFigures<'a>>,
    /// The first and the last moment.
    pub period: Option<(f64, f64)>,
    /// Of the cases that have ended, from their first start to their last end.
    pub duration: Option<Spread>,
    /// The cases that have not.
    pub running: u32,
    /// The same in bins.
    pub histogram: Vec<Bin>,
}

impl<'a> Overview<'a> {
    /// Surveys `selection`.
    pub fn of(selection: &'a Selection) -> Self {
        let figures = activity_figures(selection);
        let occurring = (0..figures.len()).filter(|&activity| figures[activity].events > 0);
        let ranked = super::ranked(occurring, |activity| figures[activity].events as f64);
        let mut durations = selection.durations(selection.cases());
        Self {
            size: Size::of(selection),
            activities: ranked.into_iter().map(|activity| figures[activity].clone()).collect(),
            period: selection.period().map(|(first, last)| (millis(first), millis(last))),
            running: selection
                .cases()
                .filter(|&case| !selection.has_ended(case))
                .map(|case| selection.log.weight(case))
                .sum(),
            histogram: histogram(&durations),
            duration: Spread::of(&mut durations),
        }
    }
}
