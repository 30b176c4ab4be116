//! The Genetic Miner's generations (Alves de Medeiros, Weijters and van der Aalst), with ProM's defaults.
//!
//! The best individuals survive. Every other child is a tournament's winner, crossed with another at one task and
//! then mutated. A crossover here yields one child, not two, so that a generation can pause after any evaluation.

use super::fitness::{Candidate, Judge};
use super::mutation::mutate;
use super::repair::repair;
use super::run::Population;
use crate::model::matrix::{CausalMatrix, Side, TaskId};
use crate::random::{Draw, Random};

pub(super) const POPULATION: usize = 100;
const ELITE: usize = 2;
const TOURNAMENT: usize = 5;
const CROSSOVER_RATE: f64 = 0.8;
const MUTATION_RATE: f64 = 0.2;

#[derive(Default)]
pub(super) struct Breed {
    /// Fittest first.
    parents: Vec<Candidate>,
    children: Vec<Candidate>,
}

impl Breed {
    fn tournament(&self, random: &mut Random) -> &Candidate {
        &self.parents[(0..TOURNAMENT).fold(usize::MAX, |winner, _| winner.min(random.below(self.parents.len())))]
    }
}

impl Population for Breed {
    fn add(&mut self, first: Candidate) {
        self.children.push(first);
    }

    fn breed(&mut self, index: usize, _: &Candidate, judge: &mut Judge, random: &mut Random) -> &Candidate {
        let child = if index < ELITE {
            self.parents[index].clone()
        } else {
            let parent = self.tournament(random);
            let mut matrix = parent.matrix.clone();
            if random.chance(CROSSOVER_RATE) {
                cross(&mut matrix, &self.tournament(random).matrix, random);
            }
            if random.chance(MUTATION_RATE) {
                let task = random.below(matrix.tasks.len()) as TaskId;
                mutate(&mut matrix, task, random);
            }
            judge.rate_change(parent, matrix)
        };
        self.children.push(child);
        &self.children[index]
    }

    fn end_generation(&mut self, _: bool) {
        self.parents = std::mem::take(&mut self.children);
        self.parents.sort_by(|a, b| b.fitness.total_cmp(&a.fitness));
    }
}

/// Replaces a random tail of one task's subsets, on each side, by a random tail of the `donor`'s.
fn cross(matrix: &mut CausalMatrix, donor: &CausalMatrix, random: &mut Random) {
    let task = random.below(matrix.tasks.len()) as TaskId;
    for side in Side::BOTH {
        let donated = donor.condition(task, side);
        if donated.is_empty() {
            continue;
        }
        matrix.edit(task, side, |condition| {
            condition.truncate(random.below(condition.len()));
            for incoming in &donated[random.below(donated.len())..] {
                if condition.is_empty() {
                    condition.push(incoming.clone());
                    continue;
                }
                let existing = random.below(condition.len());
                match random.below(3) {
                    0 => condition.push(incoming.clone()),
                    1 => condition[existing].extend_from_slice(incoming),
                    _ => {
                        condition[existing].retain(|member| !incoming.contains(member));
                        condition.push(incoming.clone());
                    }
                }
            }
        });
        repair(matrix, task, side, random);
    }
}
