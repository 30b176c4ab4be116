//! What a user may choose about a search.

use super::MineError;
use super::skeletal::{Code, KeptApart};
use crate::log::Variants;
use crate::model::saved::Model;
use serde::{Deserialize, Serialize};

/// The algorithm.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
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
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub enum Preset {
    /// The algorithm as it was published.
    Paper,
}

/// What the default swarm seeks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub enum ObjectiveKind {
    /// The shortest description of the log, which finds the process behind it.
    Description,
    /// The best weighted F-score.
    Score,
}

/// What PSOMiner does when its swarm is premature. The paper compares all three.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub enum Mutation {
    /// It mutates the tasks at which replay goes wrong.
    #[default]
    Guided,
    /// It mutates any task.
    Random,
    /// It flies on: plain particle swarm optimisation.
    None,
}

/// The options of a search. The same options on the same log give the same models. One that does not apply
/// to the chosen miner is an error.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default, deny_unknown_fields)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct MineOptions {
    /// The algorithm. `skeletal` finds automata, and the others causal nets. The default is `swarm`.
    pub miner: MinerKind,
    /// None for the strongest search.
    pub preset: Option<Preset>,
    /// The mutation of the swarm's paper preset. The default is `guided`.
    pub mutation: Option<Mutation>,
    /// The seed of all randomness. The default is 1.
    pub seed: u32,
    /// Scales the budget of work. The default is 1.
    pub effort: f64,
    /// Mine two thirds of the cases, and measure on the rest too.
    pub hold_out: bool,
    /// What the default swarm seeks. The default is `description`, or `score` if `fitnessWeight` is given.
    pub objective: Option<ObjectiveKind>,
    /// The weight of fitness against precision in the swarm's score, between 0 and 1. The default is 0.6.
    pub fitness_weight: Option<f64>,
    /// Gives no activity more than one task.
    pub no_copies: bool,
    /// Activities that every net must have.
    pub keep: Vec<String>,
    /// Activities that no net may have. The swarm does not see their events.
    pub hide: Vec<String>,
    /// Parts of the default swarm to switch off.
    pub without: Vec<super::SwarmPart>,
    /// A model to start from.
    pub start_from: Option<Model>,
    /// The code with which the skeletal algorithm describes the choices at a state. The default is `bayes`.
    pub code: Option<Code>,
    /// Activities that have a single state in every automaton.
    pub one_state: Vec<String>,
    /// Occurrences that have states of their own in every automaton.
    pub keep_apart: Vec<KeptApart>,
    /// The number of parts in which the skeletal algorithm mines the log before it mines the whole.
    pub parts: Option<u32>,
}

impl Default for MineOptions {
    fn default() -> Self {
        Self {
            miner: MinerKind::default(),
            preset: None,
            mutation: None,
            seed: 1,
            effort: 1.0,
            hold_out: false,
            objective: None,
            fitness_weight: None,
            no_copies: false,
            keep: Vec::new(),
            hide: Vec::new(),
            without: Vec::new(),
            start_from: None,
            code: None,
            one_state: Vec::new(),
            keep_apart: Vec::new(),
            parts: None,
        }
    }
}

impl MineOptions {
    /// The objective, as given or by default.
    pub fn objective(&self) -> ObjectiveKind {
        let implied = if self.fitness_weight.is_some() { ObjectiveKind::Score } else { ObjectiveKind::Description };
        self.objective.unwrap_or(implied)
    }

    /// The weight of fitness, as given or by default.
    pub fn fitness_weight(&self) -> f64 {
        self.fitness_weight.unwrap_or(0.6)
    }

    /// Fails if an option does not apply to the miner, or has a value that no log would allow.
    pub fn check(&self) -> Result<(), MineError> {
        let refuse = |reason: String| Err(MineError::Options(reason));
        if let Some((option, needs)) = self.clone().drop_inapplicable().first() {
            return refuse(format!("`{option}` needs {needs}."));
        }
        if !(self.effort > 0.0 && self.effort.is_finite()) {
            return refuse("The effort must be a number above 0.".into());
        }
        let start = self.start_from.as_ref().map_or(Ok(()), Model::check);
        start.or_else(|field| refuse(format!("The model to start from is damaged: {field}.")))
    }

    /// Out of settings that are kept for all miners and logs, those that apply to the chosen miner and to `log`.
    pub fn applicable_to(mut self, log: &Variants) -> Self {
        self.drop_inapplicable();
        let is_logged = |name: &String| log.activity(name).is_some();
        [&mut self.one_state, &mut self.keep, &mut self.hide].into_iter().for_each(|names| names.retain(is_logged));
        self.keep_apart.retain(|rule| is_logged(&rule.activity) && is_logged(&rule.after));
        self
    }

    /// Unsets the options that the miner does not take. Returns each with what it needs.
    fn drop_inapplicable(&mut self) -> Vec<(&'static str, &'static str)> {
        fn unset<T: Default + PartialEq>(option: &mut T, applies: bool) -> bool {
            !applies && std::mem::take(option) != T::default()
        }
        let (swarm, skeletal) = (self.miner == MinerKind::Swarm, self.miner == MinerKind::Skeletal);
        let paper = self.preset.is_some();
        let may_score = self.objective() == ObjectiveKind::Score;
        let default_swarm = "`miner` swarm, with no `preset`";
        let options = [
            ("preset", unset(&mut self.preset, self.miner != MinerKind::Heuristics), "another `miner`"),
            ("mutation", unset(&mut self.mutation, swarm && paper), "`miner` swarm and `preset` paper"),
            ("fitnessWeight", unset(&mut self.fitness_weight, swarm && !paper), default_swarm),
            ("fitnessWeight", unset(&mut self.fitness_weight, may_score), "`objective` score"),
            ("objective", unset(&mut self.objective, swarm && !paper), default_swarm),
            ("noCopies", unset(&mut self.no_copies, swarm && !paper), default_swarm),
            ("keep", unset(&mut self.keep, swarm && !paper), default_swarm),
            ("hide", unset(&mut self.hide, swarm && !paper), default_swarm),
            ("without", unset(&mut self.without, swarm && !paper), default_swarm),
            (
                "startFrom",
                unset(&mut self.start_from, (swarm || skeletal) && !paper),
                "`miner` swarm or skeletal, with no `preset`",
            ),
            ("code", unset(&mut self.code, skeletal), "`miner` skeletal"),
            ("oneState", unset(&mut self.one_state, skeletal), "`miner` skeletal"),
            ("keepApart", unset(&mut self.keep_apart, skeletal), "`miner` skeletal"),
            ("parts", unset(&mut self.parts, skeletal && !paper), "`miner` skeletal, with no `preset`"),
        ];
        options.into_iter().filter(|&(_, dropped, _)| dropped).map(|(option, _, needs)| (option, needs)).collect()
    }
}
