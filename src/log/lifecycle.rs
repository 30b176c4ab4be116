//! Joins the rows that record the steps of one activity instance (scheduled, started, completed) into one event.
//!
//! Within a case, a complete closes the oldest open start of its activity, and the event stands where the start did.
//! Other steps of the XES standard model join the instance that is open, or else the next one. Work that is
//! skipped, withdrawn or aborted was not performed, and is no event. Any other row that finds
//! no partner stays an event of its own, and all are counted. One pass, linear in the rows.

use super::{Extent, Rows, Time};
use rustc_hash::FxHashMap;
use serde::Serialize;
use std::collections::VecDeque;

/// What became of the rows. Rows = events + `paired` + `joined` + `abandoned`, if all events are wanted.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Pairing {
    /// Events made of a start and a complete.
    pub paired: u32,
    /// Other steps (schedule, assign, suspend, resume) that joined their instance.
    pub joined: u32,
    /// Rows that skip, withdraw or abort work, and the starts of that work.
    pub abandoned: u32,
    /// Starts and other steps that nothing completed.
    pub unfinished: u32,
    /// Completes without a start, of activities that have starts elsewhere.
    pub unstarted: u32,
    /// Rows whose transition is not a standard one.
    pub unknown: u32,
    /// Those transitions.
    pub unknown_values: Vec<String>,
}

#[derive(Clone, Copy, PartialEq)]
enum Step {
    Start,
    Finish,
    Abandon,
    Suspend,
    Resume,
    Prepare,
    Blank,
    Unknown,
}

impl Step {
    fn named(transition: &str) -> Self {
        match transition.trim().to_ascii_lowercase().as_str() {
            "start" | "started" | "begin" => Self::Start,
            "complete" | "completed" | "end" | "ended" | "finish" | "finished" => Self::Finish,
            "ate_abort" | "pi_abort" | "withdraw" | "autoskip" | "manualskip" => Self::Abandon,
            "aborted" | "withdrawn" | "skipped" => Self::Abandon,
            "schedule" | "assign" | "reassign" => Self::Prepare,
            "suspend" | "suspended" => Self::Suspend,
            "resume" | "resumed" => Self::Resume,
            "" => Self::Blank,
            _ => Self::Unknown,
        }
    }
}

type Pauses = FxHashMap<u32, Vec<(Time, Time)>>;

/// The rows behind each event.
#[derive(Default)]
pub(super) struct Instances {
    /// Each event's starting row.
    pub first: Vec<u32>,
    /// Each event's completing row; empty when that is always the same row.
    last: Vec<u32>,
    /// Empty when every event is whole.
    extents: Vec<Extent>,
    /// When the event that starts at a row was suspended.
    pub pauses: Pauses,
    /// Where each case's events begin.
    pub offsets: Vec<u32>,
    pub pairing: Pairing,
}

/// The rows of one activity in one case that still wait for a partner, by their places in the case.
#[derive(Default)]
struct Waiting {
    starts: VecDeque<usize>,
    steps: Vec<usize>,
    finishes: Vec<usize>,
    /// When the oldest open start was suspended, if it still is.
    suspended: Option<Time>,
}

/// In place of a completing row: this row is part of another's event, or of none.
const ABSORBED: u32 = u32::MAX;

impl Instances {
    /// `order` lists the rows case by case, and `offsets` says where each case begins.
    pub fn pair(rows: &Rows, order: Vec<u32>, offsets: Vec<u32>) -> Self {
        let mut instances = Self { first: order, offsets, ..Self::default() };
        let Some(transitions) = &rows.transitions else { return instances };
        let steps: Vec<Step> =
            [Step::Blank].into_iter().chain(transitions.values.iter().map(|value| Step::named(value))).collect();
        let step = |row: u32| steps[transitions.codes.get(row as usize) as usize];
        let unknown = transitions.values.iter().filter(|value| Step::named(value) == Step::Unknown);
        instances.pairing.unknown_values = unknown.cloned().collect();
        instances.pairing.unknown = instances.first.iter().filter(|&&row| step(row) == Step::Unknown).count() as u32;
        if rows.writes_both_ends()
            || steps.iter().any(|step| !matches!(step, Step::Finish | Step::Blank | Step::Unknown))
        {
            instances.join_steps(rows, step);
        }
        instances
    }

    pub fn last(&self, event: usize) -> u32 {
        *self.last.get(event).unwrap_or(&self.first[event])
    }

    pub fn extent(&self, event: usize) -> Extent {
        self.extents.get(event).copied().unwrap_or(Extent::Whole)
    }

    pub fn are_whole(&self) -> bool {
        self.extents.is_empty()
    }

