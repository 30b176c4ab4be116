//! What cases can be grouped by.
//!
//! Most dimensions put each case in one group. Activities, people and other attributes that change within a case put
//! each event in one, and a case is then in all the groups of its events.

use super::period::Period;
use crate::analysis::attributes::Column;
use crate::analysis::filter::{Bounds, Rule};
use crate::analysis::histogram::number_bins;
use crate::analysis::measure::{CaseMeasure, givers};
use crate::analysis::{Selection, ranked};
use crate::log::AttributeKind;
use serde::{Deserialize, Serialize};
use std::borrow::Cow;

const MOST_RANGES: usize = 10;

/// Stands for the key of an event that is in no group.
pub(in crate::analysis) const NO_KEY: u32 = u32::MAX;

/// A way to group cases.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[allow(missing_docs)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub enum Dimension {
    /// Its values. Quantities go by a case's first number, in round ranges, and dates by its month.
    Attribute(String),
    /// A case's first number, in the ranges that begin at these bounds.
    Ranges {
        attribute: String,
        bounds: Vec<f64>,
    },
    Activity,
    /// Who did an event.
    Resource,
    /// Who had the case before, for the events at which it changes hands.
    HandedBy,
    /// Numbered from the commonest.
    Variant,
    Start(Period),
    End(Period),
}

/// One group of a dimension.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Group {
    /// The dimension.
    pub by: Dimension,
    /// The group's name. None for the cases that have no value.
    #[serde(default)]
    pub key: Option<String>,
}

/// Is given a case and its events, and appends each event's key.
type EventKeys<'a> = Box<dyn Fn(usize, &[usize], &mut Vec<u32>) + 'a>;

enum Keys<'a> {
    /// By the cases' numbers in the log.
    OfCases(Vec<u32>),
    OfEvents(EventKeys<'a>),
}

/// What a dimension's keys stand for. The key after the last is for the cases that have no value.
pub(in crate::analysis) enum Names {
    Activities,
    /// Of the attribute of this name.
    Values(String),
    /// The index of each among the projection's variants.
    Variants(Vec<usize>),
    /// The number of the first, and how many there are.
    Periods(Period, i64, usize),
    /// Of an attribute, with the bounds between them.
    Ranges(String, Vec<f64>),
}

impl Names {
    /// Whether the groups have an order of their own.
    pub fn is_ordered(&self) -> bool {
        matches!(self, Self::Periods(..) | Self::Ranges(..))
    }

    /// Gives any key's name.
    pub fn namer<'a>(&'a self, selection: &'a Selection) -> impl Fn(u32) -> Option<Cow<'a, str>> {
        let texts = match self {
            Self::Values(name) => {
                Column::named(&selection.log, name).map_or(&[][..], |column| &column.attribute.values)
            }
            _ => selection.log.activities(),
        };
        move |key| match (self, key as usize) {
            (Self::Activities | Self::Values(_), key) => texts.get(key).map(Cow::from),
            (Self::Variants(_), key) => Some(format!("Variant {}", key + 1).into()),
            (&Self::Periods(period, first, count), key) => {
                (key < count).then(|| period.name(first + key as i64).into())
            }
            (Self::Ranges(_, bounds), key) => Some(Cow::Owned(match range(bounds, key)? {
                Bounds { at_least: Some(from), under: Some(to), .. } => format!("{from} to under {to}"),
                Bounds { at_least: Some(from), .. } => format!("{from} or more"),
                Bounds { under: Some(to), .. } => format!("under {to}"),
                _ => "any".into(),
            })),
        }
    }
}

fn range(bounds: &[f64], key: usize) -> Option<Bounds> {
    let [at_least, under] = [key.wrapping_sub(1), key].map(|index| bounds.get(index).copied());
    (key <= bounds.len()).then(|| Bounds { at_least, under, ..Bounds::default() })
}

/// A dimension on one selection.
pub(in crate::analysis) struct Grouping<'a> {
    pub names: Names,
    /// The number of keys, with that for no value.
    pub count: usize,
    keys: Keys<'a>,
}

