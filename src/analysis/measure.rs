//! What can be measured of a case. Breakdowns, filters, lists, comparisons and the search for causes all take these.
//!
//! Some measures are sums over a case's events, so they can also be taken of a part of it, such as one person's events.

use super::NoAnswer;
use super::attributes::Column;
use super::filter::Filter;
use super::mentions::Mentions;
use super::selection::Selection;
use super::stretch::Stretch;
use crate::bound::NoPaths;
use crate::log::millis;
use serde::{Deserialize, Serialize};

/// A number for each case. Times are milliseconds.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub enum CaseMeasure {
    /// From its first start to its last end.
    #[default]
    Duration,
    /// The time before each event since all earlier ones ended, and that for which it was suspended.
    Waiting,
    /// The time that its events were worked on.
    Service,
    /// From the end of the stretch's first event to the start of its last.
    Between(Stretch),
    /// Its events.
    Events,
    /// Those of this activity.
    Count(String),
    /// Those of an activity that it has had before.
    Rework,
    /// Their waiting and service.
    ReworkTime,
    /// The events whose resource is another than the last one before them.
    Handovers,
    /// Its first number in this attribute.
    Attribute(String),
    /// 1 if it passes these filters, and otherwise 0.
    Passes(Vec<Filter>),
}

/// Is given a case and its events, and appends each event's amount, or NaN if that is unknown.
type Amounts<'a> = Box<dyn FnMut(usize, &[usize], &mut Vec<f64>) + 'a>;

/// A measure on one selection. Each closure is a function that browsers can optimise between two cases.
pub(super) enum Gauge<'a> {
    Whole(Box<dyn Fn(usize) -> Option<f64> + 'a>),
    Summed {
        amounts: Amounts<'a>,
        /// The sum of no amounts.
        blank: f64,
        /// The amounts of the case that was measured last.
        last: Vec<f64>,
    },
}

/// Adds two amounts. The sum is unknown only if both are.
#[inline]
pub(super) fn plus(sum: f64, amount: f64) -> f64 {
    match sum + amount {
        both if !both.is_nan() => both,
        _ if sum.is_nan() => amount,
        _ => sum,
    }
}

impl Gauge<'_> {
    /// NaN if it is unknown. `events` must be the case's, if the measure is summed.
    pub fn measure(&mut self, case: usize, events: &[usize]) -> f64 {
        match self {
            Self::Whole(value) => value(case).unwrap_or(f64::NAN),
            Self::Summed { amounts, blank, last } => {
                last.clear();
                amounts(case, events, last);
                let sum: f64 = last.iter().sum();
                if sum.is_nan() || last.is_empty() { last.iter().copied().fold(*blank, plus) } else { sum }
            }
        }
    }
}

impl CaseMeasure {
    /// Whether it is a duration.
    pub fn is_time(&self) -> bool {
        matches!(self, Self::Duration | Self::Waiting | Self::Service | Self::Between(_) | Self::ReworkTime)
    }

    /// The value of each selected case, by the cases' numbers in the log. Fails if the log lacks what it needs.
    pub fn checked_values(&self, selection: &Selection) -> Result<Vec<Option<f64>>, NoAnswer> {
        Mentions::of_measure(self).require(selection)?;
        Ok(self.values(selection)?)
    }

    /// The same for a filter, which must apply to any log.
    pub(super) fn values(&self, selection: &Selection) -> Result<Vec<Option<f64>>, NoPaths> {
        let (mut gauge, mut values, mut events) = (self.gauge(selection)?, vec![None; selection.log.cases()], vec![]);
        for case in selection.cases() {
            if matches!(gauge, Gauge::Summed { .. }) {
                selection.list_events(case, &mut events);
            }
            values[case] = Some(gauge.measure(case, &events)).filter(|value| !value.is_nan());
        }
        Ok(values)
    }

