//! Moves aimed by a deviating case: they open a way for what it did between two tasks that it matched.

use super::Mutation;
use crate::conform::align::flow::Flow;
use crate::log::Activity;
use crate::model::matrix::{END, Side, TaskId};
use crate::random::Draw;

/// The most events to route in one move.
const LONGEST_DETOUR: usize = 4;

/// A stretch of a case between two firings, as indices into its flow.
#[derive(Clone, Copy)]
struct Gap<'a> {
    before: usize,
    after: usize,
    events: &'a [Activity],
}

impl Mutation<'_> {
    pub(super) fn repair_deviation(&mut self) -> Option<()> {
        let (variant, flow) = self.guide.deviating(self.random)?;
        let gap = self.gap(&flow, self.log.get(variant).trace)?;
        let (mut from, mut to) = self.anchors(&flow, gap);
        if self.random.chance(0.15) {
            from = self.copy_for_this_case(&flow, gap.before, from, Side::Input);
        } else if self.random.chance(0.05) {
            to = self.copy_for_this_case(&flow, gap.after, to, Side::Output);
        }
        let taken = flow.firings[gap.before + 1].task;
        if self.random.chance(0.15) && self.matrix.condition(from, Side::Output).len() == 1 {
            self.matrix.disconnect(from, Side::Output, taken);
        }
        let (Some(&first), Some(&last)) = (gap.events.first(), gap.events.last()) else {
            if taken > END && self.random.chance(0.15) {
                self.matrix.bypass(taken)
            } else {
                self.link(from, to)
            }
            return Some(());
        };
        match self.random.below(20) {
            0..=8 if gap.events.len() <= LONGEST_DETOUR => self.detour(from, gap.events, to),
            0..=12 => {
                let next = *self.random.pick(&self.matrix.copies(first))?;
                self.link_instead_of_sibling(from, next);
            }
            13..=14 => {
                let previous = *self.random.pick(&self.matrix.copies(last))?;
                self.link_instead_of_sibling(previous, to);
            }
            15..=16 => {
                self.matrix.mentions(from, Side::Output, to).then_some(())?;
                gap.events.iter().take(LONGEST_DETOUR).for_each(|&activity| {
                    let new = self.matrix.add_task(Some(activity));
                    self.matrix.insert_between(new, from, to);
                    from = new;
                });
            }
            17..=18 => {
                let (task, side, activity) =
                    *self.random.pick(&[(from, Side::Output, first), (to, Side::Input, last)])?;
                let new = self.matrix.add_task(Some(activity));
                self.matrix.insert_next_to(new, task, side);
            }
            _ => {
                // An event that is out of place here and missing nearby is a sign of concurrency.
                let nearby = flow.firings[gap.before.saturating_sub(3)..].iter().take(8);
                let mut skipped = nearby.filter(|f| f.event.is_none() && self.matrix.label(f.task) == Some(first));
                let task = skipped.next().map(|firing| firing.task);
                let task = task.unwrap_or_else(|| self.matrix.add_task(Some(first)));
                let beside = *self.random.pick(&[from, to])?;
                self.move_beside(task, beside)?;
            }
        }
        Some(())
    }

    /// A random stretch in which the case deviates, sometimes widened over what it matched around it.
    fn gap<'a>(&mut self, flow: &Flow, trace: &'a [Activity]) -> Option<Gap<'a>> {
        // Each matched firing, with the events before it and the events up to and including it.
        let last = flow.firings.len() - 1;
        let mut matched = vec![(0, 0, 0)];
        matched.extend(
            flow.firings.iter().enumerate().filter_map(|(i, f)| f.event.map(|e| (i, e as usize, e as usize + 1))),
        );
        matched.push((last, trace.len(), trace.len()));
        let deviates = |&index: &usize| {
            let (before, after) = (matched[index], matched[index + 1]);
            before.2 < after.1
                || flow.firings[before.0 + 1..after.0].iter().any(|f| self.matrix.label(f.task).is_some())
        };
        let gaps: Vec<usize> = (0..matched.len() - 1).filter(deviates).collect();
        let mut left = *self.random.pick(&gaps)?;
        let mut right = left + 1;
        while left > 0 && self.random.chance(0.25) {
            left -= 1;
        }
        while right + 1 < matched.len() && self.random.chance(0.25) {
            right += 1;
        }
        Some(Gap {
            before: matched[left].0,
            after: matched[right].0,
            events: &trace[matched[left].2..matched[right].1],
        })
    }

    /// The tasks to open a way between. Around parallel blocks, those on either side of the gap may lie in different
    /// branches, so the two ends of an arc that the case takes across the gap are tried as well.
    fn anchors(&mut self, flow: &Flow, gap: Gap) -> (TaskId, TaskId) {
        let task = |index: usize| flow.firings[index].task;
        if self.matrix.is_sequential() {
            return (task(gap.before), task(gap.after));
        }
        let across = |&&(cause, effect): &&(u32, u32)| (cause as usize) < gap.after && effect as usize > gap.before;
        let links: Vec<(u32, u32)> = flow.links.iter().filter(across).copied().collect();
        let (mut before, mut after) = (gap.before, gap.after);
        if let Some(&(cause, effect)) = self.random.pick(&links).filter(|_| links.len() > 1) {
            match self.random.below(4) {
                0 => (before, after) = (cause as usize, effect as usize),
                1 => before = cause as usize,
                2 => after = effect as usize,
                _ => {}
            }
        }
        (task(before), task(after))
    }

    /// Splits off the copy of `task` that the case would use, so that a repair holds in this context only.
    fn copy_for_this_case(&mut self, flow: &Flow, firing: usize, task: TaskId, side: Side) -> TaskId {
        let ends = flow
            .links
            .iter()
            .map(|&(cause, effect)| if side == Side::Input { (effect, cause) } else { (cause, effect) });
        let neighbour =
            ends.filter(|&(own, _)| own as usize == firing).map(|(_, other)| flow.firings[other as usize].task).next();
        match neighbour.filter(|_| task > END && self.matrix.neighbours(task, side).len() > 1) {
            Some(neighbour) => {
                let copy = self.matrix.split(task, side, &[neighbour]);
                if self.random.chance(0.4) && self.matrix.condition(copy, side.opposite()).len() == 1 {
                    let others = self.matrix.neighbours(copy, side.opposite());
                    others
                        .into_iter()
                        .filter(|_| self.random.chance(0.6))
                        .for_each(|o| self.matrix.disconnect(copy, side.opposite(), o));
                }
                copy
            }
            None => task,
        }
    }

    /// Leads from `from` through a task for each of `events` to `to`, along existing arcs where it can.
    fn detour(&mut self, mut from: TaskId, events: &[Activity], to: TaskId) {
        let new_task_chance = [0.0, 0.0, 0.4, 1.0][self.random.below(4)];
        for (index, &activity) in events.iter().enumerate() {
            let copies = self.matrix.copies(activity);
            let is_linked = |&task: &TaskId| {
                self.matrix.mentions(from, Side::Output, task)
                    || index + 1 == events.len() && self.matrix.mentions(task, Side::Output, to)
            };
            let linked = copies.iter().copied().find(is_linked).filter(|_| self.random.chance(0.6));
            let existing =
                linked.or(self.random.pick(&copies).copied()).filter(|_| !self.random.chance(new_task_chance));
            let task = existing.unwrap_or_else(|| self.matrix.add_task(Some(activity)));
            self.link(from, task);
            from = task;
        }
        self.link(from, to);
    }

    /// Adds an arc, and half of the time drops those from its source to other copies of its target.
    fn link_instead_of_sibling(&mut self, from: TaskId, to: TaskId) {
        self.link(from, to);
        if let Some(sibling) = self.sibling(to).filter(|_| self.random.chance(0.5)) {
            self.matrix.disconnect(from, Side::Output, sibling);
        }
    }
}
