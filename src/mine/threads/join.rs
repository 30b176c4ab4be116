//! Joins the nets of a layout's threads into one, which is sound if they are.

use super::layout::{Kind, Layout, Node, ROOT};
use super::projection::Projection;
use crate::model::matrix::{CausalMatrix, END, START, TaskId};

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
