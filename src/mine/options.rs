//! What a user may choose about a search.

use super::skeletal::{Code, KeptApart};
use crate::model::saved::Model;
use serde::{Deserialize, Serialize};

/// The algorithm.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum MinerKind {
    /// PSOMiner, which finds causal nets.
    #[default]
    Swarm,
    /// The skeletal algorithm, which finds probabilistic automata.
    Skeletal,
    /// The Genetic Miner.
    Genetic,
    /// The Heuristics Miner.
    Heuristics,
}

/// A named set of choices.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Preset {
    /// The algorithm as it was published.
    Paper,
}

/// What PSOMiner does when its swarm is premature. The paper compares all three.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Mutation {
    /// It mutates the tasks at which replay goes wrong.
    #[default]
    Guided,
    /// It mutates any task.
    Random,
    /// It flies on: plain particle swarm optimisation.
    None,
}

/// The options of a search. The same options on the same log give the same models.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default, deny_unknown_fields)]
pub struct MineOptions {
    /// The algorithm.
    pub miner: MinerKind,
    /// None for the strongest search.
    pub preset: Option<Preset>,
    /// The mutation of the swarm's paper preset.
    pub mutation: Mutation,
    /// The seed of all randomness.
    pub seed: u32,
    /// Scales the budget of work.
    pub effort: f64,
    /// Mine two thirds of the cases, and measure on the rest too.
    pub hold_out: bool,
    /// The weight of fitness against precision in the swarm's score, between 0 and 1.
    pub fitness_weight: f64,
    /// Parts of the default swarm to switch off.
    pub without: Vec<super::SwarmPart>,
    /// A model to start from, such as the one mined before the log was filtered.
    pub start_from: Option<Model>,
    /// The code with which the skeletal algorithm describes the choices at a state.
    pub code: Code,
    /// Activities that have a single state in every automaton.
    pub one_state: Vec<String>,
    /// Occurrences that have states of their own in every automaton.
    pub keep_apart: Vec<KeptApart>,
    /// The number of parts in which the skeletal algorithm mines the log before it mines the whole.
    pub parts: u32,
}

impl Default for MineOptions {
    fn default() -> Self {
        Self {
            miner: MinerKind::default(),
            preset: None,
            mutation: Mutation::default(),
            seed: 1,
            effort: 1.0,
            hold_out: false,
            fitness_weight: 0.6,
            without: Vec::new(),
            start_from: None,
            code: Code::default(),
            one_state: Vec::new(),
            keep_apart: Vec::new(),
            parts: 1,
        }
    }
}
