//! PSOMiner and the Genetic Miner as they were published: one task for each activity, rated by token replay.
//!
//! Each island is an independent run, and the fittest result wins. An evaluation costs one pass over the log's prefix
//! tree. Besides the paper's two stopping rules there is a limit on work, which only large logs reach. Neither
//! fitness function demands soundness, so the result may be unsound.

mod fitness;
mod genetic;
mod mutation;
pub mod repair;
mod run;
mod swarm;
mod velocity;

use super::{IslandSearch, MineOptions, MinerKind, Preset, Progress};
use crate::log::Variants;
use crate::model::follows::Follows;
use crate::model::matrix::CausalMatrix;
use crate::model::saved::Model;
use crate::random::seeded;
use fitness::{Formula, Judge};
use mutation::first_matrix;
use run::{Limits, Population, Run};
use serde::{Deserialize, Serialize};

const RUNS: u32 = 2;

/// The paper does not give its limits.
const LIMITS: Limits = Limits { generations: 2000.0, unchanged: 300.0 };

const ROUNDS: f64 = 150.0;
const FIRINGS_PER_ROUND: u64 = 400_000;

/// What copying, repairing and loading one task of a matrix costs, in firings.
const FIRINGS_PER_TASK: u64 = 8;

/// How many first matrices fix the divisors of the fitness function.
const CALIBRATION: usize = 8;

/// The fittest matrix of a run or a search.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Fittest {
    /// The matrix.
    pub matrix: CausalMatrix,
    /// Its value under the miner's own fitness function.
    pub fitness: f64,
    /// The generation of its run in which it was found. The first population is generation 0.
    pub generation: u32,
}

/// What a run has reached.
#[derive(Debug, Serialize, Deserialize)]
pub struct Report {
    /// Only if it is fitter than the search's best.
    best: Option<Fittest>,
    evaluations: u64,
    spent: f64,
}

/// A search by PSOMiner, one of its ablations, or the Genetic Miner.
pub struct PaperSearch {
    log: Variants,
    held_out: Option<Variants>,
    options: MineOptions,
    follows: Follows,
    judge: Judge,
    /// The effort granted so far.
    budget: f64,
    rounds: u32,
    fraction: f64,
    best: Fittest,
}

impl PaperSearch {
    /// Prepares the Genetic Miner if the options ask for it, and PSOMiner otherwise. The paper preset gives either
    /// PSOMiner's fitness, as the paper compares them.
    pub fn new(log: Variants, held_out: Option<Variants>, options: &MineOptions) -> Self {
        let follows = Follows::new(&log);
        let formula = if options.preset == Some(Preset::Paper) { Formula::PsoMiner } else { Formula::GeneticMiner };
        let mut random = seeded(options.seed, RUNS);
        let mut draw = || first_matrix(&follows, log.activities().len(), &mut random);
        let judge = Judge::new(&log, formula, std::iter::repeat_with(&mut draw).take(CALIBRATION));
        let best = Fittest { matrix: draw(), fitness: f64::NEG_INFINITY, generation: 0 };
        let options = options.clone();
        Self { log, held_out, budget: options.effort, options, follows, judge, rounds: 0, fraction: 0.0, best }
    }

    /// Runs the whole search on the calling thread.
    pub fn finish(mut self) -> Fittest {
        let mut runs: Vec<Run> = (0..RUNS).map(|index| self.island(index)).collect();
        while !self.absorb(runs.iter_mut().map(|run| self.advance(run)).collect()).done {}
        self.best
    }
}

impl IslandSearch for PaperSearch {
    type Island = Run;
    type Report = Report;

    fn islands(&self) -> u32 {
        RUNS
    }

    fn island(&self, index: u32) -> Run {
        let (population, size): (Box<dyn Population>, _) = match self.options.miner {
            MinerKind::Genetic => (Box::new(genetic::Breed::default()), genetic::POPULATION),
            // The paper takes one to two particles for each activity. Without a bound, memory would grow with the square.
            _ => {
                let activities = self.log.activities().len();
                (
                    Box::new(swarm::Swarm::new(self.options.mutation.unwrap_or_default())),
                    32.clamp(activities, 2 * activities).min(200),
                )
            }
        };
        Run::new(population, size, self.judge.clone(), seeded(self.options.seed, index))
    }

    fn advance(&self, run: &mut Run) -> Report {
        let limits =
            Limits { generations: LIMITS.generations * self.budget, unchanged: LIMITS.unchanged * self.budget };
        let activities = self.log.activities().len();
        let handling = FIRINGS_PER_TASK * (activities as u64 + 2);
        let replay = (self.log.prefixes() + self.log.len()) as u64;
        let mut work = 0;
        while run.best.is_none() || work < FIRINGS_PER_ROUND && run.spent(limits) < 1.0 {
            let evaluations = run.judge.evaluations;
            run.step(|random| first_matrix(&self.follows, activities, random));
            work += handling + replay * (run.judge.evaluations - evaluations);
        }
        let fitter = run.best.as_ref().filter(|best| best.fitness > self.best.fitness);
        Report {
            best: fitter.map(|best| Fittest {
                matrix: best.matrix.clone(),
                fitness: best.fitness,
                generation: run.best_generation,
            }),
            evaluations: run.judge.evaluations,
            spent: run.spent(limits),
        }
    }

    fn absorb(&mut self, reports: Vec<Report>) -> Progress {
        self.rounds += 1;
        let slowest = reports.iter().map(|report| report.spent).fold(f64::INFINITY, f64::min);
        let spent = slowest.max(f64::from(self.rounds) / (ROUNDS * self.budget));
        self.fraction = self.fraction.max(spent).min(1.0);
        let evaluations = reports.iter().map(|report| report.evaluations).sum();
        let before = self.best.fitness;
        for best in reports.into_iter().filter_map(|report| report.best) {
            if best.fitness > self.best.fitness {
                self.best = best;
            }
        }
        let score = self.best.fitness;
        Progress { fraction: self.fraction, evaluations, score, improved: score > before, done: self.fraction >= 1.0 }
    }

    fn best(&self) -> Model {
        Model::Net(crate::bound::describe::describe(&self.best.matrix, &self.log, self.held_out.as_ref()))
    }

    fn keep_improving(&mut self) {
        self.budget += self.options.effort;
        self.fraction = 0.0;
    }
}
