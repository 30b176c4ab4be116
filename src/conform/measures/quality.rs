//! Fitness, precision and F-score of a model whose state graph suits the kernel.

use crate::conform::align::kernel::Aligner;
use crate::conform::align::tree::AlignmentTree;
use crate::conform::measures::precision::RunTree;
use crate::log::Variants;
use crate::model::language::Language;
use serde::{Deserialize, Serialize};

/// How well a model and a log agree.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Quality {
    /// How much of the log the model can do.
    pub fitness: f64,
    /// How much of what the model allows the log does.
    pub precision: f64,
}

impl Quality {
    /// The harmonic mean of fitness and precision.
    pub fn f_score(self) -> f64 {
        self.weighted(0.5)
    }

    /// The harmonic mean in which fitness has the given weight, and precision the rest.
    pub fn weighted(self, fitness_weight: f64) -> f64 {
        let denominator = fitness_weight * self.precision + (1.0 - fitness_weight) * self.fitness;
        if denominator > 0.0 { self.fitness * self.precision / denominator } else { 0.0 }
    }
}

/// Scores models, and keeps its memory from one to the next.
#[derive(Default)]
pub struct Scorer {
    aligner: Aligner,
    pub(crate) runs: RunTree,
    /// The alignments behind the last score.
    pub alignments: AlignmentTree,
    /// The work done so far, in units of about a nanosecond. It is the same on every machine.
    pub work: u64,
}

impl Scorer {
    /// Aligns `log` with `language`, whose labels are the log's activities or numbers beyond them. A language
    /// so ambiguous that its sets of states do not fit in memory gets a precision of 0.
    pub fn score(&mut self, language: &Language, log: &Variants) -> Quality {
        self.work += self.aligner.align(language, log, &mut self.alignments);
        let choices = self.runs.count_in(language, &mut self.aligner.sets, log, &self.alignments);
        self.work += choices.work;
        let precision = if self.aligner.sets.overflowed { 0.0 } else { choices.precision() };
        Quality { fitness: self.alignments.fitness(log), precision }
    }
}
