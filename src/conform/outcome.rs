//! What checking a log against a net finds out.

use crate::conform::align::runs::Alignments;
use crate::conform::measures::precision::Choices;
use crate::conform::measures::quality::Quality;
use crate::conform::soundness::Soundness;
use serde::{Deserialize, Serialize};

/// Why a log has no alignments with a net.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum Obstacle {
    /// No run reaches the final marking.
    #[error("No run of the model reaches its final marking, so no case can be aligned with it.")]
    CannotFinish,
    /// The net is not sound, and the search for a complete run reached its limit.
    #[error("The search reached its limit before any run of the model finished, so no case can be aligned with it.")]
    NoRunFound,
    /// A search reached its limit on memory or work.
    #[error("The search for an optimal alignment reached its limit on states, so there are no figures.")]
    TooLarge,
}

/// The result of a check. Every figure is exact, or absent.
#[derive(Clone, Debug, PartialEq)]
pub struct Conformance {
    /// Whether the net is sound, or why not.
    pub soundness: Soundness,
    /// An optimal alignment for each variant.
    pub alignments: Result<Alignments, Obstacle>,
    /// The alignments' cost, summed over all cases.
    pub cost: Option<u64>,
    /// Alignment fitness, which exists whenever the alignments do.
    pub fitness: Option<f64>,
    /// The counts behind precision, which only a sound net has.
    pub choices: Option<Choices>,
    /// The work done, in units of about a nanosecond. It is the same on every machine.
    pub work: u64,
}

impl Conformance {
    /// Fitness and precision, if there are both.
    pub fn quality(&self) -> Option<Quality> {
        Some(Quality { fitness: self.fitness?, precision: self.choices?.precision() })
    }
}
