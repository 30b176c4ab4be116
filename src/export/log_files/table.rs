//! A log as CSV.

use super::{LogWriter, NAME, START, TIME, WEIGHT, key, timestamp};
use crate::analysis::Selection;
use crate::export::csv::{BYTE_ORDER_MARK, push_row};
use std::borrow::Cow;

const OWN_COLUMNS: [&str; 5] = ["case:concept:name", NAME, START, TIME, WEIGHT];

pub(super) struct Table<'a> {
    selection: &'a Selection,
    /// Which of `OWN_COLUMNS` the log needs.
    present: [bool; 5],
}

impl<'a> Table<'a> {
    pub fn new(selection: &'a Selection) -> Self {
        let log = &selection.log;
        let weighted = log.variants().cases() > log.cases() as u64;
        Self { selection, present: [true, true, log.has_durations(), log.has_times(), weighted] }
    }

    fn needed<'b>(&self, cells: [&'b str; 5]) -> impl Iterator<Item = &'b str> {
        cells.into_iter().zip(self.present).filter_map(|(cell, present)| present.then_some(cell))
    }
}

impl LogWriter for Table<'_> {
    fn begin(&self, out: &mut String) {
        let log = &*self.selection.log;
        let of_cases = log.case_attributes().iter().map(|attribute| format!("case:{}", key(log, attribute)).into());
        let of_events = log.event_attributes().iter().map(|attribute| key(log, attribute));
        out.push_str(BYTE_ORDER_MARK);
        push_row(out, self.needed(OWN_COLUMNS).map(Cow::from).chain(of_cases).chain(of_events));
    }

    fn case(&self, out: &mut String, case: usize) {
        let log = &*self.selection.log;
        let weight = log.weight(case).to_string();
        for event in self.selection.events(case) {
            let start = timestamp(log.start(event).filter(|_| log.has_durations())).unwrap_or_default();
            let end = timestamp(log.end(event)).unwrap_or_default();
            let own = [log.case_id(case), &log.activities()[log.activity(event)], &start, &end, &weight];
            let of_case = log.case_attributes().iter().map(|attribute| attribute.get(case).unwrap_or(""));
            let of_event = log.event_attributes().iter().map(|attribute| attribute.get(event).unwrap_or(""));
            push_row(out, self.needed(own).chain(of_case).chain(of_event));
        }
    }
}
