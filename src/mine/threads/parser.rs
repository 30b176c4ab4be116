//! Reads a case as the steps of a layout's threads.
//!
//! A block's round is a run of events that all lie inside it. Cases are read backwards, because the threads that have
//! been seen so far are then those that had yet to finish, among which the next one to move was chosen.

use super::layout::{Kind, Layout, Node, ROOT};
use crate::collections::grouped::Grouped;

#[derive(Default)]
pub struct Parser {
    /// For each role, the threads from the root down to it, each with its member that holds the role.
    paths: Grouped<Node, (Node, Node)>,
    threads: Grouped<Node, Node>,
    /// For each thread, the member that comes next, or the thread itself at its end.
    next: Vec<Node>,
    /// For each block, its threads that have yet to finish.
    running: Vec<u32>,
    /// The bits that name one of so many threads.
    naming: Vec<f32>,
    /// Where blocks that repeat begin a round. Empty if none does, or that is not known yet.
    pub bounds: Vec<Bounds>,
}

/// Whether a member often begins its thread, and often ends it. A thread itself begins if it is often empty.
#[derive(Clone, Copy, Default)]
pub struct Bounds {
    pub begins: bool,
    pub ends: bool,
    /// Of a block.
    pub repeats: bool,
}

impl Parser {
    pub fn load(&mut self, layout: &Layout) {
        self.paths.clear();
        for node in layout.ids() {
            if let Kind::Role(_) = layout.kind(node) {
                layout.ancestry(node).step_by(2).for_each(|member| self.paths.push((layout.parent(member), member)));
            }
            self.paths.close();
            self.paths.of_mut(node).reverse();
        }
        let threads = layout.used().filter(|&node| layout.kind(node) == Kind::Thread);
        self.threads = Grouped::new(layout.ids().len(), threads.map(|thread| (layout.parent(thread), thread)));
        self.next.clear();
        self.next.extend(layout.ids());
        self.running.resize(self.next.len(), 0);
        self.naming.extend((self.naming.len()..self.next.len()).map(|threads| libm::log2f(threads as f32)));
        self.bounds.clear();
    }

    /// Calls `step` with each pair of members that follow each other in a thread, last first. The thread stands for its
    /// own start and end. Returns the bits that say how the threads interleave.
    #[inline]
    pub fn read(&mut self, events: &[Node], step: &mut impl FnMut(Node, Node)) -> f32 {
        let mut bits = 0.0;
        for &role in events.iter().rev() {
            let mut block = ROOT;
            for index in self.paths.span(role) {
                let (thread, member) = self.paths.items()[index];
                let next = self.next[thread as usize];
                if block != ROOT {
                    self.running[block as usize] += u32::from(next == thread);
                    bits += self.naming[self.running[block as usize] as usize];
                }
                if next != member || member == role || !self.bounds.is_empty() && self.starts_again(index) {
                    if !self.threads.span(next).is_empty() {
                        self.close(next, step);
                    }
                    step(member, next);
                    self.next[thread as usize] = member;
                }
                block = member;
            }
        }
        self.finish(ROOT, step);
        bits
    }

    /// Whether the block at `index` of the paths has been read back to the start of a round, and this event ends
    /// the round before.
    fn starts_again(&self, index: usize) -> bool {
        let (block, (thread, member)) = (self.paths.items()[index].1, self.paths.items()[index + 1]);
        let next = self.next[thread as usize];
        self.bounds[block as usize].repeats
            && self.bounds[member as usize].ends
            && next != thread
            && (next != member || self.threads.span(member).is_empty())
            && self.threads.of(block).iter().all(|&own| self.bounds[self.next[own as usize] as usize].begins)
    }

    fn finish(&mut self, thread: Node, step: &mut impl FnMut(Node, Node)) {
        let first = std::mem::replace(&mut self.next[thread as usize], thread);
        self.close(first, step);
        step(thread, first);
    }

    fn close(&mut self, block: Node, step: &mut impl FnMut(Node, Node)) {
        self.running[block as usize] = 0;
        self.threads.span(block).for_each(|index| self.finish(self.threads.items()[index], step));
    }
}
