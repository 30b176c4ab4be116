//! From a file's rows to an [`EventLog`]: group by case, order by time, pair lifecycle steps, gather the columns.
//!
//! Rows are never moved. A counting sort by case and a stable sort within each case give a permutation, through which
//! each column is gathered once and then freed, so that time is linear but for the sorts and memory stays near the
//! size of the result.

use super::event_log::NO_TIME;
use super::lifecycle::{Instances, Pairing};
use super::{Activity, Attribute, Codes, EventLog, Time, Variants};

/// A time, or none, for each row. Rows past the end have none.
#[derive(Clone, Debug, Default)]
pub struct Times {
    /// Microseconds since 1970; NaN for none.
    pub micros: Vec<f64>,
    /// The nanoseconds beyond those, which only decide the order.
    pub nanos: Codes,
}

impl Times {
    fn get(&self, row: u32) -> Option<Time> {
        self.micros.get(row as usize).filter(|micros| !micros.is_nan()).map(|&micros| micros as Time)
    }

    pub(super) fn exact(&self, row: u32) -> Option<(Time, u32)> {
        self.get(row).map(|micros| (micros, self.nanos.get(row as usize)))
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
    /// Each row's activity. Every row has one.
    pub activities: Attribute,
    /// When each row's activity began, if the file says so apart from `ends`.
    pub starts: Times,
    /// Each row's time.
    pub ends: Times,
    /// Each row's lifecycle transition. Without it, every row is an event.
    pub transitions: Option<Attribute>,
    /// Tells apart instances of one activity that overlap.
    pub instances: Codes,
    /// Columns with a value for each case.
    pub case_attributes: Vec<Attribute>,
}

impl Rows {
    /// Builds the log. `attributes` have a value for each row and are taken one at a time. In a table, a column that
    /// never varies within a case becomes a case attribute.
    pub fn into_log(mut self, attributes: impl IntoIterator<Item = Attribute>) -> (EventLog, Pairing) {
        let (mut order, offsets) = self.group_by_case();
        self.cases.codes = Codes::default();
        self.order_by_time(&mut order, &offsets);
        let instances = Instances::pair(&self, order, offsets);
        let (starts, ends) = self.gather_times(&instances);
        (self.starts, self.ends) = Default::default();

        let cases = self.cases.values.len();
        let weights: Vec<u32> = (0..cases).map(|case| self.weights.get(case).max(1)).collect();
        let mut log = EventLog {
            case_ids: self.cases.values,
            offsets: instances.offsets.clone(),
            weights: if weights.iter().all(|&weight| weight == 1) { Vec::new() } else { weights },
            activities: (instances.first.iter())
                .map(|&row| Activity::new(self.activities.codes.get(row as usize) as usize - 1))
                .collect(),
            starts,
            ends,
            case_attributes: self.case_attributes,
            ..EventLog::default()
        };
        count_variants(&mut log, &self.activities.values);
        let is_table = (0..cases).all(|case| self.listed.get(case) == 0);
        for attribute in attributes {
            add_attribute(&mut log, attribute, &instances, is_table);
        }
        (log, instances.pairing)
    }

    /// The rows sorted by case, and where each case begins among them.
    fn group_by_case(&self) -> (Vec<u32>, Vec<u32>) {
        let mut offsets = vec![0u32; self.cases.values.len() + 1];
        (0..self.count).for_each(|row| offsets[self.cases.codes.get(row) as usize] += 1);
        (1..offsets.len()).for_each(|case| offsets[case] += offsets[case - 1]);
        let mut next = offsets.clone();
        let mut order = vec![0; self.count];
        for row in 0..self.count {
            let place = &mut next[self.cases.codes.get(row) as usize - 1];
            order[*place as usize] = row as u32;
            *place += 1;
        }
        (order, offsets)
    }

    fn order_by_time(&self, order: &mut [u32], offsets: &[u32]) {
        for (case, bounds) in offsets.windows(2).enumerate() {
            if self.listed.get(case) == 0 {
                order[bounds[0] as usize..bounds[1] as usize].sort_by_key(|&row| {
                    let (start, end) = (self.starts.exact(row), self.ends.exact(row));
                    (start.or(end), end.or(start))
                });
            }
        }
    }

    fn gather_times(&self, instances: &Instances) -> (Vec<Time>, Vec<Time>) {
        let span = |event: usize| {
            let (first, last) = (instances.first[event], instances.last(event));
            let start = self.starts.get(first).or(self.ends.get(first));
            let end = self.ends.get(last).or(start).unwrap_or(NO_TIME);
            (start.map_or(end, |start| start.min(end)), end)
        };
        let spans = (0..instances.first.len()).map(span);
        let may_last = !self.starts.micros.is_empty() || instances.pairing.paired > 0;
        let lasting = may_last && spans.clone().any(|(start, end)| start != end);
        let timed = spans.clone().any(|(_, end)| end != NO_TIME);
        (
            if lasting { spans.clone().map(|(start, _)| start).collect() } else { Vec::new() },
            if timed { spans.map(|(_, end)| end).collect() } else { Vec::new() },
        )
    }
}

/// Fills in the variants and renumbers the log's activities, which index `names`, to match them.
fn count_variants(log: &mut EventLog, names: &[String]) {
    let variants = Variants::new(names, (0..log.cases()).map(|case| (log.trace(case), log.weight(case))));
    let ranks: Vec<Activity> =
        names.iter().map(|name| Activity::new(variants.activities().partition_point(|other| other < name))).collect();
    log.activities.iter_mut().for_each(|activity| *activity = ranks[*activity]);
    let positions: rustc_hash::FxHashMap<&[Activity], u32> =
        variants.iter().map(|variant| variant.trace).zip(0..).collect();
    log.case_variants = (0..log.cases()).map(|case| positions[log.trace(case)]).collect();
    log.variants = variants;
}

fn add_attribute(log: &mut EventLog, mut attribute: Attribute, instances: &Instances, is_table: bool) {
    let code = |event: usize| match attribute.codes.get(instances.last(event) as usize) {
        0 => attribute.codes.get(instances.first[event] as usize),
        code => code,
    };
    let largest = attribute.values.len();
    let is_constant = |case| log.case_events(case).skip(1).all(|event| code(event) == code(event - 1));
    if is_table && log.events() > log.cases() && (0..log.cases()).all(is_constant) {
        attribute.codes = Codes::collect(largest, (0..log.cases()).map(|c| log.case_events(c).next().map_or(0, code)));
        if let Some(name) = attribute.name.strip_prefix("case:") {
            attribute.name = name.to_owned();
        }
        log.case_attributes.push(attribute);
    } else {
        attribute.codes = Codes::collect(largest, (0..log.events()).map(code));
        log.event_attributes.push(attribute);
    }
}
