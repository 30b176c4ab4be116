//! Joins the rows that record the steps of one activity instance (scheduled, started, completed) into one event.
//!
//! Within a case, a complete closes the oldest open start of its activity, and the event stands where the start did.
//! Other steps of the XES standard model join the instance that is open, or else the next one. Any row that finds
//! no partner stays an event of its own, and all are counted. One pass, linear in the rows.

use super::Rows;
use rustc_hash::FxHashMap;
use serde::Serialize;
use std::collections::VecDeque;

/// What became of the rows. Rows = events + `paired` + `joined`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Pairing {
    /// Events made of a start and a complete.
    pub paired: u32,
    /// Other steps (schedule, assign, suspend, resume) that joined their instance.
    pub joined: u32,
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
    Between,
    Blank,
    Unknown,
}

impl Step {
    fn named(transition: &str) -> Self {
        match transition.trim().to_ascii_lowercase().as_str() {
            "start" | "started" | "begin" => Self::Start,
            "complete" | "completed" | "end" | "ended" | "finish" | "finished" => Self::Finish,
            "ate_abort" | "pi_abort" | "withdraw" | "autoskip" | "manualskip" => Self::Finish,
            "schedule" | "assign" | "reassign" | "suspend" | "resume" => Self::Between,
            "" => Self::Blank,
            _ => Self::Unknown,
        }
    }
}

/// The rows behind each event.
pub(super) struct Instances {
    /// Each event's starting row.
    pub first: Vec<u32>,
    /// Each event's completing row; empty when that is always the same row.
    last: Vec<u32>,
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
}

/// In place of a completing row: this row is part of another's event.
const ABSORBED: u32 = u32::MAX;

impl Instances {
    /// `order` lists the rows case by case, and `offsets` says where each case begins.
    pub fn pair(rows: &Rows, order: Vec<u32>, offsets: Vec<u32>) -> Self {
        let mut instances = Self { first: order, last: Vec::new(), offsets, pairing: Pairing::default() };
        let Some(transitions) = &rows.transitions else { return instances };
        let steps: Vec<Step> =
            [Step::Blank].into_iter().chain(transitions.values.iter().map(|value| Step::named(value))).collect();
        let step = |row: u32| steps[transitions.codes.get(row as usize) as usize];
        let unknown = transitions.values.iter().filter(|value| Step::named(value) == Step::Unknown);
        instances.pairing.unknown_values = unknown.cloned().collect();
        instances.pairing.unknown = instances.first.iter().filter(|&&row| step(row) == Step::Unknown).count() as u32;
        if steps.contains(&Step::Start) || steps.contains(&Step::Between) {
            instances.join_steps(rows, step);
        }
        instances
    }

    pub fn last(&self, event: usize) -> u32 {
        *self.last.get(event).unwrap_or(&self.first[event])
    }

    /// Compacts `first` in place, since no case grows.
    fn join_steps(&mut self, rows: &Rows, step: impl Fn(u32) -> Step + Copy) {
        let activity = |row: u32| rows.activities.codes.get(row as usize) as usize;
        let mut has_starts = vec![false; rows.activities.values.len() + 1];
        self.first.iter().filter(|&&row| step(row) == Step::Start).for_each(|&row| has_starts[activity(row)] = true);
        self.last.reserve_exact(self.first.len());
        let mut begin = 0;
        for case in 1..self.offsets.len() {
            let end = self.offsets[case] as usize;
            let partners = match_steps(rows, &self.first[begin..end], step, &mut self.pairing);
            for (place, last) in (begin..end).zip(partners).filter(|&(_, last)| last != ABSORBED) {
                let first = self.first[place];
                match step(first) {
                    _ if first != last => self.pairing.paired += 1,
                    Step::Start | Step::Between => self.pairing.unfinished += 1,
                    Step::Finish if has_starts[activity(first)] => self.pairing.unstarted += 1,
                    _ => {}
                }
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
fn match_steps(rows: &Rows, case: &[u32], step: impl Fn(u32) -> Step, pairing: &mut Pairing) -> Vec<u32> {
    let mut partners = case.to_vec();
    let mut waiting: FxHashMap<(u32, u32), Waiting> = FxHashMap::default();
    for (place, &row) in case.iter().enumerate() {
        let key = (rows.activities.codes.get(row as usize), rows.instances.get(row as usize));
        let open = waiting.entry(key).or_default();
        match step(row) {
            Step::Start => open.starts.push_back(place),
            Step::Finish => match open.starts.pop_front() {
                Some(start) => (partners[start], partners[place]) = (row, ABSORBED),
                None => open.finishes.push(place),
            },
            Step::Between => open.steps.push(place),
            Step::Blank | Step::Unknown => continue,
        }
        if step(row) != Step::Between || !open.starts.is_empty() {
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
