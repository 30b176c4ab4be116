//! Puts a file's rows in the order of events: case by case, and in a table by time.
//!
//! Where times do not decide, the sorting column does, and then the file, read backwards if it runs newest first.

use super::{Attribute, DAY, Rows, Time};
use crate::collections::sort::sort_by;
use std::cmp::Ordering;

/// A file runs newest first if it steps back in time this many times as often as forward, and more than once.
const BACKWARD_ODDS: usize = 10;

/// The rows in order.
pub(super) struct Order {
    pub rows: Vec<u32>,
    /// Where each case begins among them.
    pub offsets: Vec<u32>,
    /// The place of each code of the sorting column.
    pub ranks: Vec<u32>,
    pub newest_first: bool,
}

impl Order {
    /// A date without a time of day is given the time of the event that it follows on that day.
    pub fn of(rows: &mut Rows) -> Self {
        let mut order = Self::by_case(rows);
        let bounds = |case: usize| order.offsets[case] as usize..order.offsets[case + 1] as usize;
        let cases = 0..rows.cases.values.len();
        let unlisted = cases.clone().filter(|&case| rows.listed.get(case) == 0);
        order.newest_first = !rows.exported && runs_backwards(rows, unlisted.map(|case| &order.rows[bounds(case)]));
        let has_whole_days = !rows.starts.whole_days.is_empty() || !rows.ends.whole_days.is_empty();
        for case in cases {
            let (events, mut listed) = (&mut order.rows[bounds(case)], rows.listed.get(case) != 0);
            if order.newest_first && !listed {
                events.reverse();
            }
            if let Some(sorting) = &rows.sorting {
                let rank = |row: &u32| order.ranks[sorting.codes.get(*row as usize) as usize];
                events.sort_by_key(rank);
                // Our tables number a case's events. If numbers repeat, the case was put together from several.
                listed |= rows.exported && events.windows(2).all(|pair| rank(&pair[0]) < rank(&pair[1]));
            }
            if !listed {
                if has_whole_days {
                    place_whole_days(rows, events);
                }
                let finish = |row| rows.finishes(row).filter(|_| rows.sorting.is_none());
                // Most cases are in order already, which the times alone can tell.
                if !events.is_sorted_by(|&a, &b| rows.rough_beginning(a) < rows.rough_beginning(b)) {
                    events
                        .sort_by(|&a, &b| rows.begins(a).cmp(&rows.begins(b)).then_with(|| finish(a).cmp(&finish(b))));
                }
            }
        }
        order
    }

    /// A counting sort.
    fn by_case(rows: &Rows) -> Self {
        let mut offsets = vec![0u32; rows.cases.values.len() + 1];
        let events = (0..rows.count).filter(|&row| rows.activities.codes.get(row) != 0);
        events.clone().for_each(|row| offsets[rows.cases.codes.get(row) as usize] += 1);
        (1..offsets.len()).for_each(|case| offsets[case] += offsets[case - 1]);
        let mut next = offsets.clone();
        let mut order = vec![0; offsets[offsets.len() - 1] as usize];
        for row in events {
            let place = &mut next[rows.cases.codes.get(row) as usize - 1];
            order[*place as usize] = row as u32;
            *place += 1;
        }
        Self { rows: order, offsets, ranks: rows.sorting.as_ref().map_or_else(Vec::new, ranks), newest_first: false }
    }
}

/// Whether more than the file's order put one row before another, though they begin in the same microsecond.
pub(super) fn tells_apart(rows: &Rows, ranks: &[u32], a: u32, b: u32) -> bool {
    let rank = |row: u32| rows.sorting.as_ref().map(|column| ranks[column.codes.get(row as usize) as usize]);
    let times = rows.begins(a).zip(rows.begins(b));
    times.is_some_and(|(x, y)| x.0 == y.0 && (x.1 != y.1 || !rows.exported && rank(a) != rank(b)))
}

/// Numbers come by their size, then other texts, and blanks last.
fn ranks(column: &Attribute) -> Vec<u32> {
    let numbers: Vec<f64> = column.values.iter().map(|value| value.parse().unwrap_or(f64::INFINITY)).collect();
    let mut sorted: Vec<usize> = (0..numbers.len()).collect();
    sort_by(&mut sorted, |&a, &b| {
        numbers[a].total_cmp(&numbers[b]).then_with(|| column.values[a].cmp(&column.values[b]))
    });
    let mut ranks = vec![u32::MAX; numbers.len() + 1];
    sorted.into_iter().zip(0..).for_each(|(value, rank)| ranks[value + 1] = rank);
    ranks
}

fn runs_backwards<'a>(rows: &Rows, cases: impl Iterator<Item = &'a [u32]>) -> bool {
    let (mut forward, mut back) = (0, 0);
    for pair in cases.flat_map(|events| events.windows(2)) {
        let (Some(a), Some(b)) = (rows.begins(pair[0]), rows.begins(pair[1])) else { continue };
        let vague = pair.iter().any(|&row| rows.beginnings(row).is_whole_day(row)) && (a.0 - b.0).abs() < DAY;
        match a.cmp(&b) {
            Ordering::Less if !vague => forward += 1,
            Ordering::Greater if !vague => back += 1,
            _ => {}
        }
        if forward * BACKWARD_ODDS > rows.count {
            break;
        }
    }
    back > 1 && back >= forward * BACKWARD_ODDS
}

fn place_whole_days(rows: &mut Rows, events: &[u32]) {
    let mut latest: Option<(Time, u32)> = None;
    for &row in events {
        let Some(time) = rows.begins(row) else { continue };
        if !rows.beginnings(row).is_whole_day(row) {
            latest = Some(time);
        } else if let Some((moment, _)) = latest.filter(|&(moment, _)| (time.0..time.0 + DAY).contains(&moment)) {
            for times in [&mut rows.starts, &mut rows.ends] {
                if let Some(micros) = times.micros.get_mut(row as usize).filter(|micros| **micros < moment as f64) {
                    *micros = moment as f64;
                }
            }
        }
    }
}
