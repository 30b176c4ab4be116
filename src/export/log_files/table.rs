//! A log as CSV. Times are in UTC, because pandas refuses a column of several offsets.

use super::{Clock, LogWriter};
use crate::analysis::Selection;
use crate::export::csv::{BYTE_ORDER_MARK, push_row};
use crate::log::Extent;
use crate::log::keys::{NAME, START, SUSPENDED, TIME, WEIGHT, escaped};
use chrono::FixedOffset;
use rustc_hash::FxHashMap;
use std::borrow::Cow;
use std::cell::RefCell;

/// The columns before the attributes, and those after them.
const FIRST: [&str; 5] = ["case:concept:name", NAME, START, TIME, WEIGHT];
const LAST: [&str; 4] = [SUSPENDED, "traceflock:offset", "traceflock:case", "traceflock:event"];

pub(super) struct Table<'a> {
    selection: &'a Selection,
    clock: Clock<'a>,
    /// For each case, which of those with its name it is, from 1. Empty if names alone tell the cases apart.
    namesakes: Vec<u32>,
    /// Which of `FIRST` and of `LAST` the log needs.
    first: [bool; 5],
    last: [bool; 4],
    /// Each is spelt once.
    offsets: RefCell<FxHashMap<FixedOffset, String>>,
}

impl<'a> Table<'a> {
    pub fn new(selection: &'a Selection) -> Self {
        let log = &selection.log;
        let weighted = log.variants().cases() > log.cases() as u64;
        let mut seen = FxHashMap::default();
        let mut count = |case| *seen.entry(log.case_id(case).trim()).and_modify(|count| *count += 1).or_insert(1);
        let mut namesakes: Vec<u32> = (0..log.cases()).map(&mut count).collect();
        if seen.len() == log.cases() && !seen.contains_key("") {
            namesakes = Vec::new();
        }
        Self {
            selection,
            clock: Clock::new(log),
            first: [true, true, log.has_spans() && log.has_times(), log.has_times(), weighted],
            last: [log.has_pauses(), !log.zone().is_utc(), !namesakes.is_empty(), true],
            namesakes,
            offsets: RefCell::default(),
        }
    }

    /// `numbers` are the case's weight and its number among its namesakes.
    fn row(&self, out: &mut String, case: usize, numbers: &[String; 2], event: Option<usize>, place: u32) {
        let (log, clock) = (&*self.selection.log, self.clock);
        let unless = |extent| event.filter(|&event| log.extent(event) != extent);
        let start = clock.utc(unless(Extent::EndOnly).filter(|_| self.first[2]).and_then(|event| log.start(event)));
        let end = clock.utc(unless(Extent::Running).and_then(|event| log.end(event)));
        let pauses = event.filter(|_| self.last[0]).map(|event| clock.pauses(event));
        let [start, end, pauses] = [&start, &end, &pauses].map(|text| text.as_deref().unwrap_or(""));
        let offset = event.filter(|_| self.last[1]).and_then(|event| clock.offset(log.end(event)?));
        let mut spelt = self.offsets.borrow_mut();
        let offset = offset.map_or("", |offset| spelt.entry(offset).or_insert_with(|| format!("UTC{offset}")));
        let ([weight, number], place) = (numbers, place.to_string());
        let activity = event.map_or("", |event| &log.activities()[log.activity(event)]);
        let of_case = log.case_attributes().iter().map(|attribute| attribute.get(case).unwrap_or(""));
        let of_event = log.event_attributes().iter().map(|column| event.and_then(|e| column.get(e)).unwrap_or(""));
        let first = needed([log.case_id(case), activity, start, end, weight], self.first);
        push_row(out, first.chain(of_case).chain(of_event).chain(needed([pauses, offset, number, &place], self.last)));
    }
}

fn needed<const N: usize>(cells: [&str; N], present: [bool; N]) -> impl Iterator<Item = &str> {
    cells.into_iter().zip(present).filter_map(|(cell, present)| present.then_some(cell))
}

impl LogWriter for Table<'_> {
    fn begin(&self, out: &mut String) {
        let log = &*self.selection.log;
        let of_cases =
            log.case_attributes().iter().map(|column| format!("case:{}", escaped(&column.name, false)).into());
        let of_events = log.event_attributes().iter().map(|column| escaped(&column.name, log.has_spans()));
        let (first, last) = (needed(FIRST, self.first).map(Cow::from), needed(LAST, self.last).map(Cow::from));
        out.push_str(BYTE_ORDER_MARK);
        push_row(out, first.chain(of_cases).chain(of_events).chain(last));
    }

    fn case(&self, out: &mut String, case: usize) {
        let numbers = [self.selection.log.weight(case), self.namesakes.get(case).copied().unwrap_or(1)];
        let numbers = numbers.map(|number| number.to_string());
        for (event, place) in self.selection.events(case).zip(1..) {
            self.row(out, case, &numbers, Some(event), place);
        }
        if self.selection.trace(case).is_empty() {
            self.row(out, case, &numbers, None, 0);
        }
    }
}
