//! Turns a clique of arcs, or a fan of copies that spells out their orders, into a parallel block in one step.

use super::Mutation;
use crate::log::Activity;
use crate::model::matrix::{Side, TaskId};
use crate::random::Draw;

const MOST_BRANCHES: usize = 6;

impl Mutation<'_> {
    pub(super) fn fold_into_block(&mut self) -> Option<()> {
        let first = self.inner_task()?;
        let activities = self.interleaved(self.matrix.label(first)?)?;
        let region = self.region(first, &activities);
        // How often each activity occurs in each stretch of a case that lies in the region.
        let is_inside = |task: TaskId| region.contains(&task);
        let stretches = self.guide.occurrences.chunk_by(|a, b| is_inside(a.task) == is_inside(b.task));
        let counts = stretches.filter(|stretch| is_inside(stretch[0].task)).map(|stretch| {
            activities
                .iter()
                .map(|&own| stretch.iter().filter(|o| self.matrix.label(o.task) == Some(own)).count())
                .collect()
        });
        let counts: Vec<Vec<usize>> = counts.collect();
        let fewest = [0.03, 0.1, 0.3][self.random.below(3)] * counts.len() as f64;
        let is_often = |branch: usize, holds: fn(usize) -> bool| {
            counts.iter().filter(|stretch| holds(stretch[branch])).count() as f64 > fewest
        };

        region[1..].iter().for_each(|&task| self.matrix.sum(first, task));
        self.matrix.tasks[usize::from(first)].label = None;
        // Repeats are either rounds of the whole block, or loops in its branches.
        let has_rounds =
            self.random.chance(0.5) && (0..activities.len()).any(|branch| is_often(branch, |count| count > 1));
        if !has_rounds {
            self.matrix.disconnect(first, Side::Input, first);
        }
        let branches = activities.iter().enumerate().map(|(branch, &activity)| {
            let [start, task, end] = [None, Some(activity), None].map(|label| self.matrix.add_task(label));
            let skip = is_often(branch, |count| count == 0).then_some((start, end));
            let again = (!has_rounds && is_often(branch, |count| count > 1)).then_some((task, task));
            [(start, task), (task, end)]
                .into_iter()
                .chain(skip)
                .chain(again)
                .for_each(|(a, b)| self.matrix.connect(a, b));
            (start, end)
        });
        let branches: Vec<_> = branches.collect();
        self.matrix.expand(first, &branches);
        Some(())
    }

    /// `first` and some other activities, each of which has arcs both to and from one of those before it.
    fn interleaved(&mut self, first: Activity) -> Option<Vec<Activity>> {
        let matrix = &self.matrix;
        let arcs: Vec<_> = matrix.arcs().filter_map(|(a, b)| matrix.label(a).zip(matrix.label(b))).collect();
        let mut activities = vec![first];
        while activities.len() < 2 || activities.len() < MOST_BRANCHES && self.random.chance(0.75) {
            let is_new = |&&(a, b): &&(Activity, Activity)| activities.contains(&a) && !activities.contains(&b);
            let mutual: Vec<_> = arcs.iter().filter(is_new).filter(|&&(a, b)| arcs.contains(&(b, a))).collect();
            let Some(arc) = self.random.pick(&mutual) else { break };
            activities.push(arc.1);
        }
        (activities.len() > 1).then_some(activities)
    }

    /// The tasks for the `activities` that hang together with `first`, directly or as alternatives.
    fn region(&self, first: TaskId, activities: &[Activity]) -> Vec<TaskId> {
        let mut region = vec![first];
        let mut next = 0;
        while let Some(&task) = region.get(next) {
            next += 1;
            let before = self.matrix.neighbours(task, Side::Input);
            let onwards = before.iter().chain([&task]).flat_map(|&from| self.matrix.neighbours(from, Side::Output));
            for other in onwards.chain(before.clone()) {
                if !region.contains(&other) && self.matrix.label(other).is_some_and(|own| activities.contains(&own)) {
                    region.push(other);
                }
            }
        }
        region
    }
}
