//! Days, weeks and months by the clocks of the log's zone, and how many cases come and go in each.

use crate::analysis::Selection;
use crate::analysis::calendar::week_of;
use crate::log::{DAY, Time};
use chrono::{Datelike, NaiveDate};
use serde::{Deserialize, Serialize};

/// A placeholder date can put millions of days between two cases. Beyond so many, the empty ones are not listed.
const MOST_EMPTY: i64 = 10_000;

const WEEKDAYS: [&str; 7] = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];

/// What moments are grouped by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub enum Period {
    /// `2024-03-09`
    Day,
    /// `2024-W10`, as in ISO 8601.
    Week,
    /// `2024-03`
    Month,
    /// `2024-Q1`
    Quarter,
    /// `2024`
    Year,
    /// `Saturday`
    Weekday,
    /// `14:00`, on any day.
    Hour,
}

fn date(day: i64) -> NaiveDate {
    NaiveDate::from_epoch_days(day as i32).unwrap_or_default()
}

impl Period {
    /// The number of the period in which the clocks show `time`. Later ones have larger numbers.
    #[inline(never)]
    pub(super) fn number(self, time: Time) -> i64 {
        let day = time.div_euclid(DAY);
        let months = |months: i64| {
            let date = date(day);
            (i64::from(date.year()) * 12 + i64::from(date.month0())).div_euclid(months)
        };
        match self {
            Self::Day => day,
            Self::Week => week_of(day).0,
            Self::Month => months(1),
            Self::Quarter => months(3),
            Self::Year => months(12),
            Self::Weekday => week_of(day).1 as i64,
            Self::Hour => time.rem_euclid(DAY) / (DAY / 24),
        }
    }

    pub(super) fn name(self, number: i64) -> String {
        let part = |of_year: i64| (number.div_euclid(of_year), number.rem_euclid(of_year) + 1);
        match self {
            Self::Day => date(number).to_string(),
            Self::Week => {
                // A week belongs to the year of its Thursday.
                let thursday = date(7 * number);
                format!("{:04}-W{:02}", thursday.year(), thursday.ordinal0() / 7 + 1)
            }
            Self::Month => format!("{:04}-{:02}", part(12).0, part(12).1),
            Self::Quarter => format!("{:04}-Q{}", part(4).0, part(4).1),
            Self::Year => format!("{number:04}"),
            Self::Weekday => WEEKDAYS[number as usize].into(),
            Self::Hour => format!("{number:02}:00"),
        }
    }

    /// The period of a case's start or end. One that is still running has no end.
    pub(super) fn of_case(self, selection: &Selection, case: usize, at_end: bool) -> Option<i64> {
        let (start, end) = selection.span(case).filter(|_| !at_end || selection.has_ended(case))?;
        let time = if at_end { end } else { start };
        Some(self.number(time + selection.log.zone().offset_at(time)))
    }
}

/// The cases that come and go in one period.
#[derive(Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Flow {
    /// The period's name.
    pub key: String,
    /// The cases that start in it.
    pub arrivals: u32,
    /// Those that end in it.
    pub completions: u32,
    /// Those that have started and not ended when it ends.
    pub open: u32,
}

/// Every period from the first start to the last event. Weekdays and hours, which come round again, have none.
pub fn flow(selection: &Selection, period: Period) -> Vec<Flow> {
    let span = selection.period().filter(|_| !matches!(period, Period::Weekday | Period::Hour));
    let Some(span) = span else { return Vec::new() };
    let [first, last] = [span.0, span.1].map(|time| period.number(time + selection.log.zone().offset_at(time)));
    let mut counts = vec![[0; 2]; (last - first).max(0) as usize + 1];
    for case in selection.cases() {
        for at_end in [false, true] {
            if let Some(number) = period.of_case(selection, case, at_end) {
                // Clocks that go back over midnight can show an earlier day at a later moment.
                counts[(number.min(last) - first).max(0) as usize][usize::from(at_end)] += selection.log.weight(case);
            }
        }
    }
    let mut open = 0u32;
    let listed = (first..).zip(counts).filter(|&(_, counts)| last - first < MOST_EMPTY || counts != [0; 2]);
    let row = |(number, [arrivals, completions]): (i64, [u32; 2])| {
        open = (open + arrivals).saturating_sub(completions);
        Flow { key: period.name(number), arrivals, completions, open }
    };
    listed.map(row).collect()
}
