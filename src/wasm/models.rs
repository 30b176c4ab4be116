//! What is done with a model away from its log's worker: reading, writing, comparing and playing out.

use super::log::Log;
use super::values::{Answer, blob, from_js, model_from_js, to_js, variants_from_bytes, whole};
use crate::analysis::prediction::{After, Prediction, Predictor};
use crate::bound::{BoundModel, bind};
use crate::compare::{ModelComparison, compare};
use crate::export::bpmn::{Placement, Process};
use crate::export::{csv, dot::dot, pnml::pnml};
use crate::json::Unreadable;
use crate::log::{Pairing, Variants};
use crate::model::pnml::read_pnml;
use crate::model::saved::{Model, SavedPetriNet};
use crate::project::Project;
use crate::simulate::{self, SimulateOptions};
use serde::Deserialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;
use web_sys::Blob;

/// Does `work` with a model that is bound to no log.
fn alone<T>(model: Ts<Model>, work: impl FnOnce(&dyn BoundModel) -> T) -> Result<T, JsError> {
    Ok(work(&*bind(&model_from_js(model)?, &Variants::default())))
}

fn about_file(name: &str) -> impl Fn(Unreadable) -> JsError {
    move |error| JsError::new(&format!("{name} {error}."))
}

/// Fails unless what the file `name` holds is a whole `Model`.
#[wasm_bindgen(js_name = checkModel)]
pub fn check_model(
    name: &str,
    #[wasm_bindgen(unchecked_param_type = "unknown")] saved: JsValue,
) -> Result<(), JsError> {
    Model::from_json(whole(saved)?).map(drop).map_err(about_file(name))
}

/// Fails unless what the file `name` holds is a whole `Project`.
#[wasm_bindgen(js_name = checkProject)]
pub fn check_project(
    name: &str,
    #[wasm_bindgen(unchecked_param_type = "unknown")] saved: JsValue,
) -> Result<(), JsError> {
    Project::from_json(whole(saved)?).map(drop).map_err(about_file(name))
}

#[wasm_bindgen(js_name = readPnml)]
pub fn read_petri_net(text: &str) -> Answer<Model> {
    to_js(&Model::PetriNet(SavedPetriNet::new(&read_pnml(text)?)))
}

/// The same model, with the counts and scores of other variants.
#[wasm_bindgen]
pub fn recount(model: Ts<Model>, variants: Vec<u8>) -> Answer<Model> {
    to_js(&bind(&model_from_js(model)?, &variants_from_bytes(Some(variants))?).recounted())
}

/// The same model with the same scores, and the counts of these variants.
#[wasm_bindgen]
pub fn count(model: Ts<Model>, variants: Vec<u8>) -> Answer<Model> {
    to_js(&bind(&model_from_js(model)?, &variants_from_bytes(Some(variants))?).counted())
}

#[wasm_bindgen(js_name = writePnml)]
pub fn write_pnml(model: Ts<Model>) -> Result<String, JsError> {
    alone(model, |model| pnml(&model.petri_net()))
}

#[wasm_bindgen(js_name = writeDot)]
pub fn write_dot(model: Ts<Model>) -> Result<String, JsError> {
    alone(model, |model| dot(&model.flow_graph()))
}

/// BPMN is written in two steps, since the layout between them is JavaScript's.
#[wasm_bindgen]
pub struct Bpmn(Process);

#[wasm_bindgen]
impl Bpmn {
    #[wasm_bindgen(constructor)]
    pub fn new(model: Ts<Model>) -> Result<Bpmn, JsError> {
        alone(model, |model| Self(Process::new(&model.flow_graph())))
    }

    pub fn process(&self) -> Answer<Process> {
        to_js(&self.0)
    }

    pub fn xml(&self, placement: Ts<Placement>) -> Result<String, JsError> {
        Ok(self.0.xml(&from_js(placement)?))
    }
}

#[derive(Deserialize, Tsify)]
pub struct Cells(Vec<Vec<String>>);

/// Rows of texts as a CSV file.
#[wasm_bindgen(js_name = writeTable)]
pub fn write_table(rows: Ts<Cells>) -> Result<Blob, JsValue> {
    let Cells(rows) = serde_wasm_bindgen::from_value(rows.into())?;
    blob([csv::table(rows)])
}

#[wasm_bindgen(js_name = compareModels)]
pub fn compare_models(reference: Ts<Model>, mined: Ts<Model>, variants: Option<Vec<u8>>) -> Answer<ModelComparison> {
    let log = variants.map(|bytes| variants_from_bytes(Some(bytes))).transpose()?;
    let net = |model| alone(model, |model| model.petri_net());
    to_js(&compare(&net(reference)?, &net(mined)?, log.as_ref()))
}

#[wasm_bindgen]
pub fn predict(model: Ts<Model>, after: Ts<After>) -> Answer<Prediction> {
    let after = from_js(after)?;
    to_js(&alone(model, |model| Predictor::new(model)?.predict(&after))??)
}

/// The log of a play-out.
#[wasm_bindgen]
pub fn simulate(model: Ts<Model>, options: Ts<SimulateOptions>) -> Result<Log, JsError> {
    let simulated = simulate::simulate(&alone(model, |model| model.petri_net())?, &from_js(options)?)?;
    Ok(Log::of(simulated.into_log(), Pairing::default()))
}
