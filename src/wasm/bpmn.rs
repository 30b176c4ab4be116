//! BPMN in two steps, since the layout between them is JavaScript's.

use super::{from_js, to_js};
use crate::export::bpmn::Process;
use crate::model::saved::Model;
use wasm_bindgen::prelude::*;

/// See [`Process`].
#[wasm_bindgen]
pub struct Bpmn(Process);

#[wasm_bindgen]
impl Bpmn {
    #[wasm_bindgen(constructor)]
    pub fn new(model: &JsValue) -> Result<Bpmn, JsError> {
        let Model::Net(net) = from_js(model)? else { return Err(JsError::new("Only a net can be written as BPMN.")) };
        let named = net.to_net()?;
        Ok(Self(Process::new(&named.net, &named.activities)))
    }

    pub fn process(&self) -> Result<JsValue, JsError> {
        to_js(&self.0)
    }

    pub fn xml(&self, placement: &JsValue) -> Result<String, JsError> {
        Ok(self.0.xml(&from_js(placement)?))
    }
}
