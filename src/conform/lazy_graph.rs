//! A net's visible steps, found on demand: for a marking and a goal, the silent firings that lead to it.
//!
//! Silent transitions fire only when the goal needs them, so concurrent silent steps do not multiply the markings, and
//! the language stays the same. The ways to an activity depend only on the tokens that can flow to it silently, so they
//! are searched for once for each arrangement of those.

use super::explorer::{Explorer, Goal, Via};
use super::outcome::Obstacle;
use crate::model::grouped::Grouped;
use crate::model::petri::Place;
use crate::model::sequences::SequenceTable;
use crate::model::state_graph::{State, fire};
use rustc_hash::FxHashMap;
use std::ops::Range;

/// The most markings in the graph, and in one search through silent firings.
const MAX_MARKINGS: usize = 2_000_000;

/// A way to a goal, taken from a particular marking.
#[derive(Clone, Copy)]
struct Leap {
    way: u32,
    to: State,
}

/// State 0 is the initial marking.
pub(super) struct LazyGraph {
    markings: SequenceTable,
    leaps: Vec<Leap>,
    leaps_towards: FxHashMap<u64, Range<u32>>,
    /// Firing sequences: silent ones, and last the goal's transition if it has one.
    ways: Grouped<u32>,
    /// Keyed by the number in `upstream_tokens`.
    ways_towards: FxHashMap<u64, Range<u32>>,
    upstream_tokens: SequenceTable,
    /// For each label, whether each place's tokens can flow to it silently. Empty until it is asked for.
    upstream: Vec<Vec<bool>>,
    seen: SequenceTable,
    marking: Vec<Place>,
    next: Vec<Place>,
}

impl LazyGraph {
    pub fn new(explorer: &Explorer) -> Self {
        let mut markings = SequenceTable::default();
        markings.intern(&explorer.net.initial_marking);
        Self {
            markings,
            leaps: Vec::new(),
            leaps_towards: FxHashMap::default(),
            ways: Grouped::open(),
            ways_towards: FxHashMap::default(),
            upstream_tokens: SequenceTable::default(),
            upstream: vec![Vec::new(); explorer.index.labels() as usize],
            seen: SequenceTable::default(),
            marking: Vec::new(),
            next: Vec::new(),
        }
    }

    /// The tokens of a state.
    pub fn marking(&self, state: State) -> &[Place] {
        self.markings.get(state)
    }

    /// The state with these tokens, which no firing need lead to.
    pub fn state_of(&mut self, marking: &[Place]) -> State {
        self.markings.intern(marking)
    }

    /// Whether silent firings lead from `state` to `goal`.
    pub fn allows(&mut self, explorer: &mut Explorer, state: State, goal: Goal) -> Result<bool, Obstacle> {
        Ok(!self.ways(explorer, state, goal)?.is_empty())
    }

    /// The marking after a leap.
    #[inline]
    pub fn target(&self, leap: u32) -> State {
        self.leaps[leap as usize].to
    }

    /// The transitions that a leap fires.
    #[inline]
    pub fn firings(&self, leap: u32) -> &[u32] {
        self.ways.of(self.leaps[leap as usize].way)
    }

    /// The numbers of the leaps that lead from `state` through `goal`, shortest first.
    #[inline]
    pub fn leaps(&mut self, explorer: &mut Explorer, state: State, goal: Goal) -> Result<Range<u32>, Obstacle> {
        match self.leaps_towards.get(&goal.key(state)) {
            Some(known) => Ok(known.clone()),
            None => self.find_leaps(explorer, state, goal),
        }
    }

    fn find_leaps(&mut self, explorer: &mut Explorer, state: State, goal: Goal) -> Result<Range<u32>, Obstacle> {
        let start = self.leaps.len() as u32;
        for way in self.ways(explorer, state, goal)? {
            self.markings.get(state).clone_into(&mut self.marking);
            for &transition in self.ways.of(way) {
                fire(&self.marking, explorer.transition(transition), &mut self.next);
                std::mem::swap(&mut self.marking, &mut self.next);
            }
            explorer.spend(80 + 30 * self.ways.of(way).len() + piled_up(explorer, &self.marking))?;
            self.leaps.push(Leap { way, to: self.markings.intern(&self.marking) });
        }
        self.leaps_towards.insert(goal.key(state), start..self.leaps.len() as u32);
        if self.markings.len() > MAX_MARKINGS { Err(Obstacle::TooLarge) } else { Ok(start..self.leaps.len() as u32) }
    }

