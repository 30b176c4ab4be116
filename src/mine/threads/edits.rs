//! Random changes to a layout. Each is aimed by two roles whose events stand side by side in some case.

use super::code::Step;
use super::colouring::Colouring;
use super::layout::{Kind, Layout, Node, ROOT};
use crate::random::{Draw, Random};

/// The most members of a new block that may each get a thread.
const MOST_SINGLE_THREADS: usize = 6;

pub struct Edit<'a> {
    pub layout: Layout,
    /// Those of the layout before the change.
    pub steps: &'a [Step],
    pub random: &'a mut Random,
}

impl Edit<'_> {
    /// Moves `role`, or something around it, towards `neighbour`.
    pub fn shift(&mut self, role: Node, neighbour: Node) -> Option<()> {
        let (member, anchor) = (self.member_around(role), self.member_around(neighbour));
        let group = if self.random.chance(0.65) { vec![member] } else { self.group_around(member, &[anchor]) };
        let (own, other) = (self.layout.parent(member), self.layout.parent(anchor));
        let thread = match self.random.below(10) {
            0..=5 if own != other => other,
            0..=7 => self.thread_around(own)?,
            _ if other == ROOT => return None,
            _ => self.layout.add(Kind::Thread, self.layout.parent(other)),
        };
        self.layout.put(&group, thread)
    }

    /// Opens a block for what is around the two roles, where either stands or just outside that.
    pub fn pair(&mut self, role: Node, neighbour: Node) -> Option<Vec<Node>> {
        let (member, anchor) = (self.member_around(role), self.member_around(neighbour));
        (member != anchor).then_some(())?;
        let one = self.group_around(member, &[anchor]);
        let other = self.group_around(anchor, &one);
        let thread = self.layout.parent(anchor);
        let thread = self.thread_around(thread).filter(|_| self.random.chance(0.3)).unwrap_or(thread);
        self.open(&[&one, &other], thread)?;
        Some([one, other].concat())
    }

    /// Opens a block for the members of a [`Colouring`].
    pub fn colour(&mut self) -> Option<Vec<Node>> {
        let colouring = Colouring::grow(&self.layout, self.steps, self.random)?;
        let (mut members, around) = (colouring.sides.concat(), self.layout.parent(colouring.first[0]));
        // What interleaves with a block may as well belong to one of its threads.
        let inner: Vec<Node> = colouring.first.iter().flat_map(|&member| self.layout.children(member)).collect();
        if let Some(&thread) = self.random.pick(&inner).filter(|_| self.random.chance(0.6)) {
            let others: Vec<Node> = members.iter().copied().filter(|&own| own != self.layout.parent(thread)).collect();
            self.layout.put(&others, thread)?;
        } else if members.len() <= MOST_SINGLE_THREADS && self.random.chance(0.5) {
            self.open(&members.chunks(1).collect::<Vec<_>>(), around)?;
        } else {
            self.open(&colouring.sides.each_ref().map(Vec::as_slice), around)?;
        }
        if self.random.chance(0.5) {
            members.extend(colouring.beside());
        }
        Some(members)
    }

    fn open(&mut self, groups: &[&[Node]], thread: Node) -> Option<()> {
        self.layout.open(groups, thread, self.random.chance(0.3))
    }

    /// Dissolves a block around `role`, and returns the members of the thread that gets its own.
    pub fn dissolve(&mut self, role: Node) -> Option<Vec<Node>> {
        let block = self.block_around(role)?;
        self.layout.dissolve(block);
        Some(self.layout.children(self.layout.parent(block)).filter(|&member| member != block).collect())
    }

    pub fn toggle_repeating(&mut self, role: Node) -> Option<()> {
        let block = self.block_around(role)?;
        let repeats = self.layout.kind(block) == Kind::Block { repeats: false };
        self.layout.set_kind(block, Kind::Block { repeats });
        Some(())
    }

    /// `role`, or less often a block that holds it.
    pub fn member_around(&mut self, role: Node) -> Node {
        let mut member = role;
        while self.layout.parent(member) != ROOT && self.random.chance(0.2) {
            member = self.layout.parent(self.layout.parent(member));
        }
        member
    }

    fn block_around(&mut self, role: Node) -> Option<Node> {
        let member = self.member_around(role);
        let thread = self.layout.parent(member);
        (thread != ROOT).then(|| self.layout.parent(thread))
    }

    fn thread_around(&self, thread: Node) -> Option<Node> {
        (thread != ROOT).then(|| self.layout.parent(self.layout.parent(thread)))
    }

    /// `member` with all others of its thread, or with a few that follow or precede it. None is one of `without`.
    fn group_around(&mut self, member: Node, without: &[Node]) -> Vec<Node> {
        let thread = self.layout.parent(member);
        if thread != ROOT && self.random.chance(0.3) {
            return self.layout.children(thread).filter(|node| !without.contains(node)).collect();
        }
        let mut group = vec![member];
        let is_forwards = self.random.chance(0.5);
        while self.random.chance(0.6) {
            let ends = |step: &Step| if is_forwards { (step.from, step.to) } else { (step.to, step.from) };
            let leads_out = |(near, far): (Node, Node)| {
                group.contains(&near) && far != thread && !group.contains(&far) && !without.contains(&far)
            };
            let weights = self.steps.iter().map(|step| if leads_out(ends(step)) { f64::from(step.count) } else { 0.0 });
            let Some(index) = self.random.roulette(weights) else { break };
            group.push(ends(&self.steps[index]).1);
        }
        group
    }
}
