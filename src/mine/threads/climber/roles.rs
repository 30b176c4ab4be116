//! Gives an activity several roles, and deals its events out among them.

use super::stages::Stage;
use super::{Climber, Screened};
use crate::mine::threads::layout::{Kind, Layout, Node};
use crate::random::Draw;

impl Climber<'_> {
    /// Gives the activity of `role` a further role in `thread`, in place of another's if there is none to spare.
    pub(super) fn split(&mut self, layout: &Layout, role: Node, thread: Node) -> Option<Screened> {
        (self.may_split && layout.siblings(role).count() < self.rules.most_roles).then_some(())?;
        let mut layout = if self.rules.spare_copies(layout) > 0 {
            layout.clone()
        } else {
            let others: Vec<Node> =
                layout.repeated().into_iter().filter(|all| !all.contains(&role)).flatten().collect();
            let kept = *self.random.pick(&others)?;
            self.merge(layout, kept).filter(|layout| layout.kind(thread) == Kind::Thread)?
        };
        let new = layout.add(layout.kind(role), thread);
        let screened = self.stages.spans(Stage::Screening).iter().flat_map(|(span, _)| span.clone());
        let mut own: Vec<usize> = screened.filter(|&at| layout.events[at] == role).collect();
        // The new role starts with the events beside some other role, or with a random half.
        let offset = [-1, 1][self.random.below(2)];
        let beside = |at: usize| layout.events.get(at.wrapping_add_signed(offset)).copied();
        let context = Some(beside(*self.random.pick(&own)?)).filter(|_| self.random.chance(0.5));
        own.retain(|&at| context.map_or_else(|| self.random.chance(0.5), |context| beside(at) == context));
        own.into_iter().for_each(|at| layout.events[at] = new);
        (0..2).for_each(|_| self.deal(&mut layout, &[role], Stage::Screening, Stage::Screening));
        Some(self.screen(layout))
    }

    /// Gives `kept` the events of another role of its activity.
    pub(super) fn merge(&mut self, layout: &Layout, kept: Node) -> Option<Layout> {
        let others: Vec<Node> = layout.siblings(kept).filter(|&role| role != kept).collect();
        let merged = *self.random.pick(&others)?;
        let mut layout = layout.clone();
        layout.events.iter_mut().filter(|role| **role == merged).for_each(|role| *role = kept);
        layout.set_kind(merged, Kind::Unused);
        layout.tidy();
        Some(layout)
    }

    /// Deals the events of the activities that have one of `roles` and a further one. The steps are counted on the
    /// cases of one stage, and those of another are dealt.
    pub(super) fn deal(&mut self, layout: &mut Layout, roles: &[Node], counted: Stage, dealt: Stage) {
        let mut groups = layout.repeated();
        groups.retain(|group| group.iter().any(|own| roles.contains(own)));
        if !groups.is_empty() {
            self.coder.count(layout, self.stages.spans(counted));
        }
        groups.iter().for_each(|roles| self.coder.deal(&mut layout.events, self.stages.spans(dealt), roles));
    }

    /// The events that a change has dealt anew are those of the screening only.
    pub(super) fn deal_the_rest(&mut self, layout: &mut Layout, before: &Layout) {
        let pairs = layout.events.iter().zip(&before.events);
        let mut changed: Vec<Node> = pairs.filter(|(new, old)| new != old).map(|(&new, _)| new).collect();
        changed.sort_unstable();
        changed.dedup();
        self.deal(layout, &changed, Stage::Screening, Stage::All);
    }
}
