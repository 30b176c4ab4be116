//! The whole log as columns: what filters, statistics, timing and the log writers read.

use super::{Activity, Attribute, Variants, Zone};
use std::ops::Range;

/// Microseconds since 1970 began in UTC.
pub type Time = i64;

/// Twenty-four hours.
pub const DAY: Time = 86_400_000_000;

/// Times and durations leave the core in milliseconds, as JavaScript counts them.
pub fn millis(time: Time) -> f64 {
    time as f64 / 1000.0
}

/// The shortest span that holds both.
pub fn cover(a: (Time, Time), b: (Time, Time)) -> (Time, Time) {
    (a.0.min(b.0), a.1.max(b.1))
}

/// Marks an event without a time.
pub(super) const NO_TIME: Time = Time::MIN;

/// Which ends of an event the file records. One that it lacks is taken to be at the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extent {
    /// Both, or the event takes no time.
    Whole,
    /// It was begun, and has not ended.
    Running,
    /// It ended, and other events say when they began, but this one does not.
    EndOnly,
}

/// Cases and their events, both numbered from 0. Cases are in the file's order; a case's events are consecutive and
/// ordered. An event is one activity instance, which may stand for several rows of the file.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct EventLog {
    pub(super) case_ids: Vec<String>,
    /// One more than there are cases.
    pub(super) offsets: Vec<u32>,
    /// Empty when every case counts once.
    pub(super) weights: Vec<u32>,
    pub(super) case_variants: Vec<u32>,
    /// Numbered as in `variants`.
    pub(super) activities: Vec<Activity>,
    /// Empty when no event has a duration.
    pub(super) starts: Vec<Time>,
    /// Empty when no event has a time.
    pub(super) ends: Vec<Time>,
    /// Empty when every event is whole.
    pub(super) extents: Vec<Extent>,
    /// When events were suspended, sorted by event.
    pub(super) pauses: Vec<(u32, (Time, Time))>,
    /// The events that nanoseconds or a sorting column put after one of the same stored time. Sorted.
    pub(super) untied: Vec<u32>,
    /// Whether the file was read from its end.
    pub(super) newest_first: bool,
    pub(super) zone: Zone,
    pub(super) event_attributes: Vec<Attribute>,
    pub(super) case_attributes: Vec<Attribute>,
    pub(super) variants: Variants,
}

impl EventLog {
    /// The number of stored cases; see [`weight`](Self::weight).
    pub fn cases(&self) -> usize {
        self.case_ids.len()
    }

    /// The number of stored events.
    pub fn events(&self) -> usize {
        self.activities.len()
    }

    /// The activities' names, sorted.
    pub fn activities(&self) -> &[String] {
        self.variants.activities()
    }

    /// The distinct traces, counted by weight. They number activities as this log does.
    pub fn variants(&self) -> &Variants {
        &self.variants
    }

    /// The case's name in the file.
    pub fn case_id(&self, case: usize) -> &str {
        &self.case_ids[case]
    }

    /// Tells whether a case's name holds what a user typed, in capitals or not.
    pub fn id_contains(&self, typed: &str) -> impl Fn(usize) -> bool + use<'_> {
        let sought = typed.trim().to_lowercase();
        move |case| sought.is_empty() || self.case_id(case).to_lowercase().contains(&sought)
    }

    /// How many real cases this one stands for: 1, except in a grouped log.
    pub fn weight(&self, case: usize) -> u32 {
        self.weights.get(case).copied().unwrap_or(1)
    }

    /// The index of the case's trace in [`variants`](Self::variants).
    pub fn case_variant(&self, case: usize) -> usize {
        self.case_variants[case] as usize
    }

    /// The numbers of the case's events.
    #[inline]
    pub fn case_events(&self, case: usize) -> Range<usize> {
        self.offsets[case] as usize..self.offsets[case + 1] as usize
    }

    /// The case's activities, in order.
    pub fn trace(&self, case: usize) -> &[Activity] {
        &self.activities[self.case_events(case)]
    }

    /// The event's activity.
    #[inline]
    pub fn activity(&self, event: usize) -> Activity {
        self.activities[event]
    }

    /// Whether any event has a time. Others may still lack one.
    pub fn has_times(&self) -> bool {
        !self.ends.is_empty()
    }

    /// Whether any event ends later than it starts.
    pub fn has_durations(&self) -> bool {
        !self.starts.is_empty()
    }

    /// When the event began. It has a start exactly if it has an end, and never starts after it ends.
    #[inline]
    pub fn start(&self, event: usize) -> Option<Time> {
        self.starts.get(event).or(self.ends.get(event)).copied().filter(|&time| time != NO_TIME)
    }

    /// When the event ended.
    #[inline]
    pub fn end(&self, event: usize) -> Option<Time> {
        self.ends.get(event).copied().filter(|&time| time != NO_TIME)
    }

    /// The first start and last end of some consecutive events.
    #[inline]
    pub fn span(&self, events: Range<usize>) -> Option<(Time, Time)> {
        let ends = self.ends.get(events.clone())?;
        // One less than no time is the latest of all.
        let first = self.starts.get(events).unwrap_or(ends).iter().map(|start| start.wrapping_sub(1)).min()?;
        Some((first.wrapping_add(1), ends.iter().copied().max()?)).filter(|&(_, last)| last != NO_TIME)
    }

    /// Which of its ends the file records.
    #[inline]
    pub fn extent(&self, event: usize) -> Extent {
        self.extents.get(event).copied().unwrap_or(Extent::Whole)
    }

    /// Whether starts must be told from ends: some event lasts, or lacks one of them.
    pub fn has_spans(&self) -> bool {
        self.has_durations() || !self.extents.is_empty()
    }

    /// Whether any event was suspended.
    pub fn has_pauses(&self) -> bool {
        !self.pauses.is_empty()
    }

    /// From when to when the event was suspended.
    pub fn pauses(&self, event: usize) -> impl Iterator<Item = (Time, Time)> {
        let first = self.pauses.partition_point(|&(other, _)| (other as usize) < event);
        self.pauses[first..].iter().take_while(move |&&(other, _)| other as usize == event).map(|&(_, span)| span)
    }

    /// Where its times are shown, and its days are cut.
    pub fn zone(&self) -> &Zone {
        &self.zone
    }

    /// The columns that are indexed by event.
    pub fn event_attributes(&self) -> &[Attribute] {
        &self.event_attributes
    }

    /// The columns that are indexed by case.
    pub fn case_attributes(&self) -> &[Attribute] {
        &self.case_attributes
    }
}
