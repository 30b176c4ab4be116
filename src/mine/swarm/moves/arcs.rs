//! Moves that add, drop and redirect arcs, and drop tasks.

use super::Mutation;
use crate::model::matrix::{END, START, Side, TaskId};
use crate::random::Draw;

impl Mutation<'_> {
    /// Adds an arc unless it is there. Where an end has parallel branches, it joins one of them or excludes all.
    pub(super) fn link(&mut self, from: TaskId, to: TaskId) {
        if from == END || to == START || self.matrix.mentions(from, Side::Output, to) {
            return;
        }
        for (task, side, other) in [(from, Side::Output, to), (to, Side::Input, from)] {
            let joins_a_branch = from != to && self.matrix.condition(task, side).len() > 1 && self.random.chance(0.6);
            let beside = if joins_a_branch { self.neighbour(task, side) } else { None };
            self.matrix.offer(task, side, other, beside);
        }
    }

    /// Adds an arc blindly, which finds what no deviation points to.
    pub(super) fn add_arc(&mut self) -> Option<()> {
        let [from, to] = [(); 2].map(|()| self.random.below(self.known.into()) as TaskId);
        self.link(from, to);
        Some(())
    }

    /// Drops an arc, and prefers one that the net allows often and the cases take seldom.
    pub(super) fn drop_arc(&mut self) -> Option<()> {
        let mut draw = || {
            let from = self.inner_task().filter(|_| self.random.chance(0.95)).unwrap_or(START);
            let to = self.neighbour(from, Side::Output)?;
            Some((self.guide.share(from, to), from, to))
        };
        let (_, from, to) = [draw()?, draw()?, draw()?].into_iter().min_by(|a, b| a.0.total_cmp(&b.0))?;
        self.matrix.disconnect(from, Side::Output, to);
        Some(())
    }

    /// Drops all arcs that the cases hardly take.
    pub(super) fn prune(&mut self) -> Option<()> {
        let least = [0.0, 0.01, 0.03][self.random.below(3)];
        let is_idle =
            |&(from, to): &(TaskId, TaskId)| self.guide.visits(from) > 0 && self.guide.share(from, to) <= least;
        let idle: Vec<_> = self.matrix.arcs().filter(is_idle).collect();
        idle.into_iter().for_each(|(from, to)| self.matrix.disconnect(from, Side::Output, to));
        Some(())
    }

    /// Moves one end of an arc to another copy of its task, or to a task nearby.
    pub(super) fn redirect(&mut self) -> Option<()> {
        let old = self.inner_task()?;
        let side = if self.random.chance(0.7) { Side::Input } else { Side::Output };
        let fixed = self.neighbour(old, side)?;
        let new = if self.random.chance(0.7) {
            self.sibling(old)?
        } else {
            let towards = self.side();
            self.neighbour(old, towards).filter(|&task| task != old && task > END)?
        };
        self.matrix.offer(fixed, side.opposite(), new, Some(old));
        if !self.matrix.mentions(new, side, fixed) {
            self.matrix.offer(new, side, fixed, None);
        }
        self.matrix.disconnect(old, side, fixed);
        Some(())
    }

    pub(super) fn drop_task(&mut self) -> Option<()> {
        let task = self.rare_task()?;
        self.cut_out(task);
        Some(())
    }

    /// Takes `task` out. Its neighbours are joined up, unless it was an alternative or a branch that they can do without.
    pub(super) fn cut_out(&mut self, task: TaskId) {
        let is_dispensable = |side: Side| {
            let others = self.matrix.neighbours(task, side);
            others.iter().all(|&other| self.matrix.neighbours(other, side.opposite()).len() > 1)
        };
        if Side::BOTH.into_iter().all(is_dispensable) && self.random.chance(0.7) {
            self.matrix.isolate(task);
        } else {
            self.matrix.bypass(task);
        }
    }
}
