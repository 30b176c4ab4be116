//! Logs from models.

use super::from_js;
use super::workbench::Workbench;
use crate::{analysis, simulate};
use js_sys::Array;
use std::rc::Rc;
use wasm_bindgen::prelude::*;

/// The log of [`simulate::simulate`], ready for the log writers, and the number of its cases without events.
#[wasm_bindgen(unchecked_return_type = "[cases: Workbench, emptyCases: number]")]
pub fn simulate(net: &JsValue, options: &JsValue) -> Result<Array, JsError> {
    let simulated = simulate::simulate(&from_js(net)?, &from_js(options)?)?;
    let empty = simulated.traces.iter().filter(|trace| trace.is_empty()).count() as u32;
    let cases = Workbench(analysis::Workbench::new(Rc::new(simulated.into_log())));
    Ok(Array::of2(&cases.into(), &empty.into()))
}
