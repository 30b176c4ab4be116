//! Attributes seen by case: a case has a value if it, or any of its events, has it.

use super::selection::Selection;
use super::spread::Weighted;
use crate::log::{Attribute, AttributeKind, EventLog};
use serde::Serialize;
use std::borrow::Cow;

/// Numbers with no more distinct values than this are treated as categories.
const FEW_VALUES: usize = 8;

/// An attribute of cases or of events.
pub(super) struct Column<'a> {
    /// The attribute's, after `case:` if events have one of the same name.
    pub name: Cow<'a, str>,
    pub attribute: &'a Attribute,
    of_case: bool,
}

impl<'a> Column<'a> {
    pub fn all(log: &'a EventLog) -> impl Iterator<Item = Self> {
        let of_cases = log.case_attributes().iter().map(|attribute| {
            let shared = log.event_attributes().iter().any(|other| other.name == attribute.name);
            let name = if shared { format!("case:{}", attribute.name).into() } else { attribute.name.as_str().into() };
            Self { name, attribute, of_case: true }
        });
        let of_events = log.event_attributes().iter();
        of_cases.chain(of_events.map(|attribute| Self {
            name: attribute.name.as_str().into(),
            attribute,
            of_case: false,
        }))
    }

    pub fn named(log: &'a EventLog, name: &str) -> Option<Self> {
        Self::all(log).find(|column| column.name == name)
    }

    /// The indices of the case's values, with repeats.
    pub fn codes(&self, selection: &Selection, case: usize) -> impl Iterator<Item = usize> {
        let rows = if self.of_case { case..case + 1 } else { selection.log.case_events(case) };
        rows.filter_map(|row| self.attribute.code(row).filter(|_| self.of_case || selection.shows(row)))
    }

    /// Whether its values are numbers, but for a few such as `nan`.
    fn has_numbers(&self) -> bool {
        match self.attribute.kind {
            AttributeKind::Int | AttributeKind::Float => true,
            AttributeKind::String => self.attribute.values.iter().all(|value| self.attribute.number(value).is_some()),
            _ => false,
        }
    }

    /// Whether its values are quantities.
    pub fn is_numeric(&self) -> bool {
        self.attribute.quantity.unwrap_or_else(|| self.attribute.values.len() > FEW_VALUES && self.has_numbers())
    }

    /// For each value, the selected cases that have it.
    pub fn cases_by_value(&self, selection: &Selection) -> Vec<u32> {
        let mut counts = vec![0; self.attribute.values.len()];
        let mut last_case = vec![usize::MAX; counts.len()];
        for case in selection.cases() {
            for code in self.codes(selection, case) {
                if std::mem::replace(&mut last_case[code], case) != case {
                    counts[code] += selection.log.weight(case);
                }
            }
        }
        counts
    }

    /// Each selected case's first number.
    pub fn first_numbers(&self, selection: &Selection) -> Vec<Weighted> {
        let numbers: Vec<Option<f64>> =
            self.attribute.values.iter().map(|value| self.attribute.number(value)).collect();
        let mut cases = vec![0; numbers.len()];
        for case in selection.cases() {
            if let Some(code) = self.codes(selection, case).find(|&code| numbers[code].is_some()) {
                cases[code] += selection.log.weight(case);
            }
        }
        numbers
            .into_iter()
            .zip(cases)
            .filter_map(|(number, cases)| number.filter(|_| cases > 0).map(|n| (n, cases)))
            .collect()
    }
}

/// What a filter's editor needs to know of an attribute.
#[derive(Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct AttributeSummary<'a> {
    /// Its name in filters.
    pub name: Cow<'a, str>,
    /// Whether its values are quantities.
    pub numeric: bool,
    /// What a range of its values would be of, if it can have one.
    pub scale: Option<Scale>,
}

/// What ordered values are.
#[derive(Debug, Serialize)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub enum Scale {
    Numbers,
    Dates,
}

/// The log's attributes.
pub fn attributes(log: &EventLog) -> Vec<AttributeSummary<'_>> {
    let scale = |column: &Column| match column.attribute.kind {
        AttributeKind::Date => Some(Scale::Dates),
        _ => column.has_numbers().then_some(Scale::Numbers),
    };
    Column::all(log)
        .map(|column| AttributeSummary { numeric: column.is_numeric(), scale: scale(&column), name: column.name })
        .collect()
}

/// The names of those whose values are dates.
pub fn of_dates(log: &EventLog) -> Vec<String> {
    Column::all(log).filter(|column| column.attribute.kind == AttributeKind::Date).map(|c| c.name.into()).collect()
}

/// A value of an attribute.
#[derive(Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct AttributeValue<'a> {
    /// Its text.
    pub value: &'a str,
    /// The cases that have it.
    pub cases: u32,
}

/// The `limit` commonest values of an attribute that contain `search`.
pub fn values<'a>(selection: &'a Selection, name: &str, search: &str, limit: usize) -> Vec<AttributeValue<'a>> {
    let Some(column) = Column::named(&selection.log, name) else { return Vec::new() };
    let (texts, counts) = (&column.attribute.values, column.cases_by_value(selection));
    let search = search.to_lowercase();
    let found = (0..texts.len()).filter(|&code| counts[code] > 0 && texts[code].to_lowercase().contains(&search));
    let ranked = super::ranked(found, |code| counts[code].into());
    ranked.into_iter().take(limit).map(|code| AttributeValue { value: &texts[code], cases: counts[code] }).collect()
}
