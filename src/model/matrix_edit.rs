//! Changes to a causal matrix that keep both ends of every arc in step, and keep overlapping subsets.
//!
//! A change may leave tasks cut off from start or end. [`CausalMatrix::trim`] removes them, and is the only one that
//! renumbers tasks.

use super::matrix::{CausalMatrix, Condition, END, START, Side, Subset, Task, TaskId};
use crate::log::Activity;
use smallvec::smallvec;

impl CausalMatrix {
    /// Adds a task with no arcs.
    pub fn add_task(&mut self, label: Option<Activity>) -> TaskId {
        self.tasks.push(Task { label, ..Task::default() });
        self.tasks.len() as TaskId - 1
    }

    /// The tasks that perform `activity`.
    pub fn copies(&self, activity: Activity) -> Subset {
        self.ids().filter(|&task| self.label(task) == Some(activity)).collect()
    }

    /// Whether no task splits into parallel branches or joins them.
    pub fn is_sequential(&self) -> bool {
        self.tasks.iter().all(|task| task.inputs.len() <= 1 && task.outputs.len() <= 1)
    }

    /// Adds an arc that excludes all others at both its ends.
    pub fn connect(&mut self, from: TaskId, to: TaskId) {
        self.offer(from, Side::Output, to, None);
        self.offer(to, Side::Input, from, None);
    }

    /// Adds an arc that runs in parallel to all others at both its ends.
    pub fn connect_in_parallel(&mut self, from: TaskId, to: TaskId) {
        self.edit(from, Side::Output, |condition| condition.push(smallvec![to]));
        self.edit(to, Side::Input, |condition| condition.push(smallvec![from]));
    }

    /// Puts `member` into the subsets of one condition that hold `beside`, or into all. This is one end of an arc.
    pub fn offer(&mut self, task: TaskId, side: Side, member: TaskId, beside: Option<TaskId>) {
        self.edit(task, side, |condition| {
            if condition.is_empty() {
                condition.push(smallvec![member]);
            }
            let chosen = condition.iter_mut().filter(|subset| beside.is_none_or(|other| subset.contains(&other)));
            chosen.for_each(|subset| subset.push(member));
        });
    }

    /// Removes the arc between `task` and `other`, which stands on its `side`.
    pub fn disconnect(&mut self, task: TaskId, side: Side, other: TaskId) {
        for (task, side, other) in [(task, side, other), (other, side.opposite(), task)] {
            self.edit(task, side, |condition| condition.iter_mut().for_each(|s| s.retain(|member| *member != other)));
        }
    }

    /// Removes every arc of `task`.
    pub fn isolate(&mut self, task: TaskId) {
        for side in Side::BOTH {
            self.neighbours(task, side).into_iter().for_each(|other| self.disconnect(task, side, other));
        }
    }

    /// Adds an alternative to `task` with the same label and the same arcs.
    pub fn duplicate(&mut self, task: TaskId) -> TaskId {
        let copy = self.tasks.len() as TaskId;
        self.tasks.push(self.tasks[usize::from(task)].clone());
        for side in Side::BOTH {
            for other in self.neighbours(task, side) {
                self.offer(other, side.opposite(), copy, Some(task));
                if other == task {
                    self.offer(copy, side.opposite(), copy, Some(task));
                }
            }
        }
        copy
    }

    /// The skeletal split: a new copy of `task` takes over its arcs to the `moved` neighbours on one side. Subsets
    /// that would be left empty for one of the two serve both.
    pub fn split(&mut self, task: TaskId, side: Side, moved: &[TaskId]) -> TaskId {
        let copy = self.duplicate(task);
        let is_moved = |other: &TaskId| moved.contains(if *other == copy { &task } else { other });
        for subset in self.condition(task, side).clone() {
            if subset.iter().any(is_moved) && !subset.iter().all(is_moved) {
                subset
                    .iter()
                    .for_each(|other| self.disconnect(if is_moved(other) { task } else { copy }, side, *other));
            }
        }
        copy
    }

