//! Frequencies and times on a model's nodes and arcs, and the cases in motion for a replay.
//!
//! The wait on an arc runs from the end of its cause to the start of its effect, whatever happens between them in
//! other branches. A silent task passes on the time of its last cause. Only real hops are timed.
//! The cost is one pass over the events.

use super::histogram::{Bin, histogram};
use super::selection::Selection;
use super::spread::{Sample, Spread};
use crate::bound::paths::{Hop, Part, Paths};
use crate::bound::tally::{PartCounts, Tally};
use crate::log::{Time, millis};
use serde::Serialize;

/// The figures of a node or an arc.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct PartFigures {
    /// How often it is passed.
    #[serde(flatten)]
    pub counts: PartCounts,
    /// Those of a node's events that have begun and not ended. They have no service time.
    pub running: u64,
    /// A node's service time, or an arc's wait.
    pub time: Option<Spread>,
    /// The sum of those times, but for waits on an arc whose effect had to wait for a later cause anyway.
    pub delay: f64,
    /// How long a node's events waited to be resumed, of those that were suspended. It is no part of their service.
    pub suspended: Option<Spread>,
}

/// A selection on a model.
#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct ModelFigures {
    /// The selected cases.
    pub cases: u64,
    /// Those that the model does not allow.
    pub deviating: u64,
    /// In the model's order.
    pub nodes: Vec<PartFigures>,
    /// In the model's order.
    pub arcs: Vec<PartFigures>,
}

/// A case's stay on a node or an arc.
struct Stay {
    /// Arcs are numbered after the nodes.
    part: usize,
    from: Time,
    to: Time,
    /// The wait, or the time of service, which is none while that has not ended.
    time: Option<f64>,
    suspended: f64,
    /// Whether it held the case up.
    decisive: bool,
}

/// Times the ways of cases, with reused buffers.
struct Stopwatch<'a> {
    selection: &'a Selection,
    paths: &'a Paths,
    events: Vec<usize>,
    /// When each visit ended.
    ends: Vec<Option<Time>>,
    stays: Vec<Stay>,
}

impl<'a> Stopwatch<'a> {
    fn new(selection: &'a Selection, paths: &'a Paths) -> Self {
        Self { selection, paths, events: Vec::new(), ends: Vec::new(), stays: Vec::new() }
    }

    fn stays(&mut self, case: usize) -> &[Stay] {
        let Self { selection, paths, events, ends, stays } = self;
        let (log, variant) = (&selection.log, selection.variant(case));
        selection.list_events(case, events);
        ends.clear();
        stays.clear();
        let mut hops = paths.hops(variant);
        for (visit, index) in paths.visits(variant).iter().zip(0..) {
            let causes: &[Hop];
            (causes, hops) = hops.split_at(hops.iter().take_while(|hop| hop.to == index).count());
            let last_cause = causes.iter().max_by_key(|hop| ends[hop.from as usize]);
            let Some(position) = visit.position() else {
                ends.push(causes.iter().filter(|hop| hop.is_real).filter_map(|hop| ends[hop.from as usize]).max());
                continue;
            };
            let event = events[position];
            ends.push(log.end(event));
            let Some((start, end)) = log.start(event).zip(log.end(event)) else { continue };
            let time = selection.service(event);
            if log.has_durations() && time.is_some() || selection.is_running(event) {
                let suspended = selection.suspended(event);
                stays.push(Stay { part: visit.node as usize, from: start, to: end, time, suspended, decisive: true });
            }
            for hop in causes.iter().filter(|hop| hop.is_real) {
                let Some(from) = ends[hop.from as usize].map(|from| from.min(start)) else { continue };
                let (part, time) = (paths.nodes + hop.arc as usize, Some(selection.elapsed(from, start)));
                let decisive = last_cause.is_some_and(|last| last.from == hop.from);
                stays.push(Stay { part, from, to: start, time, suspended: 0.0, decisive });
            }
        }
        stays
    }
}

impl ModelFigures {
    /// Measures `selection`, whose projection's variants have these `paths`.
    pub fn of(selection: &Selection, paths: &Paths) -> Self {
        let counts = selection.counts();
        let cases = counts.iter().copied().map(u64::from).sum();
        let Tally { nodes, arcs, fitting } = Tally::new(paths, counts.into_iter());
        let mut parts: Vec<_> =
            nodes.into_iter().chain(arcs).map(|counts| PartFigures { counts, ..PartFigures::default() }).collect();
        let mut times = vec![Sample::default(); parts.len()];
        let mut pauses = vec![Sample::default(); paths.nodes];
        let mut stopwatch = Stopwatch::new(selection, paths);
        for case in selection.cases() {
            let weight = selection.log.weight(case);
            for stay in stopwatch.stays(case) {
                if stay.suspended > 0.0 {
                    pauses[stay.part].push(stay.suspended, weight);
                }
                let Some(time) = stay.time else {
                    parts[stay.part].running += u64::from(weight);
                    continue;
                };
                times[stay.part].push(time, weight);
                parts[stay.part].delay += if stay.decisive { time * f64::from(weight) } else { 0.0 };
            }
        }
        parts.iter_mut().zip(times).for_each(|(part, times)| part.time = times.spread());
        parts.iter_mut().zip(pauses).for_each(|(node, pauses)| node.suspended = pauses.spread());
        Self { cases, deviating: cases - fitting, arcs: parts.split_off(paths.nodes), nodes: parts }
    }
}

/// How the service times of some nodes and the waits on some arcs are distributed.
pub fn distribution(selection: &Selection, paths: &Paths, Part { nodes, arcs, .. }: &Part) -> Vec<Bin> {
    let arcs = arcs.iter().map(|&arc| paths.nodes + arc as usize);
    let wanted: Vec<usize> = nodes.iter().map(|&node| node as usize).chain(arcs).collect();
    let (mut stopwatch, mut times) = (Stopwatch::new(selection, paths), Vec::new());
    for case in selection.cases() {
        let stays = stopwatch.stays(case).iter().filter(|stay| wanted.contains(&stay.part));
        times.extend(stays.filter_map(|stay| Some((stay.time?, selection.log.weight(case)))));
    }
    histogram(&times)
}

/// Cases in motion.
#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Replay {
    /// How many cases were sampled.
    pub cases: usize,
    /// A node, or the number of nodes plus an arc; the start and the end of a case's stay there; and both as times since
    /// the case's start.
    pub stays: Vec<(usize, [f64; 2], [f64; 2])>,
}

impl Replay {
    /// Samples about `events` events' worth of cases, evenly in the order of their starts.
    pub fn of(selection: &Selection, paths: &Paths, events: usize) -> Self {
        let start = |case| selection.span(case).map(|(start, _)| millis(start));
        let timed =
            super::ranked(selection.cases().filter(|&case| start(case).is_some()), |case| -start(case).unwrap_or(0.0));
        let stride = timed.iter().map(|&case| selection.trace(case).len()).sum::<usize>().div_ceil(events.max(1));
        let mut stopwatch = Stopwatch::new(selection, paths);
        let mut replay = Self { cases: 0, stays: Vec::new() };
        for case in timed.into_iter().step_by(stride.max(1)) {
            let stays = stopwatch.stays(case).iter().filter(|stay| stay.to > stay.from);
            let since = |time| selection.elapsed(selection.span(case).unwrap_or_default().0, time);
            let row = |&Stay { part, from, to, .. }| (part, [from, to].map(millis), [from, to].map(since));
            replay.stays.extend(stays.map(row));
            replay.cases += 1;
        }
        replay
    }
}
