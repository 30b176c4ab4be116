//! One worker's part of a search.

use super::{from_js, to_js, variants_from_bytes};
use crate::mine;
use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;

/// See [`mine::Miner`].
#[wasm_bindgen]
pub struct Miner(mine::Miner);

#[wasm_bindgen]
impl Miner {
    #[wasm_bindgen(constructor)]
    pub fn new(variants: &[u8], options: &JsValue, worker: u32, workers: u32) -> Result<Miner, JsError> {
        Ok(Self(mine::Miner::new(&variants_from_bytes(variants)?, &from_js(options)?, worker, workers)?))
    }

    pub fn islands(&self) -> u32 {
        self.0.islands()
    }

    pub fn step(&mut self) -> Vec<u8> {
        self.0.step()
    }

    pub fn exchange(&mut self, reports: Vec<Uint8Array>) -> Result<JsValue, JsError> {
        let reports: Vec<Vec<u8>> = reports.iter().map(Uint8Array::to_vec).collect();
        to_js(&self.0.exchange(&reports)?)
    }

    pub fn best(&self) -> Result<JsValue, JsError> {
        to_js(&self.0.best())
    }

    pub fn front(&self) -> Result<JsValue, JsError> {
        to_js(&self.0.front())
    }

    #[wasm_bindgen(js_name = keepImproving)]
    pub fn keep_improving(&mut self) {
        self.0.keep_improving();
    }
}
