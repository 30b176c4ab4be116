//! Makes [`Paths`] from what a model explains of each variant. The cost is linear in the variants' events.

use super::deviating::Deviating;
use super::node_graph::NodeGraph;
use super::paths::{Hop, Paths, Visit, VisitKind};
use crate::collections::grouped::Grouped;
use crate::log::{Activity, Variants};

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

    /// Names the arcs that are only taken together with others.
    pub fn with_branches(mut self, arcs: impl Iterator<Item = u32>) -> Self {
        self.graph.branches.extend(arcs);
        self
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
            let Self { graph, visits, hops, .. } = self;
            Deviating { graph, trace, explained: visits.len(), visits, hops }.correct();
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
}
