//! PSOMiner's generations: a flight towards the best positions, or local mutation if the swarm is premature.
//!
//! The paper calls a swarm premature when the variance of its fitness is below 0.1, which it always is. Here it is
//! premature when the variance is below 0.1 times the first swarm's, or when the last flight found no new best.
//! The paper does not say whether a worse mutant replaces its particle. Here it does not, since flights never delete
//! an arc and so could not undo it.

use super::fitness::{Candidate, Judge};
use super::mutation::mutate;
use super::repair::repair;
use super::run::Population;
use super::velocity::{THRESHOLD, Velocity, adopt};
use crate::mine::Mutation;
use crate::model::matrix::{Side, TaskId};
use crate::random::{Draw, Random};

/// The paper's mu.
const PREMATURE_VARIANCE: f64 = 0.1;

/// The share of the roulette wheel that is spread evenly, since replay's faults are blind to imprecision.
const WHEEL_FLOOR: f64 = 0.2;

struct Particle {
    position: Candidate,
    best: Candidate,
}

pub(super) struct Swarm {
    particles: Vec<Particle>,
    mutation: Mutation,
    first_variance: Option<f64>,
    premature: bool,
}

impl Swarm {
    pub fn new(mutation: Mutation) -> Self {
        Self { particles: Vec::new(), mutation, first_variance: None, premature: false }
    }

    fn variance(&self) -> f64 {
        let values = self.particles.iter().map(|particle| particle.position.fitness);
        let mean = values.clone().sum::<f64>() / self.particles.len() as f64;
        values.map(|value| (value - mean) * (value - mean)).sum::<f64>() / self.particles.len() as f64
    }
}

impl Population for Swarm {
    fn add(&mut self, first: Candidate) {
        self.particles.push(Particle { position: first.clone(), best: first });
    }

    fn breed(&mut self, index: usize, best: &Candidate, judge: &mut Judge, random: &mut Random) -> &Candidate {
        let particle = &mut self.particles[index];
        let mut matrix = particle.position.matrix.clone();
        let mut task = random.below(matrix.tasks.len()) as TaskId;
        if self.premature {
            if self.mutation == Mutation::Guided {
                task = spin_wheel(&particle.position.faults, random).unwrap_or(task);
            }
            mutate(&mut matrix, task, random);
        } else {
            for side in Side::BOTH {
                let [own_best, swarm_best] = [&particle.best, best].map(|best| best.matrix.condition(task, side));
                let velocity = Velocity::draw(matrix.condition(task, side), own_best, swarm_best, random);
                matrix.edit(task, side, |condition| adopt(condition, velocity.cut(THRESHOLD)));
                repair(&mut matrix, task, side, random);
            }
        }
        let moved = judge.rate_change(&particle.position, matrix);
        if !self.premature || moved.fitness >= particle.position.fitness {
            particle.position = moved;
        }
        if particle.position.fitness > particle.best.fitness {
            particle.best = particle.position.clone();
        }
        &particle.position
    }

    fn end_generation(&mut self, improved: bool) {
        let variance = self.variance();
        let converged = variance < PREMATURE_VARIANCE * *self.first_variance.get_or_insert(variance);
        let stalled = !self.premature && !improved;
        self.premature = self.mutation != Mutation::None && (converged || stalled);
    }
}

/// A task drawn by its faults, if there are any.
fn spin_wheel(faults: &[f64], random: &mut Random) -> Option<TaskId> {
    let floor = WHEEL_FLOOR / (1.0 - WHEEL_FLOOR) * faults.iter().sum::<f64>() / faults.len() as f64;
    random.roulette(faults.iter().map(|fault| fault + floor)).map(|task| task as TaskId)
}
