//! The default swarm, which finds sound causal nets with repeated activities and concurrency.
//!
//! It keeps PSOMiner's frame: particles are causal matrices, changed by guided mutation and pulled towards better
//! particles. It departs from the paper in what steers it and in what it can reach. Candidates are scored by exact
//! alignments, not token replay. A matrix may hold several tasks with one label, and silent ones. Moves are whole
//! changes that keep a net sound. And a worse candidate is sometimes accepted, as in simulated annealing.
//!
//! Each island flies one particle. Most rounds seek the best score; a few seek smaller nets for the front, or the net
//! with the shortest description. The budget counts work, and grows with the log up to a limit. A search ends early
//! when its pick is perfect or accounts for the log, and has stopped changing.

mod archive;
mod flight;
mod goal;
mod guide;
mod island;
mod judge;
mod memory;
mod moves;
mod parts;
mod pick;
mod schedule;
mod seeds;

pub use parts::SwarmPart;

use super::{Front, IslandSearch, MineError, MineOptions, Progress};
use crate::bound::describe::describe;
use crate::log::Variants;
use crate::model::matrix::CausalMatrix;
use crate::model::saved::Model;
use crate::random::seeded;
use archive::Archive;
use goal::{Objective, Particle};
use island::{Island, Report};
use judge::Level;
use parts::Parts;
use pick::{Picker, Standing};
use schedule::{ISLANDS, Schedule};

/// The candidates, for each of its tasks, that must fail to replace a settled pick before the search ends early.
/// A greater effort raises it.
const PATIENCE: f64 = 700.0;

/// What the islands share.
pub(super) struct Swarm {
    /// The log, or a sample of a very large one.
    searched: Level,
    /// The log, if only a sample of it is searched.
    sampled_from: Option<Variants>,
    held_out: Option<Variants>,
    objective: Objective,
    picker: Picker,
    seed: u32,
    parts: Parts,
    given: Option<CausalMatrix>,
    schedule: Schedule,
    archive: Archive,
    /// Where each island's search for the best score stands.
    positions: Vec<Option<Particle>>,
    evaluations: u64,
    /// Their number when the pick last changed.
    last_change: u64,
    patience: f64,
}

impl Swarm {
    pub fn new(log: Variants, held_out: Option<Variants>, options: &MineOptions) -> Result<Self, MineError> {
        if !(options.fitness_weight() > 0.0 && options.fitness_weight() < 1.0) {
            return Err(MineError::Options("The weight of fitness must lie between 0 and 1, both excluded.".into()));
        }
        let (objective, parts) = (Objective::new(&log, options.fitness_weight()), Parts::without(&options.without));
        let given = seeds::given(options.start_from.as_ref(), &log);
        let (searched, sampled_from) = match Level::sample_if_too_large(&log, &mut seeded(options.seed, ISLANDS)) {
            Some(sample) => (sample, Some(log)),
            None => (Level::new(log), None),
        };
        Ok(Self {
            picker: Picker::new(&searched.log, parts.has(SwarmPart::Brevity)),
            schedule: Schedule::new(&searched.log, options.effort),
            searched,
            sampled_from,
            held_out,
            objective,
            seed: options.seed,
            parts,
            given,
            archive: Archive::default(),
            positions: vec![None; ISLANDS as usize],
            evaluations: 0,
            last_change: 0,
            patience: PATIENCE * options.effort.max(1.0),
        })
    }

    fn log(&self) -> &Variants {
        self.sampled_from.as_ref().unwrap_or(&self.searched.log)
    }

    fn pick(&self) -> &Particle {
        self.picker.pick(&self.archive, &self.objective)
    }

    fn standing(&self) -> Standing {
        self.picker.standing(&self.archive, &self.objective)
    }

    fn model(&self, particle: &Particle) -> Model {
        Model::Net(describe(&particle.matrix, self.log(), self.held_out.as_ref()))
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
        island.round(self, self.schedule.phase(self.standing()))
    }

    fn absorb(&mut self, reports: Vec<Report>) -> Progress {
        let before = self.archive.best.is_some().then(|| self.pick().measures);
        for (report, position) in reports.into_iter().zip(&mut self.positions) {
            report.found.iter().for_each(|particle| self.archive.offer(particle, &self.objective));
            *position = report.position.or(position.take());
            self.evaluations += report.evaluations;
        }
        self.schedule.next_round();
        let measures = self.pick().measures;
        let (score, improved) = (measures.quality.f_score(), before != Some(measures));
        if improved {
            self.last_change = self.evaluations;
        }
        let is_settled = score == 1.0 || self.standing() == Standing::Convincing;
        if is_settled && (self.evaluations - self.last_change) as f64 > self.patience * f64::from(measures.tasks) {
            self.schedule.wind_up();
        }
        Progress {
            fraction: self.schedule.fraction(),
            evaluations: self.evaluations,
            score,
            improved,
            done: self.schedule.is_over(),
        }
    }

    fn best(&self) -> Model {
        self.model(self.pick())
    }

    fn front(&self) -> Front {
        let (particles, pick) = pick::front_around(self.pick(), &self.archive, &self.objective, self.log());
        Front { models: particles.into_iter().map(|particle| self.model(particle)).collect(), pick }
    }

    fn keep_improving(&mut self) {
        self.schedule.restart();
        self.last_change = self.evaluations;
    }
}
