//! Makes [`Paths`] from what a model explains of each variant. It places the other events, and tells real hops from
//! supposed ones. The cost is linear in the variants' events.

use super::node_graph::NodeGraph;
use super::paths::{Hop, Paths, Visit, VisitKind};
use crate::collections::grouped::Grouped;
use crate::log::{Activity, Variants};
use rustc_hash::{FxHashMap, FxHashSet};

const NONE: u32 = u32::MAX;

/// Takes the ways of the variants, one after another.
pub(super) struct PathsBuilder {
    paths: Paths,
    graph: NodeGraph,
    visits: Vec<Visit>,
    hops: Vec<Hop>,
}

impl PathsBuilder {
    /// For a model whose nodes have these `labels`, and `arcs` between them.
    pub fn new(labels: Vec<Option<Activity>>, arcs: impl ExactSizeIterator<Item = (u32, u32)> + Clone) -> Self {
        let (visits, hops) = (Grouped::open(), Grouped::open());
        let paths = Paths { nodes: labels.len(), arcs: arcs.len(), visits, hops, fits: Vec::new() };
        Self { paths, graph: NodeGraph::new(labels, arcs), visits: Vec::new(), hops: Vec::new() }
    }

    /// `links` index `visits`, and are in the order of the visits that they lead to.
    pub fn add(&mut self, trace: &[Activity], visits: &[Visit], links: &[(u32, u32)], fits: bool) {
        let hop = |&(from, to): &(u32, u32)| {
            let arc = self.graph.arc(visits[from as usize].node, visits[to as usize].node)?;
            Some(Hop { arc, from, to, is_real: true })
        };
        self.hops.clear();
        self.hops.extend(links.iter().filter_map(hop));
        self.visits.clear();
        self.visits.extend_from_slice(visits);
        if !fits {
            self.place_the_rest(trace);
            self.doubt_bypasses(trace, visits.len());
            self.doubt_hops(trace.len());
            if self.visits.len() > visits.len() {
                self.join_strays(trace, visits.len());
            }
        }
        let Paths { visits, hops, .. } = &mut self.paths;
        self.visits.iter().for_each(|&visit| visits.push(visit));
        self.hops.iter().for_each(|&hop| hops.push(hop));
        visits.close();
        hops.close();
        self.paths.fits.push(fits);
    }

    pub fn finish(self) -> Paths {
        self.paths
    }

    /// The ways without any alignment: from each event's node to the next one's, by an arc where there is one. `ends`
    /// are the nodes at which every case begins and finishes.
    pub fn walk(mut self, log: &Variants, ends: Option<[u32; 2]>) -> Paths {
        let (mut visits, mut links) = (Vec::new(), Vec::new());
        let [start, end] = [0, 1].map(|side| ends.map(|ends| Visit { node: ends[side], kind: VisitKind::Silent }));
        for variant in log.iter() {
            visits.clear();
            visits.extend(start);
            for (&activity, position) in variant.trace.iter().zip(0..) {
                let node = self.graph.node_for(activity, visits.last().map_or(0, |visit| visit.node));
                visits.extend(node.map(|node| Visit { node, kind: VisitKind::Event(position) }));
            }
            visits.extend(end);
            links.extend((links.len() as u32 + 1..visits.len() as u32).map(|to| (to - 1, to)));
            let is_joined = |pair: &[Visit]| self.graph.arc(pair[0].node, pair[1].node).is_some();
            let fits = visits.len() == variant.trace.len() + 2 && visits.windows(2).all(is_joined);
            self.add(variant.trace, &visits, &links[..visits.len().saturating_sub(1)], fits);
        }
        self.paths
    }

    /// An arc that goes round an activity would say that the case lacks it. So it is not real for a case that has the
    /// activity, though only out of place. Those visits begin at `explained`.
    fn doubt_bypasses(&mut self, trace: &[Activity], explained: usize) {
        let Self { graph, visits, hops, .. } = self;
        let activities = |visits: &[Visit]| visits.iter().filter_map(|visit| Some(trace[visit.position()?])).collect();
        let mut only_astray: FxHashSet<Activity> = activities(&visits[explained..]);
        if only_astray.is_empty() {
            return;
        }
        visits[..explained]
            .iter()
            .filter_map(|visit| visit.position())
            .for_each(|at| _ = only_astray.remove(&trace[at]));
        for hop in hops.iter_mut().filter(|_| !only_astray.is_empty()) {
            let bypassed = graph.bypassed(hop.arc, visits[hop.from as usize].node, visits[hop.to as usize].node);
            hop.is_real = !bypassed.iter().any(|activity| only_astray.contains(activity));
        }
    }

