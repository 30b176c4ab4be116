//! Causal matrices: tasks with input and output conditions.
//!
//! Each side of a task is a set of subsets of tasks, read as AND between subsets and XOR inside one. Subsets may
//! overlap. An arc from `a` to `b` takes a token from every output subset of `a` that holds `b`, and gives one to
//! every input subset of `b` that holds `a`. Several tasks may share a label, and a task may be silent.

use super::saved::SavedNet;
use super::vocabulary::Vocabulary;
use crate::log::Activity;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

/// An index into [`CausalMatrix::tasks`].
pub type TaskId = u16;

/// The artificial task that every run starts with.
pub const START: TaskId = 0;

/// The artificial task that every run ends with.
pub const END: TaskId = 1;

/// Tasks that exclude each other. Sorted, without repeats.
pub type Subset = SmallVec<[TaskId; 8]>;

/// Subsets that must all be served. Sorted, without repeats or empty subsets.
pub type Condition = SmallVec<[Subset; 1]>;

/// One of a task's two conditions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// What it waits for.
    Input,
    /// What it enables.
    Output,
}

impl Side {
    /// Both sides.
    pub const BOTH: [Side; 2] = [Side::Input, Side::Output];

    /// The side on which a neighbour mentions this task.
    pub fn opposite(self) -> Side {
        match self {
            Side::Input => Side::Output,
            Side::Output => Side::Input,
        }
    }
}

/// A row of the matrix.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Task {
    /// The activity that it performs; none for start, end and silent tasks.
    pub label: Option<Activity>,
    /// Its input condition.
    pub inputs: Condition,
    /// Its output condition.
    pub outputs: Condition,
}

/// A causal net. Labels index a list of activity names that is kept beside it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct CausalMatrix {
    /// [`START`], [`END`], and then the other tasks.
    pub tasks: Vec<Task>,
}

impl CausalMatrix {
    /// Start, end and a task for each label, with no arcs.
    pub fn unconnected(labels: impl IntoIterator<Item = Option<Activity>>) -> Self {
        let labels = [None, None].into_iter().chain(labels);
        Self { tasks: labels.map(|label| Task { label, ..Task::default() }).collect() }
    }

    /// A saved net, with its labels matched to a log's sorted `activities`. The tasks keep their numbers.
    pub fn load(saved: &SavedNet, activities: &[String]) -> (Self, Vocabulary) {
        let vocabulary = Vocabulary::new(activities, saved.tasks.iter().filter_map(|task| task.label.as_ref()));
        let tasks = saved.tasks.iter().map(|saved| {
            let label = saved.label.as_ref().map(|label| vocabulary.activity(label));
            let mut task = Task { label, inputs: saved.inputs.clone(), outputs: saved.outputs.clone() };
            normalise(&mut task.inputs);
            normalise(&mut task.outputs);
            task
        });
        (Self { tasks: tasks.collect() }, vocabulary)
    }

    /// The ids of all tasks, start and end included.
    pub fn ids(&self) -> std::ops::Range<TaskId> {
        0..self.tasks.len() as TaskId
    }

    /// The activity that `task` performs.
    pub fn label(&self, task: TaskId) -> Option<Activity> {
        self.tasks[usize::from(task)].label
    }

    /// One condition of `task`.
    pub fn condition(&self, task: TaskId, side: Side) -> &Condition {
        let task = &self.tasks[usize::from(task)];
        if side == Side::Input { &task.inputs } else { &task.outputs }
    }

    /// Changes one condition of `task`, and then restores its order. The neighbours are left as they are.
    pub fn edit(&mut self, task: TaskId, side: Side, change: impl FnOnce(&mut Condition)) {
        let task = &mut self.tasks[usize::from(task)];
        let condition = if side == Side::Input { &mut task.inputs } else { &mut task.outputs };
        change(condition);
        normalise(condition);
    }

    /// The tasks that one condition of `task` mentions, sorted.
    pub fn neighbours(&self, task: TaskId, side: Side) -> Subset {
        let mut neighbours: Subset = self.condition(task, side).iter().flatten().copied().collect();
        neighbours.sort_unstable();
        neighbours.dedup();
        neighbours
    }

    /// Whether one condition of `task` mentions `other`.
    pub fn mentions(&self, task: TaskId, side: Side, other: TaskId) -> bool {
        self.condition(task, side).iter().flatten().any(|&mentioned| mentioned == other)
    }

    /// All arcs, sorted.
    pub fn arcs(&self) -> impl Iterator<Item = (TaskId, TaskId)> {
        self.ids().flat_map(|from| self.neighbours(from, Side::Output).into_iter().map(move |to| (from, to)))
    }

    /// The sizes of all subsets, summed: PSOMiner's formula 6. An arc counts at least twice.
    pub fn memberships(&self) -> usize {
        self.tasks.iter().flat_map(|task| task.inputs.iter().chain(&task.outputs)).map(Subset::len).sum()
    }

    /// The number of tasks for each of so many `activities`.
    pub fn tasks_by_activity(&self, activities: usize) -> Vec<usize> {
        let mut counts = vec![0; activities];
        self.tasks.iter().filter_map(|task| task.label).for_each(|activity| counts[activity] += 1);
        counts
    }

    /// Whether every arc is known at both its ends, nothing enters start or leaves end, and no other side is empty.
    pub fn is_consistent(&self) -> bool {
        let side_is_consistent = |task: TaskId, side: Side| {
            let condition = self.condition(task, side);
            let closed = (task, side) == (START, Side::Input) || (task, side) == (END, Side::Output);
            condition.is_empty() == closed
                && condition
                    .iter()
                    .flatten()
                    .all(|&other| self.ids().contains(&other) && self.mentions(other, side.opposite(), task))
        };
        self.tasks.len() >= 2 && self.ids().all(|task| Side::BOTH.iter().all(|&side| side_is_consistent(task, side)))
    }
}

/// Sorts a condition and drops its repeats and empty subsets.
pub fn normalise(condition: &mut Condition) {
    for subset in condition.iter_mut() {
        subset.sort_unstable();
        subset.dedup();
    }
    condition.retain(|subset| !subset.is_empty());
    condition.sort_unstable();
    condition.dedup();
}