    /// The skeletal sum: `kept` takes over the arcs of `merged`.
    pub fn sum(&mut self, kept: TaskId, merged: TaskId) {
        for side in Side::BOTH {
            let joint = either(self.condition(kept, side), self.condition(merged, side));
            self.edit(kept, side, |condition| *condition = joint);
            self.edit(merged, side, Condition::clear);
        }
        for side in Side::BOTH {
            let neighbours = self.neighbours(kept, side).into_iter().map(|other| (other, side.opposite()));
            for (task, side) in neighbours.chain([(kept, side)]) {
                self.edit(task, side, |condition| rename(condition, merged, kept));
            }
        }
        // Dropping a superset in `either` can drop an arc at one end.
        for (task, side) in self.ids().flat_map(|task| Side::BOTH.map(|side| (task, side))) {
            if self.mentions(task, side, kept) && !self.mentions(kept, side.opposite(), task) {
                self.disconnect(task, side, kept);
            }
        }
    }

    /// Lets the predecessors of `task` go straight to its successors, and cuts it out.
    pub fn bypass(&mut self, task: TaskId) {
        self.disconnect(task, Side::Input, task);
        for side in Side::BOTH {
            let beyond = self.condition(task, side.opposite()).clone();
            for other in self.neighbours(task, side) {
                self.edit(other, side.opposite(), |condition| *condition = substitute(condition, task, &beyond));
            }
        }
        Side::BOTH.into_iter().for_each(|side| self.edit(task, side, Condition::clear));
    }

    /// Gives all arcs on one side of `task` to `new`, which has none there.
    fn hand_over(&mut self, task: TaskId, new: TaskId, side: Side) {
        for other in self.neighbours(task, side) {
            self.edit(other, side.opposite(), |condition| rename(condition, task, new));
        }
        let taken = self.condition(task, side).clone();
        self.edit(new, side, |condition| *condition = taken);
        self.edit(task, side, Condition::clear);
    }

    /// Puts the isolated task `new` in sequence on one side of `task`, where it takes over all arcs but a self-loop.
    pub fn insert_next_to(&mut self, new: TaskId, task: TaskId, side: Side) {
        let loops = self.mentions(task, side, task);
        self.disconnect(task, side, task);
        self.hand_over(task, new, side);
        self.offer(task, side, new, None);
        self.offer(new, side.opposite(), task, None);
        if loops {
            self.connect(task, task);
        }
    }

    /// Puts the isolated task `new` on the arc from `from` to `to`.
    pub fn insert_between(&mut self, new: TaskId, from: TaskId, to: TaskId) {
        for (end, side, other) in [(from, Side::Output, to), (to, Side::Input, from)] {
            self.edit(end, side, |condition| rename(condition, other, new));
            self.offer(new, side.opposite(), end, None);
        }
    }

    /// Makes the isolated task `new` run in parallel to the stretch from `first` to `last`.
    pub fn insert_parallel_to(&mut self, new: TaskId, first: TaskId, last: TaskId) {
        for (task, side) in [(first, Side::Input), (last, Side::Output)] {
            let mut shared = self.condition(task, side).clone();
            shared.iter_mut().for_each(|subset| subset.retain(|other| *other != task));
            self.edit(new, side, |condition| *condition = shared);
            for other in self.neighbours(new, side) {
                self.edit(other, side.opposite(), |condition| {
                    let mut twins: Condition = condition.iter().filter(|s| s.contains(&task)).cloned().collect();
                    rename(&mut twins, task, new);
                    condition.extend(twins);
                });
            }
        }
    }

    /// Makes `split` start the `branches`, each given by its first and last task, and a new task wait for them. Where
    /// each branch can be skipped but the whole cannot, at least one of them runs.
    pub fn expand(&mut self, split: TaskId, branches: &[(TaskId, TaskId)]) {
        let (before, after) = (self.neighbours(split, Side::Input), self.neighbours(split, Side::Output));
        let is_skipped = before.iter().all(|&from| after.iter().all(|&to| self.mentions(from, Side::Output, to)));
        let join = self.add_task(None);
        self.hand_over(split, join, Side::Output);
        let is_optional = |&(first, last): &(TaskId, TaskId)| {
            matches!(&self.condition(first, Side::Output)[..], [subset] if subset.len() > 1 && subset.contains(&last))
                && self.condition(last, Side::Input).len() == 1
        };
        let is_inclusive = !is_skipped && branches.iter().all(is_optional);
        branches.iter().for_each(|&(_, last)| self.connect_in_parallel(last, join));
        if !is_inclusive {
            return branches.iter().for_each(|&(first, _)| self.connect_in_parallel(split, first));
        }
        // One silent task for each branch that can be the first to run.
        for (index, &(first, last)) in branches.iter().enumerate() {
            self.disconnect(first, Side::Output, last);
            let choice = self.add_task(None);
            self.connect(split, choice);
            for (other, &(first, last)) in branches.iter().enumerate() {
                let subset: Subset = match other.cmp(&index) {
                    std::cmp::Ordering::Less => smallvec![last],
                    std::cmp::Ordering::Equal => smallvec![first],
                    std::cmp::Ordering::Greater => smallvec![first, last],
                };
                subset.iter().for_each(|&task| self.offer(task, Side::Input, choice, None));
                self.edit(choice, Side::Output, |condition| condition.push(subset));
            }
        }
    }

