//! Moves that make long-distance dependencies: arcs by which an earlier choice decides a later one.

use super::Mutation;
use crate::model::matrix::{END, Side, Subset, TaskId};
use crate::random::Draw;

impl Mutation<'_> {
    /// Ties a later choice to an earlier one: each earlier alternative enables the later ones seen after it.
    pub(super) fn add_dependency(&mut self) -> Option<()> {
        let (earlier, later) = (self.alternatives(Side::Input)?, self.alternatives(Side::Output)?);
        let mut pairs = Vec::new();
        let mut chosen = None;
        for occurrence in &self.guide.occurrences {
            if later.contains(&occurrence.task) {
                pairs.push((chosen.take()?, occurrence.task));
            } else if earlier.contains(&occurrence.task) {
                chosen = Some(occurrence.task);
            }
        }
        pairs.sort_unstable();
        let frequent = pairs.chunk_by(|a, b| a == b).filter(|same| same.len() * 30 >= pairs.len());
        let pairs: Vec<(TaskId, TaskId)> = frequent.map(|same| same[0]).collect();
        (pairs.len() < earlier.len() * later.len()).then_some(())?;
        self.depend(&pairs);
        Some(())
    }

    /// A subset with a real choice in it, from one side of any task.
    fn alternatives(&mut self, side: Side) -> Option<Subset> {
        (0..8).find_map(|_| {
            let task = self.random.below(self.known.into()) as TaskId;
            self.random.pick(self.matrix.condition(task, side)).filter(|subset| subset.len() > 1).cloned()
        })
    }

    /// Merges two stretches that are copies of each other, and keeps their cases apart by a dependency instead.
    pub(super) fn sum_stretches(&mut self) -> Option<()> {
        let task = self.inner_task()?;
        let first = [task, self.sibling(task)?];
        let twins = self.twins_around(first);
        let beyond = |own: usize, side: Side| -> Vec<TaskId> {
            let neighbours = twins.iter().flat_map(|pair| self.matrix.neighbours(pair[own], side));
            neighbours.filter(|other| !twins.as_flattened().contains(other)).collect()
        };
        let mut pairs = Vec::new();
        for own in [0, 1] {
            let later = beyond(own, Side::Output);
            pairs.extend(beyond(own, Side::Input).iter().flat_map(|&from| later.iter().map(move |&to| (from, to))));
        }
        twins.iter().for_each(|&[kept, merged]| self.matrix.sum(kept, merged));
        self.depend(&pairs);
        Some(())
    }

    /// The pairs of tasks with one label that are reached from `first` by going the same way from both.
    fn twins_around(&self, first: [TaskId; 2]) -> Vec<[TaskId; 2]> {
        let mut twins = vec![first];
        let mut next = 0;
        while let Some(&[one, other]) = twins.get(next) {
            next += 1;
            for side in Side::BOTH {
                for a in self.matrix.neighbours(one, side) {
                    let is_free = |task: TaskId| task > END && !twins.as_flattened().contains(&task);
                    let is_twin = |&b: &TaskId| {
                        a != b && is_free(a) && is_free(b) && self.matrix.label(a) == self.matrix.label(b)
                    };
                    let twin = self.matrix.neighbours(other, side).into_iter().find(is_twin);
                    twins.extend(twin.map(|b| [a, b]));
                }
            }
        }
        twins
    }

    /// Lets each earlier task of the `pairs` enable just the later ones that it is paired with.
    fn depend(&mut self, pairs: &[(TaskId, TaskId)]) {
        for &(earlier, later) in pairs {
            let enabled = pairs.iter().filter(|pair| pair.0 == earlier).map(|pair| pair.1).collect();
            self.matrix.edit(earlier, Side::Output, |condition| condition.push(enabled));
            let enabling = pairs.iter().filter(|pair| pair.1 == later).map(|pair| pair.0).collect();
            self.matrix.edit(later, Side::Input, |condition| condition.push(enabling));
        }
    }
}
