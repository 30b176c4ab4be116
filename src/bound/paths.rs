//! Each variant's way through a model, in the numbers of the saved model's nodes and arcs.
//!
//! A way tells what happened from what the model only demands. Every event whose activity has a node is on one, even if
//! the model has no place for it there. A hop is real only if it lies between two events, or an end of the case, with
//! nothing unexplained between them.

use crate::collections::grouped::Grouped;
use crate::model::saved::Model;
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
    /// What a case must do there. The default is `happens`.
    pub how: How,
}

/// What a case does at a part of a model.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub enum How {
    /// It has an event on the node, or really takes the arc.
    #[default]
    Happens,
    /// It lacks the event that the node demands.
    Skipped,
    /// It has the node's event where the model has no place for it.
    OutOfPlace,
    /// Its alignment goes here, and its events do not.
    Supposed,
    /// Its alignment performs the node or takes the arc, really or not.
    Aligned,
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
    /// The nodes that it performs, with repeats.
    pub nodes: Vec<u32>,
    /// The arcs that it really takes, with repeats.
    pub arcs: Vec<u32>,
    /// Whether the model allows exactly this variant.
    pub fits: bool,
}

/// What happens at a node.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum VisitKind {
    /// The event at this position of the trace, as the model has it.
    Event(u32),
    /// The event at this position, for which the model has no place there.
    OutOfPlace(u32),
    /// Nothing, as at the start, the end, a place or a silent task.
    #[default]
    Silent,
    /// The same, where no real hop leads through.
    Supposed,
    /// The same, on the way to or from an out-of-place event.
    Between,
    /// The model demands an event that the case lacks.
    Skipped,
    /// The model demands an event that the case has out of place.
    Elsewhere,
}

/// A case at a node.
#[derive(Clone, Copy, Debug, Default)]
#[allow(missing_docs)]
pub struct Visit {
    pub node: u32,
    pub kind: VisitKind,
}

impl Visit {
    /// The position of its event in the trace.
    pub fn position(self) -> Option<usize> {
        match self.kind {
            VisitKind::Event(position) | VisitKind::OutOfPlace(position) => Some(position as usize),
            _ => None,
        }
    }

    fn is(self, how: How) -> bool {
        use VisitKind::{Between, Elsewhere, OutOfPlace, Skipped, Supposed};
        match how {
            How::Happens => !matches!(self.kind, Skipped | Supposed | Elsewhere),
            How::Skipped => self.kind == Skipped,
            How::OutOfPlace => matches!(self.kind, OutOfPlace(_) | Between),
            How::Supposed => matches!(self.kind, Supposed | Elsewhere),
            How::Aligned => !matches!(self.kind, Skipped | Elsewhere | OutOfPlace(_) | Between),
        }
    }
}

/// An arc that is taken, between two of the variant's visits.
#[derive(Clone, Copy, Debug, Default)]
#[allow(missing_docs)]
pub struct Hop {
    pub arc: u32,
    pub from: u32,
    pub to: u32,
    pub is_real: bool,
}

/// The ways of all variants.
#[derive(Debug)]
pub struct Paths {
    pub(crate) nodes: usize,
    pub(crate) arcs: usize,
    pub(super) visits: Grouped<u32, Visit>,
    pub(super) hops: Grouped<u32, Hop>,
    pub(super) fits: Vec<bool>,
}

impl Paths {
    /// Whether the model allows exactly this variant.
    pub fn fits(&self, variant: usize) -> bool {
        self.fits[variant]
    }

    /// The variant's visits, each after its causes.
    pub fn visits(&self, variant: usize) -> &[Visit] {
        self.visits.of(variant as u32)
    }

    /// Its hops, in the order of the visits that they lead to.
    pub fn hops(&self, variant: usize) -> &[Hop] {
        self.hops.of(variant as u32)
    }

    /// None if there is no such variant.
    pub fn way(&self, variant: usize) -> Option<Way> {
        (variant < self.fits.len()).then(|| Way {
            fits: self.fits[variant],
            nodes: self.visits(variant).iter().filter(|visit| visit.is(How::Happens)).map(|visit| visit.node).collect(),
            arcs: self.hops(variant).iter().filter(|hop| hop.is_real).map(|hop| hop.arc).collect(),
        })
    }

    /// Whether the variant's way meets `part`.
    pub fn passes(&self, variant: usize, Part { nodes, arcs, how }: &Part) -> bool {
        let visits = self.visits(variant);
        let counts = |hop: &Hop| match how {
            How::Aligned => [hop.from, hop.to].iter().all(|&end| !visits[end as usize].is(How::OutOfPlace)),
            _ => *how == if hop.is_real { How::Happens } else { How::Supposed },
        };
        visits.iter().any(|visit| visit.is(*how) && nodes.contains(&visit.node))
            || self.hops(variant).iter().any(|hop| counts(hop) && arcs.contains(&hop.arc))
    }
}