    /// Keeps the events with a `wanted` row, and returns the cases that have any.
    pub fn retain(&mut self, wanted: impl Fn(u32) -> bool) -> Vec<usize> {
        let (mut events, mut cases, mut offsets) = (Vec::new(), Vec::new(), vec![0]);
        for (case, bounds) in self.offsets.windows(2).enumerate() {
            let own = bounds[0] as usize..bounds[1] as usize;
            events.extend(own.filter(|&event| wanted(self.first[event]) || wanted(self.last(event))));
            if offsets.last() != Some(&(events.len() as u32)) {
                cases.push(case);
                offsets.push(events.len() as u32);
            }
        }
        self.extents = events.iter().map(|&event| self.extent(event)).collect();
        self.last = events.iter().map(|&event| self.last(event)).collect();
        self.first = events.iter().map(|&event| self.first[event]).collect();
        self.offsets = offsets;
        cases
    }

    /// Compacts `first` in place, since no case grows.
    fn join_steps(&mut self, rows: &Rows, step: impl Fn(u32) -> Step + Copy) {
        let activity = |row: u32| rows.activities.codes.get(row as usize) as usize;
        let mut has_starts = vec![rows.writes_both_ends(); rows.activities.values.len() + 1];
        self.first.iter().filter(|&&row| step(row) == Step::Start).for_each(|&row| has_starts[activity(row)] = true);
        self.last.reserve_exact(self.first.len());
        let mut begin = 0;
        for case in 1..self.offsets.len() {
            let end = self.offsets[case] as usize;
            let partners = match_steps(rows, &self.first[begin..end], step, &mut self.pairing, &mut self.pauses);
            for (place, last) in (begin..end).zip(partners).filter(|&(_, last)| last != ABSORBED) {
                let first = self.first[place];
                let extent = match step(first) {
                    _ if first != last => Extent::Whole,
                    Step::Start | Step::Suspend | Step::Resume | Step::Prepare => Extent::Running,
                    Step::Finish if has_starts[activity(first)] => Extent::EndOnly,
                    _ => Extent::Whole,
                };
                self.pairing.paired += u32::from(first != last);
                self.pairing.unfinished += u32::from(extent == Extent::Running);
                self.pairing.unstarted += u32::from(extent == Extent::EndOnly);
                self.extents.push(extent);
                self.first[self.last.len()] = first;
                self.last.push(last);
            }
            self.offsets[case] = self.last.len() as u32;
            begin = end;
        }
        self.first.truncate(self.last.len());
    }
}

/// For each row of one case: the row that completes it, which may be itself, or `ABSORBED`.
fn match_steps(
    rows: &Rows,
    case: &[u32],
    step: impl Fn(u32) -> Step,
    pairing: &mut Pairing,
    pauses: &mut Pauses,
) -> Vec<u32> {
    let mut partners = case.to_vec();
    let mut waiting: FxHashMap<(u32, u32), Waiting> = FxHashMap::default();
    for (place, &row) in case.iter().enumerate() {
        let key = (rows.activities.codes.get(row as usize), rows.instances.get(row as usize));
        let open = waiting.entry(key).or_default();
        let (step, now) = (step(row), rows.ends.get(row));
        if matches!(step, Step::Resume | Step::Finish | Step::Abandon)
            && let (Some(from), Some(to), Some(&start)) = (open.suspended.take(), now, open.starts.front())
        {
            pauses.entry(case[start]).or_default().push((from, to));
        }
        match step {
            Step::Start => open.starts.push_back(place),
            Step::Finish => match open.starts.pop_front() {
                Some(start) => (partners[start], partners[place]) = (row, ABSORBED),
                None => open.finishes.push(place),
            },
            Step::Abandon => {
                for place in open.starts.pop_front().into_iter().chain([place]) {
                    partners[place] = ABSORBED;
                    pairing.abandoned += 1;
                }
            }
            Step::Suspend | Step::Resume | Step::Prepare => open.steps.push(place),
            Step::Blank | Step::Unknown => continue,
        }
        if step == Step::Suspend && !open.starts.is_empty() {
            open.suspended = open.suspended.or(now);
        }
        if matches!(step, Step::Start | Step::Finish | Step::Abandon) || !open.starts.is_empty() {
            pairing.joined += open.steps.len() as u32;
            open.steps.drain(..).for_each(|place| partners[place] = ABSORBED);
        }
    }
    // An instance that takes no time may have its complete listed before its start.
    let time = |place: usize| rows.ends.exact(case[place]);
    for Waiting { starts, mut finishes, .. } in waiting.into_values() {
        for start in starts.into_iter().rev() {
            while finishes.pop_if(|finish| time(*finish) > time(start)).is_some() {}
            if let Some(finish) = finishes.pop_if(|finish| time(start).is_some() && time(*finish) == time(start)) {
                (partners[start], partners[finish]) = (case[finish], ABSORBED);
            }
        }
    }
    partners
}