    pub(super) fn gauge<'a>(&self, selection: &'a Selection) -> Result<Gauge<'a>, NoPaths> {
        let (log, blank) = (&*selection.log, if self.is_time() { f64::NAN } else { 0.0 });
        let summed = |amounts: Amounts<'a>| Gauge::Summed { amounts, blank, last: Vec::new() };
        let unknown = || Gauge::Whole(Box::new(|_| None));
        let mut last_case = vec![usize::MAX; log.activities().len()];
        let mut is_repeat = move |case, event| std::mem::replace(&mut last_case[log.activity(event)], case) == case;
        Ok(match self {
            Self::Duration => Gauge::Whole(Box::new(|case| selection.duration(case))),
            Self::Waiting => summed(Box::new(|_, events, out| waits(selection, events, out))),
            Self::Service if !log.has_durations() => unknown(),
            Self::Service => summed(Box::new(|_, events, out| {
                out.extend(events.iter().map(|&event| selection.service(event).unwrap_or(f64::NAN)));
            })),
            Self::Between(stretch) => {
                let (find, variants) = (stretch.finder(log), &selection.projection.variants);
                let ends: Vec<_> = variants.iter().map(|variant| find(variant.trace)).collect();
                Gauge::Whole(Box::new(move |case| {
                    let (from, to) = ends[selection.variant(case)]?;
                    Some(
                        selection
                            .elapsed(log.end(selection.event(case, from)?)?, log.start(selection.event(case, to)?)?),
                    )
                }))
            }
            Self::Events => summed(Box::new(|_, events, out| out.resize(events.len(), 1.0))),
            Self::Count(name) => {
                let wanted = log.variants().activity(name);
                summed(Box::new(move |_, events, out| {
                    out.extend(events.iter().map(|&event| f64::from(Some(log.activity(event)) == wanted)));
                }))
            }
            Self::Rework => summed(Box::new(move |case, events, out| {
                out.extend(events.iter().map(|&event| f64::from(is_repeat(case, event))));
            })),
            Self::ReworkTime => summed(Box::new(move |case, events, out| {
                waits(selection, events, out);
                for (&event, time) in events.iter().zip(out) {
                    *time = match is_repeat(case, event) {
                        true if log.has_durations() => *time + selection.service(event).unwrap_or(0.0),
                        true => *time,
                        // An unknown time stays unknown.
                        false => *time * 0.0,
                    };
                }
            })),
            Self::Handovers => selection.resource().map_or_else(unknown, |column| {
                summed(Box::new(move |case, events, out| {
                    out.extend(givers(&column, case, events).map(|giver| f64::from(giver.is_some())));
                }))
            }),
            Self::Attribute(name) => Column::named(log, name)
                .map_or_else(unknown, |column| Gauge::Whole(Box::new(column.first_number(selection)))),
            Self::Passes(filters) => {
                let mut passes = vec![false; log.cases()];
                let left = filters.iter().try_fold(selection.clone(), |left, filter| filter.apply(&left))?;
                left.cases().for_each(|case| passes[case] = true);
                Gauge::Whole(Box::new(move |case| Some(passes[case].into())))
            }
        })
    }
}

#[inline(never)]
fn waits(selection: &Selection, events: &[usize], out: &mut Vec<f64>) {
    let (log, mut busy_until) = (&*selection.log, None);
    out.extend(events.iter().map(|&event| {
        let Some((start, end)) = log.start(event).zip(log.end(event)) else { return f64::NAN };
        let begun = selection.reading(start);
        let wait = millis((begun - busy_until.unwrap_or(begun)).max(0));
        busy_until = busy_until.max(Some(if end > start { selection.reading(end) } else { begun }));
        if log.has_pauses() { wait + selection.suspended(event) } else { wait }
    }));
}

/// For each event, the resource that handed the case over to it, if that is another than its own.
pub(super) fn givers(resource: &Column, case: usize, events: &[usize]) -> impl Iterator<Item = Option<usize>> {
    let mut last = None;
    events.iter().map(move |&event| {
        let own = resource.code(case, event)?;
        last.replace(own).filter(|&giver| giver != own)
    })
}
