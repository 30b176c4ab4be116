//! Makes a causal matrix consistent again after one of its conditions has changed (PSOMiner, section 4.4).
//!
//! The changed condition has authority, and its neighbours follow. The paper does not say what becomes of a side that
//! is left empty; here it is joined to start or end, as is one that only its own task could serve. The cost is one
//! pass over the matrix.

use crate::model::matrix::{CausalMatrix, Condition, END, START, Side, Subset, TaskId};
use crate::random::{Draw, Random};

/// Restores consistency after a change to one condition of `task`. If both changed, repair each in turn.
pub fn repair(matrix: &mut CausalMatrix, task: TaskId, side: Side, random: &mut Random) {
    let (source, barred) = if side == Side::Input { (START, END) } else { (END, START) };
    matrix.edit(task, side, |condition| if task == source { condition.clear() } else { remove(condition, barred) });
    let wanted = matrix.neighbours(task, side);
    for other in matrix.ids() {
        match (wanted.contains(&other), matrix.mentions(other, side.opposite(), task)) {
            (true, false) => matrix.edit(other, side.opposite(), |condition| insert(condition, task, random)),
            (false, true) => {
                matrix.edit(other, side.opposite(), |condition| remove(condition, task));
                join_if_loose(matrix, other, side.opposite(), random);
            }
            _ => {}
        }
    }
    join_if_loose(matrix, task, side, random);
}

/// Joins an input that no other task serves to start, or such an output to end.
pub(super) fn join_if_loose(matrix: &mut CausalMatrix, task: TaskId, side: Side, random: &mut Random) {
    let anchor = if side == Side::Input { START } else { END };
    if task == anchor || matrix.condition(task, side).iter().flatten().any(|&other| other != task) {
        return;
    }
    matrix.edit(task, side, |condition| match condition.first_mut() {
        Some(self_loop) => self_loop.push(anchor),
        None => condition.push(Subset::from_slice(&[anchor])),
    });
    if !matrix.mentions(anchor, side.opposite(), task) {
        matrix.edit(anchor, side.opposite(), |condition| insert(condition, task, random));
    }
}

/// Adds `task` as a subset of its own or to a random one, with equal chance.
fn insert(condition: &mut Condition, task: TaskId, random: &mut Random) {
    if condition.is_empty() || random.chance(0.5) {
        condition.push(Subset::from_slice(&[task]));
    } else {
        let subset = random.below(condition.len());
        condition[subset].push(task);
    }
}

/// Takes `task` out of every subset.
fn remove(condition: &mut Condition, task: TaskId) {
    condition.iter_mut().for_each(|subset| subset.retain(|member| *member != task));
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::log::Activity;
    use crate::random::seeded;

    #[test]
    fn any_change_is_repaired_and_keeps_its_authority() {
        for seed in 0..200 {
            let random = &mut seeded(seed, 0);
            let mut matrix = CausalMatrix::unconnected(Activity::below(seed as usize % 9).map(Some));
            for task in matrix.ids() {
                Side::BOTH.into_iter().for_each(|side| join_if_loose(&mut matrix, task, side, random));
            }
            let tasks = matrix.tasks.len();
            for _ in 0..100 {
                let (task, side) = (random.below(tasks) as TaskId, Side::BOTH[random.below(2)]);
                let changed: Condition = (0..random.below(4))
                    .map(|_| (0..random.below(4)).map(|_| random.below(tasks) as TaskId).collect())
                    .collect();
                matrix.edit(task, side, |condition| *condition = changed);
                let inner = |matrix: &CausalMatrix| -> Vec<_> {
                    matrix.neighbours(task, side).into_iter().filter(|&other| other > END && task > END).collect()
                };
                let wanted = inner(&matrix);
                repair(&mut matrix, task, side, random);
                assert!(matrix.is_consistent(), "seed {seed}: {matrix:?}");
                assert_eq!(inner(&matrix), wanted);
            }
        }
    }
}
