//! Deals the cases' values out to the cells of one or two dimensions, in one pass over the events.
//!
//! Only the cells that have a case exist, and all their values lie in one table, so two dimensions of 50,000 groups each
//! cost no more than the log's length.

use super::dimension::{Grouping, NO_KEY};
use super::figures::{GroupFigures, Members, weighted};
use crate::analysis::measure::{Gauge, plus};
use crate::analysis::spread::{Weighted, sort_key};
use crate::analysis::{Selection, ranked};
use crate::collections::grouped::Grouped;
use rustc_hash::FxHashMap;

/// Up to so many pairs of keys for each value, a table of all is no larger than a hash, and faster.
const PAIRS_PER_VALUE: u64 = 4;

/// Cells of fewer cases than this are sorted by counting. Where there are millions, nearly all are such.
const FEW_CASES: u32 = 64;

/// The number of the cell that has every case.
pub(super) const ALL: usize = 0;

#[derive(Clone, Copy, Default)]
pub(super) struct Cell {
    pub keys: [u32; 2],
    pub members: Members,
    /// One more than the last case that was in it.
    seen_in: u32,
    /// That case's value here.
    value: f64,
}

pub(super) struct Cells {
    pub cells: Vec<Cell>,
    /// The [`sort_key`]s of the values that count.
    values: Grouped<u32, u64>,
    /// Their weights, in a grouped log.
    weights: Option<Grouped<u32, u32>>,
}

impl Cells {
    pub fn new(selection: &Selection, groupings: &[Grouping], gauge: Gauge) -> Self {
        let counts = [0, 1].map(|index| groupings.get(index).map_or(1, |grouping| grouping.count as u64));
        let size = counts[0] * counts[1];
        let by_events = groupings.iter().any(Grouping::is_of_events);
        let most_values = 2 * selection.cases().len() + if by_events { selection.log.events() } else { 0 };
        let mut dealer = Dealer {
            selection,
            groupings,
            by_events,
            gauge,
            is_grouped: selection.log.variants().cases() != selection.log.cases() as u64,
            columns: counts[1] as usize,
            table: vec![0; if size <= counts[0].max(PAIRS_PER_VALUE * most_values as u64) { size as usize } else { 0 }],
            hashed: FxHashMap::default(),
            cells: vec![Cell::default()],
            events: Vec::new(),
            keys: Default::default(),
            visited: Vec::new(),
            dealt: (Vec::with_capacity(most_values), Vec::with_capacity(most_values), Vec::new()),
        };
        selection.cases().for_each(|case| dealer.deal(case));
        let Dealer { cells, dealt: (owners, values, weights), is_grouped, .. } = dealer;
        Self {
            values: Grouped::new(cells.len(), owners.iter().copied().zip(values.iter().copied())),
            weights: is_grouped.then(|| Grouped::new(cells.len(), owners.iter().copied().zip(weights.iter().copied()))),
            cells,
        }
    }

    /// The numbers of all cells but [`ALL`], with the most cases first.
    pub fn by_cases(&self) -> Vec<usize> {
        let cases = |cell: usize| self.cells[cell].members.measured;
        let sizes = (1..self.cells.len()).map(|cell| (FEW_CASES.saturating_sub(cases(cell)), cell));
        let sizes = Grouped::new(FEW_CASES as usize + 1, sizes);
        let large = ranked(sizes.of(0).iter().copied(), |cell| cases(cell).into());
        [&large, &sizes.items()[large.len()..]].concat()
    }

    fn contents(&self, cell: usize) -> (&[u64], &[u32]) {
        (self.values.of(cell as u32), self.weights.as_ref().map_or(&[], |weights| weights.of(cell as u32)))
    }

    pub fn figures(&self, cell: usize, target: Option<f64>) -> GroupFigures {
        let (values, weights) = self.contents(cell);
        self.cells[cell].members.figures(values, weights, target)
    }

    pub fn values(&self, cell: usize) -> Vec<Weighted> {
        let (values, weights) = self.contents(cell);
        weighted(values, weights)
    }
}

struct Dealer<'a, 'b> {
    selection: &'a Selection,
    groupings: &'a [Grouping<'a>],
    /// Whether any of them groups events.
    by_events: bool,
    gauge: Gauge<'b>,
    is_grouped: bool,
    /// The number of keys of the second dimension.
    columns: usize,
    /// The number of each pair of keys' cell, or 0, in whichever of the two is used.
    table: Vec<u32>,
    hashed: FxHashMap<(usize, usize), u32>,
    cells: Vec<Cell>,
    /// Of the case at hand: its events, their keys and its cells.
    events: Vec<usize>,
    keys: [Vec<u32>; 2],
    visited: Vec<u32>,
    /// The cell, the sort key and, in a grouped log, the weight of each value that counts.
    dealt: (Vec<u32>, Vec<u64>, Vec<u32>),
}

impl Dealer<'_, '_> {
    /// A function of its own, since browsers optimise one only between its calls.
    #[inline(never)]
    fn deal(&mut self, case: usize) {
        let Self { selection, groupings, gauge, table, hashed, cells, events, keys, visited, dealt, .. } = self;
        let by_events = self.by_events;
        if by_events || matches!(gauge, Gauge::Summed { .. }) {
            selection.list_events(case, events);
        }
        let whole = gauge.measure(case, events);
        let amounts = match gauge {
            Gauge::Summed { last, .. } if by_events => last.as_slice(),
            _ => &[],
        };
        for (grouping, keys) in groupings.iter().zip(keys.iter_mut()) {
            grouping.keys(case, by_events.then_some(events), keys);
        }
        cells[ALL].value = whole;
        visited.clear();
        visited.push(ALL as u32);
        for (index, &row) in keys[0].iter().enumerate() {
            let column = keys[1].get(index).copied().unwrap_or(0);
            if row == NO_KEY || column == NO_KEY {
                continue;
            }
            let number = match table.is_empty() {
                false => &mut table[row as usize * self.columns + column as usize],
                true => hashed.entry((row as usize, column as usize)).or_default(),
            };
            if *number == 0 {
                *number = cells.len() as u32;
                cells.push(Cell { keys: [row, column], ..Cell::default() });
            }
            let (cell, amount) = (&mut cells[*number as usize], amounts.get(index).copied());
            if cell.seen_in != case as u32 + 1 {
                (cell.seen_in, cell.value) = (case as u32 + 1, amount.unwrap_or(whole));
                visited.push(*number);
            } else if let Some(amount) = amount {
                cell.value = plus(cell.value, amount);
            }
        }
        let (has_ended, weight) = (selection.has_ended(case), selection.log.weight(case));
        for &number in visited.iter() {
            let Cell { members, value, .. } = &mut cells[number as usize];
            if members.add(*value, has_ended, weight) {
                dealt.0.push(number);
                dealt.1.push(sort_key(*value));
                dealt.2.extend(self.is_grouped.then_some(weight));
            }
        }
    }
}
