//! A selection of a log as CSV or XES. Both are written a few cases at a time, so no file need fit in memory.
//!
//! Times are in UTC. Columns and keys have their standard XES names, and an attribute that already has such a name is
//! renamed `source:` and that name.

use super::csv::{BYTE_ORDER_MARK, push_row};
use super::xml::Escaped;
use crate::analysis::Selection;
use crate::log::{Attribute, AttributeKind, EventLog, Time};
use chrono::{DateTime, SecondsFormat};
use serde::Deserialize;
use std::collections::BinaryHeap;
use std::fmt::{self, Write};
use std::{borrow::Cow, cmp::Reverse, ops::Range};

/// A format for logs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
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

/// The part of the file that holds the selection's `cases`, counted from 0. The parts of consecutive ranges that cover
/// the selection make up the file.
pub fn log_part(selection: &Selection, format: LogFormat, cases: Range<usize>) -> String {
    let (first, last) = (cases.start == 0, cases.end >= selection.cases().len());
    let cases = selection.cases().skip(cases.start).take(cases.len());
    let mut out = String::new();
    match format {
        LogFormat::Csv => csv(&mut out, selection, first, cases),
        LogFormat::Xes => xes(&mut out, selection, (first, last), cases).expect("a string takes any text"),
    }
    out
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

fn csv(out: &mut String, selection: &Selection, with_header: bool, cases: impl Iterator<Item = usize>) {
    let log = &*selection.log;
    let weighted = log.variants().cases() > log.cases() as u64;
    let present = [true, true, log.has_durations(), log.has_times(), weighted];
    if with_header {
        out.push_str(BYTE_ORDER_MARK);
        let own = ["case:concept:name", NAME, START, TIME, WEIGHT].into_iter().zip(present);
        let own = own.filter_map(|(name, present)| present.then_some(Cow::from(name)));
        let of_cases = log.case_attributes().iter().map(|attribute| format!("case:{}", key(log, attribute)).into());
        push_row(out, own.chain(of_cases).chain(log.event_attributes().iter().map(|attribute| key(log, attribute))));
    }
    for case in cases {
        let weight = log.weight(case).to_string();
        for event in selection.events(case) {
            let start = timestamp(log.start(event).filter(|_| log.has_durations())).unwrap_or_default();
            let end = timestamp(log.end(event)).unwrap_or_default();
            let own = [log.case_id(case), &log.activities()[log.activity(event) as usize], &start, &end, &weight];
            let own = own.into_iter().zip(present).filter_map(|(cell, present)| present.then_some(cell));
            let of_case = log.case_attributes().iter().map(|attribute| attribute.get(case).unwrap_or(""));
            let of_event = log.event_attributes().iter().map(|attribute| attribute.get(event).unwrap_or(""));
            push_row(out, own.chain(of_case).chain(of_event));
        }
    }
}

fn xes(out: &mut String, selection: &Selection, ends: (bool, bool), cases: impl Iterator<Item = usize>) -> fmt::Result {
    let log = &*selection.log;
    if ends.0 {
        xes_header(out)?;
    }
    for case in cases {
        writeln!(out, "  <trace>")?;
        element(out, 4, "string", NAME, log.case_id(case))?;
        if log.weight(case) > 1 {
            element(out, 4, "int", WEIGHT, &log.weight(case).to_string())?;
        }
        attributes(out, 4, log, log.case_attributes(), case)?;
        if log.has_durations() {
            lasting_events(out, selection, case)?;
        } else {
            selection.events(case).try_for_each(|event| xes_event(out, log, event, None))?;
        }
        writeln!(out, "  </trace>")?;
    }
    if ends.1 { writeln!(out, "</log>") } else { Ok(()) }
}

fn xes_header(out: &mut String) -> fmt::Result {
    writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
    writeln!(out, r#"<log xes.version="1849-2016" xes.features="" xmlns="http://www.xes-standard.org/">"#)?;
    for (name, prefix) in
        [("Concept", "concept"), ("Time", "time"), ("Lifecycle", "lifecycle"), ("Organizational", "org")]
    {
        writeln!(
            out,
            r#"  <extension name="{name}" prefix="{prefix}" uri="http://www.xes-standard.org/{prefix}.xesext"/>"#
        )?;
    }
    for scope in ["trace", "event"] {
        writeln!(out, r#"  <global scope="{scope}"><string key="{NAME}" value=""/></global>"#)?;
    }
    writeln!(out, r#"  <classifier name="Activity" keys="{NAME}"/>"#)
}

/// Writes a start and a completion for each event, in the order of time.
fn lasting_events(out: &mut String, selection: &Selection, case: usize) -> fmt::Result {
    let log = &*selection.log;
    let mut running = BinaryHeap::new();
    for event in selection.events(case).map(Some).chain([None]) {
        while let Some(&Reverse((end, earlier))) = running.peek() {
            if event.is_some_and(|event| end > log.start(event)) {
                break;
            }
            running.pop();
            xes_event(out, log, earlier, Some("complete"))?;
        }
        if let Some(event) = event {
            xes_event(out, log, event, Some("start"))?;
            running.push(Reverse((log.end(event), event)));
        }
    }
    Ok(())
}

fn xes_event(out: &mut String, log: &EventLog, event: usize, transition: Option<&str>) -> fmt::Result {
    let starts = transition == Some("start");
    writeln!(out, "    <event>")?;
    element(out, 6, "string", NAME, &log.activities()[log.activity(event) as usize])?;
    if let Some(time) = timestamp(if starts { log.start(event) } else { log.end(event) }) {
        element(out, 6, "date", TIME, &time)?;
    }
    if let Some(transition) = transition {
        element(out, 6, "string", TRANSITION, transition)?;
        element(out, 6, "string", INSTANCE, &event.to_string())?;
    }
    if !starts {
        attributes(out, 6, log, log.event_attributes(), event)?;
    }
    writeln!(out, "    </event>")
}

fn attributes(out: &mut String, indent: usize, log: &EventLog, columns: &[Attribute], row: usize) -> fmt::Result {
    for (attribute, value) in columns.iter().filter_map(|attribute| Some((attribute, attribute.get(row)?))) {
        // Strict readers reject a whole file for one value that is not of its type.
        let tag = match attribute.kind {
            AttributeKind::Int if value.parse::<i64>().is_ok() => "int",
            AttributeKind::Float if value.eq_ignore_ascii_case("nan") => continue,
            AttributeKind::Float if value.parse::<f64>().is_ok() => "float",
            AttributeKind::Boolean if ["true", "false"].iter().any(|truth| value.eq_ignore_ascii_case(truth)) => {
                "boolean"
            }
            AttributeKind::Date if DateTime::parse_from_rfc3339(value).is_ok() => "date",
            _ => "string",
        };
        element(out, indent, tag, &key(log, attribute), value)?;
    }
    Ok(())
}

fn element(out: &mut String, indent: usize, tag: &str, key: &str, value: &str) -> fmt::Result {
    writeln!(out, r#"{:indent$}<{tag} key="{}" value="{}"/>"#, "", Escaped(key), Escaped(value))
}
