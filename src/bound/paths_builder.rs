//! Makes [`Paths`] from what a model explains of each variant. It places the other events, and tells real hops from
//! supposed ones. The cost is linear in the variants' events.

use super::paths::{Hop, Paths, Visit, VisitKind};
use crate::collections::grouped::Grouped;
use crate::log::{Activity, Variants};
use rustc_hash::FxHashMap;

const NONE: u32 = u32::MAX;

/// Takes the ways of the variants, one after another.
pub(super) struct PathsBuilder {
    paths: Paths,
    labels: Vec<Option<Activity>>,
    arc_between: FxHashMap<(u32, u32), u32>,
    /// Either way round.
    neighbours: Grouped<u32, u32>,
    copies: Grouped<Activity, u32>,
    /// For an activity with several copies, the one that is nearest to each node.
    nearest: FxHashMap<Activity, Vec<u32>>,
    visits: Vec<Visit>,
    hops: Vec<Hop>,
}

impl PathsBuilder {
    /// For a model whose nodes have these `labels`, and `arcs` between them.
    pub fn new(labels: Vec<Option<Activity>>, arcs: impl ExactSizeIterator<Item = (u32, u32)> + Clone) -> Self {
        let (nodes, visits, hops) = (labels.len(), Grouped::open(), Grouped::open());
        let labelled = labels.iter().zip(0..).filter_map(|(&label, node)| Some((label?, node)));
        let activities = labelled.clone().map(|(activity, _)| activity.index() + 1).max().unwrap_or(0);
        Self {
            paths: Paths { nodes, arcs: arcs.len(), visits, hops, fits: Vec::new() },
            neighbours: Grouped::new(nodes, arcs.clone().flat_map(|(from, to)| [(from, to), (to, from)])),
            arc_between: arcs.zip(0..).collect(),
            copies: Grouped::new(activities, labelled),
            labels,
            nearest: FxHashMap::default(),
            visits: Vec::new(),
            hops: Vec::new(),
        }
    }

    /// The nodes of `activity`.
    pub fn copies(&self, activity: Activity) -> &[u32] {
        if activity.index() < self.copies.keys() { self.copies.of(activity) } else { &[] }
    }

    /// `links` index `visits`, and are in the order of the visits that they lead to.
    pub fn add(&mut self, trace: &[Activity], visits: &[Visit], links: &[(u32, u32)], fits: bool) {
        let hop = |&(from, to): &(u32, u32)| {
            let &arc = self.arc_between.get(&(visits[from as usize].node, visits[to as usize].node))?;
            Some(Hop { arc, from, to, is_real: true })
        };
        self.hops.clear();
        self.hops.extend(links.iter().filter_map(hop));
        self.visits.clear();
        self.visits.extend_from_slice(visits);
        if !fits {
            self.doubt_hops(trace.len());
            self.place_the_rest(trace);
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
                let node = self.node_for(activity, visits.last().map_or(0, |visit| visit.node));
                visits.extend(node.map(|node| Visit { node, kind: VisitKind::Event(position) }));
            }
            visits.extend(end);
            links.extend((links.len() as u32 + 1..visits.len() as u32).map(|to| (to - 1, to)));
            let is_joined = |pair: &[Visit]| self.arc_between.contains_key(&(pair[0].node, pair[1].node));
            let fits = visits.len() == variant.trace.len() + 2 && visits.windows(2).all(is_joined);
            self.add(variant.trace, &visits, &links[..visits.len().saturating_sub(1)], fits);
        }
        self.paths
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
        for hop in hops.iter().filter(|hop| is_silent(hop.to)) {
            causes[hop.to as usize] = causes[hop.to as usize].max(causes[hop.from as usize]);
        }
        for hop in hops.iter().rev().filter(|hop| is_silent(hop.from)) {
            effects[hop.from as usize] = effects[hop.from as usize].min(effects[hop.to as usize]);
        }
        hops.iter_mut().for_each(|hop| hop.is_real = causes[hop.from as usize] == Some(effects[hop.to as usize]));
        for (index, visit) in visits.iter_mut().enumerate() {
            let is_inner = visit.kind == VisitKind::Silent && has_cause[index] && has_effect[index];
            if is_inner && causes[index] != Some(effects[index]) {
                visit.kind = VisitKind::Supposed;
            }
        }
    }

    /// Puts each event that has no visit on a node of its activity, if there is one.
    fn place_the_rest(&mut self, trace: &[Activity]) {
        let mut nodes = vec![None; trace.len()];
        self.visits.iter().for_each(|visit| visit.position().into_iter().for_each(|at| nodes[at] = Some(visit.node)));
        let mut last = self.visits.first().map_or(0, |visit| visit.node);
        for ((&activity, known), position) in trace.iter().zip(nodes).zip(0..) {
            let placed = known.is_none().then(|| self.node_for(activity, last)).flatten();
            self.visits.extend(placed.map(|node| Visit { node, kind: VisitKind::OutOfPlace(position) }));
            last = known.or(placed).unwrap_or(last);
        }
    }

    /// The copy of `activity` that follows the node `last`, or else is fewest arcs away from it. That depends on the case
    /// and the model alone, so no filter can move an event to another copy.
    fn node_for(&mut self, activity: Activity, last: u32) -> Option<u32> {
        let copies = self.copies(activity);
        if copies.len() < 2 {
            return copies.first().copied();
        }
        let Self { labels, arc_between, neighbours, copies, nearest, .. } = self;
        let follows =
            |&&node: &&u32| labels[node as usize] == Some(activity) && arc_between.contains_key(&(last, node));
        let spread = || {
            let (mut reached, mut nearest) = (copies.of(activity).to_vec(), vec![NONE; labels.len()]);
            reached.iter().for_each(|&copy| nearest[copy as usize] = copy);
            for next in 0.. {
                let Some(&node) = reached.get(next) else { break };
                for &other in neighbours.of(node) {
                    if nearest[other as usize] == NONE {
                        nearest[other as usize] = nearest[node as usize];
                        reached.push(other);
                    }
                }
            }
            nearest.into_iter().map(|copy| if copy == NONE { reached[0] } else { copy }).collect()
        };
        let next = neighbours.of(last).iter().find(follows).copied();
        next.or_else(|| Some(nearest.entry(activity).or_insert_with(spread)[last as usize]))
    }
}
