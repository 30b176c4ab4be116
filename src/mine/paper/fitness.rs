//! The fitness functions of PSOMiner (formulas 3 to 6) and of the Genetic Miner, and the scores that guide mutation.
//!
//! Both papers divide by the largest value in the current population, so fitness values of different generations do
//! not compare. Here the divisors are fixed at the start.

use crate::conform::replay::{Replayer, Tally};
use crate::log::Variants;
use crate::model::matrix::CausalMatrix;

/// PSOMiner's weights of completeness, precision and simplicity.
const WEIGHTS: [f64; 3] = [0.7, 0.2, 0.1];

/// The Genetic Miner's weight of enabled tasks.
const KAPPA: f64 = 0.025;

/// Whose fitness function is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Formula {
    PsoMiner,
    GeneticMiner,
}

/// A matrix that has been replayed.
#[derive(Clone, Debug)]
pub(super) struct Candidate {
    pub matrix: CausalMatrix,
    pub fitness: f64,
    /// Formula 14 for each task: its missing and left tokens for each firing that was parsed.
    pub faults: Vec<f64>,
}

/// Rates matrices on one log, and counts the work.
#[derive(Clone, Debug)]
pub(super) struct Judge {
    replayer: Replayer,
    formula: Formula,
    cases: f64,
    /// With the end of each case.
    events: f64,
    most_enabled: f64,
    largest_size: f64,
    pub evaluations: u64,
}

impl Judge {
    /// Takes the divisors of precision and simplicity from `first` matrices.
    pub fn new(log: &Variants, formula: Formula, first: impl Iterator<Item = CausalMatrix>) -> Self {
        let mut replayer = Replayer::new(log);
        let (mut most_enabled, mut largest_size) = (1f64, 1f64);
        for matrix in first {
            most_enabled = most_enabled.max(replayer.replay(&matrix).enabled as f64);
            largest_size = largest_size.max(matrix.memberships() as f64);
        }
        let (cases, events) = (log.cases() as f64, (log.events() + log.cases()) as f64);
        Self { replayer, formula, cases, events, most_enabled, largest_size, evaluations: 0 }
    }

    pub fn rate(&mut self, matrix: CausalMatrix) -> Candidate {
        self.evaluations += 1;
        let tally @ &Tally { enabled, cases_missing, cases_left, .. } = self.replayer.replay(&matrix);
        let total = tally.total();
        let enabled = enabled as f64 / self.most_enabled;
        let fitness = match self.formula {
            Formula::PsoMiner => {
                WEIGHTS[0] * total.parsed as f64 / self.events
                    + WEIGHTS[1] * (1.0 - enabled)
                    + WEIGHTS[2] * (1.0 - matrix.memberships() as f64 / self.largest_size)
            }
            Formula::GeneticMiner => {
                let spread = |tokens: u64, cases: u64| tokens as f64 / (self.cases - cases as f64 + 1.0);
                let punishment = spread(total.missing, cases_missing) + spread(total.left, cases_left);
                (total.parsed as f64 - punishment) / self.events - KAPPA * enabled
            }
        };
        let faults = tally.tasks.iter().map(|task| (task.missing + task.left) as f64 / (task.parsed + 1) as f64);
        Candidate { fitness, faults: faults.collect(), matrix }
    }

    /// Rates a changed copy of `original`, unless nothing changed.
    pub fn rate_change(&mut self, original: &Candidate, matrix: CausalMatrix) -> Candidate {
        if matrix == original.matrix { original.clone() } else { self.rate(matrix) }
    }
}
