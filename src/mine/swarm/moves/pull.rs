//! The swarm step: a task takes on what a better particle has for it.
//!
//! The paper's position update can only add subsets, which turns choices into splits and breaks up overlaps. Here a
//! condition is taken over whole, so arcs can go too and overlapping subsets stay. Particles number their copies
//! differently, so tasks are first matched by label and by the labels around them.

use super::Mutation;
use crate::model::matrix::{CausalMatrix, Condition, END, Side, TaskId, normalise};
use crate::random::Draw;

impl Mutation<'_> {
    pub(super) fn pull(&mut self, leader: &CausalMatrix) -> Option<()> {
        let mut own = counterparts(leader, &self.matrix);
        let differs = |&task: &TaskId| {
            own[usize::from(task)].is_none_or(|counterpart| {
                Side::BOTH.into_iter().any(|side| {
                    translate(leader.condition(task, side), &own) != *self.matrix.condition(counterpart, side)
                })
            })
        };
        let different: Vec<TaskId> = leader.ids().filter(differs).collect();
        let mut region = vec![*self.random.pick(&different)?];
        while self.random.chance(0.5) {
            let around = leader.neighbours(*self.random.pick(&region)?, self.side());
            region.extend(around.into_iter().find(|task| different.contains(task) && !region.contains(task)));
        }
        for &task in &region {
            own[usize::from(task)].get_or_insert_with(|| self.matrix.add_task(leader.label(task)));
        }
        for (task, side) in region.into_iter().flat_map(|task| Side::BOTH.map(|side| (task, side))) {
            let counterpart = own[usize::from(task)]?;
            self.take_over(counterpart, side, translate(leader.condition(task, side), &own));
        }
        Some(())
    }

    fn take_over(&mut self, task: TaskId, side: Side, wanted: Condition) {
        let unwanted = self.matrix.neighbours(task, side).into_iter().filter(|o| !wanted.iter().any(|s| s.contains(o)));
        unwanted.for_each(|other| self.matrix.disconnect(task, side, other));
        for &other in wanted.iter().flatten() {
            if side == Side::Input { self.link(other, task) } else { self.link(task, other) }
        }
        self.matrix.edit(task, side, |condition| *condition = wanted);
    }
}

fn translate(condition: &Condition, own: &[Option<TaskId>]) -> Condition {
    let mut result =
        condition.iter().map(|subset| subset.iter().filter_map(|&task| own[usize::from(task)]).collect()).collect();
    normalise(&mut result);
    result
}

/// For each task of `leader`, the most similar one with its label in `matrix`. None is used twice.
fn counterparts(leader: &CausalMatrix, matrix: &CausalMatrix) -> Vec<Option<TaskId>> {
    let surroundings = |matrix: &CausalMatrix, task: TaskId| {
        Side::BOTH.map(|side| {
            let labels = matrix
                .condition(task, side)
                .iter()
                .flatten()
                .map(|&other| matrix.label(other).map_or(0, |a| a.index() + 1));
            labels.fold(0u64, |bits, label| bits | 1 << (label % 64))
        })
    };
    let mut pairs = Vec::new();
    for theirs in leader.ids().skip(2) {
        let around = surroundings(leader, theirs);
        for own in matrix.ids().skip(2).filter(|&own| matrix.label(own) == leader.label(theirs)) {
            let distance: u32 = surroundings(matrix, own).iter().zip(around).map(|(a, b)| (a ^ b).count_ones()).sum();
            pairs.push((distance, theirs, own));
        }
    }
    pairs.sort_unstable();
    let mut counterparts: Vec<Option<TaskId>> = leader.ids().map(|task| (task <= END).then_some(task)).collect();
    let mut is_taken = vec![false; matrix.tasks.len()];
    for (_, theirs, own) in pairs {
        if counterparts[usize::from(theirs)].is_none() && !std::mem::replace(&mut is_taken[usize::from(own)], true) {
            counterparts[usize::from(theirs)] = Some(own);
        }
    }
    counterparts
}
