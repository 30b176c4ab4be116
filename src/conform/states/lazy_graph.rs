//! A net's visible steps, found on demand: for a marking and a goal, the silent firings that lead to it.
//!
//! Silent transitions fire only when the goal needs them, so concurrent silent steps do not multiply the markings, and
//! the language stays the same. The ways to an activity depend only on the tokens that can flow to it silently, so they
//! are searched for once for each arrangement of those.

use crate::collections::grouped::Grouped;
use crate::collections::ids::Id;
use crate::collections::sequences::SequenceTable;
use crate::conform::outcome::Obstacle;
use crate::conform::states::stubborn_sets::{Goal, StubbornSets, Via};
use crate::model::petri::Place;
use crate::model::state_graph::{MarkingId, Markings, fire};
use rustc_hash::FxHashMap;
use std::ops::Range;

/// The most markings in the graph, and in one search through silent firings.
const MAX_MARKINGS: usize = 2_000_000;

/// A way to a goal, taken from a particular marking.
#[derive(Clone, Copy)]
struct Leap {
    way: u32,
    to: MarkingId,
}

/// Its first marking is the net's initial one.
pub(crate) struct LazyGraph {
    markings: Markings,
    leaps: Vec<Leap>,
    leaps_towards: FxHashMap<u64, Range<u32>>,
    /// Firing sequences: silent ones, and last the goal's transition if it has one.
    ways: Grouped<u32, u32>,
    /// Keyed by the number in `upstream_tokens`.
    ways_towards: FxHashMap<u64, Range<u32>>,
    upstream_tokens: SequenceTable<u32, Place>,
    /// For each label, whether each place's tokens can flow to it silently. Empty until it is asked for.
    upstream: Vec<Vec<bool>>,
    seen: Markings,
    marking: Vec<Place>,
    next: Vec<Place>,
}

impl LazyGraph {
    pub fn new(stubborn: &StubbornSets) -> Self {
        let mut markings = Markings::default();
        markings.intern(&stubborn.net.initial_marking);
        Self {
            markings,
            leaps: Vec::new(),
            leaps_towards: FxHashMap::default(),
            ways: Grouped::open(),
            ways_towards: FxHashMap::default(),
            upstream_tokens: SequenceTable::default(),
            upstream: vec![Vec::new(); stubborn.index.labels()],
            seen: Markings::default(),
            marking: Vec::new(),
            next: Vec::new(),
        }
    }

    /// The tokens of a state.
    pub fn marking(&self, state: MarkingId) -> &[Place] {
        self.markings.get(state)
    }

    /// The state with these tokens, which no firing need lead to.
    pub fn state_of(&mut self, marking: &[Place]) -> MarkingId {
        self.markings.intern(marking)
    }

    /// Whether silent firings lead from `state` to `goal`.
    pub fn allows(&mut self, stubborn: &mut StubbornSets, state: MarkingId, goal: Goal) -> Result<bool, Obstacle> {
        Ok(!self.ways(stubborn, state, goal)?.is_empty())
    }

    /// The marking after a leap.
    #[inline]
    pub fn target(&self, leap: u32) -> MarkingId {
        self.leaps[leap as usize].to
    }

    /// The transitions that a leap fires.
    #[inline]
    pub fn firings(&self, leap: u32) -> &[u32] {
        self.ways.of(self.leaps[leap as usize].way)
    }

    /// The numbers of the leaps that lead from `state` through `goal`, shortest first.
    #[inline]
    pub fn leaps(&mut self, stubborn: &mut StubbornSets, state: MarkingId, goal: Goal) -> Result<Range<u32>, Obstacle> {
        match self.leaps_towards.get(&goal.key(state)) {
            Some(known) => Ok(known.clone()),
            None => self.find_leaps(stubborn, state, goal),
        }
    }

