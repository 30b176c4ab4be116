//! From a file's rows to an [`EventLog`]: order them, pair lifecycle steps, gather the columns.
//!
//! Rows are never moved. Their order is a permutation, through which each column is gathered once and then freed, so
//! that time is linear but for the sorts and memory stays near the size of the result.

use super::event_log::{Extent, NO_TIME};
use super::lifecycle::{Instances, Pairing};
use super::order::{Order, tells_apart};
use super::{Activity, Attribute, Codes, EventLog, Time, Variants, Zone, keys};
use rustc_hash::FxHashMap;

/// A time, or none, for each row. Rows past the end have none.
#[derive(Clone, Debug, Default)]
pub struct Times {
    /// Microseconds since 1970; NaN for none.
    pub micros: Vec<f64>,
    /// The nanoseconds beyond those, which only decide the order.
    pub nanos: Codes,
    /// Non-zero where the file gives a date without a time of day.
    pub whole_days: Codes,
}

impl Times {
    pub(super) fn get(&self, row: u32) -> Option<Time> {
        self.micros.get(row as usize).filter(|micros| !micros.is_nan()).map(|&micros| micros as Time)
    }

    pub(super) fn exact(&self, row: u32) -> Option<(Time, u32)> {
        self.get(row).map(|micros| (micros, self.nanos.get(row as usize)))
    }

    pub(super) fn is_whole_day(&self, row: u32) -> bool {
        self.whole_days.get(row as usize) != 0
    }
}

/// What a reader found, with one row for each event in the file's order.
#[derive(Clone, Debug, Default)]
pub struct Rows {
    /// The number of rows.
    pub count: usize,
    /// Each row's case. Every row has one; a case may have no row, and two cases may have one name.
    pub cases: Attribute,
    /// For each case, non-zero if the file fixes the order of its events, as XES does. Others are ordered by time.
    pub listed: Codes,
    /// For each case, how many cases it stands for; 0 counts as 1. The sum must fit in 32 bits.
    pub weights: Codes,
    /// Each row's activity. A row without one only shows that its case exists. Those of one name are merged once their steps have been paired.
    pub activities: Attribute,
    /// When each row's activity began, if the file says so apart from `ends`.
    pub starts: Times,
    /// Each row's time.
    pub ends: Times,
    /// Orders the rows of a case where times do not.
    pub sorting: Option<Attribute>,
    /// Each row's lifecycle transition. Without it, every row is an event.
    pub transitions: Option<Attribute>,
    /// Tells apart instances of one activity that overlap.
    pub instances: Codes,
    /// Columns with a value for each case.
    pub case_attributes: Vec<Attribute>,
    /// If given, only events with a row that is non-zero here are kept, and only cases with such an event.
    pub wanted: Option<Codes>,
    /// Whether the file is one of our exports, whose [`keys`] are then undone.
    pub exported: bool,
    /// Where the log's times are shown.
    pub zone: Zone,
}

impl Rows {
    /// Builds the log. `attributes` have a value for each row and are taken one at a time. In a table, a column that
    /// never varies within a case becomes a case attribute.
    pub fn into_log(mut self, attributes: impl IntoIterator<Item = Attribute>) -> (EventLog, Pairing) {
        let Order { rows: order, offsets, ranks, newest_first } = Order::of(&mut self);
        self.cases.codes = Codes::default();
        let mut instances = Instances::pair(&self, order, offsets);
        let is_table = !self.exported && (0..self.cases.values.len()).all(|case| self.listed.get(case) == 0);
        self.keep_wanted(&mut instances);
        let mut log = EventLog { newest_first, offsets: instances.offsets.clone(), ..EventLog::default() };
        self.gather_times(&instances, &mut log);
        let untied = |&event: &u32| {
            tells_apart(&self, &ranks, instances.first[event as usize - 1], instances.first[event as usize])
        };
        if self.sorting.is_some() && !self.exported || !self.starts.nanos.is_empty() || !self.ends.nanos.is_empty() {
            log.untied = (1..instances.first.len() as u32).filter(untied).collect();
        }
        (self.starts, self.ends) = Default::default();

        let weights: Vec<u32> = (0..self.cases.values.len()).map(|case| self.weights.get(case).max(1)).collect();
        log.weights = if weights.iter().all(|&weight| weight == 1) { Vec::new() } else { weights };
        (log.case_ids, log.case_attributes, log.zone) = (self.cases.values, self.case_attributes, self.zone);
        count_variants(&mut log, &self.activities, &instances.first);
        for attribute in attributes {
            if self.exported && attribute.name == keys::SUSPENDED {
                let pauses = |event| keys::intervals(attribute.get(instances.last(event) as usize).unwrap_or(""));
                log.pauses = (0..log.events()).flat_map(|e| pauses(e).map(move |span| (e as u32, span))).collect();
            } else {
                add_attribute(&mut log, attribute, &instances, is_table);
            }
        }
        if self.exported {
            let all = log.case_attributes.iter_mut().chain(&mut log.event_attributes);
            all.for_each(|attribute| attribute.name = keys::unescaped(&attribute.name).to_owned());
        }
        (log, instances.pairing)
    }

    /// Our XES gives every event that has them a start and a completion, under one instance.
    pub(super) fn writes_both_ends(&self) -> bool {
        self.exported && !self.instances.is_empty()
    }

    /// The column that says when the row's activity began.
    pub(super) fn beginnings(&self, row: u32) -> &Times {
        if self.starts.get(row).is_some() { &self.starts } else { &self.ends }
    }

