//! The skeletal split and sum on a causal matrix: they make and merge tasks with one label.

use super::Mutation;
use crate::model::matrix::{END, Side, Subset, TaskId};
use crate::random::Draw;

/// A task after a split, with the sampled occurrences that are now its own.
type Part = (TaskId, Vec<u32>);

impl Mutation<'_> {
    /// Splits a task by what comes on one side of it, and sometimes the tasks beyond it too, so that a whole path
    /// gets its own copies. Each part then loses the arcs on the other side that its own cases hardly take.
    pub(super) fn split_path(&mut self) -> Option<()> {
        let side = if self.random.chance(0.8) { Side::Input } else { Side::Output };
        let mut pivot = self.random.below(self.guide.occurrences.len().max(1));
        let mut task = self.guide.occurrences.get(pivot)?.task;
        let mut moved = self.telling_neighbours(pivot, side)?;
        let mut parts: Vec<(Part, Part)> = Vec::new();
        loop {
            let copy = self.matrix.split(task, side, &moved);
            let is_moved = |&index: &u32| {
                let neighbour = self.guide.occurrences[index as usize].neighbour(side);
                moved.contains(&self.current_task(neighbour, &parts))
            };
            let (own, others) = self.guide.by_task.of(task.into()).iter().copied().partition(is_moved);
            parts.push(((copy, own), (task, others)));
            pivot = self.guide.occurrences[pivot].neighbour(side.opposite());
            task = self.guide.occurrences[pivot].task;
            if task <= END || parts.iter().any(|(_, original)| original.0 == task) || !self.random.chance(0.25) {
                break;
            }
            moved = Subset::from_slice(&[copy]);
        }
        let least_share = [0.001, 0.04, 0.1, 0.2, 0.35][self.random.below(5)];
        for (copy, original) in &parts {
            self.specialise([copy, original], side.opposite(), least_share, &parts);
        }
        Some(())
    }

    /// The neighbours on `side` whose cases go to the copy: the pivot's own, or all that mostly go on as it does.
    fn telling_neighbours(&mut self, pivot: usize, side: Side) -> Option<Subset> {
        let occurrences = &self.guide.occurrences;
        let beside = |index: usize, side| occurrences[occurrences[index].neighbour(side)].task;
        let task = occurrences[pivot].task;
        let mut neighbours = self.matrix.neighbours(task, side);
        let all = neighbours.len();
        if all > 2 && self.random.chance(0.5) {
            let onwards = beside(pivot, side.opposite());
            let share = |neighbour: TaskId| {
                let from_there =
                    self.guide.by_task.of(task.into()).iter().filter(|&&i| beside(i as usize, side) == neighbour);
                let (alike, total) = from_there.fold((0, 0), |(alike, total), &index| {
                    (alike + u32::from(beside(index as usize, side.opposite()) == onwards), total + 1)
                });
                f64::from(alike) / f64::from(total.max(1))
            };
            let least = share(beside(pivot, side)) * [0.3, 0.6, 1.0][self.random.below(3)];
            neighbours.retain(|neighbour| share(*neighbour) >= least);
        } else {
            neighbours.retain(|neighbour| *neighbour == beside(pivot, side));
        }
        (task > END && !neighbours.is_empty() && neighbours.len() < all).then_some(neighbours)
    }

    /// The task of a sampled occurrence, after the splits so far.
    fn current_task(&self, occurrence: usize, parts: &[(Part, Part)]) -> TaskId {
        let task = self.guide.occurrences[occurrence].task;
        let owns =
            |(copy, original): &&(Part, Part)| original.0 == task && copy.1.binary_search(&(occurrence as u32)).is_ok();
        parts.iter().find(owns).map_or(task, |(copy, _)| copy.0)
    }

    /// Takes each arc on `side` from whichever twin uses it less, if that is below `least_share` of its cases.
    fn specialise(&mut self, twins: [&Part; 2], side: Side, least_share: f64, parts: &[(Part, Part)]) {
        let seen = twins.map(|(_, occurrences)| -> Vec<TaskId> {
            let beside = occurrences.iter().map(|&index| self.guide.occurrences[index as usize].neighbour(side));
            beside.map(|index| self.current_task(index, parts)).collect()
        });
        // Only one neighbour of each occurrence is known, so arcs into parallel branches cannot be judged.
        if self.matrix.condition(twins[0].0, side).len() > 1 {
            return;
        }
        for other in self.matrix.neighbours(twins[0].0, side) {
            let shares = [0, 1]
                .map(|twin| (seen[twin].iter().filter(|&&task| task == other).count() as f64, seen[twin].len() as f64));
            let smoothed = shares.map(|(taken, all)| (taken + 1e-6 * all) / all.max(1.0) + 1e-9 * all);
            let lesser = usize::from(smoothed[1] < smoothed[0]);
            if smoothed[lesser] < least_share {
                self.matrix.disconnect(twins[lesser].0, side, other);
            }
        }
    }

    /// Merges a little used task into another with its label, which gains either all its arcs or only its inputs.
    pub(super) fn sum_copies(&mut self) -> Option<()> {
        let (merged, kept) = (0..6).find_map(|_| {
            let task = self.rare_task()?;
            let sibling = self.sibling(task)?;
            [task, sibling]
                .iter()
                .all(|&t| !self.matrix.condition(t, Side::Input).is_empty())
                .then_some((task, sibling))
        })?;
        let outputs = self.matrix.neighbours(kept, Side::Output);
        let was_sequential = self.matrix.condition(merged, Side::Output).len() == 1;
        self.matrix.sum(kept, merged);
        if was_sequential && self.random.chance(0.5) {
            let gained = self.matrix.neighbours(kept, Side::Output).into_iter().filter(|next| !outputs.contains(next));
            gained
                .filter(|&next| next != kept || !outputs.contains(&merged))
                .for_each(|next| self.matrix.disconnect(kept, Side::Output, next));
        }
        Some(())
    }
}
