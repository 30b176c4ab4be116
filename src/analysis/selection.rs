//! Some cases of a log, with some of their events hidden. Nothing of the log is copied.

use super::attributes::Column;
use super::projection::Projection;
use super::setup::{Applied, Setup, recognised_resource};
use super::spread::Weighted;
use super::stretch::Stretch;
use crate::bound::NoPaths;
use crate::bound::paths::Paths;
use crate::log::{Activity, EventLog, Extent, Time, Variants, cover, millis};
use crate::model::saved::Model;
use std::ops::Range;
use std::rc::Rc;

/// What filters leave of a log.
#[derive(Clone, Debug)]
pub struct Selection {
    /// The whole log.
    pub log: Rc<EventLog>,
    /// What is shown of it.
    pub projection: Rc<Projection>,
    applied: Rc<Applied>,
    /// Sorted.
    cases: Vec<u32>,
}

impl Selection {
    /// Every case and activity.
    pub fn whole(log: Rc<EventLog>) -> Self {
        let projection = Projection::new(&log, vec![true; log.activities().len()], Vec::new());
        Self { cases: (0..log.cases() as u32).collect(), projection, applied: Rc::default(), log }
    }

    /// The same cases under another setup.
    pub(super) fn under(&self, applied: Applied) -> Self {
        Self { applied: Rc::new(applied), ..self.clone() }
    }

    /// What the user has said about the log.
    pub fn setup(&self) -> &Setup {
        &self.applied.setup
    }

    /// The name of the attribute that says who did an event.
    pub fn resource_name(&self) -> Option<String> {
        self.setup().resource.clone().or_else(|| recognised_resource(&self.log))
    }

