//! The log as JavaScript sees it, built from the readers' typed arrays.

use super::{from_js, to_js};
use crate::log::{Attribute, Codes, EventLog, Findings, Pairing, Rows, Times};
use js_sys::{Float64Array, Uint8Array, Uint16Array, Uint32Array};
use serde::Serialize;
use std::rc::Rc;
use wasm_bindgen::prelude::*;

// These mirror the types of the same names in www/src/read/rows.ts.
#[wasm_bindgen]
extern "C" {
    /// What a reader found.
    pub type RowArrays;
    #[wasm_bindgen(method, getter)]
    fn count(this: &RowArrays) -> usize;
    #[wasm_bindgen(method, getter)]
    fn cases(this: &RowArrays) -> CodedArray;
    #[wasm_bindgen(method, getter)]
    fn listed(this: &RowArrays) -> JsValue;
    #[wasm_bindgen(method, getter)]
    fn weights(this: &RowArrays) -> JsValue;
    #[wasm_bindgen(method, getter)]
    fn activities(this: &RowArrays) -> CodedArray;
    #[wasm_bindgen(method, getter)]
    fn starts(this: &RowArrays) -> TimeArrays;
    #[wasm_bindgen(method, getter)]
    fn ends(this: &RowArrays) -> TimeArrays;
    #[wasm_bindgen(method, getter)]
    fn transitions(this: &RowArrays) -> Option<CodedArray>;
    #[wasm_bindgen(method, getter)]
    fn instances(this: &RowArrays) -> JsValue;
    #[wasm_bindgen(method, getter, js_name = caseAttributes)]
    fn case_attributes(this: &RowArrays) -> Vec<CodedArray>;
    #[wasm_bindgen(method, getter)]
    fn attributes(this: &RowArrays) -> Vec<CodedArray>;
    #[wasm_bindgen(method)]
    fn release(this: &RowArrays, array: &JsValue);

    type CodedArray;
    #[wasm_bindgen(method, getter)]
    fn name(this: &CodedArray) -> String;
    #[wasm_bindgen(method, getter)]
    fn kind(this: &CodedArray) -> JsValue;
    #[wasm_bindgen(method, getter)]
    fn values(this: &CodedArray) -> JsValue;
    #[wasm_bindgen(method, getter)]
    fn codes(this: &CodedArray) -> JsValue;

    type TimeArrays;
    #[wasm_bindgen(method, getter)]
    fn micros(this: &TimeArrays) -> Float64Array;
    #[wasm_bindgen(method, getter)]
    fn nanos(this: &TimeArrays) -> JsValue;
}

fn codes(array: JsValue) -> Codes {
    let narrow = array.dyn_ref::<Uint8Array>().map(|array| Codes::Narrow(array.to_vec()));
    let medium = || array.dyn_ref::<Uint16Array>().map(|array| Codes::Medium(array.to_vec()));
    let wide = || array.dyn_ref::<Uint32Array>().map(|array| Codes::Wide(array.to_vec()));
    narrow.or_else(medium).or_else(wide).unwrap_or_default()
}

impl RowArrays {
    fn copy(&self, column: &CodedArray) -> Attribute {
        let kind = from_js(&column.kind()).unwrap_or_default();
        // One JSON text crosses faster than many small strings.
        let values = from_js(&column.values()).expect("the readers give well-formed strings");
        Attribute { name: column.name(), kind, values, codes: codes(column.codes()) }
    }

    fn take(&self, column: CodedArray) -> Attribute {
        let attribute = self.copy(&column);
        self.release(&column.codes());
        self.release(&column.values());
        attribute
    }

    fn take_times(&self, column: TimeArrays) -> Times {
        let times = Times { micros: column.micros().to_vec(), nanos: codes(column.nanos()) };
        self.release(&column.micros());
        times
    }
}

/// An event log.
#[wasm_bindgen]
pub struct Log {
    pub(crate) log: Rc<EventLog>,
    pairing: Pairing,
}

#[derive(Serialize)]
struct Survey<'a> {
    cases: u64,
    events: u64,
    activities: usize,
    variants: usize,
    longest: usize,
    pairing: &'a Pairing,
    #[serde(flatten)]
    findings: Findings,
}

#[derive(Serialize)]
struct Summary<'a> {
    cases: u64,
    events: u64,
    activities: &'a [String],
    variants: Vec<NamedVariant<'a>>,
}

#[derive(Serialize)]
struct NamedVariant<'a> {
    count: u32,
    activities: Vec<&'a str>,
}

#[wasm_bindgen]
impl Log {
    /// Builds the log from a reader's columns.
    #[wasm_bindgen(constructor)]
    pub fn new(arrays: &RowArrays) -> Self {
        let rows = Rows {
            count: arrays.count(),
            cases: arrays.take(arrays.cases()),
            listed: codes(arrays.listed()),
            weights: codes(arrays.weights()),
            activities: arrays.take(arrays.activities()),
            starts: arrays.take_times(arrays.starts()),
            ends: arrays.take_times(arrays.ends()),
            transitions: arrays.transitions().map(|column| arrays.copy(&column)),
            instances: codes(arrays.instances()),
            case_attributes: arrays.case_attributes().into_iter().map(|column| arrays.take(column)).collect(),
        };
        let (log, pairing) = rows.into_log(arrays.attributes().into_iter().map(|column| arrays.take(column)));
        Self { log: Rc::new(log), pairing }
    }

    /// The variants, as miners and checkers take them.
    pub fn variants(&self) -> Result<Vec<u8>, JsError> {
        Ok(postcard::to_allocvec(self.log.variants())?)
    }

    /// The activities' names, sorted.
    pub fn activities(&self) -> Vec<String> {
        self.log.activities().to_vec()
    }

    /// The counts behind the import report.
    pub fn survey(&self) -> Result<JsValue, JsError> {
        let variants = self.log.variants();
        to_js(&Survey {
            cases: variants.cases(),
            events: variants.events(),
            activities: variants.activities().len(),
            variants: variants.len(),
            longest: variants.longest(),
            pairing: &self.pairing,
            findings: Findings::of(&self.log),
        })
    }

    /// The activities, and every variant with the commonest first.
    #[wasm_bindgen(unchecked_return_type = "{ cases: number, events: number, activities: string[], \
        variants: { count: number, activities: string[] }[] }")]
    pub fn summary(&self) -> Result<JsValue, JsError> {
        let (all, names) = (self.log.variants(), self.log.activities());
        let named = |trace: &[u32]| trace.iter().map(|&activity| names[activity as usize].as_str()).collect();
        let mut variants: Vec<_> =
            all.iter().map(|variant| NamedVariant { count: variant.count, activities: named(variant.trace) }).collect();
        variants.sort_by_key(|variant| std::cmp::Reverse(variant.count));
        to_js(&Summary { cases: all.cases(), events: all.events(), activities: names, variants })
    }
}