    /// Unexplained events cut a trace into stretches. A hop is real if, through any silent visits, it has a cause and an
    /// effect in one stretch.
    fn doubt_hops(&mut self, events: usize) {
        let Self { visits, hops, .. } = self;
        let mut stretch = vec![1; events + 1];
        stretch[0] = 0;
        for visit in visits.iter() {
            if let VisitKind::Event(position) = visit.kind {
                stretch[position as usize + 1] = 0;
            }
        }
        (1..=events).for_each(|position| stretch[position] += stretch[position - 1]);

        let (mut has_cause, mut has_effect) = (vec![false; visits.len()], vec![false; visits.len()]);
        hops.iter().for_each(|hop| (has_effect[hop.from as usize], has_cause[hop.to as usize]) = (true, true));
        let is_silent = |visit: u32| visits[visit as usize].kind == VisitKind::Silent;
        // The stretch of each visit's latest cause and of its earliest effect, where an event is its own.
        let own = |visit: usize, after: usize, is_end: bool, at_end: u32| match visits[visit].position() {
            Some(position) => Some(stretch[position + after]),
            None => (is_end && is_silent(visit as u32)).then_some(at_end),
        };
        let mut causes: Vec<_> = (0..visits.len()).map(|visit| own(visit, 1, !has_cause[visit], 0)).collect();
        let mut effects: Vec<_> =
            (0..visits.len()).map(|visit| own(visit, 0, !has_effect[visit], stretch[events]).unwrap_or(NONE)).collect();
        for hop in hops.iter().filter(|hop| hop.is_real && is_silent(hop.to)) {
            causes[hop.to as usize] = causes[hop.to as usize].max(causes[hop.from as usize]);
        }
        for hop in hops.iter().rev().filter(|hop| hop.is_real && is_silent(hop.from)) {
            effects[hop.from as usize] = effects[hop.from as usize].min(effects[hop.to as usize]);
        }
        hops.iter_mut().for_each(|hop| hop.is_real &= causes[hop.from as usize] == Some(effects[hop.to as usize]));
        for (index, visit) in visits.iter_mut().enumerate() {
            let is_inner = visit.kind == VisitKind::Silent && has_cause[index] && has_effect[index];
            if is_inner && causes[index] != Some(effects[index]) {
                visit.kind = VisitKind::Supposed;
            }
        }
    }

    /// Moves the visits from `explained` on, which are out of place, to where they happen. Where one directly follows or
    /// precedes an event as an arc of the model has it, that is a real pair too, whichever of the two an alignment blames.
    fn join_strays(&mut self, trace: &[Activity], explained: usize) {
        let Self { graph, visits, hops, .. } = self;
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

        let mut times: FxHashMap<Activity, u32> = FxHashMap::default();
        trace.iter().for_each(|&activity| *times.entry(activity).or_default() += 1);
        let happens_once = |activity: &Activity| times.get(activity) == Some(&1);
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
                let mut goes_round = |arc| graph.bypassed(arc, from, between.unwrap_or(to)).iter().any(&happens_once);
                if let Some(arc) = arc.filter(|&arc| !goes_round(arc)) {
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

    /// Puts each event that has no visit on a node of its activity, if there is one.
    fn place_the_rest(&mut self, trace: &[Activity]) {
        let mut nodes = vec![None; trace.len()];
        self.visits.iter().for_each(|visit| visit.position().into_iter().for_each(|at| nodes[at] = Some(visit.node)));
        let mut last = self.visits.first().map_or(0, |visit| visit.node);
        for ((&activity, known), position) in trace.iter().zip(nodes).zip(0..) {
            let placed = known.is_none().then(|| self.graph.node_for(activity, last)).flatten();
            self.visits.extend(placed.map(|node| Visit { node, kind: VisitKind::OutOfPlace(position) }));
            last = known.or(placed).unwrap_or(last);
        }
    }
}
