//! A selection of a log as CSV or XES. Both are written a few cases at a time, so no file need fit in memory.
//!
//! Times are in UTC. Columns and keys have their standard XES names, and an attribute that already has such a name is
//! renamed `source:` and that name.

mod table;
mod xes;

use crate::analysis::Selection;
use crate::log::{Attribute, EventLog, Time};
use chrono::{DateTime, SecondsFormat};
use serde::Deserialize;
use std::borrow::Cow;

/// A format for logs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub enum LogFormat {
    /// A row for each event. A case without events has none.
    Csv,
    /// IEEE 1849.
    Xes,
}

const NAME: &str = "concept:name";
const TIME: &str = "time:timestamp";
const START: &str = "start_timestamp";
const TRANSITION: &str = "lifecycle:transition";
const INSTANCE: &str = "concept:instance";
const WEIGHT: &str = "numSimilarInstances";

trait LogWriter {
    fn begin(&self, out: &mut String);
    fn case(&self, out: &mut String, case: usize);
    fn end(&self, _out: &mut String) {}
}

/// The file in parts, each of which ends with the case that brings it to `bytes`.
pub fn log_parts(selection: &Selection, format: LogFormat, bytes: usize) -> impl Iterator<Item = String> {
    let writer: Box<dyn LogWriter> = match format {
        LogFormat::Csv => Box::new(table::Table::new(selection)),
        LogFormat::Xes => Box::new(xes::Xes::new(selection)),
    };
    let mut cases = selection.cases();
    let mut beginning = String::new();
    writer.begin(&mut beginning);
    let mut next = Some(beginning);
    std::iter::from_fn(move || {
        let mut out = next.take()?;
        for case in cases.by_ref() {
            writer.case(&mut out, case);
            if out.len() >= bytes {
                next = Some(String::with_capacity(out.capacity()));
                return Some(out);
            }
        }
        writer.end(&mut out);
        Some(out)
    })
}

fn timestamp(time: Option<Time>) -> Option<String> {
    Some(DateTime::from_timestamp_micros(time?)?.to_rfc3339_opts(SecondsFormat::AutoSi, false))
}

fn key<'a>(log: &EventLog, attribute: &'a Attribute) -> Cow<'a, str> {
    let name = attribute.name.as_str();
    let taken = [NAME, TIME, WEIGHT, "case:concept:name"].contains(&name)
        || log.has_durations() && [START, TRANSITION, INSTANCE].contains(&name);
    if taken { format!("source:{name}").into() } else { name.into() }
}
