//! Frequencies and times on a model's nodes and arcs, and the cases in motion for a replay.
//!
//! The wait on an arc runs from the end of its cause to the start of its effect, whatever happens between them in
//! other branches. A silent task passes on the time of its last cause. A skipped task has no time, and so neither have
//! its arcs. The cost is one pass over the events.

use super::selection::Selection;
use super::spread::{Spread, Weighted};
use crate::bound::paths::{Hop, Paths, VisitKind};
use crate::log::{Time, millis};
use serde::Serialize;

/// The figures of a node or an arc.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct PartFigures {
    /// How often it is passed.
    pub count: u64,
    /// By how many cases.
    pub cases: u64,
    /// How often the model demands this task of a case that lacks it. The other figures leave that out.
    pub skipped: u64,
    /// A node's service time, or an arc's wait.
    pub time: Option<Spread>,
    /// The sum of those times, but for waits on an arc whose effect had to wait for a later cause anyway.
    pub delay: f64,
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
        let (log, variant) = (&selection.log, selection.variant(case) as u32);
        events.clear();
        events.extend(selection.events(case));
        ends.clear();
        stays.clear();
        let mut hops = paths.hops.of(variant);
        for (visit, index) in paths.visits.of(variant).iter().zip(0..) {
            let causes: &[Hop];
            (causes, hops) = hops.split_at(hops.iter().take_while(|hop| hop.to == index).count());
            let last_cause = causes.iter().max_by_key(|hop| ends[hop.from as usize]);
            let VisitKind::Event(position) = visit.kind else {
                ends.push(
                    last_cause.filter(|_| visit.kind == VisitKind::Silent).and_then(|hop| ends[hop.from as usize]),
                );
                continue;
            };
            let event = events[position as usize];
            ends.push(log.end(event));
            let Some((start, end)) = log.start(event).zip(log.end(event)) else { continue };
            if log.has_durations() {
                stays.push(Stay { part: visit.node as usize, from: start, to: end, decisive: true });
            }
            for hop in causes {
                let decisive = last_cause.is_some_and(|last| last.from == hop.from);
                let part = paths.nodes + hop.arc as usize;
                stays.extend(ends[hop.from as usize].map(|from| Stay {
                    part,
                    from: from.min(start),
                    to: start,
                    decisive,
                }));
            }
        }
        stays
    }
}

impl ModelFigures {
    /// Measures `selection`, whose projection's variants have these `paths`.
    pub fn of(selection: &Selection, paths: &Paths) -> Self {
        let mut parts = vec![PartFigures::default(); paths.nodes + paths.arcs];
        let mut last_variant = vec![u32::MAX; parts.len()];
        let (mut cases, mut deviating) = (0, 0);
        for (count, variant) in selection.counts().into_iter().map(u64::from).zip(0..) {
            cases += count;
            deviating += count * u64::from(!paths.fits(variant as usize));
            let visits = paths.visits.of(variant).iter();
            for visit in visits.clone().filter(|visit| visit.kind == VisitKind::Skipped) {
                parts[visit.node as usize].skipped += count;
            }
            let nodes = visits.filter(|visit| visit.kind != VisitKind::Skipped).map(|visit| visit.node as usize);
            for part in nodes.chain(paths.hops.of(variant).iter().map(|hop| paths.nodes + hop.arc as usize)) {
                parts[part].count += count;
                parts[part].cases += count * u64::from(std::mem::replace(&mut last_variant[part], variant) != variant);
            }
        }

        let mut times: Vec<Vec<Weighted>> = vec![Vec::new(); parts.len()];
        let mut stopwatch = Stopwatch::new(selection, paths);
        for case in selection.cases() {
            let weight = selection.log.weight(case);
            for stay in stopwatch.stays(case) {
                let time = selection.elapsed(stay.from, stay.to);
                times[stay.part].push((time, weight));
                parts[stay.part].delay += if stay.decisive { time * f64::from(weight) } else { 0.0 };
            }
        }
        parts.iter_mut().zip(&mut times).for_each(|(part, times)| part.time = Spread::of(times));
        Self { cases, deviating, arcs: parts.split_off(paths.nodes), nodes: parts }
    }
}

/// Cases in motion.
#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Replay {
    /// How many cases were sampled.
    pub cases: usize,
    /// A node, or the number of nodes plus an arc; the start and the end of a case's stay there; and the case's start.
    pub stays: Vec<(usize, f64, f64, f64)>,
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
            let start = start(case).unwrap_or(0.0);
            replay.stays.extend(stays.map(|stay| (stay.part, millis(stay.from), millis(stay.to), start)));
            replay.cases += 1;
        }
        replay
    }
}
