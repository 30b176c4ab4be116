//! A process map and a log. A case's way goes from each event's box to the next one's.

use super::paths::Paths;
use super::paths_builder::PathsBuilder;
use super::tally::Tally;
use super::{BoundModel, NoPaths};
use crate::log::Variants;
use crate::model::automaton::{Arc, Automaton, END, START, State, Symbol, symbol};
use crate::model::flow_graph::FlowGraph;
use crate::model::named::NamedNet;
use crate::model::saved::{Model, SavedMap};
use crate::model::vocabulary::Vocabulary;

pub(super) struct BoundMap<'a> {
    saved: &'a SavedMap,
    log: &'a Variants,
    vocabulary: Vocabulary,
}

impl<'a> BoundMap<'a> {
    pub fn new(saved: &'a SavedMap, log: &'a Variants) -> Self {
        let vocabulary = Vocabulary::new(log.activities(), saved.activities.iter().map(|activity| &activity.name));
        Self { saved, log, vocabulary }
    }

    /// The automaton with a state for each box.
    fn chain(&self) -> Automaton {
        let boxes = self.saved.activities.iter().map(|activity| symbol(self.vocabulary.activity(&activity.name)));
        let state = |node| State::new(node as usize);
        let arcs = self.saved.arcs().into_iter().zip(&self.saved.paths);
        // A path that no case takes any more is still part of the map.
        let arcs =
            arcs.map(|((from, to), path)| Arc { from: state(from), to: state(to), weight: path.count.max(1) as f64 });
        Automaton::new([Symbol::START, Symbol::END].into_iter().chain(boxes).collect(), arcs.collect())
    }

    fn walk(&self) -> Paths {
        let boxes = self.saved.activities.iter().map(|activity| Some(self.vocabulary.activity(&activity.name)));
        let builder = PathsBuilder::new([None, None].into_iter().chain(boxes).collect(), self.saved.arcs().into_iter());
        builder.walk(self.log, Some([START, END].map(u32::from)))
    }
}

impl BoundModel for BoundMap<'_> {
    fn petri_net(&self) -> NamedNet {
        self.chain().to_named_net(self.vocabulary.names().to_vec())
    }

    fn flow_graph(&self) -> FlowGraph {
        FlowGraph::of_automaton(&self.chain(), self.vocabulary.names())
    }

    fn paths(&self) -> Result<Paths, NoPaths> {
        Ok(self.walk())
    }

    /// Variants have no times, so the map loses its own.
    fn counted(&self) -> Model {
        let (mut saved, tally) = (self.saved.clone(), Tally::of(&self.walk(), self.log));
        for (activity, counts) in saved.activities.iter_mut().zip(&tally.nodes[2..]) {
            (activity.events, activity.cases, activity.running, activity.service) =
                (counts.count, counts.cases, 0, None);
        }
        for (path, counts) in saved.paths.iter_mut().zip(&tally.arcs) {
            (path.count, path.cases, path.wait) = (counts.count, counts.cases, None);
        }
        Model::Map(SavedMap { cases: self.log.cases(), ..saved })
    }

    fn recounted(&self) -> Model {
        self.counted()
    }
}
