//! Any [measure](CaseMeasure) by any one or two [dimensions](Dimension).
//!
//! Every figure is over cases. In a group of events, such as one person's, a measure that is a sum over events counts
//! only that group's events of each case. Any other has the value of the whole case.

mod cells;
pub(super) mod dimension;
mod figures;
mod period;

pub use dimension::{Dimension, Group};
pub use figures::{GroupFigures, Statistic};
pub use period::{Flow, Period, flow};

use super::filter::{Filter, Rule};
use super::histogram::{Bin, MOST_BINS, histogram, number_bins};
use super::measure::{CaseMeasure, Gauge};
use super::mentions::Mentions;
use super::{NoAnswer, Selection, ranked};
use crate::json::require;
use cells::{ALL, Cells};
use dimension::{Grouping, Names};
use serde::ser::SerializeStruct;
use serde::{Deserialize, Serialize, Serializer};
use std::borrow::Cow;

/// What to measure, and what to group by.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct BreakdownQuery {
    /// Without it, there are only the figures of all cases.
    pub by: Option<Dimension>,
    /// A second dimension.
    pub across: Option<Dimension>,
    /// The default is the duration.
    pub measure: CaseMeasure,
    /// The cases whose value is over it are counted.
    pub target: Option<f64>,
    /// The figure whose largest comes first. By default periods and ranges rise, and other groups go by their cases.
    pub order: Option<Statistic>,
}

/// The cases of one group, or of one pair of groups.
#[derive(Debug, PartialEq)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct BreakdownRow<'a> {
    /// The name of its group. None for the cases that have no value there.
    pub key: Option<Cow<'a, str>>,
    /// The same in the second dimension.
    pub across: Option<Cow<'a, str>>,
    /// The numbers of both, which rise with periods and ranges.
    pub group: [u32; 2],
    /// Of the measure.
    #[cfg_attr(target_arch = "wasm32", serde(flatten))]
    pub figures: GroupFigures,
}

// Derived, a flattened row is a map, whose field names would cross into JavaScript again for every row.
impl Serialize for BreakdownRow<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let GroupFigures { cases, median, mean, p90, total, over, share, unmeasured, running } = self.figures;
        let mut row = serializer.serialize_struct("BreakdownRow", 12)?;
        for (name, key) in [("key", &self.key), ("across", &self.across)] {
            row.serialize_field(name, key)?;
        }
        row.serialize_field("group", &self.group)?;
        for (name, count) in
            [("cases", Some(cases)), ("over", over), ("unmeasured", Some(unmeasured)), ("running", Some(running))]
        {
            row.serialize_field(name, &count)?;
        }
        for (name, figure) in [("median", median), ("mean", mean), ("p90", p90), ("total", total), ("share", share)] {
            row.serialize_field(name, &figure)?;
        }
        row.end()
    }
}

/// Some rows of a breakdown.
#[derive(Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Breakdown<'a> {
    /// Only groups that have a case are listed.
    pub rows: Vec<BreakdownRow<'a>>,
    /// The number of rows in all.
    pub total: usize,
    /// The number of groups in each dimension.
    pub groups: Vec<usize>,
    /// Whether they are periods or ranges, and so have an order.
    pub ordered: Vec<bool>,
    /// Whether a case can be in several rows.
    pub overlapping: bool,
    /// Whether the measure is a sum over events, of which each such row then has its own part.
    pub summed: bool,
    /// Of all selected cases.
    pub all: GroupFigures,
    /// How their values are distributed.
    pub histogram: &'a [Bin],
}

/// The answer to a query, of which any rows can then be had for the cost of those rows.
pub struct Table {
    pub(super) query: BreakdownQuery,
    names: Vec<Names>,
    overlapping: bool,
    summed: bool,
    cells: Cells,
    /// The numbers of the cells, in the order of the rows.
    order: Vec<usize>,
    /// For each dimension, the keys that occur, with the most cases first.
    busiest: Vec<Vec<usize>>,
    all: GroupFigures,
    histogram: Vec<Bin>,
}

impl BreakdownQuery {
    fn dimensions(&self) -> impl Iterator<Item = &Dimension> {
        self.by.iter().chain(&self.across)
    }

