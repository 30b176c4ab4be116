//! One run of a population, which can pause after any individual, and the paper's two stopping rules.

use super::fitness::{Candidate, Judge};
use crate::model::matrix::CausalMatrix;
use crate::random::Random;

/// What PSOMiner and the Genetic Miner do differently.
pub(super) trait Population {
    /// Takes a member of the first generation.
    fn add(&mut self, first: Candidate);

    /// Makes member `index` of the next generation. `best` is the fittest that the run has seen.
    fn breed(&mut self, index: usize, best: &Candidate, judge: &mut Judge, random: &mut Random) -> &Candidate;

    /// Follows the last member of each generation. `improved` tells whether it found a new best.
    fn end_generation(&mut self, improved: bool);
}

/// When a run stops: the paper's MaxGeneration and MaxNotChanged.
#[derive(Clone, Copy, Debug)]
pub(super) struct Limits {
    pub generations: f64,
    pub unchanged: f64,
}

/// One population with its best so far.
pub struct Run {
    population: Box<dyn Population>,
    size: usize,
    random: Random,
    pub(super) judge: Judge,
    pub(super) best: Option<Candidate>,
    next: usize,
    generation: u32,
    pub(super) best_generation: u32,
}

impl Run {
    pub(super) fn new(population: Box<dyn Population>, size: usize, judge: Judge, random: Random) -> Self {
        Self { population, size, random, judge, best: None, next: 0, generation: 0, best_generation: 0 }
    }

    /// How near the nearer of the `limits` is. The run is over at 1.
    pub(super) fn spent(&self, limits: Limits) -> f64 {
        let unchanged = self.generation - self.best_generation;
        (f64::from(self.generation) / limits.generations).max(f64::from(unchanged) / limits.unchanged)
    }

    /// Makes the next individual.
    pub(super) fn step(&mut self, first_matrix: impl FnOnce(&mut Random) -> CausalMatrix) {
        let fitter = |new: &Candidate| self.best.as_ref().is_none_or(|best| new.fitness > best.fitness);
        let new_best = match &self.best {
            Some(best) if self.generation > 0 => {
                let new = self.population.breed(self.next, best, &mut self.judge, &mut self.random);
                fitter(new).then(|| new.clone())
            }
            _ => {
                let new = self.judge.rate(first_matrix(&mut self.random));
                self.population.add(new.clone());
                fitter(&new).then_some(new)
            }
        };
        if new_best.is_some() {
            (self.best, self.best_generation) = (new_best, self.generation);
        }
        self.next = (self.next + 1) % self.size;
        if self.next == 0 {
            self.population.end_generation(self.best_generation == self.generation);
            self.generation += 1;
        }
    }
}
