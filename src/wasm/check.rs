//! Conformance checking: each worker's share of a check, and the alignments that stay with the log afterwards.

use super::log::Log;
use super::values::{Answer, from_js, model_from_js, to_js, variants_from_bytes};
use crate::analysis::Workbench;
use crate::analysis::alignments::{AlignmentList, AlignmentQuery};
use crate::bound::{bind, counted_net};
use crate::conform::audit::report::Report;
use crate::conform::audit::{Aligned, Audit, Evidence};
use crate::conform::checker::Effort;
use crate::export::deviations::deviations_csv;
use crate::log::Variants;
use crate::model::{named::NamedNet, saved::Model};
use js_sys::Uint8Array;
use serde::Serialize;
use serde_bytes::ByteBuf;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

/// A check with one worker's share of it. The steps are called once each, in their order here.
#[wasm_bindgen]
pub struct Check {
    input: Option<(NamedNet, Variants)>,
    audit: Option<Audit>,
}

#[derive(Serialize, Tsify)]
pub struct Finished {
    report: Report,
    /// For `CheckedCases.accept`, if there are alignments.
    #[tsify(type = "Uint8Array | null")]
    evidence: Option<ByteBuf>,
}

fn out_of_turn() -> JsError {
    JsError::new("A step of a check was called out of turn.")
}

#[wasm_bindgen]
impl Check {
    /// Only unpacks its input, so that the checking can be timed without that.
    #[wasm_bindgen(constructor)]
    pub fn new(model: Ts<Model>, variants: Option<Vec<u8>>) -> Result<Check, JsError> {
        let log = variants_from_bytes(variants)?;
        let net = bind(&model_from_js(model)?, &log).petri_net();
        Ok(Self { input: Some((net, log)), audit: None })
    }

    /// Explores the net, and returns the number of parts to align.
    pub fn explore(&mut self) -> Result<u32, JsError> {
        let (net, log) = self.input.take().ok_or_else(out_of_turn)?;
        Ok(self.audit.insert(Audit::new(net, log, Effort::default())).parts())
    }

    /// Aligns one part. If that fails, the others need not be tried.
    pub fn align(&mut self, part: u32) -> Result<bool, JsError> {
        Ok(self.audit.as_mut().ok_or_else(out_of_turn)?.align(part))
    }

    /// The parts that were aligned here, for another worker's `finish`.
    pub fn aligned(&self) -> Result<Vec<u8>, JsError> {
        Ok(postcard::to_allocvec(&self.audit.as_ref().ok_or_else(out_of_turn)?.aligned)?)
    }

    pub fn finish(&mut self, others: Vec<Uint8Array>) -> Answer<Finished> {
        let mut audit = self.audit.take().ok_or_else(out_of_turn)?;
        for bytes in others {
            audit.aligned.extend(postcard::from_bytes::<Aligned>(&bytes.to_vec())?);
        }
        let (report, evidence) = audit.finish();
        to_js(&Finished { report, evidence: evidence.as_ref().map(postcard::to_allocvec).transpose()?.map(Into::into) })
    }
}

/// The cases of a check, whatever the filters become, and then their alignments.
#[wasm_bindgen]
pub struct CheckedCases {
    cases: Workbench,
    evidence: Option<Evidence>,
}

#[wasm_bindgen]
impl Log {
    /// Sets the selected cases aside for a check.
    #[wasm_bindgen(js_name = casesToCheck)]
    pub fn cases_to_check(&self) -> CheckedCases {
        CheckedCases { cases: self.bench.snapshot(), evidence: None }
    }
}

#[wasm_bindgen]
impl CheckedCases {
    #[wasm_bindgen(js_name = packedVariants)]
    pub fn packed_variants(&self) -> Result<Vec<u8>, JsError> {
        Ok(postcard::to_allocvec(&self.cases.variants(false))?)
    }

    pub fn accept(&mut self, evidence: &[u8]) -> Result<(), JsError> {
        self.evidence = Some(postcard::from_bytes(evidence)?);
        Ok(())
    }

    pub fn alignments(&self, query: Ts<AlignmentQuery>) -> Answer<AlignmentList<'static>> {
        to_js(&self.evidence.as_ref().ok_or_else(out_of_turn)?.list(self.cases.selection(), &from_js(query)?))
    }

    /// The report's net, with the events on each transition.
    #[wasm_bindgen(js_name = countedNet)]
    pub fn counted_net(&self) -> Answer<Model> {
        to_js(&counted_net(self.evidence.as_ref().ok_or_else(out_of_turn)?))
    }

    /// A table of the deviating cases.
    pub fn csv(&self) -> Result<String, JsError> {
        Ok(deviations_csv(self.evidence.as_ref().ok_or_else(out_of_turn)?, self.cases.selection()))
    }
}
