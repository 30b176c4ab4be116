//! A tree of threads and parallel blocks, with the activities at its leaves.

use crate::log::{Activity, Variants};
use crate::random::{Draw, Random};
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// An index into a layout's nodes. It stays the same while others come and go.
pub type Node = u32;

/// The thread of the whole case.
pub const ROOT: Node = 0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Kind {
    /// Does one of its members, roles and blocks, at a time.
    Thread,
    /// Runs its two or more threads side by side. One that `repeats` may start again as soon as it is done.
    Block {
        repeats: bool,
    },
    /// One place at which an activity occurs.
    Role(Activity),
    Unused,
}

/// Where a case's events are, and how many cases it stands for.
pub type Span = (Range<usize>, u32);

/// The cases on which layouts are measured, in random order, so that the first few are a sample of them.
pub struct Cases {
    pub spans: Vec<Span>,
    /// The layout without blocks.
    pub flat: Layout,
}

impl Cases {
    pub fn new(log: &Variants, random: &mut Random) -> Self {
        let mut variants: Vec<_> = log.iter().collect();
        random.shuffle(&mut variants);
        // In a sample, the rarest variant stands for several, but is no more evidence than one.
        let unit = variants.iter().map(|variant| variant.count).min().unwrap_or(1);
        let mut flat = Layout { nodes: vec![(Kind::Thread, ROOT)], events: Vec::new() };
        let mut roles = vec![None; log.activities().len()];
        let spans = variants.iter().map(|variant| {
            let start = flat.events.len();
            for &activity in variant.trace {
                let role = *roles[activity].get_or_insert_with(|| flat.push(Kind::Role(activity), ROOT));
                flat.events.push(role);
            }
            (start..flat.events.len(), variant.count / unit)
        });
        Self { spans: spans.collect(), flat }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Layout {
    /// Each with its parent.
    nodes: Vec<(Kind, Node)>,
    /// The role of each event of the [`Cases`].
    pub events: Vec<Node>,
}

impl Layout {
    pub fn ids(&self) -> Range<Node> {
        0..self.nodes.len() as Node
    }

    pub fn kind(&self, node: Node) -> Kind {
        self.nodes[node as usize].0
    }

    pub fn set_kind(&mut self, node: Node, kind: Kind) {
        self.nodes[node as usize].0 = kind;
    }

    pub fn parent(&self, node: Node) -> Node {
        self.nodes[node as usize].1
    }

    /// The nodes in use, but for the root.
    pub fn used(&self) -> impl Iterator<Item = Node> + Clone {
        self.ids().skip(1).filter(|&node| self.kind(node) != Kind::Unused)
    }

    pub fn children(&self, parent: Node) -> impl Iterator<Item = Node> + Clone {
        self.used().filter(move |&node| self.parent(node) == parent)
    }

    /// That of a role.
    pub fn activity(&self, node: Node) -> Option<Activity> {
        if let Kind::Role(activity) = self.kind(node) { Some(activity) } else { None }
    }

    pub fn roles(&self) -> impl Iterator<Item = (Node, Activity)> + Clone {
        self.ids().filter_map(|node| Some((node, self.activity(node)?)))
    }

    /// The roles of a member: itself, or those inside it.
    pub fn roles_in(&self, member: Node) -> impl Iterator<Item = Node> + Clone {
        self.roles().map(|role| role.0).filter(move |&role| self.ancestry(role).any(|node| node == member))
    }

    /// The roles with the activity of `role`, itself included.
    pub fn siblings(&self, role: Node) -> impl Iterator<Item = Node> + Clone {
        self.ids().filter(move |&node| self.kind(node) == self.kind(role))
    }

    /// The roles of each activity that has several.
    pub fn repeated(&self) -> Vec<Vec<Node>> {
        let mut roles: Vec<_> = self.roles().map(|(role, activity)| (activity, role)).collect();
        roles.sort_unstable();
        let groups = roles.chunk_by(|a, b| a.0 == b.0).filter(|group| group.len() > 1);
        groups.map(|group| group.iter().map(|role| role.1).collect()).collect()
    }

    /// `node`, its parent and so on, without the root.
    pub fn ancestry(&self, node: Node) -> impl Iterator<Item = Node> + Clone {
        std::iter::successors(Some(node), |&node| Some(self.parent(node))).take_while(|&node| node != ROOT)
    }

    fn push(&mut self, kind: Kind, parent: Node) -> Node {
        self.nodes.push((kind, parent));
        self.nodes.len() as Node - 1
    }

    pub fn add(&mut self, kind: Kind, parent: Node) -> Node {
        let Some(node) = self.ids().find(|&node| self.kind(node) == Kind::Unused) else {
            return self.push(kind, parent);
        };
        self.nodes[node as usize] = (kind, parent);
        node
    }

    /// Moves `members` into `thread`, unless that lies inside one of them.
    pub fn put(&mut self, members: &[Node], thread: Node) -> Option<()> {
        self.ancestry(thread).all(|outer| !members.contains(&outer)).then_some(())?;
        members.iter().for_each(|&member| self.nodes[member as usize].1 = thread);
        Some(())
    }

    /// Adds a block to `thread`, with a thread for each of the `groups`.
    pub fn open(&mut self, groups: &[&[Node]], thread: Node, repeats: bool) -> Option<()> {
        let block = self.add(Kind::Block { repeats }, thread);
        groups.iter().try_for_each(|group| {
            let inner = self.add(Kind::Thread, block);
            self.put(group, inner)
        })
    }

    /// Gives the members of a block's threads to the thread around it.
    pub fn dissolve(&mut self, block: Node) {
        let is_inside = |&node: &Node| self.parent(node) != ROOT && self.parent(self.parent(node)) == block;
        let members: Vec<Node> = self.used().filter(is_inside).collect();
        self.put(&members, self.parent(block));
    }

    /// The same roles without any block.
    pub fn flattened(&self) -> Self {
        let kept = |&(kind, _): &(Kind, Node)| (if matches!(kind, Kind::Role(_)) { kind } else { Kind::Unused }, ROOT);
        let nodes = self.nodes[..1].iter().copied().chain(self.nodes[1..].iter().map(kept));
        Self { nodes: nodes.collect(), events: self.events.clone() }
    }

    /// Removes empty threads, and blocks with fewer than two threads.
    pub fn tidy(&mut self) {
        loop {
            let mut children = vec![0; self.nodes.len()];
            self.used().for_each(|node| children[self.parent(node) as usize] += 1);
            let lacking = self.used().find_map(|node| match (self.kind(node), children[node as usize]) {
                (Kind::Thread | Kind::Block { .. }, 0) => Some(node),
                (Kind::Block { .. }, 1) => self.children(node).next(),
                _ => None,
            });
            let Some(node) = lacking else { return };
            if children[node as usize] > 0 {
                self.dissolve(self.parent(node));
            }
            self.set_kind(node, Kind::Unused);
        }
    }
}
