//! Questions to an automaton.

use super::workbench::Workbench;
use super::{from_js, to_js};
use crate::analysis::prediction::Predictor;
use crate::conform::measures::relevance::relevance;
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
impl Workbench {
    /// See [`Predictor::surprises`].
    pub fn surprises(&self, model: &JsValue, limit: usize) -> Result<JsValue, JsError> {
        let selection = self.0.selection();
        to_js(&Predictor::new(&automaton_from_js(model)?, selection.log.activities())?.surprises(selection, limit))
    }

    /// See [`relevance`].
    pub fn relevance(&self, model: &JsValue) -> Result<JsValue, JsError> {
        let log = self.0.selection().variants();
        to_js(&relevance(&Automaton::load(&automaton_from_js(model)?, &mut log.activities().to_vec())?, &log))
    }
}
