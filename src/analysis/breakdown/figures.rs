//! The figures of one group of cases.

use crate::analysis::Selection;
use crate::analysis::spread::{Spread, Weighted, sort_key, value_of};
use serde::{Deserialize, Serialize};

/// How a measure is distributed over some cases. Where none has a value, it has no median or other figure.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[allow(missing_docs)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct GroupFigures {
    /// Those that have ended and have a value. The figures are of these.
    pub cases: u32,
    pub median: Option<f64>,
    pub mean: Option<f64>,
    pub p90: Option<f64>,
    pub total: Option<f64>,
    /// Those of them whose value is over the target, if there is one.
    pub over: Option<u32>,
    /// The same as a share.
    pub share: Option<f64>,
    /// Those that have ended and have no value.
    pub unmeasured: u32,
    /// Those that are still running.
    pub running: u32,
}

/// One of a group's figures.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub enum Statistic {
    Cases,
    Median,
    Mean,
    P90,
    Total,
    Share,
}

/// The cases of a group, by whether they count in its figures.
#[derive(Clone, Copy, Default)]
pub(super) struct Members {
    pub measured: u32,
    unmeasured: u32,
    running: u32,
}

impl Members {
    /// Counts a case, and tells whether its `value` counts.
    #[inline]
    pub fn add(&mut self, value: f64, has_ended: bool, weight: u32) -> bool {
        *match (has_ended, value.is_nan()) {
            (false, _) => &mut self.running,
            (true, true) => &mut self.unmeasured,
            (true, false) => &mut self.measured,
        } += weight;
        has_ended && !value.is_nan()
    }

    /// `keys` are the [`sort_key`]s of the values that count. `weights` are theirs, or empty if each is 1.
    #[inline(never)]
    pub fn figures(self, keys: &[u64], weights: &[u32], target: Option<f64>) -> GroupFigures {
        let spread = match weights.is_empty() {
            true => Spread::of_keys(&mut keys.to_vec()),
            false => Spread::of(&mut weighted(keys, weights)),
        };
        let over = target.map(|target| {
            let weight = |(index, &key)| u32::from(value_of(key) > target) * weights.get(index).copied().unwrap_or(1);
            keys.iter().enumerate().map(weight).sum()
        });
        GroupFigures {
            cases: self.measured,
            median: spread.map(|spread| spread.median),
            mean: spread.map(|spread| spread.mean),
            p90: spread.map(|spread| spread.p90),
            total: spread.map(|spread| spread.total),
            over,
            share: spread.and(over).map(|over| f64::from(over) / f64::from(self.measured)),
            unmeasured: self.unmeasured,
            running: self.running,
        }
    }
}

pub(super) fn weighted(keys: &[u64], weights: &[u32]) -> Vec<Weighted> {
    keys.iter().enumerate().map(|(index, &key)| (value_of(key), weights.get(index).copied().unwrap_or(1))).collect()
}

impl GroupFigures {
    /// Of a whole selection, given its cases' values by their numbers in the log.
    pub(in crate::analysis) fn of(selection: &Selection, values: &[Option<f64>], target: Option<f64>) -> Self {
        let (mut members, mut keys, mut weights) = (Members::default(), Vec::new(), Vec::new());
        for case in selection.cases() {
            let (value, weight) = (values[case].unwrap_or(f64::NAN), selection.log.weight(case));
            if members.add(value, selection.has_ended(case), weight) {
                keys.push(sort_key(value));
                weights.push(weight);
            }
        }
        members.figures(&keys, &weights, target)
    }

    pub(super) fn get(&self, statistic: Statistic) -> Option<f64> {
        match statistic {
            Statistic::Cases => Some(self.cases.into()),
            Statistic::Median => self.median,
            Statistic::Mean => self.mean,
            Statistic::P90 => self.p90,
            Statistic::Total => self.total,
            Statistic::Share => self.share,
        }
    }
}