    pub(super) fn resource(&self) -> Option<Column<'_>> {
        Column::named(&self.log, &self.resource_name()?)
    }

    /// The cases that pass `test`.
    pub fn keep(&self, test: &dyn Fn(usize) -> bool) -> Self {
        let cases = self.cases.iter().copied().filter(|&case| test(case as usize)).collect();
        Self { log: self.log.clone(), projection: self.projection.clone(), applied: self.applied.clone(), cases }
    }

    /// Hides more activities, and drops the cases that had no other.
    pub fn hide(&self, hidden: impl Fn(usize) -> bool) -> Self {
        let shown = self.projection.shown.iter().enumerate().map(|(activity, &shown)| shown && !hidden(activity));
        let projection = Projection::new(&self.log, shown.collect(), self.projection.kept.clone());
        Self { projection, ..self.clone() }.without_emptied()
    }

    /// Cuts each case down to a stretch, and drops those that lack it.
    pub fn trim(&self, stretch: &Stretch) -> Self {
        let (Projection { shown, kept, variants, left_of, .. }, find) = (&*self.projection, stretch.finder(&self.log));
        let trimmed = |index: usize| {
            let (from, to) = find(variants.get(left_of[index] as usize).trace)?;
            let trace = self.log.variants().get(index).trace;
            let mut positions = kept.get(index).cloned().unwrap_or(0..trace.len()).filter(|&at| shown[trace[at]]);
            Some(positions.nth(from)?..positions.nth(to - from - 1)? + 1)
        };
        let kept = (0..left_of.len()).map(|index| trimmed(index).unwrap_or(0..0)).collect();
        Self { projection: Projection::new(&self.log, shown.clone(), kept), ..self.clone() }.without_emptied()
    }

    /// The cases of `wider` that this selection lacks, with the same events hidden.
    pub fn rest_of(&self, wider: &Self) -> Self {
        let mut own = vec![false; self.log.cases()];
        self.cases().for_each(|case| own[case] = true);
        Self { projection: self.projection.clone(), ..wider.keep(&|case| !own[case]) }.without_emptied()
    }

    /// All cases of the log, with the same events hidden.
    pub fn all_cases(&self) -> Self {
        Self { cases: (0..self.log.cases() as u32).collect(), ..self.clone() }.without_emptied()
    }

    fn without_emptied(&self) -> Self {
        self.keep(&|case| !self.trace(case).is_empty() || self.log.trace(case).is_empty() && !self.is_trimmed())
    }

    pub(super) fn is_trimmed(&self) -> bool {
        !self.projection.kept.is_empty()
    }

    /// The selected cases, in the file's order.
    pub fn cases(&self) -> impl ExactSizeIterator<Item = usize> + Clone {
        self.cases.iter().map(|&case| case as usize)
    }

    /// The case's events that are shown.
    pub fn events(&self, case: usize) -> impl DoubleEndedIterator<Item = usize> + Clone {
        self.untrimmed(case).filter(|&event| self.shows(event))
    }

    /// Puts the same in `events`, for work that takes several passes.
    #[inline(never)]
    pub(super) fn list_events(&self, case: usize, events: &mut Vec<usize>) {
        events.clear();
        if self.projection.hides { events.extend(self.events(case)) } else { events.extend(self.untrimmed(case)) }
    }

    /// The event at a position of the case's trace.
    #[inline]
    pub(super) fn event(&self, case: usize, position: usize) -> Option<usize> {
        if self.projection.hides { self.events(case).nth(position) } else { self.untrimmed(case).nth(position) }
    }

    /// The case's events that are not trimmed off.
    #[inline]
    pub(super) fn untrimmed(&self, case: usize) -> Range<usize> {
        let all = self.log.case_events(case);
        let kept = self.projection.kept.get(self.log.case_variant(case));
        kept.map_or(all.clone(), |kept| all.start + kept.start..all.start + kept.end)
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
        self.projection.spans.get_or_init(|| (0..self.log.cases()).map(|case| self.find_span(case)).collect())[case]
    }

    /// A function of its own, since browsers optimise one only between its calls.
    #[inline(never)]
    fn find_span(&self, case: usize) -> Option<(Time, Time)> {
        match self.projection.hides {
            true => self.events(case).filter_map(|event| self.log.span(event..event + 1)).reduce(cover),
            false => self.log.span(self.untrimmed(case)),
        }
    }

    /// Whether the case, hidden events included, has reached something that [ends](Setup::ends) it.
    pub fn has_ended(&self, case: usize) -> bool {
        self.applied.is_open.get(self.log.case_variant(case)) != Some(&true)
    }

    /// The first start and last end of all cases.
    pub fn period(&self) -> Option<(Time, Time)> {
        self.cases().filter_map(|case| self.span(case)).reduce(cover)
    }

    /// What the clock shows at a moment. Every duration, wait and service time is a difference of two readings, so
    /// under a calendar all count only working hours.
    #[inline]
    pub(super) fn reading(&self, time: Time) -> Time {
        self.applied.clock.as_ref().map_or(time, |clock| clock.worked(time))
    }

    /// The milliseconds that pass from one moment to another, or 0 if that one is earlier.
    #[inline]
    pub fn elapsed(&self, from: Time, to: Time) -> f64 {
        if from < to { millis(self.reading(to) - self.reading(from)) } else { 0.0 }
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

    /// The durations of those of `cases` that have ended, and have one.
    pub fn durations(&self, cases: impl Iterator<Item = usize>) -> Vec<Weighted> {
        cases
            .filter(|&case| self.has_ended(case))
            .filter_map(|case| Some((self.duration(case)?, self.log.weight(case))))
            .collect()
    }

    /// How many selected cases follow each of the projection's variants.
    pub fn counts(&self) -> Vec<u32> {
        let mut counts = vec![0; self.projection.variants.len()];
        self.cases().for_each(|case| counts[self.variant(case)] += self.log.weight(case));
        counts
    }

    /// The ways through `model` of all the projection's variants, selected or not.
    pub fn paths(&self, model: &Model) -> Result<Rc<Paths>, NoPaths> {
        self.projection.paths(model)
    }

    /// The selected variants, as a miner takes them: activities that no longer occur are left out.
    pub fn variants(&self) -> Variants {
        Variants::new(self.log.activities(), self.projection.variants.iter().map(|v| v.trace).zip(self.counts()))
    }
}
