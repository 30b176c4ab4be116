//! Models as files.

use super::from_js;
use crate::export::{dot, pnml};
use crate::model::automaton::Automaton;
use crate::model::saved::Model;
use wasm_bindgen::prelude::*;

/// The text of a model's file in the format with this extension.
#[wasm_bindgen(js_name = exportModel)]
pub fn export_model(model: &JsValue, format: &str) -> Result<String, JsError> {
    Ok(match (from_js(model)?, format) {
        (Model::Net(net), "pnml") => net.to_net().map(|named| pnml::pnml(&named.net, &named.activities))?,
        (Model::Net(net), "dot") => net.to_net().map(|named| dot::net_dot(&named.net, &named.activities))?,
        (Model::Automaton(saved), "pnml" | "dot") => {
            let mut activities = Vec::new();
            let automaton = Automaton::load(&saved, &mut activities)?;
            let write = if format == "pnml" { pnml::automaton_pnml } else { dot::automaton_dot };
            write(&automaton, &activities)
        }
        _ => return Err(JsError::new(&format!("This kind of model cannot be written as {format}."))),
    })
}
