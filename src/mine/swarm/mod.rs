//! The default swarm, which finds sound causal nets with repeated activities and concurrency.
//!
//! It keeps PSOMiner's frame: particles are causal matrices, changed by guided mutation and pulled towards better
//! particles. It departs from the paper in what steers it and in what it can reach. Candidates are judged on exact
//! alignments, not token replay. A matrix may hold several tasks with one label, and silent ones. Moves are whole
//! changes that keep a net sound. And a worse candidate is sometimes accepted, as in simulated annealing.
//!
//! The first rounds find the log's threads and a net for each. The others fly one particle on each island from the
//! joined net, and a few seek smaller and larger nets for the front. The budget counts work, and grows with the log up
//! to a limit. A search ends early when its best net has long stopped changing.

mod annealer;
mod archive;
mod decomposition;
mod evaluator;
mod flock;
mod guide;
mod island;
mod knowledge;
mod memory;
mod moves;
mod objective;
mod outing;
mod parts;
mod sample;
mod schedule;
mod seeds;
mod strays;

pub use parts::SwarmPart;

use super::threads::Code;
use super::{Front, IslandSearch, MineError, MineOptions, ObjectiveKind, Progress};
use crate::bound::describe::describe;
use crate::log::Variants;
use crate::model::matrix::CausalMatrix;
use crate::model::saved::Model;
use crate::random::{Random, seeded};
use decomposition::Decomposition;
use evaluator::Particle;
use flock::Flock;
use island::{Island, Report};
use knowledge::Knowledge;
use objective::{DescriptionLength, Objective, WeightedScore};
use parts::Parts;
use sample::{MOST_PREFIXES, Sample};
use schedule::{ISLANDS, Phase, Schedule};

/// The candidates, for each of its tasks, that must fail to replace the best net before the search ends early.
/// A greater effort raises it.
const PATIENCE: f64 = 700.0;
/// The most models on the front. Each is aligned with the whole log, so a very large log gets fewer.
const FRONT_MODELS: usize = 24;
const FEWEST_FRONT_MODELS: usize = 6;

/// The searches for threads, and the one that each island works on.
const CODES: [Code; 2] = [Code::Even, Code::Markov];
const DECOMPOSITION_OF: [usize; ISLANDS as usize] = [0, 0, 0, 1];

/// What the islands share.
pub(super) struct Swarm {
    log: Variants,
    held_out: Option<Variants>,
    /// The search on the log without its hidden activities, or on a sample of a very large one.
    whole: Flock,
    /// None in the first round, so as not to hold up the first model, and where threads are switched off.
    decompositions: Vec<Decomposition>,
    seed: u32,
    random: Random,
    parts: Parts,
    given: Option<CausalMatrix>,
    schedule: Schedule,
    evaluations: u64,
    /// Their number when the best net last changed, or the threads were last joined.
    last_change: u64,
    patience: f64,
}

impl Swarm {
    pub fn new(log: Variants, held_out: Option<Variants>, options: &MineOptions) -> Result<Self, MineError> {
        if !(options.fitness_weight() > 0.0 && options.fitness_weight() < 1.0) {
            return Err(MineError::Options("The weight of fitness must lie between 0 and 1, both excluded.".into()));
        }
        let knowledge = Knowledge::new(&log, options)?;
        let shown = log.rewritten(|activity| (!knowledge.is_hidden(activity)).then_some(activity));
        if shown.events() == 0 {
            return Err(MineError::Options("Every activity is hidden, so there is nothing to mine.".into()));
        }
        let objective: Box<dyn Objective> = match options.objective() {
            ObjectiveKind::Description => Box::new(DescriptionLength::new(&shown)),
            ObjectiveKind::Score => Box::new(WeightedScore::new(&shown, options.fitness_weight())),
        };
        let (parts, mut random) = (Parts::without(&options.without), seeded(options.seed, ISLANDS));
        let sample = Sample::sample_if_too_large(&shown, &mut random).unwrap_or_else(|| Sample::new(shown));
        let effort = objective.effort();
        Ok(Self {
            schedule: Schedule::new(&sample.log, options.effort, effort, parts.has_threads()),
            given: seeds::given(options.start_from.as_ref(), &log, &knowledge),
            whole: Flock::new(sample, objective, knowledge),
            decompositions: Vec::new(),
            log,
            held_out,
            seed: options.seed,
            random,
            parts,
            evaluations: 0,
            last_change: 0,
            patience: PATIENCE * effort * options.effort.max(1.0),
        })
    }

    fn model(&self, particle: &Particle) -> Model {
        Model::Net(describe(&particle.matrix, &self.log, self.held_out.as_ref()))
    }
}

impl IslandSearch for Swarm {
    type Island = Island;
    type Report = Report;

    fn islands(&self) -> u32 {
        ISLANDS
    }

    fn island(&self, index: u32) -> Island {
        Island::new(index, seeded(self.seed, index))
    }

    fn advance(&self, island: &mut Island) -> Report {
        island.round(self)
    }

    fn absorb(&mut self, reports: Vec<Report>) -> Progress {
        let before = self.whole.archive.best.as_ref().map(|best| best.measures);
        for (island, report) in reports.into_iter().enumerate() {
            self.whole.absorb(island, report.whole);
            self.evaluations += report.evaluations;
            if let Some(decomposition) = self.decompositions.get_mut(DECOMPOSITION_OF[island]) {
                decomposition.absorb(island, report.climb, report.threads);
            }
        }
        let (ended, _) = self.schedule.phase();
        self.schedule.next_round();
        if ended == Phase::Layout && self.decompositions.iter().all(Decomposition::is_settled) {
            self.schedule.end_layouts();
        }
        match (ended, self.schedule.phase().0) {
            (Phase::Seeds, Phase::Layout) => {
                self.decompositions = CODES.map(|code| Decomposition::new(&self.whole, code, &mut self.random)).into();
            }
            (Phase::Layout, Phase::Threads) => {
                self.decompositions.iter_mut().for_each(Decomposition::open_threads);
            }
            _ => {}
        }
        let best = self.whole.best();
        let improved = before != Some(best.measures);
        if improved || !matches!(ended, Phase::Whole | Phase::Front) {
            self.last_change = self.evaluations;
        }
        if (self.evaluations - self.last_change) as f64 > self.patience * best.matrix.tasks.len() as f64 {
            self.schedule.wind_up();
        }
        Progress {
            fraction: self.schedule.fraction(),
            evaluations: self.evaluations,
            score: best.measures.quality.f_score(),
            improved,
            done: self.schedule.is_over(),
        }
    }

    fn best(&self) -> Model {
        self.model(self.whole.best())
    }

    fn front(&self) -> Front {
        let most = (FRONT_MODELS * MOST_PREFIXES / self.log.prefixes()).clamp(FEWEST_FRONT_MODELS, FRONT_MODELS);
        let (particles, pick) = self.whole.archive.to_show(self.whole.best(), most);
        Front { models: particles.into_iter().map(|particle| self.model(particle)).collect(), pick }
    }

    fn keep_improving(&mut self) {
        self.schedule.restart();
    }
}
