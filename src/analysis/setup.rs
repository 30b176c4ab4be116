//! What the user says about a log that its file does not: when work is done, what ends a case, and who does the work.

use super::attributes::Column;
use super::calendar::{Calendar, WorkingClock};
use crate::json::BadField;
use crate::log::EventLog;
use serde::{Deserialize, Serialize};

/// It holds for every figure and filter.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Setup {
    /// With one, every duration counts only its hours.
    pub calendar: Option<Calendar>,
    /// A case that has none of these activities is still running. Without any, every case has ended.
    pub ends: Vec<String>,
    /// The attribute that says who did an event. By default it is recognised by its name.
    pub resource: Option<String>,
}

/// The attribute that, by its name, says who did an event.
pub fn recognised_resource(log: &EventLog) -> Option<String> {
    let ranked = Column::all(log).filter_map(|column| Some((column.resource_rank()?, column.name)));
    ranked.min_by_key(|&(rank, _)| rank).map(|(_, name)| name.into())
}

/// A setup on one log.
#[derive(Debug, Default)]
pub(super) struct Applied {
    pub setup: Setup,
    pub clock: Option<WorkingClock>,
    /// For each of the log's variants. Empty if every case has ended.
    pub is_open: Vec<bool>,
}

impl Applied {
    pub fn new(setup: Setup, log: &EventLog) -> Result<Self, BadField> {
        let clock = setup.calendar.as_ref().map(|calendar| WorkingClock::new(calendar, log.zone())).transpose()?;
        let mut is_open = Vec::new();
        if !setup.ends.is_empty() {
            let is_end = super::marked(log, &setup.ends);
            is_open.extend(log.variants().iter().map(|variant| !variant.trace.iter().any(|&step| is_end[step])));
        }
        Ok(Self { setup, clock, is_open })
    }
}
