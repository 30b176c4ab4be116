//! Moves that open, widen and close parallel blocks.

use super::{Mutation, SwarmPart};
use crate::model::matrix::{END, Side, TaskId};
use crate::random::Draw;

impl Mutation<'_> {
    /// Moves a task into a branch of its own, beside a task near it.
    pub(super) fn parallelise(&mut self) -> Option<()> {
        let task = self.inner_task()?;
        let beside = self.nearby(task)?;
        if self.random.chance(0.5) {
            self.drop_other_order(task, beside);
        }
        self.move_beside(task, beside)
    }

    /// Drops copies of two neighbouring tasks that stand in the opposite order, which a block makes needless.
    fn drop_other_order(&mut self, task: TaskId, beside: TaskId) -> Option<()> {
        let side = Side::BOTH.into_iter().find(|&side| self.matrix.mentions(task, side, beside))?;
        let twins = self.matrix.copies(self.matrix.label(task)?).into_iter().filter(|&twin| twin != task);
        let mut pairs = twins
            .flat_map(|twin| self.matrix.neighbours(twin, side.opposite()).into_iter().map(move |other| [twin, other]));
        let mirrored = pairs.find(|&[_, other]| {
            other > END && other != beside && self.matrix.label(other) == self.matrix.label(beside)
        })?;
        mirrored.into_iter().for_each(|copy| self.matrix.isolate(copy));
        Some(())
    }

    /// Makes `task` parallel to `beside`, or to a short stretch that begins or ends there.
    pub(super) fn move_beside(&mut self, task: TaskId, beside: TaskId) -> Option<()> {
        (self.parts.has(SwarmPart::Concurrency) && beside > END && beside != task).then_some(())?;
        let loops = self.matrix.mentions(task, Side::Input, task);
        self.cut_out(task);
        let (mut first, mut last) = (beside, beside);
        while self.random.chance(0.3) {
            let side = self.side();
            let end = if side == Side::Input { &mut first } else { &mut last };
            *end = self.neighbour(*end, side).filter(|&next| next > END)?;
        }
        // Branches that each chose among several neighbours could choose differently, so they meet in a silent task.
        for (end, side) in [(first, Side::Input), (last, Side::Output)] {
            let mut neighbours = self.matrix.neighbours(end, side);
            neighbours.retain(|other| *other != end);
            if neighbours.len() > 1 && self.matrix.condition(end, side).len() == 1 {
                let silent = self.matrix.add_task(None);
                self.matrix.insert_next_to(silent, end, side);
            }
        }
        self.matrix.insert_parallel_to(task, first, last);
        if loops {
            self.matrix.connect(task, task);
        }
        if self.random.chance(0.15) {
            self.add_silent_alternative(task);
        }
        Some(())
    }

    /// Moves a task to just before or after one near it. That reorders a sequence, or closes a branch.
    pub(super) fn relocate(&mut self) -> Option<()> {
        let task = self.inner_task()?;
        let anchor = self.nearby(task)?;
        let side = self.side();
        self.cut_out(task);
        (!self.matrix.condition(anchor, side).is_empty()).then(|| self.matrix.insert_next_to(task, anchor, side))
    }

    /// Lets a task be skipped.
    pub(super) fn make_optional(&mut self) -> Option<()> {
        let task = self.inner_task()?;
        self.matrix.label(task)?;
        self.add_silent_alternative(task);
        Some(())
    }

    fn add_silent_alternative(&mut self, task: TaskId) {
        let skip = self.matrix.duplicate(task);
        self.matrix.tasks[usize::from(skip)].label = None;
        for (side, other) in [(Side::Input, task), (Side::Output, task), (Side::Input, skip)] {
            self.matrix.disconnect(skip, side, other);
        }
    }

    /// Another task, a few arcs from `task` in any direction.
    fn nearby(&mut self, task: TaskId) -> Option<TaskId> {
        let mut other = task;
        while other == task || self.random.chance(0.35) {
            let side = self.side();
            other = self.neighbour(other, side)?;
        }
        Some(other)
    }
}
