//! Corrects the way of a variant that a model does not allow, from what its alignment claims to what really happens.
//!
//! A visit's depth is its place in the case: 0 for the start, one more than its event's position, and one more than there
//! are events for the end.

use super::node_graph::NodeGraph;
use super::paths::{Hop, Visit, VisitKind};
use crate::log::Activity;
use rustc_hash::{FxHashMap, FxHashSet};

/// A way that is being corrected.
pub(super) struct Deviating<'a> {
    pub graph: &'a mut NodeGraph,
    pub trace: &'a [Activity],
    /// How many visits the model gave. The strays are added after them.
    pub explained: usize,
    pub visits: &'a mut Vec<Visit>,
    pub hops: &'a mut Vec<Hop>,
}

/// For each visit, the depth of its latest cause and of its earliest effect. An event is its own, and a skip has neither.
struct Ends {
    causes: Vec<Option<u32>>,
    effects: Vec<Option<u32>>,
}

impl Deviating<'_> {
    pub fn correct(mut self) {
        self.place_strays();
        let has_strays = self.visits.len() > self.explained;
        if has_strays {
            self.doubt_bypasses();
        }
        self.doubt_hops();
        if has_strays {
            self.excuse_skips();
            self.join_strays();
        }
    }

    fn activities(&self, visits: &[Visit]) -> impl Iterator<Item = Activity> {
        visits.iter().filter_map(|visit| Some(self.trace[visit.position()?]))
    }

    /// Puts each event that has no visit on a node of its activity, if there is one.
    fn place_strays(&mut self) {
        let mut nodes = vec![None; self.trace.len()];
        self.visits.iter().for_each(|visit| visit.position().into_iter().for_each(|at| nodes[at] = Some(visit.node)));
        let mut last = self.visits.first().map_or(0, |visit| visit.node);
        for ((&activity, known), position) in self.trace.iter().zip(nodes).zip(0..) {
            let placed = known.is_none().then(|| self.graph.node_for(activity, last)).flatten();
            self.visits.extend(placed.map(|node| Visit { node, kind: VisitKind::OutOfPlace(position) }));
            last = known.or(placed).unwrap_or(last);
        }
    }

    /// Silent visits pass their ends on, along the hops that are not in doubt.
    fn ends(&self) -> Ends {
        let Self { visits, hops, .. } = self;
        let depth = |at_end: usize| {
            move |visit: &Visit| {
                Some(visit.position().map_or(at_end, |at| at + 1) as u32).filter(|_| visit.kind != VisitKind::Skipped)
            }
        };
        let mut causes: Vec<_> = visits.iter().map(depth(0)).collect();
        let mut effects: Vec<_> = visits.iter().map(depth(self.trace.len() + 1)).collect();
        let is_silent = |visit: u32| visits[visit as usize].kind == VisitKind::Silent;
        for hop in hops.iter() {
            causes[hop.to as usize].take_if(|_| is_silent(hop.to));
            effects[hop.from as usize].take_if(|_| is_silent(hop.from));
        }
        for hop in hops.iter().filter(|hop| hop.is_real && is_silent(hop.to)) {
            causes[hop.to as usize] = causes[hop.to as usize].max(causes[hop.from as usize]);
        }
        for hop in hops.iter().rev().filter(|hop| hop.is_real && is_silent(hop.from)) {
            effects[hop.from as usize] = [hop.from, hop.to].into_iter().filter_map(|end| effects[end as usize]).min();
        }
        Ends { causes, effects }
    }

    /// An arc that goes round an activity would say that the case lacks it. So if the case has the activity, though only
    /// out of place, the hop is real only between events that directly follow each other, as on the map.
    fn doubt_bypasses(&mut self) {
        let mut only_astray: FxHashSet<Activity> = self.activities(&self.visits[self.explained..]).collect();
        self.activities(&self.visits[..self.explained]).for_each(|activity| _ = only_astray.remove(&activity));
        if only_astray.is_empty() {
            return;
        }
        let Ends { causes, effects } = self.ends();
        for hop in self.hops.iter_mut() {
            let (from, to) = (hop.from as usize, hop.to as usize);
            if causes[from].map(|depth| depth + 1) != effects[to] {
                let bypassed = self.graph.bypassed(hop.arc, self.visits[from].node, self.visits[to].node);
                hop.is_real = !bypassed.iter().any(|activity| only_astray.contains(activity));
            }
        }
    }

    /// A hop is real if, through any silent visits, it has a cause and an effect with only explained events between them.
    fn doubt_hops(&mut self) {
        // How many unexplained events there are up to each depth.
        let mut unexplained = vec![1; self.trace.len() + 1];
        unexplained[0] = 0;
        for visit in self.visits.iter() {
            if let VisitKind::Event(position) = visit.kind {
                unexplained[position as usize + 1] = 0;
            }
        }
        (1..unexplained.len()).for_each(|depth| unexplained[depth] += unexplained[depth - 1]);

        let Ends { causes, effects } = self.ends();
        let is_clear = |from: usize, to: usize| {
            causes[from].zip(effects[to]).is_some_and(|(a, b)| unexplained[a as usize] == unexplained[b as usize - 1])
        };
        let mut linked = vec![[false; 2]; self.visits.len()];
        for hop in self.hops.iter_mut() {
            hop.is_real &= is_clear(hop.from as usize, hop.to as usize);
            (linked[hop.to as usize][0], linked[hop.from as usize][1]) = (true, true);
        }
        for (index, visit) in self.visits.iter_mut().enumerate() {
            if visit.kind == VisitKind::Silent && linked[index] == [true; 2] && !is_clear(index, index) {
                visit.kind = VisitKind::Supposed;
            }
        }
    }

    /// An activity that is demanded at one point and out of place at another was done, and not skipped.
    fn excuse_skips(&mut self) {
        let mut spare: FxHashMap<Activity, u32> = FxHashMap::default();
        self.activities(&self.visits[self.explained..]).for_each(|activity| *spare.entry(activity).or_default() += 1);
        for visit in self.visits.iter_mut().filter(|visit| visit.kind == VisitKind::Skipped) {
            if let Some(left @ 1..) = self.graph.label(visit.node).and_then(|activity| spare.get_mut(&activity)) {
                (visit.kind, *left) = (VisitKind::Elsewhere, *left - 1);
            }
        }
    }

    /// Moves the strays to where they happen. Where one directly follows or
    /// precedes an event as an arc of the model has it, that is a real pair too, whichever of the two an alignment blames.
    fn join_strays(self) {
        let Self { graph, trace, explained, visits, hops } = self;
        let old = std::mem::take(visits);
        let mut strays = (explained..old.len()).peekable();
        let mut order = Vec::with_capacity(old.len());
        for (index, visit) in old[..explained].iter().enumerate() {
            let is_before = |&stray: &usize| {
                visit.position().map_or(index > 0 && index + 1 == explained, |own| old[stray].position() < Some(own))
            };
            order.extend(std::iter::from_fn(|| strays.next_if(is_before)));
            order.push(index);
        }
        order.extend(strays);

        let (mut moved, aligned_hops) = (vec![0; old.len()], hops.len());
        // The latest visit that has a depth: 0 for the start, and one more than the trace's events for the end.
        let mut last: Option<(usize, usize)> = None;
        for (nth, &index) in order.iter().enumerate() {
            let at_end = (old[index].kind == VisitKind::Silent && nth + 1 == old.len()).then_some(trace.len() + 1);
            let at_start = (old[index].kind == VisitKind::Silent && nth == 0).then_some(0);
            let depth = old[index].position().map(|position| position + 1).or(at_start).or(at_end);
            if let Some((before, _)) =
                last.filter(|&(before, at)| depth == Some(at + 1) && before.max(index) >= explained)
            {
                let (from, to) = (old[before].node, old[index].node);
                let between = graph.arc(from, to).is_none().then(|| graph.silent_between(from, to)).flatten();
                let arc = graph.arc(from, between.unwrap_or(to));
                // A branch would say that the other branches ran, and what it goes round did not.
                let mut misleads = |arc| {
                    graph.branches.contains(&arc)
                        && graph.bypassed(arc, from, between.unwrap_or(to)).iter().any(|round| trace.contains(round))
                };
                if let Some(arc) = arc.filter(|&arc| !misleads(arc)) {
                    let next = visits.len() as u32;
                    hops.push(Hop { arc, from: moved[before], to: next, is_real: true });
                    visits.extend(between.map(|node| Visit { node, kind: VisitKind::Between }));
                    let onward = between.and_then(|node| graph.arc(node, to));
                    hops.extend(onward.map(|arc| Hop { arc, from: next, to: next + 1, is_real: true }));
                }
            }
            moved[index] = visits.len() as u32;
            visits.push(old[index]);
            last = depth.map(|depth| (index, depth)).or(last);
        }
        for hop in &mut hops[..aligned_hops] {
            (hop.from, hop.to) = (moved[hop.from as usize], moved[hop.to as usize]);
        }
        hops.sort_by_key(|hop| hop.to);
    }
}