    fn find_leaps(
        &mut self,
        stubborn: &mut StubbornSets,
        state: MarkingId,
        goal: Goal,
    ) -> Result<Range<u32>, Obstacle> {
        let start = self.leaps.len() as u32;
        for way in self.ways(stubborn, state, goal)? {
            self.markings.get(state).clone_into(&mut self.marking);
            for &transition in self.ways.of(way) {
                fire(&self.marking, stubborn.transition(transition), &mut self.next);
                std::mem::swap(&mut self.marking, &mut self.next);
            }
            stubborn.spend(80 + 30 * self.ways.of(way).len() + piled_up(stubborn, &self.marking))?;
            self.leaps.push(Leap { way, to: self.markings.intern(&self.marking) });
        }
        self.leaps_towards.insert(goal.key(state), start..self.leaps.len() as u32);
        if self.markings.len() > MAX_MARKINGS { Err(Obstacle::TooLarge) } else { Ok(start..self.leaps.len() as u32) }
    }

    fn ways(&mut self, stubborn: &mut StubbornSets, state: MarkingId, goal: Goal) -> Result<Range<u32>, Obstacle> {
        self.markings.get(state).clone_into(&mut self.marking);
        if let Goal::Perform(label) = goal {
            let Some(upstream) = self.upstream.get_mut(label.index()) else { return Ok(0..0) };
            if upstream.is_empty() {
                *upstream = upstream_places(stubborn, stubborn.index.labelled(label));
            }
            self.marking.retain(|&place| upstream[place]);
        }
        stubborn.spend(40 + piled_up(stubborn, &self.marking))?;
        let key = goal.key(self.upstream_tokens.intern(&self.marking));
        if let Some(known) = self.ways_towards.get(&key) {
            return Ok(known.clone());
        }
        let start = self.ways.keys() as u32;
        self.search(stubborn, goal)?;
        self.ways_towards.insert(key, start..self.ways.keys() as u32);
        Ok(start..self.ways.keys() as u32)
    }

    /// Adds the ways from `self.marking` to `goal`, breadth first.
    fn search(&mut self, stubborn: &mut StubbornSets, goal: Goal) -> Result<(), Obstacle> {
        let Self { ways, seen, marking, next, .. } = self;
        seen.clear();
        seen.intern(marking);
        let (mut parents, mut enabled) = (vec![(MarkingId::INITIAL, 0)], Vec::new());
        let mut add_way = |parents: &[(MarkingId, u32)], state: MarkingId, last: Option<u32>| {
            firings_to(parents, state).into_iter().chain(last).for_each(|transition| ways.push(transition));
            ways.close();
        };
        for state in MarkingId::all() {
            if state.index() == seen.len() {
                break;
            }
            seen.get(state).clone_into(marking);
            if goal == Goal::Finish && marking[..] == stubborn.net.final_marking[..] {
                add_way(&parents, state, None);
                break;
            }
            stubborn.towards(marking, goal, Via::Silent, &mut enabled);
            stubborn.spend((60 + piled_up(stubborn, marking)) * (1 + enabled.len()))?;
            for &transition in &enabled {
                if stubborn.transition(transition).label.is_some() {
                    add_way(&parents, state, Some(transition));
                } else if fire(marking, stubborn.transition(transition), next)
                    && seen.intern(next).index() == parents.len()
                {
                    parents.push((state, transition));
                }
            }
            if seen.len() > MAX_MARKINGS {
                return Err(Obstacle::TooLarge);
            }
        }
        Ok(())
    }
}

/// The firings from state 0 to `state`, given the state and the transition before each.
pub(crate) fn firings_to<K: Id, T: Copy>(parents: &[(K, T)], mut state: K) -> Vec<T> {
    let mut firings = Vec::new();
    while state.index() != 0 {
        let (parent, transition) = parents[state.index()];
        firings.push(transition);
        state = parent;
    }
    firings.reverse();
    firings
}

/// The work for the tokens beyond one a place. An unbounded net's markings grow, and only this limits their memory.
fn piled_up(stubborn: &StubbornSets, marking: &[Place]) -> usize {
    20 * marking.len().saturating_sub(stubborn.net.places as usize)
}

fn upstream_places(stubborn: &StubbornSets, targets: &[u32]) -> Vec<bool> {
    let mut upstream = vec![false; stubborn.net.places as usize];
    let mut open = targets.to_vec();
    while let Some(transition) = open.pop() {
        for &place in &stubborn.transition(transition).inputs {
            if !std::mem::replace(&mut upstream[place], true) {
                let producers = stubborn.index.producers.of(place).iter();
                open.extend(producers.filter(|&&producer| stubborn.transition(producer).label.is_none()));
            }
        }
    }
    upstream
}