    fn groupings<'a>(&self, selection: &'a Selection) -> Result<Vec<Grouping<'a>>, NoAnswer> {
        require(self.by.is_some() || self.across.is_none(), "across", "it needs a first dimension in `by`")?;
        require(self.target.is_some() || self.order != Some(Statistic::Share), "order", "a share needs a target")?;
        let mut mentions = Mentions::of_measure(&self.measure);
        self.dimensions().for_each(|dimension| mentions.dimension(dimension));
        mentions.require(selection)?;
        Ok(self.dimensions().filter_map(|dimension| Grouping::new(dimension, selection)).collect())
    }

    /// The filters that keep the cases of the row with this [`group`](BreakdownRow::group).
    pub fn filters(&self, selection: &Selection, group: [u32; 2]) -> Result<Vec<Filter>, NoAnswer> {
        let groupings = self.groupings(selection)?;
        let parts = self.dimensions().zip(&groupings).zip(group);
        Ok(if groupings.len() == 2 && groupings.iter().all(Grouping::is_of_events) {
            vec![Rule::Group(parts.map(|((by, grouping), key)| grouping.group(by, key, selection)).collect()).into()]
        } else {
            parts.map(|((by, grouping), key)| grouping.rule(by, key, selection).into()).collect()
        })
    }
}

impl Table {
    /// Answers `query` for `selection`.
    pub fn new(selection: &Selection, query: BreakdownQuery) -> Result<Self, NoAnswer> {
        let groupings = query.groupings(selection)?;
        let gauge = query.measure.gauge(selection)?;
        let summed = matches!(gauge, Gauge::Summed { .. });
        let cells = Cells::new(selection, &groupings, gauge);
        let busiest: Vec<Vec<usize>> = (groupings.iter().enumerate())
            .map(|(axis, grouping)| {
                let mut cases = vec![-1.0; grouping.count];
                for cell in &cells.cells[1..] {
                    let sum: &mut f64 = &mut cases[cell.keys[axis] as usize];
                    *sum = sum.max(0.0) + f64::from(cell.members.measured);
                }
                ranked((0..cases.len()).filter(|&key| cases[key] >= 0.0), |key| cases[key])
            })
            .collect();
        let is_ordered = !groupings.is_empty() && groupings.iter().all(|grouping| grouping.names.is_ordered());
        let by_figure = |figure: &dyn Fn(usize) -> f64| ranked(1..cells.cells.len(), figure);
        let order = match query.order {
            None if is_ordered => by_figure(&|cell| {
                let [row, column] = cells.cells[cell].keys.map(f64::from);
                -(row * groupings.last().map_or(0.0, |last| last.count as f64) + column)
            }),
            None | Some(Statistic::Cases) => cells.by_cases(),
            Some(statistic) => by_figure(&|cell| cells.figures(cell, query.target).get(statistic).unwrap_or(f64::MIN)),
        };
        let values = cells.values(ALL);
        Ok(Self {
            histogram: if query.measure.is_time() { histogram(&values) } else { number_bins(&values, MOST_BINS) },
            all: cells.figures(ALL, query.target),
            overlapping: groupings.iter().any(Grouping::is_of_events),
            names: groupings.into_iter().map(|grouping| grouping.names).collect(),
            summed,
            query,
            cells,
            order,
            busiest,
        })
    }

    /// `count` rows from the one at `from`.
    pub fn rows<'a>(&'a self, selection: &'a Selection, from: usize, count: usize) -> Breakdown<'a> {
        let rest = self.order.get(from..).unwrap_or_default();
        self.listing(selection, &rest[..count.min(rest.len())])
    }

    /// The rows among the `most` groups of each dimension that have the most cases.
    pub fn busiest<'a>(&'a self, selection: &'a Selection, most: usize) -> Breakdown<'a> {
        let is_among = |&cell: &usize| {
            let keys = self.cells.cells[cell].keys;
            self.busiest.iter().zip(keys).all(|(all, key)| all[..most.min(all.len())].contains(&(key as usize)))
        };
        self.listing(selection, &self.order.iter().copied().filter(is_among).collect::<Vec<_>>())
    }

    fn listing<'a>(&'a self, selection: &'a Selection, cells: &[usize]) -> Breakdown<'a> {
        let namers: Vec<_> = self.names.iter().map(|names| names.namer(selection)).collect();
        let row = |&cell: &usize| {
            let group = self.cells.cells[cell].keys;
            let name = |axis: usize| namers.get(axis).and_then(|name| name(group[axis]));
            BreakdownRow { key: name(0), across: name(1), group, figures: self.cells.figures(cell, self.query.target) }
        };
        Breakdown {
            rows: cells.iter().map(row).collect(),
            total: self.order.len(),
            groups: self.busiest.iter().map(Vec::len).collect(),
            ordered: self.names.iter().map(Names::is_ordered).collect(),
            overlapping: self.overlapping,
            summed: self.summed,
            all: self.all,
            histogram: &self.histogram,
        }
    }
}
