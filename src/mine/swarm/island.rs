//! One island's round: where its particle sets out from, and towards which goal.

use super::archive::Archive;
use super::flight::{Course, Pilot};
use super::goal::{Goal, Particle};
use super::schedule::{Climate, Phase};
use super::{Swarm, SwarmPart, seeds};
use crate::model::matrix::CausalMatrix;
use crate::random::{Draw, Random};
use serde::{Deserialize, Serialize};

/// A particle may jump to a rival that is ahead by this many times the temperature...
const JUMP_LEAD: f64 = 3.0;
/// ...and does so only this often, which keeps the islands from all becoming one.
const JUMP_CHANCE: f64 = 0.5;
/// How often a search for the shortest description starts afresh.
const RESTART_CHANCE: f64 = 0.15;
/// The temperature of that search on the first island, in arcs. It rises by as much from island to island.
const BREVITY_TEMPERATURE: f64 = 0.3;

pub struct Island {
    index: u32,
    pilot: Pilot,
    /// The work granted so far. What a round overspends, the next makes up for.
    granted: u64,
    /// Where its search for the shortest description stands.
    brevity_position: Option<Particle>,
    /// A first seed that is too large for the kernel. It waits a round, so as not to hold up the first model.
    slow_seed: Option<CausalMatrix>,
    /// The swarm's archive, with what this round has found.
    found: Archive,
}

#[derive(Serialize, Deserialize)]
pub struct Report {
    /// Where its search for the best score has got to, if that has moved.
    pub position: Option<Particle>,
    pub found: Vec<Particle>,
    pub evaluations: u64,
}

impl Island {
    pub fn new(index: u32, random: Random) -> Self {
        Self {
            index,
            pilot: Pilot::new(random),
            granted: 0,
            brevity_position: None,
            slow_seed: None,
            found: Archive::default(),
        }
    }

    pub fn round(&mut self, swarm: &Swarm, phase: Phase) -> Report {
        let (log, work) = (&swarm.searched.log, swarm.schedule.round_work);
        self.found = swarm.archive.clone();
        if let Some(seed) = self.slow_seed.take() {
            self.sow(swarm, vec![seed]);
        }
        let mut position = None;
        match phase {
            Phase::FirstSeeds => {
                let given = swarm.given.iter().filter(|_| self.index == 0).cloned();
                let mut seed = Some(seeds::quick(log, self.index));
                self.slow_seed =
                    seed.take_if(|seed| !seed.is_sequential() && self.pilot.judge.prepare(seed, false).is_none());
                self.sow(swarm, given.chain(seed).collect());
            }
            Phase::MoreSeeds => position = self.sow(swarm, seeds::thorough(log, self.index)),
            Phase::Score => {
                position = self.score_departure(swarm).and_then(|start| self.fly(swarm, start, Goal::Score, work));
            }
            Phase::Brevity => {
                let start = self.brevity_departure(&swarm.archive);
                self.brevity_position = start.and_then(|start| self.fly(swarm, &start, Goal::Brevity, work));
            }
            Phase::Front => _ = self.extend_front(swarm),
        }
        self.pilot.judge.rest();
        let evaluations = std::mem::take(&mut self.pilot.evaluations);
        Report { position, found: self.found.news(&swarm.archive), evaluations }
    }

    /// Measures the `seeds`, outside the budget, and returns the best if it beats the island's position.
    fn sow(&mut self, swarm: &Swarm, seeds: Vec<CausalMatrix>) -> Option<Particle> {
        let Swarm { searched, objective, parts, .. } = swarm;
        let allowed = seeds.into_iter().filter(|matrix| parts.has(SwarmPart::Concurrency) || matrix.is_sequential());
        let sound: Vec<_> =
            allowed.filter_map(|matrix| self.pilot.judge.particle(matrix, searched, objective)).collect();
        self.granted = self.pilot.judge.work();
        sound.iter().for_each(|particle| self.found.offer(particle, objective));
        let value = |particle: &Particle| objective.value(Goal::Score, &particle.measures);
        let small = sound.into_iter().filter(|particle| particle.measures.is_small);
        let own = swarm.positions[self.index as usize].as_ref();
        small.max_by(|a, b| value(a).total_cmp(&value(b))).filter(|new| own.is_none_or(|own| value(new) > value(own)))
    }

