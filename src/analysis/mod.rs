//! From a log and a model to answers: filters, statistics, times on the model, and comparisons.
//!
//! A [`Workbench`] holds a log under a stack of [`Filter`]s. What they leave is a [`Selection`], which every figure
//! here is a function of. Times and durations in results are milliseconds.

pub mod alignments;
pub mod attributes;
mod backbone;
pub mod breakdown;
pub mod calendar;
pub mod compare;
pub mod dotted;
pub mod filter;
mod fingerprint;
mod followed_by;
pub mod histogram;
pub mod lists;
pub mod map;
pub mod measure;
mod mentions;
pub mod overview;
pub mod people;
pub mod prediction;
mod projection;
mod selection;
pub mod setup;
pub mod spread;
pub mod stretch;
pub mod timing;
pub mod why;
mod workbench;

pub use filter::Filter;
pub use fingerprint::fingerprint;
pub use projection::Projection;
pub use selection::Selection;
pub use workbench::{CaseQuery, Outcome, Workbench};

use crate::bound::NoPaths;
use crate::json::BadField;
use crate::log::EventLog;

/// Why a question has no answer.
#[derive(Debug, thiserror::Error)]
pub enum NoAnswer {
    /// It needs something that the log lacks.
    #[error("This log has no {0}.")]
    Lacks(String),
    /// It is put wrongly.
    #[error(transparent)]
    Bad(#[from] BadField),
    /// It is about a model that cases cannot be led through.
    #[error(transparent)]
    NoPaths(#[from] NoPaths),
}

/// For each of the log's activities, whether it is among `names`.
fn marked(log: &EventLog, names: &[String]) -> Vec<bool> {
    let mut marked = vec![false; log.activities().len()];
    names.iter().filter_map(|name| log.variants().activity(name)).for_each(|activity| marked[activity] = true);
    marked
}

/// The `items` with the largest figure first. Ties keep the smaller item first.
fn ranked(items: impl Iterator<Item = usize>, figure: impl Fn(usize) -> f64) -> Vec<usize> {
    // Not generic, so that the module has one copy of the sort.
    fn sort(mut keyed: Vec<(f64, usize)>) -> Vec<usize> {
        keyed.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
        keyed.into_iter().map(|(_, item)| item).collect()
    }
    sort(items.map(|item| (figure(item), item)).collect())
}
