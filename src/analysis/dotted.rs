//! The dotted chart: a dot for each event, with time across and the cases down in the order of their starts.
//!
//! It is drawn into a grid here, so that what the page gets does not grow with the log.

use super::selection::Selection;
use crate::log::millis;
use serde::{Deserialize, Serialize};

/// The activities that get a colour of their own.
const COLOURED: usize = 6;

/// How a dotted chart is to be drawn.
#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Grid {
    /// Its columns.
    pub width: u16,
    /// Its rows.
    pub height: u16,
    /// Count time from each case's start, and sort the cases by duration.
    pub relative: bool,
}

/// A dotted chart.
#[derive(Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Dotted<'a> {
    /// The times of the first and the last column.
    pub range: (f64, f64),
    /// The commonest activities.
    pub activities: Vec<&'a str>,
    /// Row by row: 0 where no event falls, 1 + an index into `activities`, or the next number for any other.
    #[serde(with = "serde_bytes")]
    #[cfg_attr(target_arch = "wasm32", tsify(type = "Uint8Array"))]
    pub cells: Vec<u8>,
}

/// None if no selected event has a time.
pub fn dotted(selection: &Selection, grid: Grid) -> Option<Dotted<'_>> {
    let (width, height) = (usize::from(grid.width.max(1)), usize::from(grid.height.max(1)));
    let figures = super::overview::activity_figures(selection);
    let mut commonest =
        super::ranked((0..figures.len()).filter(|&a| figures[a].events > 0), |a| figures[a].events as f64);
    commonest.truncate(COLOURED);
    let mut colours = vec![commonest.len() as u8 + 1; figures.len()];
    commonest.iter().zip(1..).for_each(|(&activity, colour)| colours[activity] = colour);

    let span = |case| selection.span(case).unwrap_or_default();
    let at = |case, time| if grid.relative { selection.elapsed(span(case).0, time) } else { millis(time) };
    let key = |case| at(case, if grid.relative { span(case).1 } else { span(case).0 });
    let cases = super::ranked(selection.cases().filter(|&case| selection.span(case).is_some()), |case| -key(case));
    let (start, end) = selection.period()?;
    let (first, last) = if grid.relative { (0.0, key(*cases.last()?)) } else { (millis(start), millis(end)) };
    let columns_per_milli = if last > first { (width - 1) as f64 / (last - first) } else { 0.0 };

    let mut cells = vec![0; width * height];
    for (rank, &case) in cases.iter().enumerate() {
        let row = ((rank as f64 + 0.5) / cases.len() as f64 * height as f64) as usize;
        for event in selection.events(case) {
            if let Some(time) = selection.log.start(event) {
                let column = ((at(case, time) - first) * columns_per_milli + 0.5) as usize;
                cells[row * width + column] = colours[selection.log.activity(event)];
            }
        }
    }
    let activities = commonest.into_iter().map(|activity| figures[activity].name).collect();
    Some(Dotted { range: (first, last), activities, cells })
}
