//! The fitness functions of PSOMiner (formulas 3 to 6) and of the Genetic Miner, and the scores that guide mutation.
//!
//! Both papers divide by the largest value in the current population, so fitness values of different generations do
//! not compare. Here the divisors are fixed at the start. That also lets ratings be remembered: a population that has
//! converged proposes the same few neighbours again and again.

use crate::collections::sequences::SequenceTable;
use crate::conform::token_replay::{Replayer, Tally};
use crate::log::Variants;
use crate::model::matrix::CausalMatrix;
use std::rc::Rc;

/// PSOMiner's weights of completeness, precision and simplicity.
const WEIGHTS: [f64; 3] = [0.7, 0.2, 0.1];

/// The Genetic Miner's weight of enabled tasks.
const KAPPA: f64 = 0.025;

/// The numbers that the remembered matrices may take together, before all are forgotten.
const MEMORY: usize = 2_000_000;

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
    pub faults: Rc<[f64]>,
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
    /// Remembered ones included, so that no result depends on what is remembered.
    pub evaluations: u64,
    /// Matrices as [`spell`] writes them, and the fitness and faults of each.
    rated: SequenceTable<u32, u32>,
    ratings: Vec<(f64, Rc<[f64]>)>,
    spelling: Vec<u32>,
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
        let (rated, ratings, spelling) = Default::default();
        Self { replayer, formula, cases, events, most_enabled, largest_size, evaluations: 0, rated, ratings, spelling }
    }

    pub fn rate(&mut self, matrix: CausalMatrix) -> Candidate {
        self.evaluations += 1;
        spell(&matrix, &mut self.spelling);
        if self.ratings.len() * self.spelling.len() > MEMORY {
            self.rated.clear();
            self.ratings.clear();
        }
        let id = self.rated.intern(&self.spelling) as usize;
        if id == self.ratings.len() {
            let rating = self.replay(&matrix);
            self.ratings.push(rating);
        }
        let (fitness, faults) = self.ratings[id].clone();
        Candidate { matrix, fitness, faults }
    }

    fn replay(&mut self, matrix: &CausalMatrix) -> (f64, Rc<[f64]>) {
        let tally @ &Tally { enabled, cases_missing, cases_left, .. } = self.replayer.replay(matrix);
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
        (fitness, faults.collect())
    }

    /// Rates a changed copy of `original`, unless nothing changed.
    pub fn rate_change(&mut self, original: &Candidate, matrix: CausalMatrix) -> Candidate {
        if matrix == original.matrix { original.clone() } else { self.rate(matrix) }
    }
}

/// Writes the conditions of `matrix` as one sequence, with each length before what it counts.
fn spell(matrix: &CausalMatrix, spelling: &mut Vec<u32>) {
    spelling.clear();
    for condition in matrix.tasks.iter().flat_map(|task| [&task.inputs, &task.outputs]) {
        spelling.push(condition.len() as u32);
        for subset in condition {
            spelling.push(subset.len() as u32);
            spelling.extend(subset.iter().map(|&task| u32::from(task)));
        }
    }
}
