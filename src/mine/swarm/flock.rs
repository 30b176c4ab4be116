//! The search for one net: that of the whole log, or of one thread.

use super::archive::Archive;
use super::evaluator::Particle;
use super::knowledge::Knowledge;
use super::objective::Objective;
use super::sample::Sample;
use super::schedule::ISLANDS;
use serde::{Deserialize, Serialize};

pub struct Flock {
    pub sample: Sample,
    pub objective: Box<dyn Objective>,
    pub knowledge: Knowledge,
    pub archive: Archive,
    /// Where each island's search for the best net stands.
    pub positions: Vec<Option<Particle>>,
}

/// What an island has done for a flock in one round.
#[derive(Default, Serialize, Deserialize)]
pub struct News {
    /// Where it has got to, if it has moved.
    pub position: Option<Particle>,
    pub found: Vec<Particle>,
}

impl Flock {
    pub fn new(sample: Sample, objective: Box<dyn Objective>, knowledge: Knowledge) -> Self {
        Self { sample, objective, knowledge, archive: Archive::default(), positions: vec![None; ISLANDS as usize] }
    }

    pub fn absorb(&mut self, island: usize, news: News) {
        news.found.iter().for_each(|particle| self.archive.offer(particle));
        if news.position.is_some() {
            self.positions[island] = news.position;
        }
    }

    /// Puts `particle` into `archive`, unless it has too many tasks.
    pub fn offer(&self, particle: &Particle, archive: &mut Archive) {
        if self.objective.surplus(&particle.matrix) == 0 {
            archive.offer(particle);
        }
    }

    /// The flock must have been sown.
    pub fn best(&self) -> &Particle {
        self.archive.best.as_ref().expect("the first seeds are state machines without copies")
    }
}
