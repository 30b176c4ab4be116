//! The JavaScript binding. It converts values and nothing else.
//!
//! Every value that crosses has its TypeScript type generated from its Rust type, and the engine calls each function
//! and method here by its own name.

mod breakdown;
mod check;
mod log;
mod mine;
mod models;
mod queries;
mod rows;
mod values;

use wasm_bindgen::prelude::*;

/// Makes a panic throw a `WebAssembly.RuntimeError` with its message, which tells the engine to replace the worker.
#[wasm_bindgen(start)]
fn report_panics() {
    std::panic::set_hook(Box::new(|panic| {
        wasm_bindgen::throw_val(js_sys::WebAssembly::RuntimeError::new(&panic.to_string()).into())
    }));
}
