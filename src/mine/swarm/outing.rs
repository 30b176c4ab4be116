//! An island's work for one flock in one round: where its particle sets out from, and at which price.

use super::annealer::Course;
use super::archive::Archive;
use super::evaluator::Particle;
use super::flock::{Flock, News};
use super::island::Island;
use super::memory::Memory;
use super::schedule::Climate;
use super::{DECOMPOSITION_OF, Swarm, SwarmPart};
use crate::model::matrix::CausalMatrix;
use crate::random::Draw;
use rand::RngExt;

/// A particle may jump to a rival that is ahead by this many times the temperature...
const JUMP_LEAD: f64 = 3.0;
/// ...and does so only this often, which keeps the islands from all becoming one.
const JUMP_CHANCE: f64 = 0.5;
/// Other threads may be slow to pay, so a rival with those must at first lead by this share of its loss.
const FOREIGN_LEAD: f64 = 0.1;
/// A flight keeps to nets with twice the markings of its first, and so many more.
const SPARE_MARKINGS: u32 = 300;
/// The price of size at the detailed end of the front.
const LOWEST_PRICE: f64 = 0.1;
/// Until this share of a search, a sample of this many prefixes may decide on a move, in place of the whole log.
const ROUGH_UNTIL: f64 = 0.4;
const ROUGH_PREFIXES: usize = 2000;

pub struct Outing<'a> {
    island: &'a mut Island,
    swarm: &'a Swarm,
    flock: &'a Flock,
    /// The flock's archive, with what this round has found.
    found: Archive,
    position: Option<Particle>,
}

impl<'a> Outing<'a> {
    pub fn new(island: &'a mut Island, swarm: &'a Swarm, flock: &'a Flock) -> Self {
        Self { position: flock.positions[island.index].clone(), found: flock.archive.clone(), island, swarm, flock }
    }

    pub fn news(self) -> News {
        News { found: self.found.news(&self.flock.archive), position: self.position }
    }

    fn loss(&self, particle: &Particle, climate: Climate) -> f64 {
        particle.loss() + climate.surplus_price(self.flock.objective.surplus(&particle.matrix))
    }

    /// Measures the `seeds`, outside the budget, and moves to the best if that is ahead.
    pub fn sow(&mut self, seeds: impl IntoIterator<Item = CausalMatrix>, progress: f64) {
        let Flock { sample, objective, knowledge, .. } = self.flock;
        let (before, climate) = (self.island.annealer.evaluator.work(), Climate::new(self.flock, progress));
        for seed in seeds.into_iter().map(|seed| knowledge.completed(seed)).filter(|seed| knowledge.admits(seed)) {
            let Some(new) = self.island.annealer.evaluator.particle(seed, sample, objective.as_ref()) else { continue };
            self.flock.offer(&new, &mut self.found);
            if self.position.as_ref().is_none_or(|own| self.loss(&new, climate) < self.loss(own, climate)) {
                self.position = Some(new);
            }
        }
        self.island.granted += self.island.annealer.evaluator.work() - before;
    }

    /// Flies on from the island's own position, or from that of a rival that is well ahead.
    pub fn anneal(&mut self, progress: f64, work: u64, memory: &mut Memory) {
        let climate = Climate::new(self.flock, progress);
        let Some(own) = self.position.as_ref().or(self.found.best.as_ref()) else { return };
        let (index, random) = (self.island.index, &mut self.island.annealer.random);
        let rival = random.below(DECOMPOSITION_OF.len());
        let foreign =
            if DECOMPOSITION_OF[rival] == DECOMPOSITION_OF[index] { 0.0 } else { FOREIGN_LEAD * (1.0 - progress) };
        let may_jump = self.swarm.parts.has(SwarmPart::Flocking) && random.chance(JUMP_CHANCE);
        let rival = self.flock.positions[rival].as_ref().filter(|_| may_jump);
        let is_ahead = |rival: &&Particle| {
            (1.0 + foreign) * self.loss(rival, climate) + JUMP_LEAD * climate.temperature < self.loss(own, climate)
        };
        let start = rival.filter(is_ahead).unwrap_or(own).clone();
        self.position = self.fly(&start, None, progress, work, memory).or(Some(start));
    }

    /// Tries to better the front at a few random prices, up to one at which hardly a task pays.
    pub fn extend_front(&mut self) {
        let flights = self.swarm.schedule.front_flights();
        let highest = self.flock.objective.highest_price();
        for _ in 0..flights {
            let random = &mut self.island.annealer.random;
            let price = LOWEST_PRICE * libm::pow(highest / LOWEST_PRICE, random.random());
            // Dropping is easier than adding, so it mostly starts from a larger net.
            let nearby = Some(price * libm::pow(0.2, random.random()));
            let loss = |particle: &&Particle| particle.measures.costs.loss(nearby);
            let Some(start) = self.found.front.iter().min_by(|a, b| loss(a).total_cmp(&loss(b))).cloned() else {
                return;
            };
            self.fly(&start, Some(price), 0.7, self.swarm.schedule.round_work / flights, &mut Memory::default());
        }
    }

    /// Flies with `work` more to spend, and returns the net at which that ends, measured exactly.
    fn fly(
        &mut self,
        start: &Particle,
        price: Option<f64>,
        progress: f64,
        work: u64,
        memory: &mut Memory,
    ) -> Option<Particle> {
        let Self { island: Island { annealer, granted, .. }, swarm, flock, found, .. } = self;
        *granted += work;
        if annealer.evaluator.work() >= *granted {
            return None;
        }
        let screens = swarm.parts.has(SwarmPart::Screening);
        let samples = if screens { flock.sample.samples(&mut annealer.random) } else { Vec::new() };
        // A sample decides early on, for the front, or where a round could measure only a few moves on the whole log.
        let is_rough = samples.last().map(|largest| largest.log.prefixes()).is_some_and(|prefixes| {
            let is_far_too_slow = 6000 * prefixes as u64 > swarm.schedule.round_work;
            prefixes >= ROUGH_PREFIXES
                && (price.is_some() || progress < if is_far_too_slow { 0.85 } else { ROUGH_UNTIL })
        });
        let climate = Climate::new(flock, progress);
        let course = Course {
            samples: samples.iter().chain((!is_rough).then_some(&flock.sample)).collect(),
            flock,
            price,
            // A flight for the front is too short to work off surplus tasks.
            climate: if price.is_some() { Climate { task_price: 1.0, ..climate } } else { climate },
            most_markings: start.measures.markings.map(|own| 2 * own + SPARE_MARKINGS),
            parts: swarm.parts,
        };
        let end = annealer.fly(start.matrix.clone(), &course, memory, *granted, |particle| {
            if !is_rough {
                flock.offer(particle, found);
            }
        })?;
        let end = if is_rough {
            annealer.evaluator.particle(end.matrix, &flock.sample, flock.objective.as_ref())?
        } else {
            end
        };
        flock.offer(&end, found);
        Some(end)
    }
}
