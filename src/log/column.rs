//! Dictionary-coded columns: each distinct text is kept once, and each row holds a number as narrow as will do.

use chrono::{DateTime, NaiveDate, NaiveDateTime};
use serde::{Deserialize, Serialize};

/// One number for each row. Rows past the end read as 0, so a column need not be padded.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Codes {
    /// Codes below 256.
    Narrow(Vec<u8>),
    /// Codes below 65,536.
    Medium(Vec<u16>),
    /// Any codes.
    Wide(Vec<u32>),
}

impl Default for Codes {
    fn default() -> Self {
        Self::Narrow(Vec::new())
    }
}

impl Codes {
    /// Stores `codes`, none of which exceeds `largest`.
    pub fn collect(largest: usize, codes: impl Iterator<Item = u32>) -> Self {
        match largest {
            0..=0xff => Self::Narrow(codes.map(|code| code as u8).collect()),
            0x100..=0xffff => Self::Medium(codes.map(|code| code as u16).collect()),
            _ => Self::Wide(codes.collect()),
        }
    }

    /// The codes of `rows`, in that order.
    pub fn gather(&self, rows: &[u32]) -> Self {
        fn of<Code: Copy + Default>(codes: &[Code], rows: &[u32]) -> Vec<Code> {
            rows.iter().map(|&row| codes.get(row as usize).copied().unwrap_or_default()).collect()
        }
        match self {
            Self::Narrow(codes) => Self::Narrow(of(codes, rows)),
            Self::Medium(codes) => Self::Medium(of(codes, rows)),
            Self::Wide(codes) => Self::Wide(of(codes, rows)),
        }
    }

    /// Whether no row has been given a code.
    pub fn is_empty(&self) -> bool {
        matches!(self, Self::Narrow(codes) if codes.is_empty())
    }

    /// The code of `row`.
    #[inline]
    pub fn get(&self, row: usize) -> u32 {
        match self {
            Self::Narrow(codes) => codes.get(row).map_or(0, |&code| code.into()),
            Self::Medium(codes) => codes.get(row).map_or(0, |&code| code.into()),
            Self::Wide(codes) => codes.get(row).map_or(0, |&code| code),
        }
    }
}

/// The type that the file declares for an attribute, or that its values have. A few of them may be of another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub enum AttributeKind {
    /// Text.
    #[default]
    String,
    /// Whole numbers.
    Int,
    /// Any numbers.
    Float,
    /// Dates with times.
    Date,
    /// True or false.
    Boolean,
    /// Universally unique ids.
    Id,
}

/// The date that `text` spells in ISO 8601, as its own clock shows it.
pub fn iso_date(text: &str) -> Option<NaiveDateTime> {
    if let Ok(time) = DateTime::parse_from_rfc3339(text) {
        return Some(time.naive_local());
    }
    let day = || text.parse::<NaiveDate>().ok().map(NaiveDateTime::from);
    text.replacen(' ', "T", 1).parse().ok().or_else(day)
}

/// A named column with a text, or nothing, for each event or each case.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Attribute {
    /// The column's heading or the attribute's key.
    pub name: String,
    /// Its type.
    pub kind: AttributeKind,
    /// Whether its numbers are quantities or codes, if the user or their spelling says so.
    pub quantity: Option<bool>,
    /// The distinct values, in the file's order. Code `n` stands for `values[n - 1]`.
    pub values: Vec<String>,
    /// How the file spells each value, if numbers or dates were brought into standard form; else empty.
    pub spellings: Vec<String>,
    /// Each row's code; 0 where it has no value.
    pub codes: Codes,
}

impl Attribute {
    /// Codes a column of texts.
    pub fn from_texts<'a>(name: &str, texts: impl IntoIterator<Item = Option<&'a str>>) -> Self {
        let mut values = Vec::new();
        let mut known = rustc_hash::FxHashMap::default();
        let mut code_of = |text: &'a str| {
            *known.entry(text).or_insert_with(|| {
                values.push(text.to_owned());
                values.len() as u32
            })
        };
        let codes = Codes::Wide(texts.into_iter().map(|text| text.map_or(0, &mut code_of)).collect());
        Self { name: name.to_owned(), values, codes, ..Self::default() }
    }

    /// The index in `values` of the value of `row`.
    #[inline]
    pub fn code(&self, row: usize) -> Option<usize> {
        (self.codes.get(row) as usize).checked_sub(1)
    }

    /// The finite number that a value stands for. That of a date is in milliseconds since 1970, by its own clock.
    pub fn number(&self, value: &str) -> Option<f64> {
        if self.kind == AttributeKind::Date {
            return iso_date(value).map(|time| time.and_utc().timestamp_millis() as f64);
        }
        value.trim().parse().ok().filter(|number: &f64| number.is_finite())
    }

    /// The value of `row`.
    pub fn get(&self, row: usize) -> Option<&str> {
        self.code(row).map(|code| self.values[code].as_str())
    }
}
