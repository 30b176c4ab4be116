//! How values cross between Rust and JavaScript.

use crate::json;
use crate::log::Variants;
use crate::model::saved::{Model, SavedAutomaton, VERSION};
use js_sys::{Array, Uint8Array};
use serde::de::{DeserializeOwned, Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::{Map, Number, Value};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;
use web_sys::Blob;

// The generator knows no type aliases.
#[wasm_bindgen(typescript_custom_section)]
const ALIASES: &str = "
export type TaskId = number;
export type Tokens = Place[];
export type Condition = TaskId[][];
";

/// What a binding returns. A type that borrows is named with `'static` here.
pub type Answer<T> = Result<Ts<T>, JsError>;

/// `Named` is `T` but for its lifetime.
pub fn to_js<T: Serialize + Tsify, Named: Tsify<JsType = T::JsType>>(value: &T) -> Answer<Named> {
    let serializer = serde_wasm_bindgen::Serializer::json_compatible().serialize_bytes_as_arrays(false);
    Ok(Ts::new_unchecked(value.serialize(&serializer)?))
}

pub fn each_to_js<T: Serialize + Tsify, Named: Tsify<JsType = T::JsType>>(
    values: &[T],
) -> Result<Vec<Ts<Named>>, JsError> {
    values.iter().map(to_js).collect()
}

pub fn from_js<T: DeserializeOwned + Tsify>(value: Ts<T>) -> Result<T, JsError> {
    Ok(json::read(whole(value.into())?)?)
}

pub fn model_from_js(model: Ts<Model>) -> Result<Model, JsError> {
    let model = JsValue::from(model);
    if let Some(automaton) = undamaged_automaton(&model) {
        return Ok(automaton);
    }
    Model::from_json(whole(model)?).map_err(|error| JsError::new(&format!("The model {error}.")))
}

/// An automaton can have tens of thousands of arcs, and is read several times as fast as a struct. Only the slower way
/// can say what is wrong with one.
fn undamaged_automaton(model: &JsValue) -> Option<Model> {
    js_sys::Reflect::get(model, &"kind".into()).ok().filter(|kind| kind == "automaton")?;
    let automaton = serde_wasm_bindgen::from_value::<SavedAutomaton>(model.clone()).ok();
    automaton.filter(|saved| saved.version <= VERSION).map(Model::Automaton).filter(|model| model.check().is_ok())
}

/// Variants travel between workers as postcard bytes. None stand for no log.
pub fn variants_from_bytes(bytes: Option<Vec<u8>>) -> Result<Variants, JsError> {
    Ok(bytes.as_deref().map(postcard::from_bytes).transpose()?.unwrap_or_default())
}

/// A file of `parts`. Each leaves the core's memory before the next is written.
pub fn blob(parts: impl IntoIterator<Item = String>) -> Result<Blob, JsValue> {
    let one = |part: String| Blob::new_with_u8_array_sequence(&Array::of1(&Uint8Array::from(part.as_bytes())));
    Blob::new_with_blob_sequence(&parts.into_iter().map(one).collect::<Result<Array, _>>()?.into())
}

/// All of a value. Reading a struct directly would look up the fields that it has, and pass over a misspelt one.
pub fn whole(value: JsValue) -> Result<Value, JsError> {
    let read: Result<Whole, _> = serde_path_to_error::deserialize(serde_wasm_bindgen::Deserializer::from(value));
    read.map(|whole| whole.0).map_err(|error| JsError::new(&error.to_string().replacen("Error: ", "", 1)))
}

/// Unlike a `Value`, it has no fields that are undefined or null, and does not take NaN for null.
struct Whole(Value);

impl<'de> Deserialize<'de> for Whole {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(WholeVisitor).map(Self)
    }
}

struct WholeVisitor;

impl<'de> Visitor<'de> for WholeVisitor {
    type Value = Value;

    fn expecting(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str("plain data")
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_i64<E>(self, value: i64) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_f64<E: Error>(self, value: f64) -> Result<Value, E> {
        let number = Number::from_f64(value.clamp(f64::MIN, f64::MAX));
        number.map(Value::Number).ok_or_else(|| E::custom("found NaN, expected a number"))
    }

    fn visit_str<E>(self, value: &str) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Value, A::Error> {
        std::iter::from_fn(|| items.next_element().transpose()).map(|item| item.map(|Whole(item)| item)).collect()
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Value, A::Error> {
        let mut fields = Map::new();
        while let Some((name, Whole(value))) = entries.next_entry()? {
            if !value.is_null() {
                fields.insert(name, value);
            }
        }
        Ok(fields.into())
    }
}