    /// The island's own position, or that of a rival that is well ahead.
    fn score_departure<'a>(&mut self, swarm: &'a Swarm) -> Option<&'a Particle> {
        let Swarm { positions, archive, objective, .. } = swarm;
        let Some(own) = &positions[self.index as usize] else { return archive.best.as_ref() };
        let climate = swarm.schedule.climate(archive, objective);
        let value = |Particle { measures, .. }: &Particle| {
            objective.value(Goal::Score, measures) - climate.task_price * objective.surplus(measures.tasks as usize)
        };
        let random = &mut self.pilot.random;
        let rival = random.pick(positions)?.as_ref().filter(|_| swarm.parts.has(SwarmPart::Flocking));
        let is_ahead = |rival: &&Particle| value(rival) > value(own) + JUMP_LEAD * climate.temperature;
        rival.filter(is_ahead).filter(|_| random.chance(JUMP_CHANCE)).or(Some(own))
    }

    /// The first island refines the briefest net. The others go their own ways, mostly from a net of the front,
    /// unless the briefest is so large that measuring it takes all that they have.
    fn brevity_departure(&mut self, archive: &Archive) -> Option<Particle> {
        let briefest = archive.briefest.as_ref()?;
        if self.index == 0 || !briefest.measures.is_small {
            return Some(briefest.clone());
        }
        let random = &mut self.pilot.random;
        let own = self.brevity_position.take().filter(|_| !random.chance(RESTART_CHANCE));
        own.or_else(|| random.pick(&archive.front).filter(|_| random.chance(0.7)).or(Some(briefest)).cloned())
    }

    /// Tries to better the front at a few random sizes, coming from the next larger net or the next smaller.
    fn extend_front(&mut self, swarm: &Swarm) -> Option<()> {
        let flights = swarm.schedule.front_flights();
        for _ in 0..flights {
            let random = &mut self.pilot.random;
            let limit = swarm.schedule.front_size(swarm.archive.best.as_ref()?.measures.arcs, random);
            let mut small = self.found.front.iter().filter(|particle| particle.measures.is_small);
            let larger = small.clone().find(|particle| particle.measures.arcs > limit).filter(|_| random.chance(0.7));
            let start = larger
                .or_else(|| small.rfind(|particle| particle.measures.arcs <= limit))
                .or(self.found.best.as_ref())?
                .clone();
            self.fly(swarm, &start, Goal::Within(limit), swarm.schedule.round_work / flights);
        }
        Some(())
    }

    /// Flies towards `goal` with `work` more to spend, and returns the net at which that ends, measured exactly.
    fn fly(&mut self, swarm: &Swarm, start: &Particle, goal: Goal, work: u64) -> Option<Particle> {
        let Self { index, pilot, granted, found, .. } = self;
        let Swarm { searched, objective, schedule, archive, parts, .. } = swarm;
        *granted += work;
        if pilot.judge.work() >= *granted {
            return Some(start.clone());
        }
        let samples = if parts.has(SwarmPart::Screening) { searched.samples(&mut pilot.random) } else { Vec::new() };
        let is_rough = samples.last().is_some_and(|largest| schedule.may_decide_on(&largest.log, goal));
        let climate = schedule.climate(archive, objective);
        let course = Course {
            levels: samples.iter().chain((!is_rough).then_some(searched)).collect(),
            objective,
            goal,
            climate: match goal {
                Goal::Score => climate,
                Goal::Within(_) => Climate::for_side_goal(climate.temperature / 2.0),
                Goal::Brevity => {
                    Climate::for_side_goal(BREVITY_TEMPERATURE * f64::from(1 + *index) * objective.link_worth())
                }
            },
            leaders: archive.best.iter().chain(swarm.positions.iter().flatten()).map(|p| &p.matrix).collect(),
            parts: *parts,
        };
        let end = pilot.fly(start.matrix.clone(), &course, *granted, |particle| {
            if !is_rough {
                found.offer(particle, objective);
            }
        })?;
        let end = if is_rough { pilot.judge.particle(end.matrix, searched, objective)? } else { end };
        found.offer(&end, objective);
        Some(end)
    }
}
