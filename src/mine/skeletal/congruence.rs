//! Partitions of the skeleton's events whose classes each have one symbol, and the four skeletal operations on them.
//!
//! An operation only says which events would change class, so that a fitness can follow it at the cost of those
//! events alone. The paper's split predicates, as printed, split nothing but classes with self-loops; here an event
//! goes with the pivot if its neighbour is in the class of the pivot's neighbour.

use super::skeleton::{Event, Side, Skeleton};
use crate::collections::union_find::UnionFind;
use crate::model::automaton::{Arc, Automaton, END, State, Symbol};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

/// Events of one symbol that move to one class.
#[derive(Clone, Debug)]
pub struct Change {
    /// The events, each once.
    pub events: Vec<Event>,
    /// The class that they join; none for a new one.
    pub class: Option<State>,
}

/// A class for each event. Starts are class 0 and ends class 1, as is every event of a trace that is left out.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Congruence {
    classes: Vec<State>,
    /// Each class's symbol. Classes may be empty.
    symbols: Vec<Symbol>,
}

impl Congruence {
    /// Takes the states of an automaton with these `symbols` as classes.
    pub fn new(classes: Vec<State>, symbols: Vec<Symbol>) -> Self {
        Self { classes, symbols }
    }

    /// One class for each symbol.
    pub fn by_label(skeleton: &Skeleton) -> Self {
        let classes = skeleton.symbols.iter().map(|symbol| State::new(symbol.index()));
        Self::new(classes.collect(), Symbol::below(skeleton.alphabet.symbols() as usize).collect())
    }

    /// One class for each event.
    pub fn identity(skeleton: &Skeleton) -> Self {
        let mut identity = Self::by_label(skeleton);
        skeleton.movable().for_each(|event| identity.apply(&Change { events: vec![event], class: None }));
        identity
    }

    /// The class of `event`.
    pub fn class(&self, event: Event) -> State {
        self.classes[event as usize]
    }

    /// Each class's symbol.
    pub fn symbols(&self) -> &[Symbol] {
        &self.symbols
    }

    fn members(&self, pivot: Event) -> impl Iterator<Item = Event> {
        let class = self.class(pivot);
        (0..).zip(&self.classes).filter(move |&(_, &own)| own == class).map(|(event, _)| event)
    }

    /// Parts the pivot's class by whether an event's neighbour is in the class of the pivot's neighbour.
    pub fn split(&self, pivot: Event, side: Side) -> Change {
        let alike = |&event: &Event| self.class(side.of(event)) == self.class(side.of(pivot));
        Change { events: self.members(pivot).filter(alike).collect(), class: None }
    }

    /// Joins the classes of two events with one symbol.
    pub fn sum(&self, pivot: Event, other: Event) -> Change {
        Change { events: self.members(other).collect(), class: Some(self.class(pivot)) }
    }

    /// Makes many sums at once, each at nearly constant cost.
    pub fn summed(&self, pairs: impl Iterator<Item = (Event, Event)>) -> Self {
        let mut joined = UnionFind::new(self.symbols.len());
        pairs.for_each(|(pivot, other)| joined.unite(self.class(pivot), self.class(other)));
        let mut ranks = vec![State::default(); self.symbols.len()];
        let mut symbols = Vec::new();
        for class in State::below(self.symbols.len()).filter(|&class| joined.find(class) == class) {
            ranks[class] = State::new(symbols.len());
            symbols.push(self.symbols[class]);
        }
        Self::new(self.classes.iter().map(|&class| ranks[joined.find(class)]).collect(), symbols)
    }

    /// Joins all classes that meet the pivot's class in `other`.
    pub fn union(&self, pivot: Event, other: &Self) -> Change {
        let mut met = vec![false; self.symbols.len()];
        other.members(pivot).for_each(|event| met[self.class(event)] = self.class(event) != END);
        let events = (0..).zip(&self.classes).filter(|&(_, &class)| met[class]).map(|(event, _)| event);
        Change { events: events.collect(), class: Some(self.class(pivot)) }
    }

    /// Parts the pivot's class along the pivot's class in `other`.
    pub fn intersection(&self, pivot: Event, other: &Self) -> Change {
        let shared = |&event: &Event| other.class(event) == other.class(pivot);
        Change { events: self.members(pivot).filter(shared).collect(), class: None }
    }

    /// Carries out an operation.
    pub fn apply(&mut self, change: &Change) {
        let Some(&first) = change.events.first() else { return };
        let class = change.class.unwrap_or_else(|| self.sibling(self.class(first)));
        change.events.iter().for_each(|&event| self.classes[event as usize] = class);
    }

    fn sibling(&mut self, class: State) -> State {
        self.symbols.push(self.symbols[class]);
        State::new(self.symbols.len() - 1)
    }

    /// Splits many classes at once: the given events leave theirs, and stay together where their keys agree.
    pub fn refine(&mut self, keyed: impl Iterator<Item = (Event, u32)>) {
        let mut siblings = FxHashMap::default();
        for (event, key) in keyed {
            let class = self.class(event);
            if class != END {
                self.classes[event as usize] = *siblings.entry((class, key)).or_insert_with(|| self.sibling(class));
            }
        }
    }

    /// The arcs between the classes, weighted by the cases that take them.
    pub fn arcs(&self, skeleton: &Skeleton) -> Vec<Arc> {
        let mut counts: FxHashMap<(State, State), u64> = FxHashMap::default();
        for (pair, &weight) in self.classes.windows(2).zip(&skeleton.weights).filter(|(pair, _)| pair[0] != END) {
            *counts.entry((pair[0], pair[1])).or_default() += u64::from(weight);
        }
        // The arcs are distinct, and an automaton sorts them, so their order here reaches no result.
        counts.into_iter().map(|((from, to), count)| Arc { from, to, weight: count as f64 }).collect()
    }

    /// The automaton whose states are the classes.
    pub fn quotient(&self, skeleton: &Skeleton) -> Automaton {
        Automaton::trimmed(&self.symbols, self.arcs(skeleton))
    }
}
