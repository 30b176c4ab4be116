//! Joins the nets of a layout's threads into one, which is sound if they are.

use super::layout::{Kind, Layout, Node, ROOT};
use super::projection::Projection;
use crate::model::matrix::{CausalMatrix, END, START, Side, Subset, TaskId};
use smallvec::smallvec;

/// `nets` has one for each thread.
pub fn join(layout: &Layout, nets: &[(&Projection, &CausalMatrix)]) -> CausalMatrix {
    let mut joiner = Joiner { layout, nets, matrix: CausalMatrix { tasks: Vec::new() } };
    joiner.add_thread(ROOT);
    joiner.matrix.dissolve_silent_tasks();
    joiner.matrix.trim();
    joiner.matrix
}

struct Joiner<'a> {
    layout: &'a Layout,
    nets: &'a [(&'a Projection, &'a CausalMatrix)],
    matrix: CausalMatrix,
}

impl Joiner<'_> {
    /// Returns the silent tasks with which the thread begins and ends.
    fn add_thread(&mut self, thread: Node) -> (TaskId, TaskId) {
        let &(projection, net) = self.nets.iter().find(|own| own.0.thread == thread).expect("every thread has one");
        let first = self.matrix.ids().end;
        self.matrix.tasks.extend(net.tasks.iter().cloned().map(|mut task| {
            task.inputs.iter_mut().chain(&mut task.outputs).flatten().for_each(|other| *other += first);
            task
        }));
        for task in net.ids() {
            let Some(member) = net.label(task).map(|label| projection.members[label]) else { continue };
            self.matrix.tasks[usize::from(first + task)].label = match self.layout.kind(member) {
                Kind::Role(activity) => Some(activity),
                _ => {
                    let threads: Vec<Node> = self.layout.children(member).collect();
                    let branches: Vec<_> = threads.into_iter().map(|inner| self.add_thread(inner)).collect();
                    self.matrix.expand(first + task, &branches);
                    None
                }
            };
        }
        (first + START, first + END)
    }
}

impl CausalMatrix {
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
}