impl<'a> Grouping<'a> {
    /// None if the log lacks the attribute.
    pub fn new(dimension: &Dimension, selection: &'a Selection) -> Option<Self> {
        let log = &*selection.log;
        Some(match dimension {
            Dimension::Attribute(name) => match Column::named(log, name)? {
                column if column.attribute.kind == AttributeKind::Date => {
                    let date = column.first_number(selection);
                    Self::periods(selection, Period::Month, &|case| {
                        Some(Period::Month.number((date(case)? * 1e3) as i64))
                    })
                }
                column if column.is_numeric() => Self::ranges(selection, column, None),
                column => Self::values(selection, column),
            },
            Dimension::Ranges { attribute, bounds } => {
                Self::ranges(selection, Column::named(log, attribute)?, Some(bounds))
            }
            Dimension::Activity => {
                let keys: EventKeys =
                    Box::new(|_, events, out| out.extend(events.iter().map(|&event| u32::from(log.activity(event)))));
                Self { names: Names::Activities, count: log.activities().len() + 1, keys: Keys::OfEvents(keys) }
            }
            Dimension::Resource => Self::values(selection, selection.resource()?),
            Dimension::HandedBy => {
                let column = selection.resource()?;
                let (names, count) = (Names::Values(column.name.to_string()), column.attribute.values.len() + 1);
                let keys: EventKeys = Box::new(move |case, events, out| {
                    out.extend(givers(&column, case, events).map(|giver| giver.map_or(NO_KEY, |code| code as u32)));
                });
                Self { names, count, keys: Keys::OfEvents(keys) }
            }
            Dimension::Variant => {
                let counts = selection.counts();
                let (order, mut ranks) = (ranked(0..counts.len(), |variant| counts[variant].into()), counts);
                order.iter().zip(0..).for_each(|(&variant, rank)| ranks[variant] = rank);
                let key = |case| Some(ranks[selection.variant(case)] as usize);
                Self::of_cases(selection, order.len(), Names::Variants(order), &key)
            }
            &Dimension::Start(period) | &Dimension::End(period) => {
                let at_end = matches!(dimension, Dimension::End(_));
                Self::periods(selection, period, &|case| period.of_case(selection, case, at_end))
            }
        })
    }

    fn of_cases(selection: &Selection, count: usize, names: Names, key: &dyn Fn(usize) -> Option<usize>) -> Self {
        let mut keys = vec![0; selection.log.cases()];
        selection.cases().for_each(|case| keys[case] = key(case).unwrap_or(count) as u32);
        Self { names, count: count + 1, keys: Keys::OfCases(keys) }
    }

    fn values(selection: &'a Selection, column: Column<'a>) -> Self {
        let (names, count) = (Names::Values(column.name.to_string()), column.attribute.values.len());
        if column.is_steady(&selection.log) {
            return Self::of_cases(selection, count, names, &|case| column.codes(selection, case).next());
        }
        let keys: EventKeys = Box::new(move |_, events, out| {
            out.extend(events.iter().map(|&event| column.attribute.codes.get(event).wrapping_sub(1)));
            if out.iter().all(|&key| key == NO_KEY) {
                out.fill(count as u32);
            }
        });
        Self { names, count: count + 1, keys: Keys::OfEvents(keys) }
    }

    fn ranges(selection: &'a Selection, column: Column<'a>, given: Option<&[f64]>) -> Self {
        let (name, number) = (column.name.to_string(), column.clone().first_number(selection));
        let bounds: Vec<f64> = match given {
            Some(given) => {
                ranked(0..given.len(), |index| -given[index]).into_iter().map(|index| given[index]).collect()
            }
            None => {
                let bins = number_bins(&column.first_numbers(selection), MOST_RANGES);
                bins.iter().map(|bin| bin.from).chain(bins.last().and_then(|bin| bin.to)).collect()
            }
        };
        let key = |case| number(case).map(|number| bounds.partition_point(|&bound| bound <= number));
        Self::of_cases(selection, bounds.len() + 1, Names::Ranges(name, bounds.clone()), &key)
    }

