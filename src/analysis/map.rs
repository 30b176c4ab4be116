//! The process map of a selection. It needs no model: the counts take one pass over the variants, and the times one over
//! the events.

use super::backbone::backbone;
use super::ranked;
use super::selection::Selection;
use super::spread::{Sample, Spread};
use crate::bound::paths::{Paths, VisitKind};
use crate::collections::grouped::Grouped;
use crate::collections::sort::sort_by_key;
use crate::log::Activity;
use crate::model::saved::{Durations, MapActivity, MapPath, SavedMap, VERSION};
use rustc_hash::FxHashMap;

/// Up to so many activities, a table of all pairs is small, and faster than a hash.
const MOST_FOR_A_TABLE: usize = 1000;

/// The figures of an activity, or of a pair.
#[derive(Clone, Default)]
struct Tallied {
    count: u64,
    cases: u64,
    /// One more than the last variant that had it.
    seen_in: usize,
    times: Sample,
    durations: Option<Durations>,
    running: u64,
}

impl Tallied {
    fn add(&mut self, variant: usize, cases: u32) {
        self.count += u64::from(cases);
        self.cases += u64::from(cases * u32::from(std::mem::replace(&mut self.seen_in, variant + 1) <= variant));
    }

    fn sum_up(&mut self) {
        let spread = std::mem::take(&mut self.times).spread();
        self.durations = spread.map(|Spread { median, mean, total, .. }| Durations { median, mean, total });
    }
}

/// Browsers optimise a function only between its calls, so the work for one variant and for one case are functions.
struct Survey<'a> {
    selection: &'a Selection,
    activities: Vec<Tallied>,
    pairs: Vec<Tallied>,
    /// The activities of each pair. One past them stands for the start or the end of a case.
    ends: Vec<(usize, usize)>,
    /// One more than each pair's number, in whichever of the two is used.
    table: Vec<u32>,
    hashed: FxHashMap<(usize, usize), u32>,
    /// For each selected variant, the pair that leads to each of its events and to its end.
    steps: Grouped<u32, u32>,
}

impl Survey<'_> {
    #[inline(never)]
    fn count(&mut self, variant: usize, trace: &[Activity], cases: u32) {
        let Self { activities, pairs, ends, table, hashed, steps, .. } = self;
        let (outside, mut before) = (activities.len(), activities.len());
        let mut step_to = |activity: usize| {
            let number = match table.is_empty() {
                false => &mut table[before * (outside + 1) + activity],
                true => hashed.entry((before, activity)).or_default(),
            };
            if *number == 0 {
                pairs.push(Tallied::default());
                ends.push((before, activity));
                *number = pairs.len() as u32;
            }
            pairs[*number as usize - 1].add(variant, cases);
            steps.push(*number - 1);
            before = activity;
        };
        for &activity in trace {
            step_to(activity.index());
            activities[activity].add(variant, cases);
        }
        step_to(outside);
    }

    #[inline(never)]
    fn time(&mut self, case: usize, variant: usize, trace: &[Activity]) {
        let Self { selection, activities, pairs, steps, .. } = self;
        let log = &*selection.log;
        let (weight, mut before) = (log.weight(case), None);
        for ((event, &pair), &activity) in selection.events(case).zip(steps.of(variant as u32)).zip(trace) {
            if let Some((from, to)) = std::mem::replace(&mut before, log.end(event)).zip(log.start(event)) {
                pairs[pair as usize].times.push(selection.elapsed(from, to), weight);
            }
            if log.has_spans() {
                let activity = &mut activities[activity];
                selection.service(event).into_iter().for_each(|time| activity.times.push(time, weight));
                activity.running += u64::from(weight) * u64::from(selection.is_running(event));
            }
        }
    }
}

/// The map of `selection`.
pub fn map(selection: &Selection) -> SavedMap {
    let trace = |variant| selection.projection.variants.get(variant).trace;
    chart(selection, selection.log.activities(), &selection.counts(), &trace, &|case| selection.variant(case))
}

