//! The distinct traces of a log with their counts, in an order that does not depend on the file's.
//!
//! Activities are sorted by name and variants lexicographically. That order is also a depth-first walk of the log's
//! prefix tree: each variant says how much it shares with the one before, so an algorithm that keeps a stack of
//! states, one for each depth, visits every node of the tree once without the tree being built.

use crate::collections::ids::id_type;
use crate::collections::sort::sort_by_key;
use crate::random::{Draw, seeded};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use std::ops::Range;

id_type! {
    /// An index into a list of activity names.
    pub struct Activity;
}

/// About the most cases for which a hold-out draws one by one.
const MOST_DRAWS: u64 = 10_000_000;

/// One distinct trace.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Variant<'a> {
    /// Its activities, in order.
    pub trace: &'a [Activity],
    /// How many cases follow it.
    pub count: u32,
    /// The length of the prefix that it shares with the variant before it.
    pub shared: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Entry {
    start: u32,
    end: u32,
    count: u32,
    shared: u32,
}

/// A log without its times, attributes and case ids.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Variants {
    activities: Vec<String>,
    events: Vec<Activity>,
    entries: Vec<Entry>,
}

impl Variants {
    /// Counts `traces`, whose activities index the distinct `names`. Names that no trace uses are left out and the
    /// rest are renumbered in sorted order.
    pub fn new<'a>(names: &[String], traces: impl IntoIterator<Item = (&'a [Activity], u32)>) -> Self {
        let counted = tally(traces);
        let mut used = vec![false; names.len()];
        counted.iter().flat_map(|(trace, _)| *trace).for_each(|&activity| used[activity] = true);
        let mut order: Vec<usize> = (0..names.len()).filter(|&activity| used[activity]).collect();
        sort_by_key(&mut order, |&activity| &names[activity]);
        let mut rank = vec![Activity::default(); names.len()];
        order.iter().zip(Activity::all()).for_each(|(&activity, position)| rank[activity] = position);
        let renumbered = counted.into_iter().map(|(trace, count)| (trace.iter().map(|&a| rank[a]).collect(), count));
        Self::sorted(order.iter().map(|&activity| names[activity].clone()).collect(), renumbered.collect())
    }

    /// Counts traces that are given by their activities' names.
    pub fn from_names<S: AsRef<str>>(traces: impl IntoIterator<Item = (impl IntoIterator<Item = S>, u32)>) -> Self {
        let mut names = Vec::new();
        let mut ids = FxHashMap::default();
        let mut intern = |name: S| {
            *ids.entry(name.as_ref().to_owned()).or_insert_with_key(|name: &String| {
                names.push(name.clone());
                Activity::new(names.len() - 1)
            })
        };
        let traces: Vec<(Vec<Activity>, u32)> =
            traces.into_iter().map(|(trace, count)| (trace.into_iter().map(&mut intern).collect(), count)).collect();
        Self::new(&names, traces.iter().map(|(trace, count)| (trace.as_slice(), *count)))
    }

    /// Other traces over this log's activities, which keep their numbers whether they occur or not.
    pub fn with_traces<'a>(&self, traces: impl IntoIterator<Item = (&'a [Activity], u32)>) -> Self {
        let counted = tally(traces).into_iter().map(|(trace, count)| (trace.to_vec(), count));
        Self::sorted(self.activities.clone(), counted.collect())
    }

    /// No cases, over so many activities without names.
    pub fn unnamed(activities: usize) -> Self {
        Self { activities: vec![String::new(); activities], ..Self::default() }
    }

    /// The same cases, with each event replaced by another of this log's activities or left out.
    pub fn rewritten(&self, change: impl Fn(Activity) -> Option<Activity>) -> Self {
        if Activity::below(self.activities.len()).all(|activity| change(activity) == Some(activity)) {
            return self.clone();
        }
        let traces: Vec<Vec<Activity>> =
            self.iter().map(|v| v.trace.iter().filter_map(|&a| change(a)).collect()).collect();
        self.with_traces(traces.iter().zip(self.iter()).map(|(trace, variant)| (trace.as_slice(), variant.count)))
    }

    /// The same cases over sorted `activities`, which must include this log's.
    pub fn over(&self, activities: &[String]) -> Self {
        let number = |name| Activity::new(activities.partition_point(|other| other < name));
        let numbers: Vec<Activity> = self.activities.iter().map(number).collect();
        let events = self.events.iter().map(|&activity| numbers[activity]).collect();
        Self { activities: activities.to_vec(), events, entries: self.entries.clone() }
    }

    /// The variants with these indices, as a log of their own over the same activities.
    pub fn slice(&self, range: Range<usize>) -> Cow<'_, Self> {
        if range.len() == self.len() {
            return Cow::Borrowed(self);
        }
        let traces = range.map(|index| self.get(index)).map(|variant| (variant.trace.to_vec(), variant.count));
        Cow::Owned(Self::sorted(self.activities.clone(), traces.collect()))
    }

    fn sorted(activities: Vec<String>, mut traces: Vec<(Vec<Activity>, u32)>) -> Self {
        traces.sort_unstable();
        let mut log = Self { activities, ..Self::default() };
        let mut previous: &[Activity] = &[];
        for (trace, count) in &traces {
            let shared = trace.iter().zip(previous).take_while(|(a, b)| a == b).count() as u32;
            let start = log.events.len() as u32;
            log.events.extend(trace);
            log.entries.push(Entry { start, end: log.events.len() as u32, count: *count, shared });
            previous = trace;
        }
        log
    }

    /// Splits the cases at random into two thirds to mine and one third to test on. Where a grouped log stands for
    /// too many cases to draw for each, the bulk of its commonest variants is split exactly.
    pub fn hold_out(&self, seed: u32) -> (Self, Self) {
        let mut random = seeded(seed, u32::MAX);
        let most_drawn = if self.cases() > MOST_DRAWS { MOST_DRAWS / self.len() as u64 } else { MOST_DRAWS };
        let mut held: Vec<u32> = self.iter().map(|v| v.count.saturating_sub(most_drawn as u32) / 3).collect();
        let mut cases_left = self.cases() - 3 * held.iter().map(|&held| u64::from(held)).sum::<u64>();
        let mut wanted = cases_left / 3;
        for (variant, held) in self.iter().zip(&mut held) {
            for _ in 0..variant.count - 3 * *held {
                if random.chance(wanted as f64 / cases_left as f64) {
                    *held += 1;
                    wanted -= 1;
                }
                cases_left -= 1;
            }
        }
        let mined = self.with_traces(self.iter().zip(&held).map(|(v, held)| (v.trace, v.count - held)));
        (mined, self.with_traces(self.iter().zip(&held).map(|(v, &held)| (v.trace, held))))
    }

    /// The activities' names, sorted.
    pub fn activities(&self) -> &[String] {
        &self.activities
    }

    /// The activity with this name.
    pub fn activity(&self, name: &str) -> Option<Activity> {
        self.activities.binary_search_by(|known| known.as_str().cmp(name)).ok().map(Activity::new)
    }

    /// The number of variants.
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Whether the log has no case.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// The variant at `index`.
    pub fn get(&self, index: usize) -> Variant<'_> {
        let Entry { start, end, count, shared } = self.entries[index];
        Variant { trace: &self.events[start as usize..end as usize], count, shared: shared as usize }
    }

    /// The variants in lexicographic order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Variant<'_>> + Clone {
        (0..self.len()).map(|index| self.get(index))
    }

    /// The index of the variant with exactly this trace.
    pub fn position(&self, trace: &[Activity]) -> Option<usize> {
        self.entries.binary_search_by(|entry| self.events[entry.start as usize..entry.end as usize].cmp(trace)).ok()
    }

    /// The number of cases.
    pub fn cases(&self) -> u64 {
        self.iter().map(|variant| u64::from(variant.count)).sum()
    }

    /// The number of events over all cases.
    pub fn events(&self) -> u64 {
        self.iter().map(|variant| u64::from(variant.count) * variant.trace.len() as u64).sum()
    }

    /// For each activity, the number of its events.
    pub fn events_by_activity(&self) -> Vec<u64> {
        let mut events = vec![0; self.activities.len()];
        for variant in self.iter() {
            variant.trace.iter().for_each(|&activity| events[activity] += u64::from(variant.count));
        }
        events
    }

    /// For each activity, the number of cases in which it occurs.
    pub fn cases_by_activity(&self) -> Vec<u64> {
        let mut cases = vec![0; self.activities.len()];
        let mut last_seen_in = vec![usize::MAX; self.activities.len()];
        for (index, variant) in self.iter().enumerate() {
            for &activity in variant.trace {
                if std::mem::replace(&mut last_seen_in[activity], index) != index {
                    cases[activity] += u64::from(variant.count);
                }
            }
        }
        cases
    }

    /// The number of nodes in the prefix tree, without its root.
    pub fn prefixes(&self) -> usize {
        self.iter().map(|variant| variant.trace.len() - variant.shared).sum()
    }

    /// The length of the longest trace.
    pub fn longest(&self) -> usize {
        self.iter().map(|variant| variant.trace.len()).max().unwrap_or(0)
    }
}

/// Sums the counts of equal traces, in no particular order.
fn tally<'a>(traces: impl IntoIterator<Item = (&'a [Activity], u32)>) -> Vec<(&'a [Activity], u32)> {
    let mut counts: FxHashMap<&[Activity], u32> = FxHashMap::default();
    for (trace, count) in traces.into_iter().filter(|&(_, count)| count > 0) {
        *counts.entry(trace).or_default() += count;
    }
    counts.into_iter().collect()
}
