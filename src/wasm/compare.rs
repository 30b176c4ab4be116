//! Two models side by side. Its types are in www/src/engine/calls/compare.ts.

use super::{from_js, to_js, variants_from_bytes};
use crate::compare::compare;
use wasm_bindgen::prelude::*;

/// See [`compare`].
#[wasm_bindgen(js_name = compareNets)]
pub fn compare_nets(reference: &JsValue, mined: &JsValue, variants: Option<Vec<u8>>) -> Result<JsValue, JsError> {
    let log = variants.as_deref().map(variants_from_bytes).transpose()?;
    to_js(&compare(&from_js(reference)?, &from_js(mined)?, log.as_ref()))
}
