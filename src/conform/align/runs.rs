//! Alignments as complete runs of a net: every firing, silent ones included, beside the events.

use crate::conform::align::tree::{AlignmentTree, Move};
use crate::log::Activity;
use crate::model::petri::PetriNet;
use serde::{Deserialize, Serialize};

/// A step of an alignment. Transitions are indices into the net's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum NetMove {
    /// The transition that performs the next event.
    Sync(u32),
    /// The activity of the next event, which the net does not perform.
    Log(Activity),
    /// A visible transition that fires without an event.
    Model(u32),
    /// A silent transition.
    Silent(u32),
}

impl NetMove {
    /// The transition that fires, if one does.
    pub fn transition(self) -> Option<u32> {
        match self {
            Self::Sync(transition) | Self::Model(transition) | Self::Silent(transition) => Some(transition),
            Self::Log(_) => None,
        }
    }

    /// The move as seen from outside `net`; none if it is silent.
    pub fn visible(self, net: &PetriNet) -> Option<Move> {
        match self {
            Self::Sync(transition) => net.transitions[transition as usize].label.map(Move::Sync),
            Self::Model(transition) => net.transitions[transition as usize].label.map(Move::Model),
            Self::Log(activity) => Some(Move::Log(activity)),
            Self::Silent(_) => None,
        }
    }
}

/// One optimal alignment for each of some consecutive variants.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Alignments {
    pub(crate) moves: Vec<NetMove>,
    /// For each variant, where its moves end.
    ends: Vec<u32>,
    /// For each variant, its number of log moves and visible model moves.
    pub costs: Vec<u32>,
    /// The number of activities in the net's shortest run.
    pub shortest_run: u32,
}

impl Alignments {
    /// The moves of one variant, first to last.
    pub fn of(&self, variant: usize) -> &[NetMove] {
        let start = variant.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.moves[start as usize..self.ends[variant] as usize]
    }

    /// Ends the alignment whose moves have just been added.
    pub(crate) fn close(&mut self, cost: u32) {
        self.ends.push(self.moves.len() as u32);
        self.costs.push(cost);
    }

    /// Adds the alignments of the variants that follow.
    pub fn append(&mut self, later: &Self) {
        self.ends.extend(later.ends.iter().map(|end| end + self.moves.len() as u32));
        self.moves.extend(&later.moves);
        self.costs.extend(&later.costs);
        self.shortest_run = later.shortest_run;
    }

    /// The same alignments as seen from outside `net`.
    pub fn visible(&self, net: &PetriNet) -> AlignmentTree {
        let mut tree =
            AlignmentTree { costs: self.costs.clone(), shortest_run: self.shortest_run, ..Default::default() };
        for variant in 0..self.costs.len() {
            let moves = self.of(variant).iter().filter_map(|step| step.visible(net));
            let leaf = tree.extend_by(0, moves);
            tree.leaves.push(leaf);
        }
        tree
    }
}
