//! Some cases of a log, with some of its activities hidden. Nothing of the log is copied.

use super::spread::Weighted;
use crate::log::{Activity, EventLog, Extent, Time, Variants, cover, millis};
use std::cell::OnceCell;
use std::rc::Rc;

/// A whole log without its hidden activities. Selections that hide the same ones share it.
#[derive(Debug)]
pub struct Projection {
    shown: Vec<bool>,
    /// Activities keep the log's numbers.
    pub variants: Variants,
    /// For each of the log's variants, the one that is left of it.
    left_of: Vec<u32>,
    /// Each case's first start and last end, once one is asked for.
    spans: OnceCell<Vec<Option<(Time, Time)>>>,
}

impl Projection {
    fn new(log: &EventLog, shown: Vec<bool>) -> Self {
        let spans = OnceCell::new();
        if !shown.contains(&false) {
            let variants = log.variants().clone();
            return Self { left_of: (0..variants.len() as u32).collect(), shown, variants, spans };
        }
        let left = |trace: &[Activity]| trace.iter().copied().filter(|&activity| shown[activity]).collect();
        let traces: Vec<(Vec<Activity>, u32)> = log.variants().iter().map(|v| (left(v.trace), v.count)).collect();
        let variants = log.variants().with_traces(traces.iter().map(|(trace, count)| (trace.as_slice(), *count)));
        let left_of =
            traces.iter().map(|(trace, _)| variants.position(trace).expect("it was counted") as u32).collect();
        Self { shown, variants, left_of, spans }
    }
}

/// What filters leave of a log.
#[derive(Clone, Debug)]
pub struct Selection {
    /// The whole log.
    pub log: Rc<EventLog>,
    /// What is shown of it.
    pub projection: Rc<Projection>,
    /// Sorted.
    cases: Vec<u32>,
}

impl Selection {
    /// Every case and activity.
    pub fn whole(log: Rc<EventLog>) -> Self {
        let projection = Rc::new(Projection::new(&log, vec![true; log.activities().len()]));
        Self { cases: (0..log.cases() as u32).collect(), projection, log }
    }

    /// The cases that pass `test`.
    pub fn keep(&self, test: &dyn Fn(usize) -> bool) -> Self {
        let cases = self.cases.iter().copied().filter(|&case| test(case as usize)).collect();
        Self { log: self.log.clone(), projection: self.projection.clone(), cases }
    }

    /// Hides more activities, and drops the cases that had no other.
    pub fn hide(&self, hidden: impl Fn(usize) -> bool) -> Self {
        let shown = self.projection.shown.iter().enumerate().map(|(activity, &shown)| shown && !hidden(activity));
        let projection = Rc::new(Projection::new(&self.log, shown.collect()));
        Self { projection, ..self.clone() }.without_emptied()
    }

    /// The cases of `wider` that this selection lacks, with the same activities hidden.
    pub fn rest_of(&self, wider: &Self) -> Self {
        let mut own = vec![false; self.log.cases()];
        self.cases().for_each(|case| own[case] = true);
        Self { projection: self.projection.clone(), ..wider.keep(&|case| !own[case]) }.without_emptied()
    }

    /// All cases of the log, with the same activities hidden.
    pub fn all_cases(&self) -> Self {
        Self { cases: (0..self.log.cases() as u32).collect(), ..self.clone() }.without_emptied()
    }

    fn without_emptied(&self) -> Self {
        self.keep(&|case| !self.trace(case).is_empty() || self.log.trace(case).is_empty())
    }

    /// The selected cases, in the file's order.
    pub fn cases(&self) -> impl ExactSizeIterator<Item = usize> + Clone {
        self.cases.iter().map(|&case| case as usize)
    }

    /// The case's events that are shown.
    pub fn events(&self, case: usize) -> impl DoubleEndedIterator<Item = usize> + Clone {
        self.log.case_events(case).filter(|&event| self.shows(event))
    }

    /// Whether the event's activity is shown.
    pub fn shows(&self, event: usize) -> bool {
        self.projection.shown[self.log.activity(event)]
    }

    /// The case's index in the projection's variants.
    pub fn variant(&self, case: usize) -> usize {
        self.projection.left_of[self.log.case_variant(case)] as usize
    }

    /// The case's activities that are shown.
    pub fn trace(&self, case: usize) -> &[Activity] {
        self.projection.variants.get(self.variant(case)).trace
    }

    /// The names of some activities.
    pub fn names(&self, trace: &[Activity]) -> Vec<&str> {
        trace.iter().map(|&activity| self.log.activities()[activity].as_str()).collect()
    }

    /// The case's first start and last end.
    pub fn span(&self, case: usize) -> Option<(Time, Time)> {
        let log = &self.log;
        let span = |case| self.events(case).filter_map(|event| log.start(event).zip(log.end(event))).reduce(cover);
        self.projection.spans.get_or_init(|| (0..log.cases()).map(span).collect())[case]
    }

    /// The first start and last end of all cases.
    pub fn period(&self) -> Option<(Time, Time)> {
        self.cases().filter_map(|case| self.span(case)).reduce(cover)
    }

    /// The milliseconds that pass from one moment to another, or 0 if that one is earlier. Every duration, wait and
    /// service time is measured here.
    #[inline]
    pub fn elapsed(&self, from: Time, to: Time) -> f64 {
        millis((to - from).max(0))
    }

    /// The milliseconds that were worked on the event. None if it has no time, is still running, or lacks its start.
    #[inline]
    pub fn service(&self, event: usize) -> Option<f64> {
        let (start, end) = self.log.start(event).zip(self.log.end(event))?;
        let suspended = if self.log.has_pauses() { self.suspended(event) } else { 0.0 };
        let worked = self.elapsed(start, end) - suspended;
        (self.log.extent(event) == Extent::Whole).then_some(if worked > 0.0 { worked } else { 0.0 })
    }

    /// The milliseconds between the event's start and its end in which it waited to be resumed.
    #[inline]
    pub fn suspended(&self, event: usize) -> f64 {
        self.log.pauses(event).fold(0.0, |sum, (from, to)| sum + self.elapsed(from, to))
    }

    /// Whether the event was begun and has not ended.
    #[inline]
    pub fn is_running(&self, event: usize) -> bool {
        self.log.extent(event) == Extent::Running
    }

    /// The case's duration in milliseconds.
    pub fn duration(&self, case: usize) -> Option<f64> {
        self.span(case).map(|(start, end)| self.elapsed(start, end))
    }

    /// The durations of those of `cases` that have one.
    pub fn durations(&self, cases: impl Iterator<Item = usize>) -> Vec<Weighted> {
        cases.filter_map(|case| Some((self.duration(case)?, self.log.weight(case)))).collect()
    }

    /// How many selected cases follow each of the projection's variants.
    pub fn counts(&self) -> Vec<u32> {
        let mut counts = vec![0; self.projection.variants.len()];
        self.cases().for_each(|case| counts[self.variant(case)] += self.log.weight(case));
        counts
    }

    /// The selected variants, as a miner takes them: activities that no longer occur are left out.
    pub fn variants(&self) -> Variants {
        Variants::new(self.log.activities(), self.projection.variants.iter().map(|v| v.trace).zip(self.counts()))
    }
}
