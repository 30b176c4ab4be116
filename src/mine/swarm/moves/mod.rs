//! Guided mutation. Each move makes a whole change in one step, such as a skip, a copy or a parallel block, since
//! a single change to a subset rarely leaves a net sound.

mod arcs;
mod copies;
mod deviations;
mod parallel;
mod pull;

use super::SwarmPart;
use super::guide::Guide;
use crate::log::Variants;
use crate::model::matrix::{CausalMatrix, END, Side, TaskId};
use crate::random::{Draw, Random};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Repair,
    AddArc,
    DropArc,
    Redirect,
    DropTask,
    Split,
    Sum,
    Relocate,
    Parallelise,
    Optional,
    Dependency,
    Pull,
}

impl Move {
    /// The part of the swarm that it belongs to, if that can be switched off.
    pub fn part(self) -> Option<SwarmPart> {
        match self {
            Self::Repair => Some(SwarmPart::Guidance),
            Self::Split | Self::Sum => Some(SwarmPart::Copies),
            Self::Parallelise | Self::Dependency => Some(SwarmPart::Concurrency),
            Self::Pull => Some(SwarmPart::Flocking),
            _ => None,
        }
    }
}

/// What a move may lead to.
#[derive(Clone, Copy)]
pub struct Allowed {
    pub copies: bool,
    pub blocks: bool,
    pub tasks: usize,
}

/// The moves, with how often each is tried.
pub const MOVES: [(Move, f64); 12] = [
    (Move::Repair, 36.0),
    (Move::AddArc, 3.0),
    (Move::DropArc, 10.0),
    (Move::Redirect, 8.0),
    (Move::DropTask, 4.0),
    (Move::Split, 14.0),
    (Move::Sum, 3.0),
    (Move::Relocate, 4.0),
    (Move::Parallelise, 4.0),
    (Move::Optional, 1.0),
    (Move::Dependency, 1.0),
    (Move::Pull, 4.0),
];

/// A copy of a particle's matrix, being changed. A move returns `None` where it does not apply.
pub struct Mutation<'a> {
    pub matrix: CausalMatrix,
    /// The tasks that the guide knows: those from before the change.
    known: TaskId,
    log: &'a Variants,
    guide: &'a mut Guide,
    random: &'a mut Random,
    allowed: Allowed,
}

impl<'a> Mutation<'a> {
    pub fn new(
        matrix: &CausalMatrix,
        log: &'a Variants,
        guide: &'a mut Guide,
        random: &'a mut Random,
        allowed: Allowed,
    ) -> Self {
        let mut tasks = Vec::with_capacity(matrix.tasks.len() + 4);
        tasks.extend_from_slice(&matrix.tasks);
        Self { matrix: CausalMatrix { tasks }, known: matrix.ids().end, log, guide, random, allowed }
    }

    /// The consistent matrix after `kind`, if that is allowed. `leader` is a better particle to be pulled towards.
    pub fn apply(mut self, kind: Move, leader: &CausalMatrix) -> Option<CausalMatrix> {
        match kind {
            Move::Repair => self.repair_deviation(),
            Move::AddArc => self.add_arc(),
            Move::DropArc => self.drop_arc(),
            Move::Redirect => self.redirect(),
            Move::DropTask => self.drop_task(),
            Move::Split => self.split_path(),
            Move::Sum => self.sum_copies(),
            Move::Relocate => self.relocate(),
            Move::Parallelise => self.parallelise(),
            Move::Optional => self.make_optional(),
            Move::Dependency => self.add_dependency(),
            Move::Pull => self.pull(leader),
        }?;
        let Self { mut matrix, known, allowed, .. } = self;
        let is_copy = |task| matrix.label(task).is_some_and(|activity| matrix.copies(activity).len() > 1);
        if !allowed.copies && (known..matrix.ids().end).any(is_copy) {
            return None;
        }
        matrix.dissolve_silent_tasks();
        (matrix.trim() && matrix.tasks.len() <= allowed.tasks && matrix.is_consistent()).then_some(matrix)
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
