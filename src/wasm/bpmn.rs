//! BPMN in two steps, since the layout between them is JavaScript's.

use super::{from_js, to_js};
use crate::export::bpmn::Process;
use crate::model::automaton::Automaton;
use crate::model::saved::Model;
use wasm_bindgen::prelude::*;

/// See [`Process`].
#[wasm_bindgen]
pub struct Bpmn(Process);

#[wasm_bindgen]
impl Bpmn {
    #[wasm_bindgen(constructor)]
    pub fn new(model: &JsValue) -> Result<Bpmn, JsError> {
        Ok(Self(match from_js(model)? {
            Model::Net(net) => net.to_net().map(|named| Process::of_net(&named.net, &named.activities))?,
            Model::Automaton(saved) => {
                let mut activities = Vec::new();
                Process::of_automaton(&Automaton::load(&saved, &mut activities)?, &activities)
            }
        }))
    }

    pub fn process(&self) -> Result<JsValue, JsError> {
        to_js(&self.0)
    }

    pub fn xml(&self, placement: &JsValue) -> Result<String, JsError> {
        Ok(self.0.xml(&from_js(placement)?))
    }
}
