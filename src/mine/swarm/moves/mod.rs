//! Guided mutation. Each move makes a whole change in one step, such as a skip, a copy or a parallel block, since
//! a single change to a subset rarely leaves a net sound.

mod arcs;
mod blocks;
mod copies;
mod dependencies;
mod deviations;
mod parallel;
mod pull;

use super::guide::Guide;
use super::parts::{Parts, SwarmPart};
use crate::log::Variants;
use crate::model::matrix::{CausalMatrix, END, Side, TaskId};
use crate::random::{Draw, Random};

/// A move returns `None` where it does not apply. It gets a better particle to be pulled towards.
type Move = fn(&mut Mutation, &CausalMatrix) -> Option<()>;

/// The moves, with how often each is tried and the part of the swarm that it belongs to.
const MOVES: [(f64, Option<SwarmPart>, Move); 15] = [
    (36.0, Some(SwarmPart::Guidance), |mutation, _| mutation.repair_deviation()),
    (1.0, None, |mutation, _| mutation.add_arc()),
    (10.0, None, |mutation, _| mutation.drop_arc()),
    (2.0, None, |mutation, _| mutation.prune()),
    (3.0, Some(SwarmPart::Concurrency), |mutation, _| mutation.fold_into_block()),
    (8.0, None, |mutation, _| mutation.redirect()),
    (4.0, None, |mutation, _| mutation.drop_task()),
    (14.0, Some(SwarmPart::Copies), |mutation, _| mutation.split_path()),
    (4.0, Some(SwarmPart::Copies), |mutation, _| mutation.sum_copies()),
    (4.0, None, |mutation, _| mutation.relocate()),
    (4.0, Some(SwarmPart::Concurrency), |mutation, _| mutation.parallelise()),
    (1.0, None, |mutation, _| mutation.make_optional()),
    (1.0, Some(SwarmPart::Concurrency), |mutation, _| mutation.add_dependency()),
    (1.0, Some(SwarmPart::Concurrency), |mutation, _| mutation.sum_stretches()),
    (4.0, Some(SwarmPart::Flocking), |mutation, leader| mutation.pull(leader)),
];

/// A copy of a particle's matrix, being changed.
pub struct Mutation<'a> {
    matrix: CausalMatrix,
    /// The tasks that the guide knows: those from before the change.
    known: TaskId,
    log: &'a Variants,
    guide: &'a mut Guide,
    random: &'a mut Random,
    parts: Parts,
}

impl<'a> Mutation<'a> {
    pub fn new(
        matrix: &CausalMatrix,
        log: &'a Variants,
        guide: &'a mut Guide,
        random: &'a mut Random,
        parts: Parts,
    ) -> Self {
        let mut tasks = Vec::with_capacity(matrix.tasks.len() + 4);
        tasks.extend_from_slice(&matrix.tasks);
        Self { matrix: CausalMatrix { tasks }, known: matrix.ids().end, log, guide, random, parts }
    }

    /// The consistent matrix after one random move, if that applies.
    pub fn apply(mut self, leader: &CausalMatrix) -> Option<CausalMatrix> {
        let parts = self.parts;
        let weights =
            MOVES.iter().map(|&(weight, part, _)| if part.is_none_or(|part| parts.has(part)) { weight } else { 0.0 });
        let (.., change) = MOVES[self.random.roulette(weights)?];
        change(&mut self, leader)?;
        let mut matrix = self.matrix;
        matrix.dissolve_silent_tasks();
        (matrix.trim() && matrix.is_consistent()).then_some(matrix)
    }

    fn side(&mut self) -> Side {
        Side::BOTH[self.random.below(2)]
    }

    /// Any known task but start and end.
    fn inner_task(&mut self) -> Option<TaskId> {
        let first = END + 1;
        (self.known > first).then(|| first + self.random.below(usize::from(self.known - first)) as TaskId)
    }

    /// The less used of two known tasks, neither start nor end.
    fn rare_task(&mut self) -> Option<TaskId> {
        let pair = [self.inner_task()?, self.inner_task()?];
        pair.into_iter().min_by_key(|&task| self.guide.visits(task))
    }

    fn neighbour(&mut self, task: TaskId, side: Side) -> Option<TaskId> {
        self.random.pick(&self.matrix.neighbours(task, side)).copied()
    }

    /// Another task with the label of `task`.
    fn sibling(&mut self, task: TaskId) -> Option<TaskId> {
        let mut copies = self.matrix.copies(self.matrix.label(task)?);
        copies.retain(|copy| *copy != task);
        self.random.pick(&copies).copied()
    }
}
