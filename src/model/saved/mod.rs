//! Models as users see and save them: with names, frequencies and scores. Their JSON is a released format.

mod counts;
mod map;
mod petri;
mod reading;

pub use counts::{Fit, LeftOut, NodeCounts};
pub use map::{Durations, MapActivity, MapPath, SavedMap};
pub use petri::{SavedFlow, SavedPetriNet, SavedPlace, SavedTransition};

use super::automaton::State;
use super::matrix::{Condition, TaskId};
use serde::{Deserialize, Serialize};

/// The version of the JSON format that this release writes.
pub const VERSION: u32 = 1;

/// A model of any kind. Deserialising one [checks](Model::check) it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub enum Model {
    /// A causal net.
    Net(SavedNet),
    /// A probabilistic automaton.
    Automaton(SavedAutomaton),
    /// A Petri net from a file.
    PetriNet(SavedPetriNet),
    /// A process map.
    Map(SavedMap),
}

impl Model {
    /// The numbers of its nodes and of its arcs.
    pub fn size(&self) -> (usize, usize) {
        match self {
            Self::Net(net) => (net.tasks.len(), net.arcs.len()),
            Self::Automaton(automaton) => (automaton.states.len(), automaton.arcs.len()),
            Self::PetriNet(net) => (net.places.len() + net.transitions.len(), net.arcs.len()),
            Self::Map(map) => (2 + map.activities.len(), map.paths.len()),
        }
    }
}

/// A causal net, measured on the log that it was mined from.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct SavedNet {
    /// The format's version.
    pub version: u32,
    /// Task 0 is the start and task 1 the end.
    pub tasks: Vec<SavedTask>,
    /// The arcs that the tasks' conditions imply, sorted.
    pub arcs: Vec<SavedArc>,
    /// Whether its Petri net is sound. An unsound net has no scores.
    pub sound: bool,
    /// Alignment fitness.
    pub fitness: Option<f64>,
    /// Escaping-edges precision.
    pub precision: Option<f64>,
    /// The harmonic mean of fitness and precision.
    pub f_score: Option<f64>,
    /// Fitness on the cases that were held out of mining, if any were.
    pub held_out_fitness: Option<f64>,
    /// The number of arcs in its Petri net.
    pub petri_arcs: u32,
    /// The log's activities that have no task.
    pub omitted: Vec<String>,
    /// None if it has not been counted on a log, or its counts are those of the alignments.
    #[serde(default)]
    pub fit: Option<Fit>,
}

/// A task of a causal net.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct SavedTask {
    /// Its activity; none for start, end and silent tasks.
    pub label: Option<String>,
    /// How often it occurs in the aligned cases.
    pub count: u64,
    /// Its share of the log.
    #[serde(flatten)]
    pub counts: NodeCounts,
    /// What it waits for: AND between subsets, XOR inside one.
    pub inputs: Condition,
    /// What it enables, likewise.
    pub outputs: Condition,
    /// What sets it apart from other tasks with its label, if there are any: "after Triage".
    pub context: Option<String>,
}

/// An arc of a causal net.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct SavedArc {
    /// The task that it leaves.
    pub from: TaskId,
    /// The task that it enters.
    pub to: TaskId,
    /// The real pairs of events that it joins, with nothing unexplained between them.
    pub count: u64,
    /// How often the alignments take it besides.
    #[serde(default)]
    pub supposed: u64,
}

/// A probabilistic automaton, measured on the log that it was mined from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct SavedAutomaton {
    /// The format's version.
    pub version: u32,
    /// State 0 is the start and state 1 the end.
    pub states: Vec<SavedState>,
    /// The arcs, sorted.
    pub arcs: Vec<SavedStep>,
    /// Entropic relevance; lower is better.
    pub bits_per_trace: f64,
    /// The same on the cases that were held out of mining, if any were.
    pub held_out_bits_per_trace: Option<f64>,
    /// The mined cases that it cannot produce. A small automaton may leave rare ones out.
    pub cases_left_out: u64,
    /// None if it has not been counted on a log, or its counts are those of the alignments.
    #[serde(default)]
    pub fit: Option<Fit>,
}

/// A state of an automaton.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct SavedState {
    /// Its activity; none for start and end.
    pub label: Option<String>,
    /// How often the cases visit it.
    pub count: u64,
    /// Its share of the log.
    #[serde(flatten)]
    pub counts: NodeCounts,
}

/// An arc of an automaton.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct SavedStep {
    /// The state that it leaves.
    pub from: State,
    /// The state that it enters.
    pub to: State,
    /// The chance of taking it from `from`.
    pub probability: f64,
    /// How often the cases take it.
    pub count: u64,
}
