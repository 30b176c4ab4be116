//! Variants and cases as lists, of which a view asks for the rows that it shows.

use super::filter::FollowedBy;
use super::selection::Selection;
use super::spread::Spread;
use crate::collections::grouped::Grouped;
use crate::log::{Attribute, millis};
use serde::{Deserialize, Serialize};

/// Some consecutive rows of a list.
#[derive(Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Page<Row> {
    /// The length of the whole list.
    pub total: usize,
    /// The rows that were asked for.
    pub rows: Vec<Row>,
}

/// A variant of a selection.
#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct VariantRow<'a> {
    /// Its index among the projection's variants.
    pub variant: usize,
    /// Its selected cases.
    pub cases: u32,
    /// Its trace.
    pub activities: Vec<&'a str>,
    /// Of those that have ended.
    pub duration: Option<Spread>,
}

/// The variants, commonest first.
pub fn variants(selection: &Selection, from: usize, count: usize) -> Page<VariantRow<'_>> {
    let counts = selection.counts();
    let ranked = super::ranked((0..counts.len()).filter(|&variant| counts[variant] > 0), |v| counts[v].into());
    let cases = Grouped::new(counts.len(), selection.cases().map(|case| (selection.variant(case) as u32, case)));
    let row = |&variant: &usize| VariantRow {
        variant,
        cases: counts[variant],
        activities: selection.names(selection.projection.variants.get(variant).trace),
        duration: Spread::of(&mut selection.durations(cases.of(variant as u32).iter().copied())),
    };
    Page { total: ranked.len(), rows: ranked.iter().skip(from).take(count).map(row).collect() }
}

/// What a list of cases is sorted by. Ties keep the file's order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub enum CaseOrder {
    /// As in the file.
    #[default]
    File,
    /// Earliest first.
    Start,
    /// Longest first.
    Duration,
    /// Most first.
    Events,
    /// Longest first; see [`CaseRow::wait`].
    Wait,
    /// Largest first; see [`CaseRow::value`].
    Measure,
}

/// A case of a selection.
#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct CaseRow<'a> {
    /// Its number in the log.
    pub case: usize,
    /// Its name in the file.
    pub id: &'a str,
    /// How many cases it stands for.
    pub weight: u32,
    /// Its index among the projection's variants.
    pub variant: usize,
    /// Its number of events.
    pub events: usize,
    /// Its first moment.
    pub start: Option<f64>,
    /// From there to its last.
    pub duration: Option<f64>,
    /// The wait by which it passed the last "followed by" filter.
    pub wait: Option<f64>,
    /// Of the query's measure.
    pub value: Option<f64>,
    /// Whether it has yet to reach something that ends a case.
    pub running: bool,
}

/// Makes the row of any case.
pub(super) fn case_row<'a>(
    selection: &'a Selection,
    rule: Option<&'a FollowedBy>,
    values: &[Option<f64>],
) -> impl Fn(usize) -> CaseRow<'a> {
    let waits = rule.map(|rule| rule.waits(selection));
    move |case| CaseRow {
        case,
        id: selection.log.case_id(case),
        weight: selection.log.weight(case),
        variant: selection.variant(case),
        events: selection.trace(case).len(),
        start: selection.span(case).map(|(start, _)| millis(start)),
        duration: selection.duration(case),
        wait: waits.as_ref().and_then(|waits| waits(case)?),
        value: values.get(case).copied().flatten(),
        running: !selection.has_ended(case),
    }
}

/// The cases whose ids contain `search`, sorted. Those without the figure come last.
pub(super) fn sorted_cases<'a>(
    selection: &Selection,
    row: &dyn Fn(usize) -> CaseRow<'a>,
    order: CaseOrder,
    search: &str,
) -> Vec<usize> {
    let is_sought = selection.log.id_contains(search);
    super::ranked(selection.cases().filter(|&case| is_sought(case)), |case| {
        let figure = match order {
            CaseOrder::File => None,
            CaseOrder::Start => row(case).start.map(|start| -start),
            CaseOrder::Duration => row(case).duration,
            CaseOrder::Events => Some(row(case).events as f64),
            CaseOrder::Wait => row(case).wait,
            CaseOrder::Measure => row(case).value,
        };
        figure.unwrap_or(f64::NEG_INFINITY)
    })
}

/// An event of a case.
#[derive(Debug, PartialEq, Serialize)]
#[allow(missing_docs)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct TimelineEvent<'a> {
    pub activity: &'a str,
    pub start: Option<f64>,
    pub end: Option<f64>,
    /// From its start to its end, if both are known, less the time that it was `suspended`.
    pub service: Option<f64>,
    pub suspended: f64,
    /// It was begun and has not ended.
    pub running: bool,
    /// From the end of the event before it to its start, unless they overlap.
    pub wait: Option<f64>,
    pub attributes: Vec<(&'a str, &'a str)>,
}

/// All that is known of one case.
#[derive(Debug, PartialEq, Serialize)]
#[allow(missing_docs)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Timeline<'a> {
    pub attributes: Vec<(&'a str, &'a str)>,
    pub events: Vec<TimelineEvent<'a>>,
}

/// The timeline of `case`, if the log has it.
pub fn timeline(selection: &Selection, case: usize) -> Option<Timeline<'_>> {
    fn given(columns: &[Attribute], row: usize) -> Vec<(&str, &str)> {
        columns.iter().filter_map(|column| Some((column.name.as_str(), column.get(row)?))).collect()
    }
    let log = &selection.log;
    let elapsed = |(from, to)| (from <= to).then(|| selection.elapsed(from, to));
    let mut before = None;
    let event = |event| TimelineEvent {
        service: selection.service(event),
        running: selection.is_running(event),
        suspended: selection.suspended(event),
        wait: std::mem::replace(&mut before, log.end(event)).zip(log.start(event)).and_then(elapsed),
        activity: &log.activities()[log.activity(event)],
        start: log.start(event).map(millis),
        end: log.end(event).map(millis),
        attributes: given(log.event_attributes(), event),
    };
    (case < log.cases()).then(|| Timeline {
        attributes: given(log.case_attributes(), case),
        events: selection.events(case).map(event).collect(),
    })
}
