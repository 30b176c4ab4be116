//! A log as a worker holds it: how it is made, and what it is apart from its filters.

use super::rows::RowArrays;
use super::values::{Answer, to_js};
use crate::analysis::{self, Workbench};
use crate::collections::sort::sort_by_key;
use crate::log::{Activity, EventLog, Findings, Pairing, Zone};
use serde::Serialize;
use std::rc::Rc;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

/// An event log under its filters.
#[wasm_bindgen]
pub struct Log {
    pub(super) bench: Workbench,
    pairing: Pairing,
}

/// The counts behind the import report.
#[derive(Serialize, Tsify)]
pub struct Survey<'a> {
    cases: u64,
    events: u64,
    activities: usize,
    variants: usize,
    /// The most events in one case.
    longest: usize,
    pairing: &'a Pairing,
    zone: &'a Zone,
    /// The attributes whose values are dates.
    #[serde(rename = "dateAttributes")]
    date_attributes: Vec<String>,
    /// The attribute that, by its name, says who did an event.
    resource: Option<String>,
    /// Whether any event ends later than it starts.
    #[serde(rename = "hasService")]
    has_service: bool,
    #[serde(flatten)]
    findings: Findings,
}

/// The whole log's counts, activities and variants.
#[derive(Serialize, Tsify)]
pub struct LogSummary<'a> {
    cases: u64,
    events: u64,
    activities: &'a [String],
    /// The commonest first.
    variants: Vec<NamedVariant>,
}

#[derive(Serialize, Tsify)]
struct NamedVariant {
    count: u32,
    #[serde(with = "serde_wasm_bindgen::preserve")]
    #[tsify(type = "string[]")]
    activities: js_sys::Array,
}

impl Log {
    pub(super) fn of(log: EventLog, pairing: Pairing) -> Self {
        Self { bench: Workbench::new(Rc::new(log)), pairing }
    }
}

#[wasm_bindgen]
impl Log {
    /// Builds the log from a reader's columns.
    #[wasm_bindgen(constructor)]
    pub fn new(arrays: &RowArrays) -> Self {
        let (log, pairing) = arrays.to_log();
        Self::of(log, pairing)
    }

    pub fn survey(&self) -> Answer<Survey<'static>> {
        let variants = self.bench.log().variants();
        to_js(&Survey {
            cases: variants.cases(),
            events: variants.events(),
            activities: variants.activities().len(),
            variants: variants.len(),
            longest: variants.longest(),
            pairing: &self.pairing,
            zone: self.bench.log().zone(),
            date_attributes: analysis::attributes::of_dates(self.bench.log()),
            resource: analysis::setup::recognised_resource(self.bench.log()),
            has_service: self.bench.log().has_durations(),
            findings: Findings::of(self.bench.log()),
        })
    }

    pub fn summary(&self) -> Answer<LogSummary<'static>> {
        let all = self.bench.log().variants();
        // Each name crosses once, and not once for each event.
        let names: Vec<JsValue> = all.activities().iter().map(JsValue::from).collect();
        let named = |trace: &[Activity]| trace.iter().map(|&activity| &names[activity]).collect();
        let mut variants: Vec<_> =
            all.iter().map(|variant| NamedVariant { count: variant.count, activities: named(variant.trace) }).collect();
        sort_by_key(&mut variants, |variant| std::cmp::Reverse(variant.count));
        to_js(&LogSummary { cases: all.cases(), events: all.events(), activities: all.activities(), variants })
    }

    /// The number of cases without events.
    #[wasm_bindgen(js_name = emptyCases)]
    pub fn empty_cases(&self) -> u32 {
        let variants = self.bench.log().variants();
        variants.position(&[]).map_or(0, |empty| variants.get(empty).count)
    }

    /// The hash by which a project recognises its log.
    pub fn fingerprint(&self) -> String {
        analysis::fingerprint(self.bench.log())
    }
}
