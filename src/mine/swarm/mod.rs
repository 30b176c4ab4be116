//! The default swarm, which finds sound causal nets with repeated activities and concurrency.
//!
//! It keeps PSOMiner's frame: particles are causal matrices, changed by guided mutation and pulled towards better
//! particles. It departs from the paper in what steers it and in what it can reach. Candidates are scored by exact
//! alignments, not token replay. A matrix may hold several tasks with one label, and silent ones. Moves are whole
//! changes that keep a net sound. And a worse candidate is sometimes accepted, as in simulated annealing.
//!
//! Each island flies one particle. Most rounds seek the best score; a few seek smaller nets for the front, or the net
//! with the shortest description. The budget counts work, and grows with the log up to a limit.

mod archive;
mod flight;
mod goal;
mod guide;
mod judge;
mod memory;
mod moves;
mod pick;
mod schedule;
mod seeds;

use super::describe::describe;
use super::{Front, MineError, MineOptions, Progress, Search};
use crate::log::Variants;
use crate::model::matrix::CausalMatrix;
use crate::model::saved::Model;
use crate::random::{Draw, seeded};
use archive::Archive;
use flight::{Course, Pilot};
use goal::{Goal, Objective, Particle};
use judge::Level;
use pick::Picker;
use schedule::{ISLANDS, Phase, Schedule};
use serde::{Deserialize, Serialize};

/// A particle may jump to a rival that is ahead by this many times the temperature...
const JUMP_LEAD: f64 = 3.0;
/// ...and does so only this often, which keeps the islands from all becoming one.
const JUMP_CHANCE: f64 = 0.5;

/// A part of the default swarm that can be switched off, to measure what it is worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum SwarmPart {
    /// Several tasks for one activity.
    Copies,
    /// Parallel branches.
    Concurrency,
    /// Moves aimed by deviating cases.
    Guidance,
    /// The pull towards better particles, and jumps to them.
    Flocking,
    /// Ruling candidates out on samples and from memory.
    Screening,
    /// The search for the shortest description.
    Brevity,
}

pub(super) struct Swarm {
    log: Variants,
    /// What the search measures on: the log, unless that is very large.
    whole: Level,
    held_out: Option<Variants>,
    objective: Objective,
    picker: Picker,
    seed: u32,
    without: Vec<SwarmPart>,
    given: Option<CausalMatrix>,
    schedule: Schedule,
    archive: Archive,
    /// Where each island's search for the best score stands.
    positions: Vec<Option<Particle>>,
    evaluations: u64,
}

pub(super) struct Island {
    index: u32,
    pilot: Pilot,
    /// The work granted so far. What a round overspends, the next makes up for.
    granted: u64,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Report {
    position: Option<Particle>,
    found: Vec<Particle>,
    evaluations: u64,
}

impl Swarm {
    pub fn new(log: Variants, held_out: Option<Variants>, options: &MineOptions) -> Result<Self, MineError> {
        if !(options.fitness_weight > 0.0 && options.fitness_weight < 1.0) {
            return Err(MineError::Options("The weight of fitness must lie between 0 and 1, both excluded.".into()));
        }
        let whole = Level::searchable(&log, &mut seeded(options.seed, ISLANDS));
        Ok(Self {
            objective: Objective::new(&log, options.fitness_weight),
            picker: Picker::new(&whole.log, !options.without.contains(&SwarmPart::Brevity)),
            schedule: Schedule::new(&whole.log, options.effort),
            given: seeds::given(options.start_from.as_ref(), &log)?,
            whole,
            log,
            held_out,
            seed: options.seed,
            without: options.without.clone(),
            archive: Archive::default(),
            positions: vec![None; ISLANDS as usize],
            evaluations: 0,
        })
    }

    fn uses(&self, part: SwarmPart) -> bool {
        !self.without.contains(&part)
    }

    fn pick(&self) -> &Particle {
        self.picker.pick(&self.archive, &self.objective)
    }

    fn model(&self, particle: &Particle) -> Model {
        Model::Net(describe(&particle.matrix, &self.log, self.held_out.as_ref()))
    }

    /// Measures the `seeds`, and returns the best.
    fn sow(&self, pilot: &mut Pilot, seeds: Vec<CausalMatrix>, found: &mut Archive) -> Option<Particle> {
        let allowed = seeds.into_iter().filter(|matrix| self.uses(SwarmPart::Concurrency) || matrix.is_sequential());
        let sound: Vec<_> =
            allowed.filter_map(|matrix| pilot.judge.particle(matrix, &self.whole, &self.objective)).collect();
        sound.iter().for_each(|particle| found.offer(particle, &self.objective));
        let value = |particle: &Particle| self.objective.value(Goal::Score, &particle.measures);
        sound.into_iter().filter(|particle| particle.measures.is_small).max_by(|a, b| value(a).total_cmp(&value(b)))
    }

