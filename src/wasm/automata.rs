//! Questions to an automaton.

use super::log::Log;
use super::{from_js, to_js};
use crate::conform::prediction::Predictor;
use crate::conform::relevance::relevance;
use crate::model::automaton::Automaton;
use crate::model::saved::{Model, SavedAutomaton};
use wasm_bindgen::prelude::*;

fn automaton_from_js(model: &JsValue) -> Result<SavedAutomaton, JsError> {
    match from_js(model)? {
        Model::Automaton(saved) => Ok(saved),
        Model::Net(_) => Err(JsError::new("A net has no probabilities. Mine an automaton, with the skeletal miner.")),
    }
}

/// See [`Predictor::predict`].
#[wasm_bindgen]
pub fn predict(model: &JsValue, after: &JsValue) -> Result<JsValue, JsError> {
    to_js(&Predictor::new(&automaton_from_js(model)?, &[])?.predict(&from_js(after)?)?)
}

#[wasm_bindgen]
impl Log {
    /// See [`Predictor::surprises`].
    pub fn surprises(&self, model: &JsValue, limit: usize) -> Result<JsValue, JsError> {
        to_js(&Predictor::new(&automaton_from_js(model)?, self.log.activities())?.surprises(&self.log, limit))
    }

    /// See [`relevance`].
    pub fn relevance(&self, model: &JsValue) -> Result<JsValue, JsError> {
        let automaton = Automaton::load(&automaton_from_js(model)?, &mut self.log.activities().to_vec())?;
        to_js(&relevance(&automaton, self.log.variants()))
    }
}
