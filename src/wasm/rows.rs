//! The readers' typed arrays. They are copied column by column and not as one value, to keep the peak of memory low.

use crate::log::{Attribute, Codes, EventLog, Pairing, Rows, Times};
use js_sys::{Float64Array, Uint8Array, Uint16Array, Uint32Array};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = "
export type CodeArray = Uint8Array | Uint16Array | Uint32Array;

/** A column in which code n stands for `values[n - 1]`, and 0 for no value. */
export interface CodedArray {
    name: string;
    kind?: AttributeKind;
    quantity?: boolean;
    values: string[];
    spellings?: string[];
    codes: CodeArray;
}

/** NaN, or the end of the array, means no time. */
export interface TimeArrays { micros: Float64Array; nanos: CodeArray; wholeDays: CodeArray }

/** What a reader found. src/log/rows.rs describes the fields. */
export interface RowArrays {
    count: number;
    cases: CodedArray;
    listed: CodeArray;
    weights: CodeArray;
    activities: CodedArray;
    starts: TimeArrays;
    ends: TimeArrays;
    sorting?: CodedArray;
    wanted?: CodeArray;
    exported: boolean;
    zone: Zone;
    transitions?: CodedArray;
    instances: CodeArray;
    caseAttributes: CodedArray[];
    attributes: CodedArray[];
    /** The core calls this for each large array that it has copied and will not ask for again. */
    release(array: ArrayBufferView | string[]): void;
}
";

#[wasm_bindgen]
extern "C" {
    /// What a reader found.
    #[wasm_bindgen(typescript_type = "RowArrays")]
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
    fn sorting(this: &RowArrays) -> Option<CodedArray>;
    #[wasm_bindgen(method, getter)]
    fn wanted(this: &RowArrays) -> JsValue;
    #[wasm_bindgen(method, getter)]
    fn exported(this: &RowArrays) -> bool;
    #[wasm_bindgen(method, getter)]
    fn zone(this: &RowArrays) -> JsValue;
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
    fn quantity(this: &CodedArray) -> Option<bool>;
    #[wasm_bindgen(method, getter)]
    fn spellings(this: &CodedArray) -> JsValue;
    #[wasm_bindgen(method, getter)]
    fn values(this: &CodedArray) -> JsValue;
    #[wasm_bindgen(method, getter)]
    fn codes(this: &CodedArray) -> JsValue;

    type TimeArrays;
    #[wasm_bindgen(method, getter)]
    fn micros(this: &TimeArrays) -> Float64Array;
    #[wasm_bindgen(method, getter)]
    fn nanos(this: &TimeArrays) -> JsValue;
    #[wasm_bindgen(method, getter, js_name = wholeDays)]
    fn whole_days(this: &TimeArrays) -> JsValue;
}

fn codes(array: JsValue) -> Codes {
    let narrow = array.dyn_ref::<Uint8Array>().map(|array| Codes::Narrow(array.to_vec()));
    let medium = || array.dyn_ref::<Uint16Array>().map(|array| Codes::Medium(array.to_vec()));
    let wide = || array.dyn_ref::<Uint32Array>().map(|array| Codes::Wide(array.to_vec()));
    narrow.or_else(medium).or_else(wide).unwrap_or_default()
}

/// One JSON text crosses faster than many small strings.
fn texts(list: JsValue) -> Vec<String> {
    let text = js_sys::JSON::stringify(&list).ok().and_then(|text| text.as_string());
    text.map_or_else(Vec::new, |text| serde_json::from_str(&text).expect("the readers give well-formed strings"))
}

impl RowArrays {
    /// Builds the log, and releases the arrays.
    pub(super) fn to_log(&self) -> (EventLog, Pairing) {
        let rows = Rows {
            count: self.count(),
            cases: self.take(self.cases()),
            listed: codes(self.listed()),
            weights: codes(self.weights()),
            activities: self.take(self.activities()),
            starts: self.take_times(self.starts()),
            ends: self.take_times(self.ends()),
            sorting: self.sorting().map(|column| self.copy(&column)),
            wanted: Some(self.wanted()).filter(|array| !array.is_undefined()).map(codes),
            exported: self.exported(),
            zone: serde_wasm_bindgen::from_value(self.zone()).unwrap_or_default(),
            transitions: self.transitions().map(|column| self.copy(&column)),
            instances: codes(self.instances()),
            case_attributes: self.case_attributes().into_iter().map(|column| self.take(column)).collect(),
        };
        rows.into_log(self.attributes().into_iter().map(|column| self.take(column)))
    }

    fn copy(&self, column: &CodedArray) -> Attribute {
        let kind = serde_wasm_bindgen::from_value(column.kind()).unwrap_or_default();
        let (values, spellings) = (texts(column.values()), texts(column.spellings()));
        Attribute {
            name: column.name(),
            kind,
            quantity: column.quantity(),
            values,
            spellings,
            codes: codes(column.codes()),
        }
    }

    fn take(&self, column: CodedArray) -> Attribute {
        let attribute = self.copy(&column);
        self.release(&column.codes());
        self.release(&column.values());
        attribute
    }

    fn take_times(&self, column: TimeArrays) -> Times {
        let times = Times {
            micros: column.micros().to_vec(),
            nanos: codes(column.nanos()),
            whole_days: codes(column.whole_days()),
        };
        self.release(&column.micros());
        times
    }
}