    /// The island's own position, or that of a rival that is well ahead.
    fn departure(&self, island: &mut Island) -> Option<&Particle> {
        let Some(own) = &self.positions[island.index as usize] else { return self.archive.best.as_ref() };
        let climate = self.schedule.climate(&self.archive, &self.objective);
        let value = |Particle { measures, .. }: &Particle| {
            self.objective.value(Goal::Score, measures)
                - climate.task_price * self.objective.surplus(measures.tasks as usize)
        };
        let random = &mut island.pilot.random;
        let rival = random.pick(&self.positions)?.as_ref().filter(|_| self.uses(SwarmPart::Flocking));
        let is_ahead = |rival: &&Particle| value(rival) > value(own) + JUMP_LEAD * climate.temperature;
        rival.filter(is_ahead).filter(|_| random.chance(JUMP_CHANCE)).or(Some(own))
    }

    /// Flies towards `goal` with `work` more to spend, and returns the net at which that ends, measured exactly.
    fn fly(
        &self,
        island: &mut Island,
        start: &Particle,
        goal: Goal,
        work: u64,
        found: &mut Archive,
    ) -> Option<Particle> {
        let Island { pilot, granted, .. } = island;
        *granted += work;
        if pilot.judge.work() >= *granted {
            return Some(start.clone());
        }
        let samples = if self.uses(SwarmPart::Screening) { self.whole.samples(&mut pilot.random) } else { Vec::new() };
        let is_rough = samples.last().is_some_and(|largest| self.schedule.may_decide_on(&largest.log, goal));
        let climate = self.schedule.climate(&self.archive, &self.objective);
        let course = Course {
            levels: samples.iter().chain((!is_rough).then_some(&self.whole)).collect(),
            objective: &self.objective,
            goal,
            climate: if goal == Goal::Score { climate } else { climate.for_side_goal() },
            leaders: self.archive.best.iter().chain(self.positions.iter().flatten()).map(|p| &p.matrix).collect(),
            without: &self.without,
        };
        let end = pilot.fly(start.matrix.clone(), &course, *granted, |particle| {
            if !is_rough {
                found.offer(particle, &self.objective);
            }
        })?;
        let end = if is_rough { pilot.judge.particle(end.matrix, &self.whole, &self.objective)? } else { end };
        found.offer(&end, &self.objective);
        Some(end)
    }

    /// Tries to better the front at a few random sizes, coming from the next larger net or the next smaller.
    fn extend_front(&self, island: &mut Island, found: &mut Archive) -> Option<()> {
        let flights = self.schedule.front_flights();
        for _ in 0..flights {
            let random = &mut island.pilot.random;
            let limit = self.schedule.front_size(self.archive.best.as_ref()?.measures.arcs, random);
            let mut small = found.front.iter().filter(|particle| particle.measures.is_small);
            let larger = small.clone().find(|particle| particle.measures.arcs > limit).filter(|_| random.chance(0.7));
            let start = larger
                .or_else(|| small.rfind(|particle| particle.measures.arcs <= limit))
                .or(found.best.as_ref())?
                .clone();
            self.fly(island, &start, Goal::Within(limit), self.schedule.round_work / flights, found);
        }
        Some(())
    }
}

impl Search for Swarm {
    type Island = Island;
    type Report = Report;

    fn islands(&self) -> u32 {
        ISLANDS
    }

    fn island(&self, index: u32) -> Island {
        Island { index, pilot: Pilot::new(seeded(self.seed, index)), granted: 0 }
    }

    fn advance(&self, island: &mut Island) -> Report {
        let (log, work) = (&self.whole.log, self.schedule.round_work);
        let mut found = self.archive.clone();
        let mut position = None;
        match self.schedule.phase(self.picker.wants_brevity(&self.archive, &self.objective)) {
            Phase::FirstSeeds => {
                let given = self.given.iter().filter(|_| island.index == 0).cloned();
                self.sow(&mut island.pilot, given.chain([seeds::quick(log, island.index)]).collect(), &mut found);
                island.granted = island.pilot.judge.work();
            }
            Phase::MoreSeeds => {
                let value = |particle: &Particle| self.objective.value(Goal::Score, &particle.measures);
                let own = self.positions[island.index as usize].as_ref();
                position = self
                    .sow(&mut island.pilot, seeds::thorough(log, island.index), &mut found)
                    .filter(|new| own.is_none_or(|own| value(new) > value(own)));
                island.granted = island.pilot.judge.work();
            }
            Phase::Score => {
                position =
                    self.departure(island).and_then(|start| self.fly(island, start, Goal::Score, work, &mut found));
            }
            Phase::Brevity => {
                self.archive
                    .briefest
                    .as_ref()
                    .and_then(|start| self.fly(island, start, Goal::Brevity, work, &mut found));
            }
            Phase::Front => {
                self.extend_front(island, &mut found);
            }
        }
        island.pilot.judge.rest();
        Report {
            position,
            found: found.news(&self.archive),
            evaluations: std::mem::take(&mut island.pilot.evaluations),
        }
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
        Progress {
            fraction: self.schedule.fraction(),
            evaluations: self.evaluations,
            score: measures.quality.f_score(),
            improved: before != Some(measures),
            done: self.schedule.is_over(),
        }
    }

    fn best(&self) -> Model {
        self.model(self.pick())
    }

    fn front(&self) -> Front {
        let (particles, pick) = pick::front_around(self.pick(), &self.archive, &self.objective, &self.log);
        Front { models: particles.into_iter().map(|particle| self.model(particle)).collect(), pick }
    }

    fn keep_improving(&mut self) {
        self.schedule.restart();
    }
}
