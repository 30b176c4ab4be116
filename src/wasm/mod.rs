//! The JavaScript binding. It converts values and nothing else.

mod automata;
mod bpmn;
mod check;
mod compare;
mod export;
mod log;
mod mine;
mod simulate;
mod workbench;

use crate::log::Variants;
use serde::{Serialize, de::DeserializeOwned};
use wasm_bindgen::prelude::*;

/// Makes a panic throw a `WebAssembly.RuntimeError` with its message, which tells the engine to replace the worker.
#[wasm_bindgen(start)]
fn report_panics() {
    std::panic::set_hook(Box::new(|panic| {
        wasm_bindgen::throw_val(js_sys::WebAssembly::RuntimeError::new(&panic.to_string()).into())
    }));
}

// Values cross as JSON. The saved models need that code anyway, and it notices misspelt keys.

fn to_js(value: &impl Serialize) -> Result<JsValue, JsError> {
    Ok(js_sys::JSON::parse(&serde_json::to_string(value)?).expect("serde_json writes JSON"))
}

fn from_js<T: DeserializeOwned>(value: &JsValue) -> Result<T, JsError> {
    let json = js_sys::JSON::stringify(value).ok().and_then(|json| json.as_string());
    serde_json::from_str(json.as_deref().unwrap_or("null")).map_err(|error| {
        // The position is in a text that the caller never saw.
        let message = error.to_string();
        JsError::new(message.rsplit_once(" at line ").map_or(&message, |(cause, _)| cause))
    })
}

/// Variants travel between workers as postcard bytes.
fn variants_from_bytes(bytes: &[u8]) -> Result<Variants, JsError> {
    Ok(postcard::from_bytes(bytes)?)
}
