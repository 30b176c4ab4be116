//! What the import report says about a log's times: their range, ties, placeholders and repeated events.

use super::{DAY, EventLog, Extent, Time, cover, millis};
use serde::Serialize;

/// What systems write for "no date", in days since 1970: the years 1, 1601 and 1753, the zero days of spreadsheets,
/// 1970 itself, and the last day of 9999.
const PLACEHOLDER_DAYS: [Time; 7] = [-719_162, -134_774, -79_257, -25_569, -25_567, 0, 2_932_896];

/// A placeholder stands at least this far from every real date. Simulated logs do begin in 1970.
const PLACEHOLDER_GAP: Time = 365 * DAY;

/// Counts of events that deserve a second look.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Findings {
    /// The first and last time apart from placeholders, in milliseconds since 1970.
    pub period: Option<(f64, f64)>,
    /// Events without a time.
    pub untimed: u32,
    /// Events that were begun and have not ended.
    pub running: u32,
    /// Whether the file runs from the newest event to the oldest.
    pub newest_first: bool,
    /// Events that start at the same time as the one before, so that only the file's order puts them after it.
    pub ties: u32,
    /// Events that start earlier than the one before, which only a format with a fixed order can have.
    pub backwards: u32,
    /// Events that equal another of their case in activity, times and every attribute.
    pub duplicates: u32,
    /// Events dated with a placeholder.
    pub placeholders: u32,
    /// The case and the time, in milliseconds, of the first of those.
    pub first_placeholder: Option<(String, f64)>,
}

impl Findings {
    /// Looks through the log.
    pub fn of(log: &EventLog) -> Self {
        let times = |event| log.start(event).into_iter().chain(log.end(event));
        let all_times = (0..log.events()).flat_map(times);
        let mut period = range(all_times.clone());
        let suspect = period.is_some_and(|(first, last)| touches_placeholder(first, last));
        let real = if suspect { range(all_times.clone().filter(|&t| !touches_placeholder(t, t))) } else { period };
        let is_placeholder = |time: Time| {
            real.is_some_and(|(first, last)| time < first - PLACEHOLDER_GAP || time > last + PLACEHOLDER_GAP)
        };
        if suspect {
            period = range(all_times.filter(|&time| !is_placeholder(time)));
        }
        let mut findings =
            Self { period: period.map(|(first, last)| (millis(first), millis(last))), ..Self::default() };
        findings.newest_first = log.newest_first;
        findings.running = log.extents.iter().filter(|&&extent| extent == Extent::Running).count() as u32;
        let mut tied = Vec::new();
        for case in 0..log.cases() {
            let mut previous = None;
            for event in log.case_events(case) {
                let Some(start) = log.start(event) else {
                    findings.untimed += 1;
                    continue;
                };
                if let Some(time) = times(event).find(|&time| is_placeholder(time)) {
                    findings.placeholders += 1;
                    findings.first_placeholder.get_or_insert_with(|| (log.case_id(case).to_owned(), millis(time)));
                }
                findings.backwards += u32::from(previous > Some(start));
                if previous == Some(start) && log.untied.binary_search(&(event as u32)).is_err() {
                    findings.ties += 1;
                } else {
                    findings.duplicates += drain_duplicates(log, &mut tied);
                }
                tied.push(event);
                previous = Some(start);
            }
        }
        findings.duplicates += drain_duplicates(log, &mut tied);
        findings
    }
}

/// Whether a placeholder's day, in some time zone, overlaps the period.
fn touches_placeholder(first: Time, last: Time) -> bool {
    PLACEHOLDER_DAYS.iter().any(|day| last >= (day - 1) * DAY && first < (day + 2) * DAY)
}

fn range(times: impl Iterator<Item = Time>) -> Option<(Time, Time)> {
    times.map(|time| (time, time)).reduce(cover)
}

/// Counts the repeats among `events`, which start together, and empties the list.
fn drain_duplicates(log: &EventLog, events: &mut Vec<usize>) -> u32 {
    let key = |event| (log.activity(event), log.end(event));
    let codes = |event| log.event_attributes().iter().map(move |attribute| attribute.codes.get(event));
    let compare = |&a: &usize, &b: &usize| key(a).cmp(&key(b)).then_with(|| codes(a).cmp(codes(b)));
    events.sort_unstable_by(compare);
    let repeats = events.windows(2).filter(|pair| compare(&pair[0], &pair[1]).is_eq()).count();
    events.clear();
    repeats as u32
}
