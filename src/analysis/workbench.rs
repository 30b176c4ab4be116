//! A log under a stack of filters, which remembers what is costly to work out again.

use super::NoAnswer;
use super::breakdown::{BreakdownQuery, Table};
use super::filter::{Filter, FollowedBy, Rule};
use super::lists::{CaseOrder, CaseRow, Page, case_row, sorted_cases};
use super::measure::CaseMeasure;
use super::mentions::Mentions;
use super::overview::Size;
use super::selection::Selection;
use super::setup::{Applied, Setup};
use crate::bound::NoPaths;
use crate::bound::paths::{Part, Paths};
use crate::json::require;
use crate::log::{EventLog, Variants};
use crate::model::saved::Model;
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

/// What one filter of the stack leaves.
#[derive(Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Outcome {
    /// After this filter.
    pub size: Size,
    /// The names and values that it asks for and the log does not have.
    pub unknown: Vec<String>,
}

/// Which cases to list, and in what order.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct CaseQuery {
    /// The order.
    pub order: CaseOrder,
    /// A part of their ids.
    pub search: String,
    /// A part of a model that they pass.
    pub through: Option<(Model, Part)>,
    /// The activities that they have, in order.
    pub trace: Option<Vec<String>>,
    /// What to give as each one's value.
    pub measure: Option<CaseMeasure>,
}

/// A query with the cases that it lists, and the values of all.
type Listed = (CaseQuery, Vec<usize>, Vec<Option<f64>>);

/// The state of an analysis.
pub struct Workbench {
    log: Rc<EventLog>,
    /// Made when first needed, since mining an unfiltered log does without it.
    whole: OnceCell<Selection>,
    /// Each filter with what it leaves.
    stack: Vec<(Filter, Selection)>,
    listed: RefCell<Option<Listed>>,
    table: RefCell<Option<Rc<Table>>>,
}

impl Workbench {
    /// Starts with no filter.
    pub fn new(log: Rc<EventLog>) -> Self {
        Self { log, whole: OnceCell::new(), stack: Vec::new(), listed: RefCell::default(), table: RefCell::default() }
    }

    /// The whole log.
    pub fn log(&self) -> &EventLog {
        &self.log
    }

    /// A workbench that keeps the present selection, whatever becomes of this one.
    pub fn snapshot(&self) -> Self {
        Self { stack: self.stack.last().cloned().into_iter().collect(), ..Self::new(self.log.clone()) }
    }

