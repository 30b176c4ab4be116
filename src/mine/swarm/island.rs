//! What an island does in each phase of the search.

use super::annealer::Annealer;
use super::decomposition::{Climb, Decomposition};
use super::flock::{Flock, News};
use super::memory::Memory;
use super::outing::Outing;
use super::schedule::Phase;
use super::{DECOMPOSITION_OF, Swarm, SwarmPart, seeds};
use crate::random::Random;
use serde::{Deserialize, Serialize};

pub struct Island {
    pub index: usize,
    pub annealer: Annealer,
    /// What changes did to the whole net, at the default price.
    memory: Memory,
    /// The work granted so far. What a round overspends, the next makes up for.
    pub granted: u64,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Report {
    pub whole: News,
    pub climb: Option<Climb>,
    pub threads: Vec<News>,
    pub evaluations: u64,
}

impl Island {
    pub fn new(index: u32, random: Random) -> Self {
        Self { index: index as usize, annealer: Annealer::new(random), memory: Memory::default(), granted: 0 }
    }

    pub fn round(&mut self, swarm: &Swarm) -> Report {
        let ((phase, progress), work, index) = (swarm.schedule.phase(), swarm.schedule.round_work, self.index);
        let mut report = Report::default();
        let decomposition = swarm.decompositions.get(DECOMPOSITION_OF[index]);
        match (phase, decomposition) {
            (Phase::Layout, Some(decomposition)) => {
                // What the last trial has cost comes off this climb.
                let owed = self.annealer.evaluator.work().saturating_sub(self.granted).min(work);
                self.granted += owed;
                let candidate = decomposition.climb(index, progress, work - owed, &mut self.annealer.random);
                report.climb =
                    Some(decomposition.try_out(index, candidate, &swarm.whole, &mut self.annealer.evaluator));
            }
            (Phase::Threads, Some(Decomposition { threads, .. })) => {
                let size =
                    |flock: &Flock| (flock.sample.log.prefixes() * flock.sample.log.activities().len()).isqrt() as u64;
                let total = threads.iter().map(|thread| size(&thread.flock)).sum::<u64>().max(1);
                for thread in threads {
                    let mut outing = Outing::new(self, swarm, &thread.flock);
                    if thread.flock.archive.best.is_none() {
                        outing.sow([seeds::first(&thread.flock, index), seeds::by_role(&thread.projection)], progress);
                    }
                    outing.anneal(progress, work * size(&thread.flock) / total, &mut Memory::default());
                    report.threads.push(outing.news());
                }
            }
            _ => {
                let mut memory = std::mem::take(&mut self.memory);
                let mut outing = Outing::new(self, swarm, &swarm.whole);
                match phase {
                    Phase::Seeds => {
                        let given = swarm.given.clone().filter(|_| index == 0);
                        outing.sow(given.into_iter().chain([seeds::first(&swarm.whole, index)]), 0.0);
                    }
                    Phase::Join => {
                        let joined = decomposition.and_then(|own| own.joined((index > 0).then_some(index)));
                        let is_parallel = swarm.parts.has(SwarmPart::Concurrency);
                        let heuristic = is_parallel.then(|| seeds::heuristic(&swarm.whole.sample.log, index)).flatten();
                        let seeds = [joined, heuristic, Some(seeds::simple(&swarm.whole, index))];
                        outing.sow(seeds.into_iter().flatten(), 0.0);
                    }
                    Phase::Front => outing.extend_front(),
                    _ => outing.anneal(progress, work, &mut memory),
                }
                report.whole = outing.news();
                self.memory = memory;
            }
        }
        self.annealer.evaluator.rest();
        Report { evaluations: std::mem::take(&mut self.annealer.evaluations), ..report }
    }
}
