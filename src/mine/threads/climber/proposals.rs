//! Draws a change to a layout, and follows a bold one with small ones.

use super::stages::WINDOW;
use super::{Climber, Screened};
use crate::mine::threads::edits::Edit;
use crate::mine::threads::layout::{Kind, Layout, Node, ROOT};
use crate::random::Draw;

#[derive(Clone, Copy)]
enum Change {
    Shift,
    Pair,
    Colour,
    Dissolve,
    Repeat,
    Split,
    Merge,
}

/// With how often each is tried. The bold ones take a hundred times the work of a shift.
const CHANGES: [(f64, Change); 7] = [
    (100.0, Change::Shift),
    (6.0, Change::Pair),
    (3.0, Change::Colour),
    (0.3, Change::Dissolve),
    (2.0, Change::Repeat),
    (5.0, Change::Split),
    (2.0, Change::Merge),
];

/// The events beside a role's from which its other possible threads are drawn.
const NEIGHBOURS: usize = 6;

impl Climber<'_> {
    pub(super) fn propose(&mut self, current: &Screened) -> Option<Screened> {
        let (role, neighbour) = self.random_neighbours(&current.layout);
        let (_, change) = CHANGES[self.random.roulette(CHANGES.iter().map(|change| change.0))?];
        let mut edit = self.edit(current);
        // The members to go on with. There are none after a small change.
        let moved = match change {
            Change::Shift => edit.shift(role, neighbour).map(|()| Vec::new()),
            Change::Pair => {
                edit.pair(role, neighbour).map(|moved| if edit.random.chance(0.2) { moved } else { Vec::new() })
            }
            Change::Colour => edit.colour(),
            Change::Dissolve => edit.dissolve(role),
            Change::Repeat => edit.toggle_repeating(role).map(|()| Vec::new()),
            Change::Split => {
                let member = edit.member_around(neighbour);
                return self.split(&current.layout, role, current.layout.parent(member));
            }
            Change::Merge => return self.merge(&current.layout, role).map(|layout| self.screen(layout)),
        }?;
        let layout = edit.layout;
        if moved.is_empty() {
            return self.screen_against(layout, current.glance);
        }
        let next = self.screen(layout);
        let is_moved = |&role: &Node| next.layout.ancestry(role).any(|node| moved.contains(&node));
        let roles = next.layout.roles().map(|role| role.0).filter(is_moved).collect();
        Some(self.descend(next, roles))
    }

    fn edit<'b>(&'b mut self, from: &'b Screened) -> Edit<'b> {
        self.coder.work += 500 + from.layout.events.len() as u64 / 16 + 4 * from.steps.len() as u64;
        Edit { layout: from.layout.clone(), steps: &from.steps, random: self.random }
    }

    /// The roles of an event near the focus, or of a random activity, and of an event near that.
    fn random_neighbours(&mut self, layout: &Layout) -> (Node, Node) {
        let occurrences = &self.rules.occurrences;
        let at = match self.random.pick(&self.stages.focus) {
            Some(at) => (at + self.random.below(WINDOW)).saturating_sub(WINDOW / 2).min(layout.events.len() - 1),
            None => {
                let own = occurrences.of(1 + self.random.below(occurrences.keys() - 1) as Node);
                own[self.random.below(own.len())] as usize
            }
        };
        (layout.events[at], self.near(layout, at))
    }

    fn near(&mut self, layout: &Layout, at: usize) -> Node {
        let offset = [-2, -1, -1, 1, 1, 2][self.random.below(6)];
        layout.events[at.saturating_add_signed(offset).min(layout.events.len() - 1)]
    }

    /// Moves each of the `open` roles to the thread that suits it best, and then those around one that has moved.
    fn descend(&mut self, mut current: Screened, mut open: Vec<Node>) -> Screened {
        let Self { rules, .. } = *self;
        self.random.shuffle(&mut open);
        while let Some(role) = open.pop().filter(|_| self.has_work()) {
            let (layout, own) = (&current.layout, current.layout.parent(role));
            let first = rules.cases.flat.ids().find(|&first| rules.cases.flat.kind(first) == layout.kind(role));
            let events = rules.occurrences.of(first.unwrap_or(ROOT));
            let near = (0..NEIGHBOURS).filter_map(|_| {
                let at = *self.random.pick(events)? as usize;
                (layout.events[at] == role).then(|| self.near(layout, at))
            });
            let near: Vec<Node> = near.collect();
            // The threads around it and around its neighbours, and a new one in its block.
            let members = near.iter().chain([&role]).flat_map(|&other| layout.ancestry(other).step_by(2).take(2));
            let mut homes: Vec<Node> =
                members.map(|member| layout.parent(member)).filter(|&home| home != own).collect();
            homes.sort_unstable();
            homes.dedup();
            homes.extend((own != ROOT && layout.children(own).nth(1).is_some()).then(|| layout.parent(own)));
            let mut best: Option<Screened> = None;
            for home in homes {
                let mut layout = self.edit(&current).layout;
                let thread = if layout.kind(home) == Kind::Thread { home } else { layout.add(Kind::Thread, home) };
                layout.put(&[role], thread);
                let next = self.screen_against(layout, current.glance);
                best = next.filter(|next| next.bits < best.as_ref().unwrap_or(&current).bits).or(best);
            }
            if let Some(next) = best {
                current = next;
                for other in near {
                    if !open.contains(&other) {
                        open.insert(0, other);
                    }
                }
            }
        }
        current
    }
}
