//! The random matrices that both miners start from, and the three mutations that they share.

use super::repair::{join_if_loose, repair};
use crate::log::Activity;
use crate::model::follows::Follows;
use crate::model::matrix::{CausalMatrix, Condition, END, START, Side, Subset, TaskId};
use crate::random::{Draw, Random};

/// Draws each arc with the probability of its dependency, and groups each side's neighbours at random.
pub(super) fn first_matrix(follows: &Follows, activities: usize, random: &mut Random) -> CausalMatrix {
    let mut matrix = CausalMatrix::unconnected(Activity::below(activities).map(Some));
    for (from, to, _) in follows.pairs() {
        if random.chance(follows.dependency(from, to)) {
            matrix.tasks[usize::from(from)].outputs.push(Subset::from_slice(&[to]));
            matrix.tasks[usize::from(to)].inputs.push(Subset::from_slice(&[from]));
        }
    }
    for task in matrix.ids() {
        Side::BOTH.into_iter().for_each(|side| matrix.edit(task, side, |condition| redistribute(condition, random)));
    }
    for task in matrix.ids() {
        Side::BOTH.into_iter().for_each(|side| join_if_loose(&mut matrix, task, side, random));
    }
    matrix
}

/// Adds an arc to one side of `task`, removes one, or regroups them; then repairs.
pub(super) fn mutate(matrix: &mut CausalMatrix, task: TaskId, random: &mut Random) {
    let side = match task {
        START => Side::Output,
        END => Side::Input,
        _ => Side::BOTH[random.below(2)],
    };
    let tasks = matrix.tasks.len();
    matrix.edit(task, side, |condition| {
        let subset = random.below(condition.len());
        match random.below(3) {
            0 => condition[subset].push(random.below(tasks) as TaskId),
            1 if condition.len() > 1 || condition[subset].len() > 1 => {
                let member = random.below(condition[subset].len());
                condition[subset].remove(member);
            }
            _ => redistribute(condition, random),
        }
    });
    repair(matrix, task, side, random);
}

/// Deals the members out to a random number of new subsets.
fn redistribute(condition: &mut Condition, random: &mut Random) {
    let members: Subset = condition.drain(..).flatten().collect();
    if !members.is_empty() {
        condition.resize(1 + random.below(members.len()), Subset::new());
    }
    for member in members {
        let subset = random.below(condition.len());
        condition[subset].push(member);
    }
}