    fn ways(&mut self, explorer: &mut Explorer, state: State, goal: Goal) -> Result<Range<u32>, Obstacle> {
        self.markings.get(state).clone_into(&mut self.marking);
        if let Goal::Perform(label) = goal {
            let Some(upstream) = self.upstream.get_mut(label as usize) else { return Ok(0..0) };
            if upstream.is_empty() {
                *upstream = upstream_places(explorer, explorer.index.labelled(label));
            }
            self.marking.retain(|&place| upstream[place as usize]);
        }
        explorer.spend(40 + piled_up(explorer, &self.marking))?;
        let key = goal.key(self.upstream_tokens.intern(&self.marking));
        if let Some(known) = self.ways_towards.get(&key) {
            return Ok(known.clone());
        }
        let start = self.ways.keys() as u32;
        self.search(explorer, goal)?;
        self.ways_towards.insert(key, start..self.ways.keys() as u32);
        Ok(start..self.ways.keys() as u32)
    }

    /// Adds the ways from `self.marking` to `goal`, breadth first.
    fn search(&mut self, explorer: &mut Explorer, goal: Goal) -> Result<(), Obstacle> {
        let Self { ways, seen, marking, next, .. } = self;
        seen.clear();
        seen.intern(marking);
        let (mut parents, mut enabled) = (vec![(0, 0)], Vec::new());
        let mut add_way = |parents: &[(State, u32)], state: State, last: Option<u32>| {
            firings_to(parents, state).into_iter().chain(last).for_each(|transition| ways.push(transition));
            ways.close();
        };
        let mut state = 0;
        while (state as usize) < seen.len() {
            seen.get(state).clone_into(marking);
            if goal == Goal::Finish && marking[..] == explorer.net.final_marking[..] {
                add_way(&parents, state, None);
                break;
            }
            explorer.towards(marking, goal, Via::Silent, &mut enabled);
            explorer.spend((60 + piled_up(explorer, marking)) * (1 + enabled.len()))?;
            for &transition in &enabled {
                if explorer.transition(transition).label.is_some() {
                    add_way(&parents, state, Some(transition));
                } else if fire(marking, explorer.transition(transition), next)
                    && seen.intern(next) as usize == parents.len()
                {
                    parents.push((state, transition));
                }
            }
            if seen.len() > MAX_MARKINGS {
                return Err(Obstacle::TooLarge);
            }
            state += 1;
        }
        Ok(())
    }
}

/// The firings from state 0 to `state`, given the state and the transition before each.
pub(super) fn firings_to(parents: &[(State, u32)], mut state: State) -> Vec<u32> {
    let mut firings = Vec::new();
    while state != 0 {
        let (parent, transition) = parents[state as usize];
        firings.push(transition);
        state = parent;
    }
    firings.reverse();
    firings
}

/// The work for the tokens beyond one a place. An unbounded net's markings grow, and only this limits their memory.
fn piled_up(explorer: &Explorer, marking: &[Place]) -> usize {
    20 * marking.len().saturating_sub(explorer.net.places as usize)
}

fn upstream_places(explorer: &Explorer, targets: &[u32]) -> Vec<bool> {
    let mut upstream = vec![false; explorer.net.places as usize];
    let mut open = targets.to_vec();
    while let Some(transition) = open.pop() {
        for &place in &explorer.transition(transition).inputs {
            if !std::mem::replace(&mut upstream[place as usize], true) {
                let producers = explorer.index.producers.of(place).iter();
                open.extend(producers.filter(|&&producer| explorer.transition(producer).label.is_none()));
            }
        }
    }
    upstream
}
