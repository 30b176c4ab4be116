//! Filters. They name activities and attributes by their text, so a saved one applies to next month's log too.
//!
//! A rule about activities alone is decided once for each variant, and one about an attribute once for each value.
//! Times are milliseconds since 1970 in UTC, and durations milliseconds.

use super::attributes::Column;
use super::breakdown::dimension::{Group, in_groups};
pub use super::followed_by::FollowedBy;
use super::measure::CaseMeasure;
use super::selection::Selection;
use super::stretch::Stretch;
use crate::bound::NoPaths;
use crate::bound::paths::Part;
use crate::log::{Activity, Attribute, millis};
use crate::model::saved::Model;
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

/// Keeps the cases that meet a rule, or the others.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Filter {
    /// What is asked of a case.
    pub rule: Rule,
    /// Keep what the rule would remove.
    #[serde(default)]
    pub invert: bool,
}

/// A range of numbers. Every bound that is given must hold.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default, deny_unknown_fields)]
#[allow(missing_docs)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Bounds {
    pub at_least: Option<f64>,
    pub over: Option<f64>,
    pub at_most: Option<f64>,
    pub under: Option<f64>,
}

impl Bounds {
    /// An unknown value lies only in the range without bounds.
    pub(super) fn hold(&self, value: Option<f64>) -> bool {
        let Some(value) = value else { return *self == Self::default() };
        self.at_least.is_none_or(|bound| value >= bound)
            && self.over.is_none_or(|bound| value > bound)
            && self.at_most.is_none_or(|bound| value <= bound)
            && self.under.is_none_or(|bound| value < bound)
    }
}

/// What a filter asks of a case.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[allow(missing_docs)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub enum Rule {
    /// Removes these activities' events, and no case unless nothing is left of it.
    Hide(Vec<String>),
    /// Removes the events before and after this stretch, and the cases that lack it. Inverted, it keeps those, whole.
    Trim(Stretch),
    /// It has one of these activities.
    Contains(Vec<String>),
    /// It begins with one of these.
    StartsWith(Vec<String>),
    /// It finishes with one of these.
    EndsWith(Vec<String>),
    /// It follows one of these traces.
    Variants(Vec<Vec<String>>),
    /// Its first and its last moment lie in these ranges.
    Period {
        #[serde(default)]
        start: Bounds,
        #[serde(default)]
        end: Bounds,
    },
    /// It lasts this long.
    Duration(Bounds),
    /// It, or one of its events, has one of these values.
    Attribute { name: String, values: Vec<String> },
    /// It, or one of its events, has a number or a date in this range.
    Number { name: String, range: Bounds },
    /// A measure of it is in this range.
    Measure { of: CaseMeasure, range: Bounds },
    /// It is in these groups of a breakdown: by one and the same event, where they are groups of events.
    Group(Vec<Group>),
    /// Whether it has reached something that ends a case.
    Ended(bool),
    /// One activity follows another.
    FollowedBy(FollowedBy),
    /// It does not fit this model.
    Deviates(Box<Model>),
    /// Its aligned run passes this part of this model.
    Passes { model: Box<Model>, part: Part },
}

pub(super) fn set_of(texts: &[String]) -> FxHashSet<&str> {
    texts.iter().map(String::as_str).collect()
}

impl From<Rule> for Filter {
    fn from(rule: Rule) -> Self {
        Self { rule, invert: false }
    }
}

impl Filter {
    /// What is left of `selection`.
    pub(super) fn apply(&self, selection: &Selection) -> Result<Selection, NoPaths> {
        let variants = &selection.projection.variants;
        let by_case = |test: &dyn Fn(usize) -> bool| selection.keep(&|case| test(case) != self.invert);
        let by_variant = |test: &dyn Fn(usize) -> bool| {
            let meets: Vec<bool> = (0..variants.len()).map(test).collect();
            by_case(&|case| meets[selection.variant(case)])
        };
        let marked = |names: &[String]| super::marked(&selection.log, names);
        let by_activity = |names: &[String], part: fn(&[Activity]) -> &[Activity]| {
            let marked = marked(names);
            by_variant(&|variant| part(variants.get(variant).trace).iter().any(|&a| marked[a]))
        };
        let by_value = |name: &str, test: &dyn Fn(&Attribute, usize) -> bool| {
            let Some(column) = Column::named(&selection.log, name) else { return by_case(&|_| false) };
            let meets: Vec<bool> =
                (0..column.attribute.values.len()).map(|code| test(column.attribute, code)).collect();
            by_case(&|case| column.codes(selection, case).any(|code| meets[code]))
        };
        Ok(match &self.rule {
            Rule::Hide(names) => {
                let marked = marked(names);
                selection.hide(|activity| marked[activity] != self.invert)
            }
            Rule::Trim(stretch) if !self.invert => selection.trim(stretch),
            Rule::Trim(stretch) => {
                let find = stretch.finder(&selection.log);
                by_variant(&|variant| find(variants.get(variant).trace).is_some())
            }
            Rule::Contains(names) => by_activity(names, |trace| trace),
            Rule::StartsWith(names) => by_activity(names, |trace| &trace[..trace.len().min(1)]),
            Rule::EndsWith(names) => by_activity(names, |trace| &trace[trace.len().saturating_sub(1)..]),
            Rule::Variants(traces) => {
                let numbered = |trace: &Vec<String>| trace.iter().map(|name| variants.activity(name)).collect();
                let traces = traces.iter().filter_map::<Vec<Activity>, _>(numbered);
                let wanted: FxHashSet<usize> = traces.filter_map(|trace| variants.position(&trace)).collect();
                by_variant(&|variant| wanted.contains(&variant))
            }
            Rule::Period { start, end } => by_case(&|case| {
                let (first, last) = selection.span(case).unzip();
                start.hold(first.map(millis)) && end.hold(last.map(millis))
            }),
            Rule::Duration(range) => by_case(&|case| range.hold(selection.duration(case))),
            Rule::Attribute { name, values } => {
                let wanted = set_of(values);
                let among =
                    |texts: &[String], code: usize| texts.get(code).is_some_and(|text| wanted.contains(&**text));
                by_value(name, &|column, code| among(&column.values, code) || among(&column.spellings, code))
            }
            Rule::Number { name, range } => {
                by_value(name, &|column, code| column.number(&column.values[code]).is_some_and(|n| range.hold(Some(n))))
            }
            Rule::Measure { of, range } => {
                let values = of.values(selection)?;
                by_case(&|case| values[case].is_some() && range.hold(values[case]))
            }
            Rule::Group(groups) => {
                let meets = in_groups(selection, groups);
                by_case(&|case| meets[case])
            }
            Rule::Ended(wanted) => by_case(&|case| selection.has_ended(case) == *wanted),
            Rule::FollowedBy(rule) => {
                let waits = rule.waits(selection);
                by_case(&|case| waits(case).is_some())
            }
            Rule::Deviates(model) => {
                let paths = selection.paths(model)?;
                by_variant(&|variant| !paths.fits(variant))
            }
            Rule::Passes { model, part } => {
                let paths = selection.paths(model)?;
                by_variant(&|variant| paths.passes(variant, part))
            }
        })
    }
}
