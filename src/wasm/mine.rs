//! Searches: what is to be mined, and one worker's part in that.

use super::log::Log;
use super::values::{Answer, from_js, to_js, variants_from_bytes};
use crate::mine::{self, Front, MineOptions, Progress};
use crate::model::saved::Model;
use js_sys::Uint8Array;
use serde::Serialize;
use serde_bytes::ByteBuf;
use sha2::{Digest, Sha256};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

/// All that the models of a search depend on.
#[derive(Serialize, Tsify)]
pub struct SearchPlan {
    #[tsify(type = "Uint8Array")]
    variants: ByteBuf,
    options: MineOptions,
    /// A hash of both.
    key: String,
}

#[wasm_bindgen]
impl Log {
    /// Takes those of the `settings` that apply. With `all_cases`, filters only hide activities.
    #[wasm_bindgen(js_name = planSearch)]
    pub fn plan_search(&self, settings: Ts<MineOptions>, all_cases: bool) -> Answer<SearchPlan> {
        let log = self.bench.variants(all_cases);
        let (options, variants) = (from_js(settings)?.applicable_to(&log), postcard::to_allocvec(&log)?);
        let hash = Sha256::new().chain_update(&variants).chain_update(serde_json::to_vec(&options)?).finalize();
        let key = hash.iter().map(|byte| format!("{byte:02x}")).collect();
        to_js(&SearchPlan { variants: variants.into(), options, key })
    }
}

/// Fails if an option is misspelt, or does not apply to the miner.
#[wasm_bindgen(js_name = checkMineOptions)]
pub fn check_mine_options(options: Ts<MineOptions>) -> Result<(), JsError> {
    Ok(from_js(options)?.check()?)
}

/// A seed from the system's source of randomness.
#[wasm_bindgen(js_name = freshSeed)]
pub fn fresh_seed() -> Result<u32, JsError> {
    getrandom::u32().map_err(|error| JsError::new(&format!("There is no fresh seed to be had: {error}")))
}

/// See [`mine::Miner`].
#[wasm_bindgen]
pub struct Miner(mine::Miner);

#[wasm_bindgen]
impl Miner {
    #[wasm_bindgen(constructor)]
    pub fn new(variants: Vec<u8>, options: Ts<MineOptions>, worker: u32, workers: u32) -> Result<Miner, JsError> {
        Ok(Self(mine::Miner::new(&variants_from_bytes(Some(variants))?, &from_js(options)?, worker, workers)?))
    }

    pub fn islands(&self) -> u32 {
        self.0.islands()
    }

    pub fn step(&mut self) -> Vec<u8> {
        self.0.step()
    }

    pub fn exchange(&mut self, reports: Vec<Uint8Array>) -> Answer<Progress> {
        let reports: Vec<Vec<u8>> = reports.iter().map(Uint8Array::to_vec).collect();
        to_js(&self.0.exchange(&reports)?)
    }

    pub fn best(&self) -> Answer<Model> {
        to_js(&self.0.best())
    }

    pub fn front(&self) -> Answer<Front> {
        to_js(&self.0.front())
    }

    #[wasm_bindgen(js_name = keepImproving)]
    pub fn keep_improving(&mut self) {
        self.0.keep_improving();
    }
}
