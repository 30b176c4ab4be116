//! A selection of a log as CSV or XES. Both are written a few cases at a time, so no file need fit in memory.
//!
//! Columns and keys have their standard XES names. Those that begin with `traceflock:` hold what is needed to read the
//! file back as the same log, and tell the readers to guess nothing.

mod table;
mod xes;

use crate::analysis::Selection;
use crate::log::{EventLog, Time};
use chrono::{DateTime, FixedOffset, SecondsFormat};
use serde::Deserialize;

/// A format for logs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub enum LogFormat {
    /// A row for each event. A case without events has one without an activity.
    Csv,
    /// IEEE 1849.
    Xes,
}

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

/// Spells all times of a log with as many decimals as the finest needs, since pandas takes one layout for a column.
#[derive(Clone, Copy)]
struct Clock<'a> {
    log: &'a EventLog,
    decimals: SecondsFormat,
}

impl<'a> Clock<'a> {
    fn new(log: &'a EventLog) -> Self {
        let times = (0..log.events()).flat_map(|event| [log.start(event), log.end(event)]).flatten();
        let in_whole = |unit: Time| times.clone().all(|time| time % unit == 0);
        let coarse = [(1_000_000, SecondsFormat::Secs), (1000, SecondsFormat::Millis)];
        let decimals = coarse.into_iter().find(|&(unit, _)| in_whole(unit));
        Self { log, decimals: decimals.map_or(SecondsFormat::Micros, |(_, format)| format) }
    }

    /// The log's offset at that time, in the whole minutes that ISO 8601 allows.
    fn offset(&self, time: Time) -> Option<FixedOffset> {
        FixedOffset::east_opt((self.log.zone().offset_at(time) / 60_000_000 * 60) as i32)
    }

    fn utc(&self, time: Option<Time>) -> Option<String> {
        Some(DateTime::from_timestamp_micros(time?)?.to_rfc3339_opts(self.decimals, false))
    }

    fn local(&self, time: Option<Time>) -> Option<String> {
        let local = DateTime::from_timestamp_micros(time?)?.with_timezone(&self.offset(time?)?);
        Some(local.to_rfc3339_opts(self.decimals, false))
    }

    /// When the event was suspended.
    fn pauses(&self, event: usize) -> String {
        let exact = Self { decimals: SecondsFormat::AutoSi, ..*self };
        let interval = |(from, to)| Some(format!("{}/{}", exact.utc(Some(from))?, exact.utc(Some(to))?));
        self.log.pauses(event).filter_map(interval).collect::<Vec<_>>().join(" ")
    }
}
