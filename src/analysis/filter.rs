//! Filters. They name activities and attributes by their text, so a saved one applies to next month's log too.
//!
//! A rule about activities alone is decided once for each variant, and one about an attribute once for each value.
//! Times are milliseconds since 1970 in UTC, and durations milliseconds.

use super::attributes::Column;
use super::selection::Selection;
use crate::bound::NoPaths;
use crate::bound::paths::{Part, Paths};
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
    fn hold(&self, value: Option<f64>) -> bool {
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
    /// One activity follows another.
    FollowedBy(FollowedBy),
    /// It does not fit this model.
    Deviates(Box<Model>),
    /// Its aligned run passes this part of this model.
    Passes { model: Box<Model>, part: Part },
}

/// Some `first` has a later `then`, and the wait from its end to the start of the next such event is in range.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[allow(missing_docs)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct FollowedBy {
    pub first: String,
    pub then: String,
    /// No event may lie between the two.
    #[serde(default)]
    pub directly: bool,
    #[serde(default)]
    pub wait: Bounds,
}

impl FollowedBy {
    /// For each case: none if it does not meet the rule, else the longest wait that does, if that is known.
    pub(super) fn waits<'a>(&'a self, selection: &'a Selection) -> impl Fn(usize) -> Option<Option<f64>> {
        let log = &selection.log;
        let [first, then] = [&self.first, &self.then].map(|name| activity(selection, name));
        move |case| {
            let (mut next, mut longest) = (None, None);
            for event in selection.events(case).rev() {
                let activity = Some(log.activity(event));
                if let Some(next) = next.filter(|_| activity == first) {
                    let wait = log.end(event).zip(log.start(next)).map(|(end, start)| selection.elapsed(end, start));
                    if self.wait.hold(wait) && Some(wait) > longest {
                        longest = Some(wait);
                    }
                }
                if activity == then || self.directly {
                    next = (activity == then).then_some(event);
                }
            }
            longest
        }
    }
}

fn activity(selection: &Selection, name: &str) -> Option<Activity> {
    selection.log.variants().activity(name)
}

fn set_of(texts: &[String]) -> FxHashSet<&str> {
    texts.iter().map(String::as_str).collect()
}

impl Filter {
    /// What is left of `selection`. `paths` aligns its variants with a model.
    pub(super) fn apply(
        &self,
        selection: &Selection,
        paths: impl FnOnce(&Model) -> Result<std::rc::Rc<Paths>, NoPaths>,
    ) -> Result<Selection, NoPaths> {
        let variants = &selection.projection.variants;
        let by_case = |test: &dyn Fn(usize) -> bool| selection.keep(&|case| test(case) != self.invert);
        let by_variant = |test: &dyn Fn(usize) -> bool| {
            let meets: Vec<bool> = (0..variants.len()).map(test).collect();
            by_case(&|case| meets[selection.variant(case)])
        };
        let marked = |names: &[String]| {
            let mut marked = vec![false; selection.log.activities().len()];
            names.iter().filter_map(|name| activity(selection, name)).for_each(|a| marked[a] = true);
            marked
        };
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
            Rule::Contains(names) => by_activity(names, |trace| trace),
            Rule::StartsWith(names) => by_activity(names, |trace| &trace[..trace.len().min(1)]),
            Rule::EndsWith(names) => by_activity(names, |trace| &trace[trace.len().saturating_sub(1)..]),
            Rule::Variants(traces) => {
                let numbered = |trace: &Vec<String>| trace.iter().map(|name| activity(selection, name)).collect();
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
            Rule::FollowedBy(rule) => {
                let waits = rule.waits(selection);
                by_case(&|case| waits(case).is_some())
            }
            Rule::Deviates(model) => {
                let paths = paths(model)?;
                by_variant(&|variant| !paths.fits(variant))
            }
            Rule::Passes { model, part } => {
                let paths = paths(model)?;
                by_variant(&|variant| paths.passes(variant, part))
            }
        })
    }

    /// The names and values in the rule that the log does not have, as when it was saved with another log.
    pub(super) fn unknown(&self, selection: &Selection) -> Vec<&String> {
        let activities = match &self.rule {
            Rule::Hide(names) | Rule::Contains(names) | Rule::StartsWith(names) | Rule::EndsWith(names) => {
                names.iter().collect()
            }
            Rule::Variants(traces) => traces.iter().flatten().collect(),
            Rule::FollowedBy(rule) => vec![&rule.first, &rule.then],
            Rule::Attribute { name, .. } | Rule::Number { name, .. } => {
                return match (Column::named(&selection.log, name), &self.rule) {
                    (None, _) => vec![name],
                    (Some(column), Rule::Attribute { values, .. }) => {
                        let mut missing = set_of(values);
                        column
                            .attribute
                            .values
                            .iter()
                            .chain(&column.attribute.spellings)
                            .for_each(|value| _ = missing.remove(value.as_str()));
                        values.iter().filter(|value| missing.contains(value.as_str())).collect()
                    }
                    _ => Vec::new(),
                };
            }
            _ => Vec::new(),
        };
        let mut named = FxHashSet::default();
        activities
            .into_iter()
            .filter(|name| activity(selection, name).is_none() && named.insert(name.as_str()))
            .collect()
    }
}
