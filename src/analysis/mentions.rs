//! The activities, attributes and values that a filter or a question names, and which of them a log lacks.

use super::NoAnswer;
use super::attributes::Column;
use super::breakdown::Dimension;
use super::filter::{Rule, set_of};
use super::measure::CaseMeasure;
use super::selection::Selection;
use super::setup::Setup;
use crate::log::EventLog;
use rustc_hash::FxHashSet;

/// What some rules, measures and dimensions name and need.
#[derive(Default)]
pub(super) struct Mentions<'a> {
    pub activities: Vec<&'a String>,
    /// Each with the values that are asked of it.
    pub attributes: Vec<(&'a String, &'a [String])>,
    /// Those of them that are taken as numbers.
    numbers: Vec<&'a String>,
    times: bool,
    /// Whether the moments of a case play a part, and not only how far apart they are.
    pub dates: bool,
    service: bool,
    pub resource: bool,
    /// Whether the number of events plays a part.
    pub repeats: bool,
}

impl<'a> Mentions<'a> {
    pub fn of_setup(Setup { ends, resource, .. }: &'a Setup) -> Self {
        let attributes = resource.iter().map(|name| (name, &[][..])).collect();
        Self { activities: ends.iter().collect(), attributes, ..Self::default() }
    }

    pub fn of_measure(measure: &'a CaseMeasure) -> Self {
        let mut mentions = Self::default();
        mentions.measure(measure);
        mentions
    }

    pub fn rule(&mut self, rule: &'a Rule) {
        match rule {
            Rule::Hide(names) | Rule::Contains(names) | Rule::StartsWith(names) | Rule::EndsWith(names) => {
                self.activities.extend(names);
            }
            Rule::Variants(traces) => self.activities.extend(traces.iter().flatten()),
            Rule::Trim(stretch) => self.activities.extend([&stretch.first, &stretch.then]),
            Rule::FollowedBy(rule) => {
                self.activities.extend([&rule.first, &rule.then]);
                rule.same.iter().chain(&rule.different).for_each(|name| self.attributes.push((name, &[])));
            }
            Rule::Attribute { name, values } => self.attributes.push((name, values)),
            Rule::Number { name, .. } => self.attributes.push((name, &[])),
            Rule::Measure { of, .. } => self.measure(of),
            Rule::Group(groups) => {
                for group in groups {
                    match &group.by {
                        Dimension::Activity => self.activities.extend(&group.key),
                        by => self.dimension(by),
                    }
                }
            }
            Rule::Period { .. } => self.dates = true,
            Rule::Duration(_) => self.times = true,
            Rule::Ended(_) | Rule::Deviates(_) | Rule::Passes { .. } => {}
        }
    }

    fn measure(&mut self, measure: &'a CaseMeasure) {
        self.times |= measure.is_time();
        match measure {
            CaseMeasure::Between(stretch) => self.activities.extend([&stretch.first, &stretch.then]),
            CaseMeasure::Count(name) => self.activities.push(name),
            CaseMeasure::Attribute(name) => self.number(name),
            CaseMeasure::Passes(filters) => filters.iter().for_each(|filter| self.rule(&filter.rule)),
            CaseMeasure::Handovers => self.resource = true,
            CaseMeasure::Service => self.service = true,
            CaseMeasure::Events | CaseMeasure::Rework | CaseMeasure::ReworkTime => self.repeats = true,
            CaseMeasure::Duration | CaseMeasure::Waiting => {}
        }
    }

    pub fn dimension(&mut self, dimension: &'a Dimension) {
        match dimension {
            Dimension::Attribute(name) => self.attributes.push((name, &[])),
            Dimension::Ranges { attribute, .. } => self.number(attribute),
            Dimension::Resource | Dimension::HandedBy => self.resource = true,
            Dimension::Start(_) | Dimension::End(_) => self.dates = true,
            Dimension::Activity | Dimension::Variant => {}
        }
    }

    fn number(&mut self, name: &'a String) {
        self.attributes.push((name, &[]));
        self.numbers.push(name);
    }

    /// The names and values that the log does not have, as when they were saved with another log.
    pub fn unknown(&self, log: &EventLog) -> Vec<String> {
        let mut unknown: Vec<&String> = self.activities.clone();
        unknown.retain(|name| log.variants().activity(name).is_none());
        for &(name, values) in &self.attributes {
            match Column::named(log, name) {
                None => unknown.push(name),
                Some(_) if values.is_empty() => {}
                Some(Column { attribute, .. }) => {
                    let mut missing = set_of(values);
                    attribute.values.iter().chain(&attribute.spellings).for_each(|value| _ = missing.remove(&**value));
                    unknown.extend(values.iter().filter(|value| missing.contains(value.as_str())));
                }
            }
        }
        let mut named = FxHashSet::default();
        unknown.into_iter().filter(|name| named.insert(name.as_str())).cloned().collect()
    }

    /// Fails with the first thing that the log lacks.
    pub fn require(&self, selection: &Selection) -> Result<(), NoAnswer> {
        let log = &*selection.log;
        let lacks_numbers = |name: &&&String| Column::named(log, name).is_some_and(|column| !column.has_numbers());
        Err(NoAnswer::Lacks(if let Some(name) = self.unknown(log).first() {
            format!("activity, attribute or value \"{name}\"")
        } else if let Some(name) = self.numbers.iter().find(lacks_numbers) {
            format!("numbers in \"{name}\"")
        } else if (self.times || self.dates) && !log.has_times() {
            "times".into()
        } else if self.service && !log.has_durations() {
            "service times, since no event has both a start and a later end".into()
        } else if self.resource && selection.resource().is_none() {
            match &selection.setup().resource {
                Some(name) => format!("attribute \"{name}\", which was chosen as the resource"),
                None => "attribute that is known to name people. Choose one as the resource".into(),
            }
        } else {
            return Ok(());
        }))
    }
}
