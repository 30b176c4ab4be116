//! A model of any kind, bound to a log.
//!
//! [`bind`] is the one place that tells the kinds apart. Times, replay, filters, comparison, conformance and exports
//! are written against [`BoundModel`], so a new kind of model gets them all by implementing it.

mod automaton;
mod causal_net;
pub mod describe;
mod deviating;
mod map;
mod node_graph;
pub mod paths;
mod paths_builder;
mod petri_net;
pub mod tally;

pub use petri_net::counted_net;

use crate::conform::checker::Effort;
use crate::conform::outcome::Obstacle;
use crate::log::Variants;
use crate::model::automaton::Automaton;
use crate::model::flow_graph::FlowGraph;
use crate::model::named::NamedNet;
use crate::model::saved::Model;
use paths::Paths;

/// A model whose labels have been matched with the activities of a log.
pub trait BoundModel {
    /// The Petri net with the same language, and with the weights of a model that has probabilities.
    fn petri_net(&self) -> NamedNet;

    /// Its nodes and arrows, for diagram formats.
    fn flow_graph(&self) -> FlowGraph {
        FlowGraph::of_net(&self.petri_net())
    }

    /// Each variant's way through the model.
    fn paths(&self) -> Result<Paths, NoPaths>;

    /// The same model with the same scores, and the counts of this log.
    fn counted(&self) -> Model;

    /// The same model, with the counts and scores of this log.
    fn recounted(&self) -> Model;

    /// What predicts the next activity, with the names of its activities. Only some models can.
    fn automaton(&self) -> Option<(&Automaton, &[String])> {
        None
    }
}

/// Binds `model` to `log`, which may be empty. The model must be [whole](Model::check).
pub fn bind<'a>(model: &'a Model, log: &'a Variants) -> Box<dyn BoundModel + 'a> {
    match model {
        Model::Net(saved) => Box::new(causal_net::BoundCausalNet::new(saved, log)),
        Model::Automaton(saved) => Box::new(automaton::BoundAutomaton::new(saved, log)),
        Model::Map(saved) => Box::new(map::BoundMap::new(saved, log)),
        Model::PetriNet(saved) => Box::new(petri_net::BoundPetriNet::new(saved, log)),
    }
}

/// Why cases cannot be led through a model.
#[derive(Debug, thiserror::Error)]
pub enum NoPaths {
    /// Its runs need not end properly.
    #[error("This net is not sound, so the cases cannot be aligned with it.")]
    Unsound,
    /// The alignment gave up.
    #[error(transparent)]
    Obstacle(#[from] Obstacle),
}

/// About half a minute's work.
fn patient() -> Effort {
    Effort { work: 30_000_000_000, ..Effort::default() }
}
