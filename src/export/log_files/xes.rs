//! A log as XES. Most elements are the same for many events, so each is spelt once, when it is first needed.

use super::{Clock, LogWriter};
use crate::analysis::Selection;
use crate::export::xml::Escaped;
use crate::log::keys::{INSTANCE, NAME, SUSPENDED, TIME, TRANSITION, WEIGHT, escaped};
use crate::log::{Attribute, AttributeKind, EventLog, Extent, iso_date};
use chrono::DateTime;
use std::borrow::Cow;
use std::cell::OnceCell;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

const IN_TRACE: &str = "    ";
const IN_EVENT: &str = "      ";

/// The elements of an attribute's first values are kept. Those come early in the file, so the common ones are there.
const KEPT_VALUES: usize = 1024;

pub(super) struct Xes<'a> {
    selection: &'a Selection,
    clock: Clock<'a>,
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
            clock: Clock::new(log),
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
                self.event(out, event, log.extent(event) != Extent::EndOnly);
                if log.extent(event) == Extent::Whole {
                    running.push(Reverse((log.end(event), event)));
                }
            }
        }
    }

    fn event(&self, out: &mut String, event: usize, starts: bool) {
        let log = &*self.selection.log;
        out.push_str("    <event>\n");
        out.push_str(&self.names[log.activity(event)]);
        if let Some(time) = self.clock.local(if starts { log.start(event) } else { log.end(event) }) {
            push_plain(out, "date", TIME, &time);
        }
        if log.has_spans() {
            out.push_str(if starts { &self.start } else { &self.complete });
            push_plain(out, "string", INSTANCE, &event.to_string());
        }
        if !starts || log.extent(event) == Extent::Running {
            if log.pauses(event).next().is_some() {
                push_plain(out, "string", SUSPENDED, &self.clock.pauses(event));
            }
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
        let lifecycle = if self.selection.log.has_spans() { "pair" } else { "all" };
        line(&format!(r#"  <string key="traceflock:lifecycle" value="{lifecycle}"/>"#));
    }

    fn case(&self, out: &mut String, case: usize) {
        let log = &*self.selection.log;
        out.push_str("  <trace>\n");
        push_element(out, IN_TRACE, "string", NAME, log.case_id(case));
        if log.weight(case) > 1 {
            push_element(out, IN_TRACE, "int", WEIGHT, &log.weight(case).to_string());
        }
        self.of_cases.iter().for_each(|column| column.write(out, case));
        if log.has_spans() {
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
        Self { attribute, key: escaped(&attribute.name, log.has_spans()).into(), indent, elements }
    }

    fn write(&self, out: &mut String, row: usize) {
        let Some(code) = self.attribute.code(row) else { return };
        let value = &self.attribute.values[code];
        let push = |out: &mut String| {
            if let Some((tag, value)) = typed(self.attribute.kind, value) {
                push_element(out, self.indent, tag, &self.key, &value);
            }
        };
        let Some(kept) = self.elements.get(code) else { return push(out) };
        out.push_str(kept.get_or_init(|| {
            let mut element = String::new();
            push(&mut element);
            element
        }));
    }
}

/// The tag, and the value as XML Schema spells that type: strict readers reject a whole file for one that is not.
/// None for a missing number.
fn typed(kind: AttributeKind, value: &str) -> Option<(&'static str, Cow<'_, str>)> {
    let is = |words: [&str; 2]| words.iter().any(|word| value.eq_ignore_ascii_case(word));
    let legal = match kind {
        AttributeKind::Int => value.parse::<i64>().ok().map(|_| ("int", value.into())),
        AttributeKind::Float => match value.parse::<f64>() {
            Ok(number) if number.is_nan() => return None,
            Ok(f64::INFINITY) => Some(("float", "INF".into())),
            Ok(f64::NEG_INFINITY) => Some(("float", "-INF".into())),
            parsed => parsed.ok().map(|_| ("float", value.into())),
        },
        AttributeKind::Boolean if is(["true", "1"]) => Some(("boolean", "true".into())),
        AttributeKind::Boolean if is(["false", "0"]) => Some(("boolean", "false".into())),
        AttributeKind::Date if DateTime::parse_from_rfc3339(value).is_ok() => {
            Some(("date", value.replacen(' ', "T", 1).into()))
        }
        AttributeKind::Date => iso_date(value).map(|time| ("date", format!("{time:?}").into())),
        AttributeKind::Id => is_uuid(value).then(|| ("id", value.into())),
        AttributeKind::Boolean | AttributeKind::String => None,
    };
    legal.or(Some(("string", value.into())))
}

fn is_uuid(text: &str) -> bool {
    text.split('-').map(str::len).eq([8, 4, 4, 4, 12]) && text.bytes().all(|b| b == b'-' || b.is_ascii_hexdigit())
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
