//! A log under a stack of filters, which remembers what is costly to work out again.

use super::filter::{Filter, FollowedBy, Rule};
use super::lists::{CaseOrder, CaseRow, Page, case_row, sorted_cases};
use super::overview::Size;
use super::selection::{Projection, Selection};
use crate::bound::paths::{Part, Paths};
use crate::bound::{NoPaths, bind};
use crate::log::{EventLog, Variants};
use crate::model::saved::Model;
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

/// How many models' paths are kept.
const KEPT_PATHS: usize = 4;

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
}

type KnownPaths = (Model, Rc<Projection>, Rc<Paths>);

/// The state of an analysis.
pub struct Workbench {
    log: Rc<EventLog>,
    /// Made when first needed, since mining an unfiltered log does without it.
    whole: OnceCell<Selection>,
    /// Each filter with what it leaves.
    stack: Vec<(Filter, Selection)>,
    /// Most recently used last.
    paths: RefCell<Vec<KnownPaths>>,
    listed: RefCell<Option<(CaseQuery, Vec<usize>)>>,
}

impl Workbench {
    /// Starts with no filter.
    pub fn new(log: Rc<EventLog>) -> Self {
        Self { log, whole: OnceCell::new(), stack: Vec::new(), paths: RefCell::default(), listed: RefCell::default() }
    }

    /// The whole log.
    pub fn log(&self) -> &EventLog {
        &self.log
    }

    /// A workbench that keeps the present selection, whatever becomes of this one.
    pub fn snapshot(&self) -> Self {
        Self { stack: self.stack.last().cloned().into_iter().collect(), ..Self::new(self.log.clone()) }
    }

    /// The selected variants, as miners and checkers take them. With `all_cases`, filters only hide activities.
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
        Ok(())
    }

    /// How many of `filters` the stack begins with, and what each of the others leaves.
    fn work_out(&self, filters: Vec<Filter>) -> Result<(usize, Vec<(Filter, Selection)>), NoPaths> {
        let same = self.stack.iter().zip(&filters).take_while(|((old, _), new)| old == *new).count();
        let mut added: Vec<(Filter, Selection)> = Vec::new();
        for filter in filters.into_iter().skip(same) {
            let before = added.last().map_or(self.after(same), |(_, selection)| selection);
            let after = filter.apply(before, |model| self.paths_of(model, before))?;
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

    /// The cases that are not selected, among those that pass the filters `within`.
    pub fn rest(&self, within: Vec<Filter>) -> Result<Selection, NoPaths> {
        let (same, added) = self.work_out(within)?;
        Ok(self.selection().rest_of(added.last().map_or(self.after(same), |(_, selection)| selection)))
    }

    /// The whole log, and then what each filter leaves.
    pub fn outcomes(&self) -> Vec<Outcome> {
        let filtered = self.stack.iter().map(|(filter, selection)| Outcome {
            size: Size::of(selection),
            unknown: filter.unknown(selection).into_iter().cloned().collect(),
        });
        [Outcome { size: Size::of(self.after(0)), unknown: Vec::new() }].into_iter().chain(filtered).collect()
    }

    /// The ways through `model` of all variants, selected or not, with the same activities hidden.
    pub fn paths(&self, model: &Model) -> Result<Rc<Paths>, NoPaths> {
        self.paths_of(model, self.selection())
    }

    fn paths_of(&self, model: &Model, selection: &Selection) -> Result<Rc<Paths>, NoPaths> {
        let (mut kept, projection) = (self.paths.borrow_mut(), &selection.projection);
        let entry = match kept.iter().position(|entry| Rc::ptr_eq(&entry.1, projection) && entry.0 == *model) {
            Some(index) => kept.remove(index),
            None => (model.clone(), projection.clone(), Rc::new(bind(model, &projection.variants).paths()?)),
        };
        if kept.len() == KEPT_PATHS {
            kept.remove(0);
        }
        let paths = entry.2.clone();
        kept.push(entry);
        Ok(paths)
    }

    /// The last filter by which all selected cases have a wait.
    fn followed_by(&self) -> Option<&FollowedBy> {
        self.stack.iter().rev().find_map(|(filter, _)| match &filter.rule {
            Rule::FollowedBy(rule) if !filter.invert => Some(rule),
            _ => None,
        })
    }

    /// Some rows of a list of cases. Further rows of the same list cost only their number.
    pub fn cases(&self, query: CaseQuery, from: usize, count: usize) -> Result<Page<CaseRow<'_>>, NoPaths> {
        let (selection, rule) = (self.selection(), self.followed_by());
        let cases = match self.listed.take() {
            Some((listed, cases)) if listed == query => cases,
            _ => {
                let mut cases = sorted_cases(selection, rule, query.order, &query.search);
                if let Some(trace) = &query.trace {
                    cases.retain(|&case| selection.names(selection.trace(case)) == *trace);
                }
                if let Some((model, part)) = &query.through {
                    let paths = self.paths(model)?;
                    cases.retain(|&case| paths.passes(selection.variant(case), part));
                }
                cases
            }
        };
        let rows = cases.iter().copied().skip(from).take(count).map(case_row(selection, rule)).collect();
        let page = Page { total: cases.len(), rows };
        self.listed.replace(Some((query, cases)));
        Ok(page)
    }
}
