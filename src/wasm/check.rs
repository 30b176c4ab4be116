//! Conformance checking. Its types are in www/src/engine/check-types.ts.

use super::workbench::Workbench;
use super::{from_js, to_js, variants_from_bytes};
use crate::conform::audit::{Aligned, Audit, cases::Evidence};
use crate::log::Variants;
use crate::model::{automaton::Automaton, named::NamedNet, pnml, saved::Model};
use js_sys::{Array, Uint8Array};
use wasm_bindgen::prelude::*;

/// The net in a PNML text.
#[wasm_bindgen(js_name = readPnml)]
pub fn read_pnml(text: &str) -> Result<JsValue, JsError> {
    to_js(&pnml::read_pnml(text)?)
}

/// The Petri net of a saved model.
#[wasm_bindgen(js_name = petriNetOf)]
pub fn petri_net_of(model: &JsValue) -> Result<JsValue, JsError> {
    to_js(&match from_js(model)? {
        Model::Net(net) => net.to_net()?,
        Model::Automaton(automaton) => {
            let mut names = Vec::new();
            Automaton::load(&automaton, &mut names)?.to_named_net(names)
        }
    })
}

/// A net and a log, unpacked. This is a step of its own so that the checking can be timed without it.
#[wasm_bindgen]
pub struct CheckInput(NamedNet, Variants);

#[wasm_bindgen]
impl CheckInput {
    #[wasm_bindgen(constructor)]
    pub fn new(model: &JsValue, variants: Option<Vec<u8>>) -> Result<CheckInput, JsError> {
        Ok(Self(from_js(model)?, variants.as_deref().map(variants_from_bytes).transpose()?.unwrap_or_default()))
    }
}

/// See [`Audit`].
#[wasm_bindgen]
pub struct Check(Audit);

#[wasm_bindgen]
impl Check {
    #[wasm_bindgen(constructor)]
    pub fn new(input: CheckInput) -> Self {
        Self(Audit::new(input.0, input.1))
    }

    pub fn parts(&self) -> u32 {
        self.0.parts()
    }

    pub fn align(&mut self, part: u32) -> bool {
        self.0.align(part)
    }

    /// The parts that were aligned here, for another worker's `finish`.
    pub fn aligned(&self) -> Result<Vec<u8>, JsError> {
        Ok(postcard::to_allocvec(&self.0.aligned)?)
    }

    /// The report and, if there are alignments, the bytes that `listAlignments` and `deviationsCsv` take.
    pub fn finish(mut self, others: Vec<Uint8Array>) -> Result<Array, JsError> {
        for bytes in others {
            self.0.aligned.extend(postcard::from_bytes::<Aligned>(&bytes.to_vec())?);
        }
        let (report, evidence) = self.0.finish();
        let evidence = evidence.as_ref().map(postcard::to_allocvec).transpose()?;
        Ok(Array::of2(&to_js(&report)?, &evidence.as_deref().map(Uint8Array::from).into()))
    }
}

/// See [`Evidence::list`].
#[wasm_bindgen(js_name = listAlignments)]
pub fn list_alignments(cases: &Workbench, evidence: &[u8], query: &JsValue) -> Result<JsValue, JsError> {
    to_js(&postcard::from_bytes::<Evidence>(evidence)?.list(cases.0.selection(), &from_js(query)?))
}

/// See [`Evidence::csv`].
#[wasm_bindgen(js_name = deviationsCsv)]
pub fn deviations_csv(cases: &Workbench, evidence: &[u8]) -> Result<String, JsError> {
    Ok(postcard::from_bytes::<Evidence>(evidence)?.csv(cases.0.selection()))
}
