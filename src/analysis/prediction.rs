//! What an automaton expects next, and the cases that it expects least.
//!
//! Both come from the forward algorithm, so they weigh every path that a prefix may have taken. A case is as
//! surprising as its least likely step: its total bits would mostly tell how long it is.

use super::Selection;
use crate::bound::BoundModel;
use crate::collections::sort::sort_by;
use crate::conform::measures::relevance::forward;
use crate::log::Activity;
use crate::model::automaton::{Automaton, Belief, START, State, Symbol, activity, symbol};
use serde::{Deserialize, Serialize};

/// The number of case ids that are given for each surprising trace.
const NAMED_CASES: usize = 5;

/// Why there is no prediction.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum PredictionError {
    /// The model is no automaton.
    #[error("A net has no probabilities. Mine an automaton, with the skeletal miner.")]
    NoProbabilities,
    /// The state is out of range.
    #[error("The automaton has no state {0}.")]
    NoState(State),
    /// The prefix holds a name that labels no state.
    #[error("The automaton has no activity named \"{0}\".")]
    NoActivity(String),
    /// The prefix has no path.
    #[error("The automaton cannot do \"{name}\" as step {step} of this prefix.")]
    NoPath {
        /// The first activity that cannot follow.
        name: String,
        /// Its position, from 1.
        step: usize,
    },
}

/// Where a case stands.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub enum After {
    /// In this state.
    State(State),
    /// After these activities.
    Prefix(Vec<String>),
}

/// Something that may happen next.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Next {
    /// The activity; none if the case ends.
    pub activity: Option<String>,
    /// Its chance.
    pub probability: f64,
}

/// What follows from where a case stands.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Prediction {
    /// The states that the case may be in, the likeliest first.
    pub states: Vec<State>,
    /// What may happen next, the likeliest first.
    pub next: Vec<Next>,
}

/// A trace, with the step at which it goes astray.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Surprise {
    /// Its activities.
    pub activities: Vec<String>,
    /// How many cases follow it.
    pub cases: u32,
    /// The ids of the first few.
    pub case_ids: Vec<String>,
    /// Its bits; none if the automaton cannot produce it.
    pub bits: Option<f64>,
    /// The index of its least likely step. One past the activities means that it ends there.
    pub step: usize,
    /// The chance of that step, after those before it.
    pub probability: f64,
    /// What the automaton expected there.
    pub expected: Prediction,
}

/// An automaton with the names of its activities.
pub struct Predictor<'a> {
    /// The automaton.
    pub automaton: &'a Automaton,
    names: &'a [String],
}

impl<'a> Predictor<'a> {
    /// Fails unless `model` has probabilities.
    pub fn new(model: &'a dyn BoundModel) -> Result<Self, PredictionError> {
        model.automaton().map(|(automaton, names)| Self { automaton, names }).ok_or(PredictionError::NoProbabilities)
    }

    /// What comes next.
    pub fn predict(&self, after: &After) -> Result<Prediction, PredictionError> {
        match after {
            After::State(state) if u32::from(*state) >= self.automaton.states() => {
                Err(PredictionError::NoState(*state))
            }
            After::State(state) => Ok(self.expected(Automaton::certainly(*state))),
            After::Prefix(prefix) => {
                let mut belief = Automaton::certainly(START);
                for (step, name) in (1..).zip(prefix) {
                    let known = self.names.iter().position(|known| known == name);
                    let activity = known.ok_or_else(|| PredictionError::NoActivity(name.clone()))?;
                    belief = self.automaton.advance(&belief, symbol(Activity::new(activity))).0;
                    if belief.is_empty() {
                        return Err(PredictionError::NoPath { name: name.clone(), step });
                    }
                }
                Ok(self.expected(belief))
            }
        }
    }

    fn expected(&self, mut belief: Belief) -> Prediction {
        let leaving = belief.iter().flat_map(|&(state, _)| self.automaton.leaving(state));
        let mut symbols: Vec<Symbol> = leaving.map(|arc| self.automaton.symbol(arc.to)).collect();
        symbols.sort_unstable();
        symbols.dedup();
        let named = symbols.into_iter().map(|symbol| Next {
            activity: activity(symbol).map(|activity| self.names[activity].clone()),
            probability: self.automaton.advance(&belief, symbol).1,
        });
        let mut next: Vec<Next> = named.collect();
        sort_by(&mut next, |a, b| b.probability.total_cmp(&a.probability));
        sort_by(&mut belief, |a, b| b.1.total_cmp(&a.1));
        Prediction { states: belief.iter().map(|&(state, _)| state).collect(), next }
    }

    /// Up to `limit` of the selected traces, by the chance of their least likely step. The model must be bound to their
    /// projection's variants.
    pub fn surprises(&self, selection: &Selection, limit: usize) -> Vec<Surprise> {
        let (log, variants, counts) = (&selection.log, &selection.projection.variants, selection.counts());
        let mut ranked: Vec<_> = forward(self.automaton, variants).into_iter().enumerate().collect();
        ranked.retain(|&(variant, _)| counts[variant] > 0);
        sort_by(&mut ranked, |(_, a), (_, b)| {
            a.least_chance.total_cmp(&b.least_chance).then(b.bits.total_cmp(&a.bits))
        });
        ranked.truncate(limit);
        let mut case_ids = vec![Vec::new(); variants.len()];
        for case in selection.cases() {
            let ids = &mut case_ids[selection.variant(case)];
            ids.extend((ids.len() < NAMED_CASES).then_some(case));
        }
        let surprises = ranked.into_iter().map(|(index, coded)| {
            let variant = variants.get(index);
            let before = variant.trace[..coded.least_step].iter().map(|&activity| symbol(activity));
            let belief =
                before.fold(Automaton::certainly(START), |belief, next| self.automaton.advance(&belief, next).0);
            Surprise {
                activities: variant.trace.iter().map(|&activity| self.names[activity].clone()).collect(),
                cases: counts[index],
                case_ids: case_ids[index].iter().map(|&case| log.case_id(case).to_owned()).collect(),
                bits: coded.bits.is_finite().then_some(coded.bits),
                step: coded.least_step,
                probability: coded.least_chance,
                expected: self.expected(belief),
            }
        });
        surprises.collect()
    }
}