/// `counts` has the selected cases of each variant, and `trace` its boxes, which index `names`.
pub(super) fn chart<'a>(
    selection: &Selection,
    names: &[String],
    counts: &[u32],
    trace: &dyn Fn(usize) -> &'a [Activity],
    variant_of: &dyn Fn(usize) -> usize,
) -> SavedMap {
    let (log, cases) = (&*selection.log, counts.iter().copied().map(u64::from).sum());
    let mut survey = Survey {
        selection,
        activities: vec![Tallied::default(); names.len()],
        pairs: Vec::new(),
        ends: Vec::new(),
        table: vec![0; if names.len() <= MOST_FOR_A_TABLE { (names.len() + 1).pow(2) } else { 0 }],
        hashed: FxHashMap::default(),
        steps: Grouped::open(),
    };
    for (variant, &count) in counts.iter().enumerate() {
        if count > 0 {
            survey.count(variant, trace(variant), count);
        }
        survey.steps.close();
    }
    if log.has_times() {
        // A grouped log stands for more events than it has.
        if cases == selection.cases().len() as u64 {
            let timed = survey.pairs.iter_mut().chain(survey.activities.iter_mut().filter(|_| log.has_spans()));
            timed.for_each(|part| part.times = Sample::expecting(part.count as usize));
        }
        selection.cases().for_each(|case| survey.time(case, variant_of(case), trace(variant_of(case))));
    }
    let Survey { activities: mut figures, mut pairs, ends: activities_of, .. } = survey;
    // The smallest first, so that the largest find that code optimised.
    let mut parts: Vec<_> = figures.iter_mut().chain(&mut pairs).collect();
    sort_by_key(&mut parts, |part| part.count);
    parts.into_iter().for_each(Tallied::sum_up);

    let order = ranked((0..figures.len()).filter(|&activity| figures[activity].count > 0), |a| figures[a].count as f64);
    let mut nodes = vec![0; figures.len()];
    order.iter().zip(2..).for_each(|(&activity, node)| nodes[activity] = node);
    let node = |activity: usize, end| nodes.get(activity).copied().unwrap_or(end);
    let ends = |pair: usize| (node(activities_of[pair].0, 0), node(activities_of[pair].1, 1));
    let mut heaviest: Vec<usize> = (0..pairs.len()).collect();
    sort_by_key(&mut heaviest, |&pair| (std::cmp::Reverse(pairs[pair].count), ends(pair)));
    let (levels, essential) = backbone(2 + order.len(), &heaviest.iter().map(|&pair| ends(pair)).collect::<Vec<_>>());

    let activities = order.iter().zip(&levels[2..]).map(|(&activity, &level)| {
        let Tallied { count: events, cases, running, durations: service, .. } = figures[activity];
        MapActivity { name: names[activity].clone(), events, cases, running, service, level }
    });
    let paths = heaviest.iter().zip(essential).map(|(&pair, essential)| {
        let Tallied { count, cases, durations: wait, .. } = pairs[pair];
        let (from, to) = activities_of[pair];
        MapPath { from: names.get(from).cloned(), to: names.get(to).cloned(), count, cases, wait, essential }
    });
    SavedMap { version: VERSION, cases, activities: activities.collect(), paths: paths.collect() }
}

/// The pairs of activities that follow each other both ways round, and of which the model with these `paths` mostly has
/// neither cause the other. Each pair is sorted.
pub fn concurrent<'a>(selection: &'a Selection, paths: &Paths) -> Vec<[&'a str; 2]> {
    // For each pair, its passes in the one order and in the other, and those that the model has side by side.
    let mut passes: FxHashMap<[Activity; 2], [u64; 3]> = FxHashMap::default();
    for (variant, count) in selection.counts().into_iter().enumerate().filter(|&(_, count)| count > 0) {
        let (trace, visits) = (selection.projection.variants.get(variant).trace, paths.visits(variant));
        let mut last_cause = vec![None; visits.len()];
        for hop in paths.hops(variant) {
            let cause = visits[hop.from as usize].position().or(last_cause[hop.from as usize]);
            last_cause[hop.to as usize] = last_cause[hop.to as usize].max(cause);
        }
        // For each event that the model explains, the position of its last cause.
        let mut causes = vec![None; trace.len()];
        for (visit, cause) in visits.iter().zip(last_cause) {
            if let VisitKind::Event(position) = visit.kind {
                causes[position as usize] = Some(cause);
            }
        }
        for (first, pair) in trace.windows(2).enumerate() {
            let is_apart = causes[first].is_some() && causes[first + 1].is_some_and(|cause| cause != Some(first));
            let tally = passes.entry([pair[0].min(pair[1]), pair[0].max(pair[1])]).or_default();
            tally[usize::from(pair[0] < pair[1])] += u64::from(count);
            tally[2] += u64::from(count) * u64::from(is_apart);
        }
    }
    passes.retain(|_, &mut [one, other, apart]| one > 0 && other > 0 && 2 * apart > one + other);
    let mut pairs: Vec<_> =
        passes.into_keys().map(|pair| pair.map(|a| selection.log.activities()[a].as_str())).collect();
    sort_by_key(&mut pairs, |&pair| pair);
    pairs
}
