//! Each variant's way through a model, in the numbers of the saved model's nodes and arcs.

use crate::collections::grouped::Grouped;
use crate::model::saved::Model;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

/// Some nodes and arcs of a model, by their indices.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Part {
    /// Tasks, states, or places and transitions.
    pub nodes: Vec<u32>,
    /// Arcs.
    pub arcs: Vec<u32>,
}

impl Part {
    /// Whether `model` has all of these.
    pub fn is_in(&self, model: &Model) -> bool {
        let (nodes, arcs) = model.size();
        self.nodes.iter().all(|&node| (node as usize) < nodes) && self.arcs.iter().all(|&arc| (arc as usize) < arcs)
    }
}

/// One variant on a model.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Way {
    /// The nodes that it visits, with repeats.
    pub nodes: Vec<u32>,
    /// The arcs that it takes, with repeats.
    pub arcs: Vec<u32>,
    /// Whether the model allows exactly this variant.
    pub fits: bool,
}

/// What happens at a node.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum VisitKind {
    /// The event at this position of the trace.
    Event(u32),
    /// Nothing, as at the start, the end, a place or a silent task.
    #[default]
    Silent,
    /// The model demands an event that the case lacks.
    Skipped,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Visit {
    pub node: u32,
    pub kind: VisitKind,
}

/// An arc that is taken, between two of the variant's visits.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Hop {
    pub arc: u32,
    pub from: u32,
    pub to: u32,
}

/// The ways of all variants.
#[derive(Debug)]
pub struct Paths {
    pub(crate) nodes: usize,
    pub(crate) arcs: usize,
    pub(crate) visits: Grouped<u32, Visit>,
    /// In the order of the visits that they lead to.
    pub(crate) hops: Grouped<u32, Hop>,
    fits: Vec<bool>,
}

/// Takes the ways of the variants, one after another.
pub(super) struct PathsBuilder {
    paths: Paths,
    arc_between: FxHashMap<(u32, u32), u32>,
}

impl PathsBuilder {
    /// For a model with so many `nodes`, and `arcs` between them.
    pub fn new(nodes: usize, arcs: impl ExactSizeIterator<Item = (u32, u32)>) -> Self {
        let paths = Paths { nodes, arcs: arcs.len(), visits: Grouped::open(), hops: Grouped::open(), fits: Vec::new() };
        Self { paths, arc_between: arcs.zip(0..).collect() }
    }

    /// `links` index `visits`, and are in the order of the visits that they lead to.
    pub fn add(&mut self, visits: &[Visit], links: &[(u32, u32)], fits: bool) {
        let Self { paths, arc_between } = self;
        visits.iter().for_each(|&visit| paths.visits.push(visit));
        for &(from, to) in links {
            if let Some(&arc) = arc_between.get(&(visits[from as usize].node, visits[to as usize].node)) {
                paths.hops.push(Hop { arc, from, to });
            }
        }
        paths.visits.close();
        paths.hops.close();
        paths.fits.push(fits);
    }

    pub fn finish(self) -> Paths {
        self.paths
    }
}

impl Paths {
    /// Whether the model allows exactly this variant.
    pub fn fits(&self, variant: usize) -> bool {
        self.fits[variant]
    }

    /// None if there is no such variant.
    pub fn way(&self, variant: usize) -> Option<Way> {
        (variant < self.fits.len()).then(|| Way {
            fits: self.fits[variant],
            nodes: self.visits.of(variant as u32).iter().map(|visit| visit.node).collect(),
            arcs: self.hops.of(variant as u32).iter().map(|hop| hop.arc).collect(),
        })
    }

    /// Whether the variant's way meets `part`. A task that it skips does not count.
    pub fn passes(&self, variant: usize, part: &Part) -> bool {
        self.visits
            .of(variant as u32)
            .iter()
            .any(|visit| visit.kind != VisitKind::Skipped && part.nodes.contains(&visit.node))
            || self.hops.of(variant as u32).iter().any(|hop| part.arcs.contains(&hop.arc))
    }
}
