//! The skeletal algorithm, which finds probabilistic automata.
//!
//! The skeleton of a log has a state for every event. A model is a quotient of it: a congruence says which events
//! share a state. Split and sum change one congruence, union and intersection cross two, and the model that describes
//! the log in the fewest bits wins.
//!
//! `paper` is the published algorithm. `search` is the default, which departs from it in three ways. It scores a trace
//! by all its paths, and lets re-estimation move events between states. It chooses splits and sums by their expected
//! gain. And it keeps a whole front of sizes as its population.

mod annealer;
mod archive;
mod candidate;
mod code;
mod congruence;
mod edits;
mod fitness;
mod knowledge;
mod lattice;
mod paper;
mod sample;
mod search;
mod skeleton;
mod splits;
mod starts;
mod sums;

pub use code::Code;
pub use knowledge::KeptApart;

use super::islands::{self, Share};
use super::{MineError, MineOptions, Preset};
use crate::log::Variants;

/// Starts the search that `options` ask for, with the islands that fall to `worker`.
pub(super) fn share(
    log: Variants,
    held_out: Option<Variants>,
    options: &MineOptions,
    worker: u32,
    workers: u32,
) -> Result<Box<dyn Share>, MineError> {
    let sample = sample::Sample::new(log, held_out, options)?;
    match options.preset {
        None => Ok(islands::share(search::SkeletalSearch::new(sample, options)?, worker, workers)),
        Some(Preset::Paper) if sample.skeleton.symbols.len() > paper::LARGEST_SKELETON => {
            Err(MineError::Options(format!(
                "The paper preset starts with a state for every event, and takes distinct traces of up to {} events \
                 in all. Mine this log without the preset.",
                paper::LARGEST_SKELETON
            )))
        }
        Some(Preset::Paper) => Ok(islands::share(paper::PaperSearch::new(sample, options), worker, workers)),
    }
}

#[cfg(test)]
mod tests;
