//! Reads what users wrote or saved as JSON, and says in plain words which field is wrong.

use serde::de::DeserializeOwned;
use serde_json::Value;

/// What serde expects, as a user would say it.
const PLAIN_WORDS: [(&str, &str); 13] = [
    ("invalid type: ", "found "),
    ("invalid value: ", "found "),
    ("found sequence", "found a list"),
    ("found map", "found an object"),
    ("found floating point", "found the number"),
    ("found integer", "found the number"),
    ("found string", "found the text"),
    ("expected a sequence", "expected a list"),
    ("expected a string", "expected a text"),
    ("expected f64", "expected a number"),
    ("expected u16", "expected a whole number from 0 to 65535"),
    ("expected u32", "expected a whole number from 0 to 4294967295"),
    ("expected u64", "expected a whole number from 0"),
];

/// A field whose value cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{field}{}{problem}", if field.is_empty() { "" } else { ": " })]
pub struct BadField {
    /// The way to it, such as `tasks[2].context`. Empty for the whole value.
    pub field: String,
    /// What is wrong with it.
    pub problem: String,
}

/// Fails with `problem` at the `field`, unless the value there is `right`.
pub fn require(right: bool, field: impl std::fmt::Display, problem: &str) -> Result<(), BadField> {
    if right { Ok(()) } else { Err(BadField { field: field.to_string(), problem: problem.to_owned() }) }
}

/// Converts `value`.
pub fn read<T: DeserializeOwned>(value: Value) -> Result<T, BadField> {
    serde_path_to_error::deserialize(value).map_err(|error| {
        let field = if error.path().iter().len() == 0 { String::new() } else { error.path().to_string() };
        let words = error.into_inner().to_string().replace("expected usize", "expected u32");
        let words = words
            .split_once("expected struct ")
            .map_or(words.clone(), |(found, _)| format!("{found}expected an object"));
        BadField { field, problem: PLAIN_WORDS.iter().fold(words, |words, (term, plain)| words.replace(term, plain)) }
    })
}

/// Why a saved model or project cannot be opened. Each message follows the file's name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unreadable {
    /// It is some other JSON.
    #[error("is not a {0} saved by Traceflock: it lacks a \"kind\" and a \"version\"")]
    Foreign(&'static str),
    /// Its format is not known yet.
    #[error("was saved by a newer Traceflock (format {0}; this one reads {1})")]
    Newer(u64, u32),
    /// A field is wrong.
    #[error("is damaged: {0}")]
    Damaged(#[from] BadField),
}

/// The `kind` of a saved file, once its `version` is known to be at most `newest`.
pub fn kind_of<'a>(saved: &'a Value, what: &'static str, newest: u32) -> Result<&'a str, Unreadable> {
    let (kind, version) = saved["kind"].as_str().zip(saved["version"].as_u64()).ok_or(Unreadable::Foreign(what))?;
    if version > newest.into() { Err(Unreadable::Newer(version, newest)) } else { Ok(kind) }
}
