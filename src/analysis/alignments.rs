//! The alignments of a conformance check, case by case.

use super::Selection;
use crate::collections::sort::sort_by;
use crate::conform::align::runs::NetMove;
use crate::conform::align::tree::{Move, lost_share};
use crate::conform::audit::Evidence;
use crate::conform::audit::deviations::{DeviationKind, patterns_in};
use crate::log::Activity;
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;

/// Which alignments to list.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct AlignmentQuery {
    /// Only those with this kind of deviation...
    pub kind: Option<DeviationKind>,
    /// ...or a deviation with this activity, or both.
    pub activity: Option<String>,
    /// Only the cases whose id contains this.
    pub search: String,
    /// How many to pass over.
    pub from: usize,
    /// How many to give at most.
    pub count: Option<usize>,
}

/// Some of the alignments that match a query.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct AlignmentList<'a> {
    /// How many match.
    pub total: usize,
    /// The deviating ones first, and then by their cases.
    pub alignments: Vec<Alignment<'a>>,
}

/// The alignment that the cases of one variant share.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Alignment<'a> {
    /// The cases' ids.
    pub ids: Vec<&'a str>,
    /// Their number, with those that a grouped case stands for.
    pub cases: u64,
    /// The deviations in each.
    pub cost: u32,
    /// The fitness of each.
    pub fitness: f64,
    /// From first to last.
    pub moves: Vec<NamedMove<'a>>,
}

/// A step of an alignment.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct NamedMove<'a> {
    /// What happens.
    #[cfg_attr(target_arch = "wasm32", tsify(type = "'matched' | 'skipped' | 'unexpected' | 'silent'"))]
    pub kind: &'static str,
    /// None if it is silent.
    pub activity: Option<&'a str>,
    /// None if it is unexpected.
    pub transition: Option<u32>,
}

impl Evidence {
    /// The alignments of those of `cases` that match `query`.
    pub fn list<'a>(&'a self, cases: &'a Selection, query: &AlignmentQuery) -> AlignmentList<'a> {
        let is_sought = cases.log.id_contains(&query.search);
        let mut members = vec![Vec::new(); self.log.len()];
        self.variants_of(cases).filter(|&(case, _)| is_sought(case)).for_each(|(case, of)| members[of].push(case));
        let is_wanted = |&(activity, kind, _): &(Activity, DeviationKind, u64)| {
            query.kind.is_none_or(|wanted| wanted == kind)
                && query.activity.as_ref().is_none_or(|wanted| wanted == self.name(activity))
        };
        let matches = |variant: usize| {
            (query.kind.is_none() && query.activity.is_none())
                || patterns_in(&self.model.net, self.alignments.of(variant)).iter().any(is_wanted)
        };
        let weight = |variant: usize| members[variant].iter().map(|&case| u64::from(cases.log.weight(case))).sum();
        let is_named = |&case: &usize| cases.log.case_id(case) == query.search.trim();
        let mut order: Vec<(bool, bool, Reverse<u64>, usize)> = (0..self.log.len())
            .filter(|&variant| !members[variant].is_empty() && matches(variant))
            .map(|v| (!members[v].iter().any(is_named), self.alignments.costs[v] == 0, Reverse(weight(v)), v))
            .collect();
        sort_by(&mut order, Ord::cmp);
        let row = |&(_, _, Reverse(weight), variant): &(bool, bool, Reverse<u64>, usize)| Alignment {
            ids: members[variant].iter().map(|&case| cases.log.case_id(case)).collect(),
            cases: weight,
            cost: self.alignments.costs[variant],
            fitness: self.fitness(variant),
            moves: self.moves(variant).collect(),
        };
        let shown = order.iter().skip(query.from).take(query.count.unwrap_or(usize::MAX));
        AlignmentList { total: order.len(), alignments: shown.map(row).collect() }
    }

    /// Each case with its variant here. A case whose trace was not checked is left out.
    pub(crate) fn variants_of(&self, cases: &Selection) -> impl Iterator<Item = (usize, usize)> {
        let numbers: Vec<Option<Activity>> =
            cases.log.activities().iter().map(|name| self.log.activity(name)).collect();
        let find = |trace: &[Activity]| {
            self.log.position(&trace.iter().map(|&activity| numbers[activity]).collect::<Option<Vec<_>>>()?)
        };
        let found: Vec<Option<usize>> = cases.projection.variants.iter().map(|variant| find(variant.trace)).collect();
        cases.cases().filter_map(move |case| Some((case, found[cases.variant(case)]?)))
    }

    fn name(&self, activity: Activity) -> &str {
        &self.model.activities[activity]
    }

    pub(crate) fn fitness(&self, variant: usize) -> f64 {
        let events = self.log.get(variant).trace.len();
        1.0 - lost_share(self.alignments.costs[variant], events, self.alignments.shortest_run)
    }

    pub(crate) fn moves(&self, variant: usize) -> impl Iterator<Item = NamedMove<'_>> {
        self.alignments.of(variant).iter().map(|&step: &NetMove| {
            let (kind, activity) = match step.visible(&self.model.net) {
                Some(Move::Sync(activity)) => ("matched", Some(activity)),
                Some(Move::Model(activity)) => ("skipped", Some(activity)),
                Some(Move::Log(activity)) => ("unexpected", Some(activity)),
                None => ("silent", None),
            };
            NamedMove { kind, activity: activity.map(|activity| self.name(activity)), transition: step.transition() }
        })
    }
}
