//! Attributes seen by case: a case has a value if it, or any of its events, has it.

use super::lists::Page;
use super::selection::Selection;
use super::spread::Weighted;
use crate::log::{Attribute, AttributeKind, EventLog};
use serde::Serialize;
use std::borrow::Cow;
use std::cell::OnceCell;

/// Numbers with no more distinct values than this are treated as categories.
const FEW_VALUES: usize = 8;

/// What the column of people is called, in small letters alone and with the surest first. Roles and teams come last.
#[rustfmt::skip]
const RESOURCE_NAMES: [&str; 34] = [
    "orgresource", "resource", "resourceid", "resourcename", "originator", "performer", "performedby", "user", "username",
    "userid", "agent", "agentname", "agentid", "employee", "employeeid", "worker", "person", "actor", "operator", "staff",
    "assignee", "assignedto", "changedby", "ressource", "bearbeiter", "benutzer", "medewerker", "usuario", "utilisateur",
    "orgrole", "role", "orggroup", "team", "department",
];

/// An attribute of cases or of events.
#[derive(Clone)]
pub(super) struct Column<'a> {
    /// The attribute's, after `case:` if events have one of the same name.
    pub name: Cow<'a, str>,
    pub attribute: &'a Attribute,
    pub of_case: bool,
    is_steady: OnceCell<bool>,
}

impl<'a> Column<'a> {
    pub fn all(log: &'a EventLog) -> impl Iterator<Item = Self> {
        let of_cases = log.case_attributes().iter().map(|attribute| {
            let shared = log.event_attributes().iter().any(|other| other.name == attribute.name);
            let name = if shared { format!("case:{}", attribute.name).into() } else { attribute.name.as_str().into() };
            Self { name, attribute, of_case: true, is_steady: OnceCell::new() }
        });
        let of_events = log.event_attributes().iter();
        of_cases.chain(of_events.map(|attribute| Self {
            name: attribute.name.as_str().into(),
            attribute,
            of_case: false,
            is_steady: OnceCell::new(),
        }))
    }

    pub fn named(log: &'a EventLog, name: &str) -> Option<Self> {
        Self::all(log).find(|column| column.name == name)
    }

    /// Whether no case has two values. It then describes the case, even if only one event carries it.
    pub fn is_steady(&self, log: &EventLog) -> bool {
        self.of_case || *self.is_steady.get_or_init(|| (0..log.cases()).all(|case| self.is_steady_in(log, case)))
    }

    #[inline(never)]
    fn is_steady_in(&self, log: &EventLog, case: usize) -> bool {
        let mut codes = log.case_events(case).filter_map(|event| self.attribute.code(event));
        codes.next().is_none_or(|first| codes.all(|code| code == first))
    }

    /// The index of the value of an event of `case`.
    #[inline]
    pub fn code(&self, case: usize, event: usize) -> Option<usize> {
        self.attribute.code(if self.of_case { case } else { event })
    }

    /// The indices of the case's values, with repeats. Trimming leaves a case what describes it.
    pub fn codes(&self, selection: &Selection, case: usize) -> impl Iterator<Item = usize> {
        let rows = match self.of_case {
            true => case..case + 1,
            false if selection.is_trimmed() && self.is_steady(&selection.log) => selection.log.case_events(case),
            false => selection.untrimmed(case),
        };
        rows.filter_map(|row| self.attribute.code(row).filter(|_| self.of_case || selection.shows(row)))
    }

    /// Whether its values are numbers, but for a few such as `nan`.
    pub fn has_numbers(&self) -> bool {
        match self.attribute.kind {
            AttributeKind::Int | AttributeKind::Float => true,
            AttributeKind::String => self.attribute.values.iter().all(|value| self.attribute.number(value).is_some()),
            _ => false,
        }
    }

    /// If its name says that it holds people, how surely: 0 is the surest.
    pub fn resource_rank(&self) -> Option<usize> {
        let letters: String = self.name.to_ascii_lowercase().chars().filter(char::is_ascii_alphabetic).collect();
        RESOURCE_NAMES.iter().position(|&name| name == letters)
    }

    /// Whether its values are quantities. People's numbers are not.
    pub fn is_numeric(&self) -> bool {
        let is_varied = self.attribute.values.len() > FEW_VALUES;
        self.attribute.quantity.unwrap_or_else(|| is_varied && self.resource_rank().is_none() && self.has_numbers())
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

    /// Gives any case's first number.
    pub fn first_number(self, selection: &'a Selection) -> impl Fn(usize) -> Option<f64> {
        let numbers: Vec<_> = self.attribute.values.iter().map(|value| self.attribute.number(value)).collect();
        move |case| self.codes(selection, case).find_map(|code| numbers[code])
    }

    /// Those of all selected cases.
    pub fn first_numbers(self, selection: &'a Selection) -> Vec<Weighted> {
        let number = self.first_number(selection);
        selection.cases().filter_map(|case| Some((number(case)?, selection.log.weight(case)))).collect()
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

/// The `count` commonest of an attribute's values that contain `search`.
pub fn values<'a>(selection: &'a Selection, name: &str, search: &str, count: usize) -> Page<AttributeValue<'a>> {
    let Some(column) = Column::named(&selection.log, name) else { return Page { total: 0, rows: Vec::new() } };
    let (texts, counts) = (&column.attribute.values, column.cases_by_value(selection));
    let search = search.to_lowercase();
    let found = (0..texts.len()).filter(|&code| counts[code] > 0 && texts[code].to_lowercase().contains(&search));
    let ranked = super::ranked(found, |code| counts[code].into());
    let rows = ranked.iter().take(count).map(|&code| AttributeValue { value: &texts[code], cases: counts[code] });
    Page { total: ranked.len(), rows: rows.collect() }
}