    /// NaN for none.
    #[inline]
    pub(super) fn rough_beginning(&self, row: u32) -> f64 {
        let at = |times: &Times| times.micros.get(row as usize).copied().filter(|micros| !micros.is_nan());
        at(&self.starts).or_else(|| at(&self.ends)).unwrap_or(f64::NAN)
    }

    pub(super) fn begins(&self, row: u32) -> Option<(Time, u32)> {
        self.beginnings(row).exact(row)
    }

    pub(super) fn finishes(&self, row: u32) -> Option<(Time, u32)> {
        self.ends.exact(row).or(self.starts.exact(row))
    }

    fn keep_wanted(&mut self, instances: &mut Instances) {
        let Some(wanted) = self.wanted.take() else { return };
        let cases = instances.retain(|row| wanted.get(row as usize) != 0);
        let gather = |codes: &Codes| Codes::Wide(cases.iter().map(|&case| codes.get(case)).collect());
        self.weights = gather(&self.weights);
        self.case_attributes.iter_mut().for_each(|attribute| attribute.codes = gather(&attribute.codes));
        self.cases.values = cases.iter().map(|&case| std::mem::take(&mut self.cases.values[case])).collect();
    }

    fn gather_times(&self, instances: &Instances, log: &mut EventLog) {
        let events = 0..instances.first.len();
        let span = |event: usize| {
            let (first, last) = (instances.first[event], instances.last(event));
            let start = self.starts.get(first).or(self.ends.get(first));
            let end = self.ends.get(last).or(start).unwrap_or(NO_TIME);
            (start.map_or(end, |start| start.min(end)), end)
        };
        let spans = events.clone().map(span);
        let in_columns = !self.starts.micros.is_empty() && (self.exported || !self.ends.micros.is_empty());
        if (in_columns || instances.pairing.paired > 0) && spans.clone().any(|(start, end)| start != end) {
            log.starts = spans.clone().map(|(start, _)| start).collect();
        }
        if spans.clone().any(|(_, end)| end != NO_TIME) {
            log.ends = spans.map(|(_, end)| end).collect();
        }
        let extent = |event: usize| {
            let (first, last) = (instances.first[event], instances.last(event));
            match (self.starts.get(first), self.ends.get(last)) {
                (Some(_), Some(_)) => Extent::Whole,
                (Some(_), None) if in_columns => Extent::Running,
                (None, Some(_)) if in_columns && first == last && instances.extent(event) == Extent::Whole => {
                    Extent::EndOnly
                }
                _ => instances.extent(event),
            }
        };
        if (in_columns || !instances.are_whole()) && events.clone().any(|event| extent(event) != Extent::Whole) {
            log.extents = events.clone().map(extent).collect();
        }
        if !instances.pauses.is_empty() {
            let pauses = |event: usize| instances.pauses.get(&instances.first[event]).into_iter().flatten();
            log.pauses = events.flat_map(|e| pauses(e).map(move |&span| (e as u32, span))).collect();
        }
    }
}

/// Fills in the activities of the events that begin at `rows`, and the variants.
fn count_variants(log: &mut EventLog, activities: &Attribute, rows: &[u32]) {
    let mut names = activities.values.clone();
    names.sort_unstable();
    names.dedup();
    let places = |from: &[String], among: &[String]| -> Vec<Activity> {
        from.iter().map(|name| Activity::new(among.partition_point(|other| other < name))).collect()
    };
    let merged = places(&activities.values, &names);
    log.activities = rows.iter().map(|&row| merged[activities.codes.get(row as usize) as usize - 1]).collect();
    let variants = Variants::new(&names, (0..log.cases()).map(|case| (log.trace(case), log.weight(case))));
    let ranks = places(&names, variants.activities());
    log.activities.iter_mut().for_each(|activity| *activity = ranks[*activity]);
    let positions: FxHashMap<&[Activity], u32> = variants.iter().map(|variant| variant.trace).zip(0..).collect();
    log.case_variants = (0..log.cases()).map(|case| positions[log.trace(case)]).collect();
    log.variants = variants;
}

/// An event has the value of its completing row. Where its start has another, that becomes an attribute `start:…`.
fn add_attribute(log: &mut EventLog, mut attribute: Attribute, instances: &Instances, is_table: bool) {
    let mut of_starts = None;
    let at_start = attribute.codes.gather(&instances.first);
    let (events, largest) = (0..log.events(), attribute.values.len());
    attribute.codes = if instances.pairing.paired == 0 {
        at_start
    } else {
        let at_end = |event| Some(attribute.codes.get(instances.last(event) as usize)).filter(|&code| code != 0);
        let replaced =
            |event| if at_end(event).is_some_and(|code| code != at_start.get(event)) { at_start.get(event) } else { 0 };
        if attribute.name != keys::TRANSITION && events.clone().any(|event| replaced(event) != 0) {
            let (name, codes) =
                (format!("start:{}", attribute.name), Codes::collect(largest, events.clone().map(replaced)));
            of_starts = Some(Attribute { name, codes, ..attribute.clone() });
        }
        Codes::collect(largest, events.map(|event| at_end(event).unwrap_or(at_start.get(event))))
    };
    let code = |event| attribute.codes.get(event);
    let is_constant = |case| log.case_events(case).skip(1).all(|event| code(event) == code(event - 1));
    if is_table && of_starts.is_none() && log.events() > log.cases() && (0..log.cases()).all(is_constant) {
        attribute.codes = Codes::collect(largest, (0..log.cases()).map(|c| log.case_events(c).next().map_or(0, code)));
        if let Some(name) = attribute.name.strip_prefix("case:") {
            attribute.name = name.to_owned();
        }
        log.case_attributes.push(attribute);
    } else {
        log.event_attributes.extend([attribute].into_iter().chain(of_starts));
    }
}
