//! The subset construction over a net's lazy graph, done only for the prefixes that are asked for.

use crate::collections::grouped::Grouped;
use crate::collections::sequences::SequenceTable;
use crate::conform::outcome::Obstacle;
use crate::conform::states::lazy_graph::LazyGraph;
use crate::conform::states::stubborn_sets::{Goal, StubbornSets};
use crate::log::Activity;
use crate::model::state_graph::MarkingId;
use rustc_hash::FxHashMap;

/// The most markings and labels in all sets together.
const MAX_MEMBERS: usize = 20_000_000;

/// The sets of markings that a net may be in after a prefix. Set 0 is the initial one.
pub(crate) struct LazySets<'a> {
    pub stubborn: &'a mut StubbornSets,
    pub graph: &'a mut LazyGraph,
    pub sets: SequenceTable<u32, MarkingId>,
    /// For each set, the activities that can happen next, sorted.
    pub enabled: Grouped<u32, Activity>,
    /// For each set, whether a run may end.
    pub accepting: Vec<bool>,
    /// For each set, the number of its enabled activities, and one more if a run may end.
    pub allowed: Vec<u32>,
    members: usize,
    next: FxHashMap<(u32, Activity), u32>,
}

impl<'a> LazySets<'a> {
    pub fn new(stubborn: &'a mut StubbornSets, graph: &'a mut LazyGraph) -> Result<Self, Obstacle> {
        let (sets, accepting, allowed, next) = Default::default();
        let mut new = Self { stubborn, graph, sets, enabled: Grouped::open(), accepting, allowed, members: 0, next };
        new.intern(vec![MarkingId::INITIAL])?;
        Ok(new)
    }

    /// The set after `label`, which is the empty one if that cannot follow.
    pub fn after(&mut self, set: u32, label: Activity) -> Result<u32, Obstacle> {
        if let Some(&known) = self.next.get(&(set, label)) {
            return Ok(known);
        }
        let mut states = Vec::new();
        for &state in self.sets.get(set) {
            let leaps = self.graph.leaps(self.stubborn, state, Goal::Perform(label))?;
            states.extend(leaps.map(|leap| self.graph.target(leap)));
        }
        let next = self.intern(states)?;
        self.next.insert((set, label), next);
        Ok(next)
    }

    /// The number of the set of `states`.
    pub fn intern(&mut self, mut states: Vec<MarkingId>) -> Result<u32, Obstacle> {
        self.stubborn.spend(100 + 20 * states.len())?;
        states.sort_unstable();
        states.dedup();
        let set = self.sets.intern(&states);
        if set as usize == self.allowed.len() {
            let tokens = states.iter().flat_map(|&state| self.graph.marking(state));
            for label in self.stubborn.labels_downstream(tokens.copied()) {
                if self.any_allows(&states, Goal::Perform(label))? {
                    self.enabled.push(label);
                }
            }
            self.enabled.close();
            let may_end = self.any_allows(&states, Goal::Finish)?;
            self.accepting.push(may_end);
            self.allowed.push(self.enabled.of(set).len() as u32 + u32::from(may_end));
            self.members += states.len();
        }
        if self.members + self.enabled.items().len() > MAX_MEMBERS { Err(Obstacle::TooLarge) } else { Ok(set) }
    }

    fn any_allows(&mut self, states: &[MarkingId], goal: Goal) -> Result<bool, Obstacle> {
        for &state in states {
            if self.graph.allows(self.stubborn, state, goal)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
