//! The log of each thread: a trace for each of its rounds, in which an inner block is one event.

use super::code::Coder;
use super::layout::{Cases, Kind, Layout, Node, ROOT};
use crate::log::{Activity, Variants};

pub struct Projection {
    pub thread: Node,
    /// The member that each activity of its logs stands for.
    pub members: Vec<Node>,
    /// With an activity for each member.
    pub by_role: Variants,
    /// For each member, the first with the same activity.
    pub merged: Vec<Activity>,
}

impl Projection {
    /// With one activity for all members that have the same.
    pub fn log(&self) -> Variants {
        self.by_role.rewritten(|activity| Some(self.merged[activity]))
    }
}

/// The projections of all threads, the root's first.
pub fn project(layout: &Layout, cases: &Cases) -> Vec<Projection> {
    let mut coder = Coder::default();
    coder.count(layout, &cases.spans);
    let threads: Vec<Node> =
        [ROOT].into_iter().chain(layout.used().filter(|&n| layout.kind(n) == Kind::Thread)).collect();
    let mut numbers = vec![Activity::default(); layout.ids().len()];
    for &thread in &threads {
        layout.children(thread).zip(Activity::all()).for_each(|(member, number)| numbers[member as usize] = number);
    }
    let (mut open, mut traces) = (vec![Vec::new(); numbers.len()], vec![Vec::new(); numbers.len()]);
    for (span, weight) in &cases.spans {
        coder.parser.read(&layout.events[span.clone()], &mut |node, _| match layout.kind(node) {
            Kind::Thread => {
                traces[node as usize].push((open[node as usize].drain(..).rev().collect::<Vec<_>>(), *weight))
            }
            _ => open[layout.parent(node) as usize].push(numbers[node as usize]),
        });
    }
    let of = |thread: Node| {
        let members: Vec<Node> = layout.children(thread).collect();
        let first = |&member: &Node| {
            let is_same = |&&other: &&Node| {
                matches!(layout.kind(member), Kind::Role(_)) && layout.kind(other) == layout.kind(member)
            };
            numbers[*members.iter().find(is_same).unwrap_or(&member) as usize]
        };
        let merged: Vec<Activity> = members.iter().map(first).collect();
        let by_role =
            Variants::unnamed(members.len()).with_traces(traces[thread as usize].iter().map(|(t, n)| (&t[..], *n)));
        Projection { thread, members, by_role, merged }
    };
    threads.into_iter().map(of).collect()
}