    fn periods(selection: &Selection, period: Period, number: &dyn Fn(usize) -> Option<i64>) -> Self {
        let mut numbers = vec![None; selection.log.cases()];
        selection.cases().for_each(|case| numbers[case] = number(case));
        let first = numbers.iter().flatten().copied().min().unwrap_or(0);
        let count = numbers.iter().flatten().max().map_or(0, |last| (last - first) as usize + 1);
        let key = |case: usize| numbers[case].map(|number| (number - first) as usize);
        Self::of_cases(selection, count, Names::Periods(period, first, count), &key)
    }

    /// Whether a case can be in several groups.
    pub fn is_of_events(&self) -> bool {
        matches!(self.keys, Keys::OfEvents(_))
    }

    /// Puts in `keys` that of each of the case's `events`. Given no events, a dimension of cases gives the case's.
    pub fn keys(&self, case: usize, events: Option<&[usize]>, keys: &mut Vec<u32>) {
        keys.clear();
        match &self.keys {
            Keys::OfCases(all) => keys.resize(events.map_or(1, <[usize]>::len), all[case]),
            Keys::OfEvents(append) => append(case, events.unwrap_or_default(), keys),
        }
    }

    /// The group of `key`, as a filter names it.
    pub fn group(&self, by: &Dimension, key: u32, selection: &Selection) -> Group {
        Group { by: by.clone(), key: self.names.namer(selection)(key).map(String::from) }
    }

    /// The plainest rule for the cases in the group of `key`.
    pub fn rule(&self, by: &Dimension, key: u32, selection: &Selection) -> Rule {
        let group = self.group(by, key, selection);
        match (&self.names, group.key.clone()) {
            (Names::Activities, Some(name)) => Rule::Contains(vec![name]),
            (Names::Values(name), Some(value)) if *by != Dimension::HandedBy => {
                Rule::Attribute { name: name.clone(), values: vec![value] }
            }
            (Names::Variants(order), _) if (key as usize) < order.len() => {
                let names = selection.names(selection.projection.variants.get(order[key as usize]).trace);
                Rule::Variants(vec![names.into_iter().map(String::from).collect()])
            }
            (Names::Ranges(name, bounds), Some(_)) => Rule::Measure {
                of: CaseMeasure::Attribute(name.clone()),
                range: range(bounds, key as usize).unwrap_or_default(),
            },
            _ => Rule::Group(vec![group]),
        }
    }
}

/// Whether each selected case is in all of `groups` at once, by the cases' numbers in the log.
pub(in crate::analysis) fn in_groups(selection: &Selection, groups: &[Group]) -> Vec<bool> {
    let mut meets = vec![false; selection.log.cases()];
    let groupings: Option<Vec<_>> = groups.iter().map(|group| Grouping::new(&group.by, selection)).collect();
    let Some(groupings) = groupings else { return meets };
    let is_wanted = |(group, grouping): (&Group, &Grouping)| {
        let name = grouping.names.namer(selection);
        (0..grouping.count as u32).map(|key| name(key).as_deref() == group.key.as_deref()).collect()
    };
    let wanted: Vec<Vec<bool>> = groups.iter().zip(&groupings).map(is_wanted).collect();
    let by_events = groupings.iter().any(Grouping::is_of_events);
    let (mut events, mut keys, mut fitting) = (Vec::new(), Vec::new(), Vec::new());
    for case in selection.cases() {
        selection.list_events(case, &mut events);
        fitting.clear();
        fitting.resize(if by_events { events.len() } else { 1 }, true);
        for (grouping, wanted) in groupings.iter().zip(&wanted) {
            grouping.keys(case, by_events.then_some(&events), &mut keys);
            fitting.iter_mut().zip(&keys).for_each(|(fits, &key)| *fits &= wanted.get(key as usize) == Some(&true));
        }
        meets[case] = fitting.contains(&true);
    }
    meets
}
