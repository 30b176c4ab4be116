//! From a log and a model to answers: filters, statistics, times on the model, and comparisons.
//!
//! A [`Workbench`] holds a log under a stack of [`Filter`]s. What they leave is a [`Selection`], which every figure
//! here is a function of. Times and durations in results are milliseconds.

pub mod alignments;
pub mod attributes;
mod backbone;
pub mod compare;
pub mod dotted;
pub mod filter;
mod fingerprint;
pub mod histogram;
pub mod lists;
pub mod map;
pub mod overview;
pub mod prediction;
mod selection;
pub mod spread;
pub mod timing;
mod workbench;

pub use filter::Filter;
pub use fingerprint::fingerprint;
pub use selection::{Projection, Selection};
pub use workbench::{CaseQuery, Outcome, Workbench};

/// The `items` with the largest figure first. Ties keep the smaller item first.
fn ranked(items: impl Iterator<Item = usize>, figure: impl Fn(usize) -> f64) -> Vec<usize> {
    // Not generic, so that the module has one copy of the sort.
    fn sort(mut keyed: Vec<(f64, usize)>) -> Vec<usize> {
        keyed.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
        keyed.into_iter().map(|(_, item)| item).collect()
    }
    sort(items.map(|item| (figure(item), item)).collect())
}