    /// Cuts out each silent task that only hands on from one task, or to one task, and so says nothing.
    pub fn dissolve_silent_tasks(&mut self) {
        let dissolves_into = |matrix: &Self, task: TaskId, side: Side| {
            let [other] = matrix.neighbours(task, side)[..] else { return false };
            let (there, beyond) = (matrix.condition(other, side.opposite()), matrix.condition(task, side.opposite()));
            let is_plain = beyond.len() == 1 || there.iter().all(|subset| subset.len() == 1 || !subset.contains(&task));
            is_plain
                && !beyond.iter().flatten().any(|&next| next == task || matrix.mentions(other, side.opposite(), next))
        };
        while let Some(task) = self.ids().skip(2).rfind(|&task| {
            self.label(task).is_none() && Side::BOTH.into_iter().any(|side| dissolves_into(self, task, side))
        }) {
            self.bypass(task);
        }
    }

    /// Removes the tasks that are on no path from start to end, and keeps the order of the others. Returns whether
    /// there is such a path at all.
    pub fn trim(&mut self) -> bool {
        let (forwards, backwards) = (self.reachable(START, Side::Output), self.reachable(END, Side::Input));
        if !forwards[usize::from(END)] {
            return false;
        }
        let is_kept = |task: TaskId| forwards[usize::from(task)] && backwards[usize::from(task)];
        if self.ids().all(is_kept) {
            return true;
        }
        let mut new_ids = 0..;
        let new_id: Vec<Option<TaskId>> =
            self.ids().map(|task| is_kept(task).then(|| new_ids.next()).flatten()).collect();
        let mut old_ids = new_id.iter();
        self.tasks.retain(|_| old_ids.next().is_some_and(Option::is_some));
        for (task, side) in self.ids().flat_map(|task| Side::BOTH.map(|side| (task, side))) {
            self.edit(task, side, |condition| {
                for subset in condition {
                    subset.retain(|member| new_id[usize::from(*member)].map(|id| *member = id).is_some());
                }
            });
        }
        true
    }

    fn reachable(&self, origin: TaskId, side: Side) -> Vec<bool> {
        let mut reached = vec![false; self.tasks.len()];
        reached[usize::from(origin)] = true;
        let mut open = Vec::with_capacity(self.tasks.len());
        open.push(origin);
        while let Some(task) = open.pop() {
            let neighbours = self.condition(task, side).iter().flatten();
            open.extend(neighbours.filter(|&&other| !std::mem::replace(&mut reached[usize::from(other)], true)));
        }
        reached
    }
}

fn rename(condition: &mut Condition, old: TaskId, new: TaskId) {
    condition.iter_mut().flatten().filter(|member| **member == old).for_each(|member| *member = new);
}

/// Replaces `task` by the condition `replacement`, distributing the XOR around it over the AND inside.
fn substitute(condition: &Condition, task: TaskId, replacement: &Condition) -> Condition {
    let mut result = Condition::new();
    for subset in condition {
        let rest: Subset = subset.iter().copied().filter(|&member| member != task).collect();
        if rest.len() == subset.len() || replacement.is_empty() {
            result.push(rest);
        } else {
            result.extend(replacement.iter().map(|part| rest.iter().chain(part).copied().collect()));
        }
    }
    result
}

/// The condition that is served when one of the two is.
fn either(one: &Condition, other: &Condition) -> Condition {
    let mut unions: Condition =
        one.iter().flat_map(|a| other.iter().map(move |b| a.iter().chain(b).copied().collect())).collect();
    super::matrix::normalise(&mut unions);
    let is_minimal = |subset: &Subset| !unions.iter().any(|s| s != subset && s.iter().all(|m| subset.contains(m)));
    unions.iter().filter(|subset| is_minimal(subset)).cloned().collect()
}
