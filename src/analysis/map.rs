//! The process map of a selection. It needs no model: the counts take one pass over the variants, and the times one over
//! the events.

use super::backbone::backbone;
use super::overview::activity_figures;
use super::ranked;
use super::selection::Selection;
use super::spread::{Sample, Spread};
use crate::bound::paths::{Paths, VisitKind};
use crate::collections::grouped::Grouped;
use crate::log::Activity;
use crate::model::saved::{Durations, MapActivity, MapPath, SavedMap, VERSION};
use rustc_hash::FxHashMap;

/// Two activities that follow each other directly. [`Activity::MAX`] is the start or the end of a case.
#[derive(Clone, Copy)]
struct Pair {
    ends: (Activity, Activity),
    count: u64,
    cases: u64,
    last_variant: usize,
}

/// The pairs, and for each selected variant the one that leads to each of its events and to its end.
fn pairs_of(selection: &Selection) -> (Vec<Pair>, Grouped<u32, u32>) {
    let (mut pairs, mut numbers, mut of_variants) = (Vec::new(), FxHashMap::default(), Grouped::open());
    for (index, (variant, count)) in selection.projection.variants.iter().zip(selection.counts()).enumerate() {
        let mut before = Activity::MAX;
        for position in 0..if count > 0 { variant.trace.len() + 1 } else { 0 } {
            let activity = variant.trace.get(position).copied().unwrap_or(Activity::MAX);
            let ends = (std::mem::replace(&mut before, activity), activity);
            let number = *numbers
                .entry(u64::from(u32::from(ends.0)) << 32 | u64::from(u32::from(ends.1)))
                .or_insert_with(|| {
                    pairs.push(Pair { ends, count: 0, cases: 0, last_variant: usize::MAX });
                    pairs.len() as u32 - 1
                });
            let pair = &mut pairs[number as usize];
            pair.count += u64::from(count);
            pair.cases += u64::from(count * u32::from(std::mem::replace(&mut pair.last_variant, index) != index));
            of_variants.push(number);
        }
        of_variants.close();
    }
    (pairs, of_variants)
}

fn durations(sample: Sample) -> Option<Durations> {
    sample.spread().map(|Spread { median, mean, total, .. }| Durations { median, mean, total })
}

/// The map of `selection`.
pub fn map(selection: &Selection) -> SavedMap {
    let log = &*selection.log;
    let (figures, (pairs, of_variants)) = (activity_figures(selection), pairs_of(selection));
    let cases = pairs.iter().filter(|pair| pair.ends.0 == Activity::MAX).map(|pair| pair.count).sum();
    // A grouped log stands for more events than it has.
    let room = |count: u64, is_timed: bool| {
        Sample::expecting(if is_timed && cases == selection.cases().len() as u64 { count as usize } else { 0 })
    };
    let mut waits: Vec<_> = pairs.iter().map(|pair| room(pair.count, log.has_times())).collect();
    let mut services: Vec<_> = figures.iter().map(|activity| room(activity.events, log.has_durations())).collect();
    let mut running = vec![0; figures.len()];
    for case in selection.cases().filter(|_| log.has_times()) {
        let (weight, mut before) = (log.weight(case), None);
        for (event, &pair) in selection.events(case).zip(of_variants.of(selection.variant(case) as u32)) {
            if let Some((from, to)) = std::mem::replace(&mut before, log.end(event)).zip(log.start(event)) {
                waits[pair as usize].push(selection.elapsed(from, to), weight);
            }
            if log.has_durations() {
                selection.service(event).into_iter().for_each(|time| services[log.activity(event)].push(time, weight));
            }
            running[log.activity(event)] += u64::from(weight) * u64::from(selection.is_running(event));
        }
    }

    let order =
        ranked((0..figures.len()).filter(|&activity| figures[activity].events > 0), |a| figures[a].events as f64);
    let mut nodes = vec![0; figures.len()];
    order.iter().zip(2..).for_each(|(&activity, node)| nodes[activity] = node);
    let node = |activity: Activity, end| nodes.get(activity.index()).copied().unwrap_or(end);
    let ends = |pair: usize| (node(pairs[pair].ends.0, 0), node(pairs[pair].ends.1, 1));
    let mut heaviest: Vec<usize> = (0..pairs.len()).collect();
    heaviest.sort_unstable_by_key(|&pair| (std::cmp::Reverse(pairs[pair].count), ends(pair)));
    let (levels, essential) = backbone(2 + order.len(), &heaviest.iter().map(|&pair| ends(pair)).collect::<Vec<_>>());

    let activities = order.iter().zip(&levels[2..]).map(|(&activity, &level)| MapActivity {
        name: figures[activity].name.to_owned(),
        events: figures[activity].events,
        cases: figures[activity].cases,
        running: running[activity],
        service: durations(std::mem::take(&mut services[activity])),
        level,
    });
    let name = |activity: Activity| log.activities().get(activity.index()).cloned();
    let paths = heaviest.iter().zip(essential).map(|(&index, essential)| {
        let Pair { ends, count, cases, .. } = pairs[index];
        let wait = durations(std::mem::take(&mut waits[index]));
        MapPath { from: name(ends.0), to: name(ends.1), count, cases, wait, essential }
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
    pairs.sort_unstable();
    pairs
}
