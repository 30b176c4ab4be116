//! A log as XES. Most elements are the same for many events, so each is spelt once, when it is first needed.

use super::{INSTANCE, LogWriter, NAME, TIME, TRANSITION, WEIGHT, key, timestamp};
use crate::analysis::Selection;
use crate::export::xml::Escaped;
use crate::log::{Attribute, AttributeKind, EventLog};
use chrono::DateTime;
use std::cell::OnceCell;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

const IN_TRACE: &str = "    ";
const IN_EVENT: &str = "      ";

/// The elements of an attribute's first values are kept. Those come early in the file, so the common ones are there.
const KEPT_VALUES: usize = 1024;

pub(super) struct Xes<'a> {
    selection: &'a Selection,
    names: Vec<String>,
    of_cases: Vec<Column<'a>>,
    of_events: Vec<Column<'a>>,
    start: String,
    complete: String,
}

impl<'a> Xes<'a> {
    pub fn new(selection: &'a Selection) -> Self {
        let log = &*selection.log;
        let columns = |all: &'a [Attribute], indent| all.iter().map(|one| Column::new(log, one, indent)).collect();
        Self {
            selection,
            names: log.activities().iter().map(|name| element(IN_EVENT, "string", NAME, name)).collect(),
            of_cases: columns(log.case_attributes(), IN_TRACE),
            of_events: columns(log.event_attributes(), IN_EVENT),
            start: element(IN_EVENT, "string", TRANSITION, "start"),
            complete: element(IN_EVENT, "string", TRANSITION, "complete"),
        }
    }

    /// Writes a start and a completion for each event, in the order of time.
    fn lasting_events(&self, out: &mut String, case: usize) {
        let log = &*self.selection.log;
        let mut running = BinaryHeap::new();
        for event in self.selection.events(case).map(Some).chain([None]) {
            while let Some(&Reverse((end, earlier))) = running.peek() {
                if event.is_some_and(|event| end > log.start(event)) {
                    break;
                }
                running.pop();
                self.event(out, earlier, false);
            }
            if let Some(event) = event {
                self.event(out, event, true);
                running.push(Reverse((log.end(event), event)));
            }
        }
    }

    fn event(&self, out: &mut String, event: usize, starts: bool) {
        let log = &*self.selection.log;
        out.push_str("    <event>\n");
        out.push_str(&self.names[log.activity(event)]);
        if let Some(time) = timestamp(if starts { log.start(event) } else { log.end(event) }) {
            push_plain(out, "date", TIME, &time);
        }
        if log.has_durations() {
            out.push_str(if starts { &self.start } else { &self.complete });
            push_plain(out, "string", INSTANCE, &event.to_string());
        }
        if !starts {
            self.of_events.iter().for_each(|column| column.write(out, event));
        }
        out.push_str("    </event>\n");
    }
}

impl LogWriter for Xes<'_> {
    fn begin(&self, out: &mut String) {
        let mut line = |text: &str| out.extend([text, "\n"]);
        line(r#"<?xml version="1.0" encoding="UTF-8"?>"#);
        line(r#"<log xes.version="1849-2016" xes.features="" xmlns="http://www.xes-standard.org/">"#);
        for (name, prefix) in
            [("Concept", "concept"), ("Time", "time"), ("Lifecycle", "lifecycle"), ("Organizational", "org")]
        {
            let uri = format!("http://www.xes-standard.org/{prefix}.xesext");
            line(&format!(r#"  <extension name="{name}" prefix="{prefix}" uri="{uri}"/>"#));
        }
        for scope in ["trace", "event"] {
            line(&format!(r#"  <global scope="{scope}"><string key="{NAME}" value=""/></global>"#));
        }
        line(&format!(r#"  <classifier name="Activity" keys="{NAME}"/>"#));
    }

    fn case(&self, out: &mut String, case: usize) {
        let log = &*self.selection.log;
        out.push_str("  <trace>\n");
        push_element(out, IN_TRACE, "string", NAME, log.case_id(case));
        if log.weight(case) > 1 {
            push_element(out, IN_TRACE, "int", WEIGHT, &log.weight(case).to_string());
        }
        self.of_cases.iter().for_each(|column| column.write(out, case));
        if log.has_durations() {
            self.lasting_events(out, case);
        } else {
            self.selection.events(case).for_each(|event| self.event(out, event, false));
        }
        out.push_str("  </trace>\n");
    }

    fn end(&self, out: &mut String) {
        out.push_str("</log>\n");
    }
}

/// An attribute, with the elements that have been spelt for it.
struct Column<'a> {
    attribute: &'a Attribute,
    key: String,
    indent: &'static str,
    elements: Vec<OnceCell<String>>,
}

impl<'a> Column<'a> {
    fn new(log: &EventLog, attribute: &'a Attribute, indent: &'static str) -> Self {
        let elements = vec![OnceCell::new(); attribute.values.len().min(KEPT_VALUES)];
        Self { attribute, key: key(log, attribute).into(), indent, elements }
    }

    fn write(&self, out: &mut String, row: usize) {
        let Some(code) = self.attribute.code(row) else { return };
        let value = &self.attribute.values[code];
        let tag = || tag_of(self.attribute.kind, value);
        let spell = || tag().map(|tag| element(self.indent, tag, &self.key, value)).unwrap_or_default();
        if let Some(kept) = self.elements.get(code) {
            out.push_str(kept.get_or_init(spell));
        } else if let Some(tag) = tag() {
            push_element(out, self.indent, tag, &self.key, value);
        }
    }
}

/// Strict readers reject a whole file for one value that is not of its type. None for a missing number.
fn tag_of(kind: AttributeKind, value: &str) -> Option<&'static str> {
    Some(match kind {
        AttributeKind::Int if value.parse::<i64>().is_ok() => "int",
        AttributeKind::Float if value.eq_ignore_ascii_case("nan") => return None,
        AttributeKind::Float if value.parse::<f64>().is_ok() => "float",
        AttributeKind::Boolean if ["true", "false"].iter().any(|truth| value.eq_ignore_ascii_case(truth)) => "boolean",
        AttributeKind::Date if DateTime::parse_from_rfc3339(value).is_ok() => "date",
        _ => "string",
    })
}

fn element(indent: &str, tag: &str, key: &str, value: &str) -> String {
    let mut out = String::new();
    push_element(&mut out, indent, tag, key, value);
    out
}

fn push_element(out: &mut String, indent: &str, tag: &str, key: &str, value: &str) {
    out.extend([indent, "<", tag, " key=\""]);
    Escaped(key).push_to(out);
    out.push_str("\" value=\"");
    Escaped(value).push_to(out);
    out.push_str("\"/>\n");
}

/// An element of an event whose key and value need no escaping.
#[inline(always)]
fn push_plain(out: &mut String, tag: &str, key: &str, value: &str) {
    for part in [IN_EVENT, "<", tag, " key=\"", key, "\" value=\"", value, "\"/>\n"] {
        out.push_str(part);
    }
}