    /// The selected variants, as miners and checkers take them. With `all_cases`, filters only hide and trim.
    pub fn variants(&self, all_cases: bool) -> Cow<'_, Variants> {
        match self.stack.last() {
            None => Cow::Borrowed(self.log.variants()),
            Some((_, selection)) if all_cases => Cow::Owned(selection.all_cases().variants()),
            Some((_, selection)) => Cow::Owned(selection.variants()),
        }
    }

    /// The selected variants with all of the log's activities. Their alignments break ties as those of [`Self::paths`] do.
    pub fn variants_to_count(&self) -> Variants {
        let (all, counts) = (&self.selection().projection.variants, self.selection().counts());
        all.with_traces(all.iter().map(|variant| variant.trace).zip(counts))
    }

    /// Replaces the stack, and works out the filters from the first that differs. An error changes nothing.
    pub fn set_filters(&mut self, filters: Vec<Filter>) -> Result<(), NoPaths> {
        let (same, added) = self.work_out(filters)?;
        self.stack.splice(same.., added);
        self.listed.take();
        self.table.take();
        Ok(())
    }

    /// Replaces the setup and the filters at once, since a filter may depend on it. An error changes nothing.
    pub fn set_up(&mut self, setup: Setup, filters: Vec<Filter>) -> Result<(), NoAnswer> {
        if setup == *self.after(0).setup() {
            return Ok(self.set_filters(filters)?);
        }
        let whole = self.after(0).under(Applied::new(setup, &self.log)?);
        let mut bench = Self { whole: whole.into(), ..Self::new(self.log.clone()) };
        bench.set_filters(filters)?;
        *self = bench;
        Ok(())
    }

    /// Changes a part of the setup under the present filters. A name that the log lacks is an error.
    pub fn adjust(&mut self, change: impl FnOnce(&mut Setup)) -> Result<(), NoAnswer> {
        let mut setup = self.after(0).setup().clone();
        change(&mut setup);
        Mentions::of_setup(&setup).require(self.after(0))?;
        self.set_up(setup, self.stack.iter().map(|(filter, _)| filter.clone()).collect())
    }

    /// How many of `filters` the stack begins with, and what each of the others leaves.
    fn work_out(&self, filters: Vec<Filter>) -> Result<(usize, Vec<(Filter, Selection)>), NoPaths> {
        let same = self.stack.iter().zip(&filters).take_while(|((old, _), new)| old == *new).count();
        let mut added: Vec<(Filter, Selection)> = Vec::new();
        for filter in filters.into_iter().skip(same) {
            let before = added.last().map_or(self.after(same), |(_, selection)| selection);
            let after = filter.apply(before)?;
            added.push((filter, after));
        }
        Ok((same, added))
    }

    /// What the first `filters` leave.
    pub fn after(&self, filters: usize) -> &Selection {
        let whole = || self.whole.get_or_init(|| Selection::whole(self.log.clone()));
        self.stack.iter().take(filters).next_back().map_or_else(whole, |(_, selection)| selection)
    }

    /// What all filters leave.
    pub fn selection(&self) -> &Selection {
        self.after(self.stack.len())
    }

    /// What other filters would leave.
    pub fn under(&self, filters: Vec<Filter>) -> Result<Selection, NoPaths> {
        let (same, mut added) = self.work_out(filters)?;
        Ok(added.pop().map_or_else(|| self.after(same).clone(), |(_, selection)| selection))
    }

    /// The cases that are not selected, among those that pass the filters `within`.
    pub fn rest(&self, within: Vec<Filter>) -> Result<Selection, NoPaths> {
        Ok(self.selection().rest_of(&self.under(within)?))
    }

    /// The whole log under its setup, and then what each filter leaves.
    pub fn outcomes(&self) -> Vec<Outcome> {
        let outcome =
            |selection, mentions: Mentions| Outcome { size: Size::of(selection), unknown: mentions.unknown(&self.log) };
        let filtered = self.stack.iter().map(|(filter, selection)| {
            let mut mentions = Mentions::default();
            mentions.rule(&filter.rule);
            outcome(selection, mentions)
        });
        [outcome(self.after(0), Mentions::of_setup(self.after(0).setup()))].into_iter().chain(filtered).collect()
    }

    /// The ways through `model` of all variants, selected or not, with the same events hidden.
    pub fn paths(&self, model: &Model) -> Result<Rc<Paths>, NoPaths> {
        self.selection().paths(model)
    }

    /// The breakdown of the selected cases. The last one is kept, for further rows.
    pub fn breakdown(&self, query: BreakdownQuery) -> Result<Rc<Table>, NoAnswer> {
        let table = match self.table.take().filter(|table| table.query == query) {
            Some(table) => table,
            None => Rc::new(Table::new(self.selection(), query)?),
        };
        self.table.replace(Some(table.clone()));
        Ok(table)
    }

    /// The last filter by which all selected cases have a wait.
    fn followed_by(&self) -> Option<&FollowedBy> {
        self.stack.iter().rev().find_map(|(filter, _)| match &filter.rule {
            Rule::FollowedBy(rule) if !filter.invert => Some(rule),
            _ => None,
        })
    }

    /// Some rows of a list of cases. Further rows of the same list cost only their number.
    pub fn cases(&self, query: CaseQuery, from: usize, count: usize) -> Result<Page<CaseRow<'_>>, NoAnswer> {
        let (selection, rule) = (self.selection(), self.followed_by());
        let (cases, values) = match self.listed.take() {
            Some((listed, cases, values)) if listed == query => (cases, values),
            _ => {
                require(query.order != CaseOrder::Measure || query.measure.is_some(), "order", "it needs a measure")?;
                let values =
                    query.measure.as_ref().map_or(Ok(Vec::new()), |measure| measure.checked_values(selection))?;
                let mut cases =
                    sorted_cases(selection, &case_row(selection, rule, &values), query.order, &query.search);
                if let Some(trace) = &query.trace {
                    cases.retain(|&case| selection.names(selection.trace(case)) == *trace);
                }
                if let Some((model, part)) = &query.through {
                    let paths = self.paths(model)?;
                    cases.retain(|&case| paths.passes(selection.variant(case), part));
                }
                (cases, values)
            }
        };
        let rows = cases.iter().copied().skip(from).take(count).map(case_row(selection, rule, &values)).collect();
        let page = Page { total: cases.len(), rows };
        self.listed.replace(Some((query, cases, values)));
        Ok(page)
    }
}
