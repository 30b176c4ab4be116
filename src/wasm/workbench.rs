//! The analysis of a log. Its types are in www/src/engine/analysis-types.ts.

use super::log::Log;
use super::{from_js, to_js};
use crate::analysis::timing::{ModelFigures, Replay};
use crate::analysis::{self, attributes, compare::compare, dotted::dotted, lists, overview::Overview};
use crate::export::{csv, log_files::log_parts};
use js_sys::{Function, Uint8Array};
use wasm_bindgen::prelude::*;

type Answer = Result<JsValue, JsError>;

const PART_BYTES: usize = 1 << 20;

/// See [`analysis::Workbench`].
#[wasm_bindgen]
pub struct Workbench(pub(super) analysis::Workbench);

#[wasm_bindgen]
impl Workbench {
    #[wasm_bindgen(constructor)]
    pub fn new(log: &Log) -> Self {
        Self(analysis::Workbench::new(log.log.clone()))
    }

    #[wasm_bindgen(js_name = setFilters)]
    pub fn set_filters(&mut self, filters: &JsValue) -> Result<(), JsError> {
        Ok(self.0.set_filters(from_js(filters)?)?)
    }

    pub fn outcomes(&self) -> Answer {
        to_js(&self.0.outcomes())
    }

    /// The selected variants, as miners and checkers take them.
    #[wasm_bindgen(js_name = packedVariants)]
    pub fn packed_variants(&self) -> Result<Vec<u8>, JsError> {
        Ok(postcard::to_allocvec(&self.0.selection().variants())?)
    }

    /// The activities that occur in them.
    pub fn activities(&self) -> Vec<String> {
        self.0.selection().variants().activities().to_vec()
    }

    pub fn overview(&self) -> Answer {
        to_js(&Overview::of(self.0.selection()))
    }

    pub fn attributes(&self) -> Answer {
        to_js(&attributes::attributes(&self.0.selection().log))
    }

    pub fn values(&self, name: &str, search: &str, limit: usize) -> Answer {
        to_js(&attributes::values(self.0.selection(), name, search, limit))
    }

    pub fn variants(&self, from: usize, count: usize) -> Answer {
        to_js(&lists::variants(self.0.selection(), from, count))
    }

    pub fn cases(&self, query: &JsValue, from: usize, count: usize) -> Answer {
        to_js(&self.0.cases(from_js(query)?, from, count)?)
    }

    pub fn timeline(&self, case: usize) -> Answer {
        to_js(&lists::timeline(self.0.selection(), case))
    }

    pub fn dotted(&self, grid: &JsValue) -> Answer {
        to_js(&dotted(self.0.selection(), from_js(grid)?))
    }

    pub fn compare(&self, within: &JsValue) -> Answer {
        to_js(&compare([self.0.selection(), &self.0.rest(from_js(within)?)?]))
    }

    /// Of the selection, or, given filters, of the rest within them.
    pub fn figures(&self, model: &JsValue, within: &JsValue) -> Answer {
        let rest = from_js::<Option<_>>(within)?.map(|within| self.0.rest(within)).transpose()?;
        to_js(&ModelFigures::of(rest.as_ref().unwrap_or(self.0.selection()), &*self.0.paths(&from_js(model)?)?))
    }

    pub fn way(&self, model: &JsValue, variant: usize) -> Answer {
        let paths = self.0.paths(&from_js(model)?)?;
        to_js(&paths.way(variant).map(|way| (way, paths.fits(variant))))
    }

    pub fn replay(&self, model: &JsValue, events: usize) -> Answer {
        to_js(&Replay::of(self.0.selection(), &*self.0.paths(&from_js(model)?)?, events))
    }

    pub fn fingerprint(&self) -> String {
        analysis::fingerprint(&self.0.selection().log)
    }

    /// Hands the selection's file to `take`, a part at a time.
    #[wasm_bindgen(js_name = writeLog)]
    pub fn write_log(&self, format: &JsValue, take: &Function) -> Result<(), JsValue> {
        log_parts(self.0.selection(), from_js(format)?, PART_BYTES)
            .try_for_each(|part| take.call1(&JsValue::NULL, &Uint8Array::from(part.as_bytes())).map(drop))
    }
}

/// Fails if a project's filters or mining options are not understood.
#[wasm_bindgen(js_name = checkSettings)]
pub fn check_settings(filters: &JsValue, options: &JsValue) -> Result<(), JsError> {
    from_js::<Vec<analysis::Filter>>(filters)?;
    from_js::<crate::mine::MineOptions>(options).map(drop)
}

/// Rows of texts as a CSV file.
#[wasm_bindgen(js_name = csvTable)]
pub fn csv_table(rows: &JsValue) -> Result<String, JsError> {
    Ok(csv::table(from_js::<Vec<Vec<String>>>(rows)?))
}
