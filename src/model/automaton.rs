//! Probabilistic automata whose states carry the activities. Several states may carry one activity, and a state may
//! lead to several of those, so a trace can have many paths.

use super::named::NamedNet;
use super::petri::{PetriNet, Place, Transition};
use super::saved::{NodeCounts, SavedAutomaton, SavedState, SavedStep, VERSION};
use super::vocabulary::Vocabulary;
use crate::collections::ids::id_type;
use crate::log::Activity;
use serde::{Deserialize, Serialize};
use smallvec::{SmallVec, smallvec};
use std::ops::Range;

id_type! {
    /// An index into [`Automaton::symbols`].
    #[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
    pub struct State;
}

id_type! {
    /// What a state stands for: [`Symbol::START`], [`Symbol::END`], or the [`symbol`] of an activity.
    pub struct Symbol;
}

impl Symbol {
    /// The symbol of the state [`START`].
    pub const START: Self = Self::new(0);
    /// The symbol of the state [`END`].
    pub const END: Self = Self::new(1);
}

/// The state in which every run starts.
pub const START: State = State::new(0);

/// The state in which every run ends.
pub const END: State = State::new(1);

/// The symbol of an activity.
pub fn symbol(activity: Activity) -> Symbol {
    Symbol::new(activity.index() + 2)
}

/// The activity of a symbol; none for start and end.
pub fn activity(symbol: Symbol) -> Option<Activity> {
    symbol.index().checked_sub(2).map(Activity::new)
}

/// The states that a run may be in after some prefix, with their chances, which sum to 1. Empty if there is no run.
pub type Belief = SmallVec<[(State, f64); 4]>;

/// An unlikely state keeps at least this chance, since a later event may rule out all the others.
pub(crate) const LEAST_BELIEF: f64 = 1e-100;

/// A step from one state to another.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Arc {
    /// The state that it leaves.
    pub from: State,
    /// The state that it enters.
    pub to: State,
    /// Its share of the weight that leaves `from` is its probability. In a mined automaton, how often it is taken.
    pub weight: f64,
}

/// A probabilistic automaton.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Automaton {
    symbols: Vec<Symbol>,
    /// Distinct, with positive weights, sorted by source, then the target's symbol, then target.
    arcs: Vec<Arc>,
    /// Where each state's arcs begin, and last of all their number.
    first: Vec<u32>,
    /// The weight that leaves each state.
    totals: Vec<f64>,
}

impl Automaton {
    /// Adds up parallel arcs and drops those without weight. `symbols` must begin with those of start and end.
    pub fn new(symbols: Vec<Symbol>, mut arcs: Vec<Arc>) -> Self {
        arcs.retain(|arc| arc.weight > 0.0);
        arcs.sort_by_key(|arc| (arc.from, symbols[arc.to], arc.to));
        arcs.dedup_by(|arc, kept| {
            let parallel = (arc.from, arc.to) == (kept.from, kept.to);
            kept.weight += if parallel { arc.weight } else { 0.0 };
            parallel
        });
        let mut first = vec![0; symbols.len() + 1];
        let mut totals = vec![0.0; symbols.len()];
        for arc in &arcs {
            first[arc.from.index() + 1] += 1;
            totals[arc.from] += arc.weight;
        }
        (0..symbols.len()).for_each(|state| first[state + 1] += first[state]);
        Self { symbols, arcs, first, totals }
    }

    /// Like [`Automaton::new`], but drops the states that no arc touches and sorts the rest by symbol.
    pub fn trimmed(symbols: &[Symbol], mut arcs: Vec<Arc>) -> Self {
        arcs.retain(|arc| arc.weight > 0.0);
        let mut used = vec![false; symbols.len()];
        arcs.iter().flat_map(|arc| [arc.from, arc.to]).chain([START, END]).for_each(|s| used[s] = true);
        let mut order: Vec<usize> = (0..symbols.len()).filter(|&state| used[state]).collect();
        order.sort_by_key(|&state| symbols[state]);
        let mut rank = vec![START; symbols.len()];
        order.iter().zip(State::all()).for_each(|(&state, position)| rank[state] = position);
        arcs.iter_mut().for_each(|arc| (arc.from, arc.to) = (rank[arc.from], rank[arc.to]));
        Self::new(order.iter().map(|&state| symbols[state]).collect(), arcs)
    }

    /// A saved automaton, with its labels matched to a log's sorted `activities`. The states keep their numbers.
    pub fn load(saved: &SavedAutomaton, activities: &[String]) -> (Self, Vocabulary) {
        let labels = saved.states.iter().filter_map(|state| state.label.as_ref());
        let vocabulary = Vocabulary::new(activities, labels.clone());
        let symbols =
            [Symbol::START, Symbol::END].into_iter().chain(labels.map(|label| symbol(vocabulary.activity(label))));
        let arcs = saved.arcs.iter().map(|arc| Arc { from: arc.from, to: arc.to, weight: arc.probability });
        (Self::new(symbols.collect(), arcs.collect()), vocabulary)
    }

    /// The automaton with `names` for its activities and its weights as counts, not yet measured.
    pub fn save(&self, names: &[String]) -> SavedAutomaton {
        let whole = |count: f64| libm::round(count) as u64;
        let states = self.state_ids().map(|state| SavedState {
            label: activity(self.symbol(state)).map(|activity| names[activity].clone()),
            count: whole(self.total(if state == END { START } else { state })),
            counts: NodeCounts::default(),
        });
        let step = |arc: &Arc| SavedStep {
            from: arc.from,
            to: arc.to,
            probability: self.probability(arc),
            count: whole(arc.weight),
        };
        let mut arcs: Vec<_> = self.arcs.iter().map(step).collect();
        arcs.sort_unstable_by_key(|arc| (arc.from, arc.to));
        SavedAutomaton {
            version: VERSION,
            states: states.collect(),
            arcs,
            bits_per_trace: 0.0,
            held_out_bits_per_trace: None,
            cases_left_out: 0,
            fit: None,
        }
    }

    /// The state machine with a place for each state and a transition for each arc, in their order. A transition has
    /// the activity of the state that it enters, so those into the end are silent.
    pub fn to_net(&self) -> PetriNet {
        let token_in = |state: State| smallvec![Place::new(state.index())];
        let transitions = self.arcs.iter().map(|arc| Transition {
            label: activity(self.symbol(arc.to)),
            inputs: token_in(arc.from),
            outputs: token_in(arc.to),
        });
        PetriNet {
            places: self.states(),
            transitions: transitions.collect(),
            initial_marking: token_in(START),
            final_marking: token_in(END),
        }
    }

    /// That net with `names` for its activities, and the arcs' probabilities as its weights.
    pub fn to_named_net(&self, names: Vec<String>) -> NamedNet {
        let weights = self.arcs.iter().map(|arc| self.probability(arc)).collect();
        NamedNet { weights, ..NamedNet::new(self.to_net(), names) }
    }

    /// The number of states, with start and end.
    pub fn states(&self) -> u32 {
        self.symbols.len() as u32
    }

    /// The states in order, from start and end on.
    pub fn state_ids(&self) -> impl Iterator<Item = State> + Clone + use<> {
        State::below(self.symbols.len())
    }

    /// States plus arcs, which is the size that the front of models trades against quality.
    pub fn size(&self) -> u32 {
        self.states() + self.arcs.len() as u32
    }

    /// Each state's symbol.
    pub fn symbols(&self) -> &[Symbol] {
        &self.symbols
    }

    /// A state's symbol.
    pub fn symbol(&self, state: State) -> Symbol {
        self.symbols[state]
    }

    /// The states that carry `symbol`.
    pub fn carrying(&self, symbol: Symbol) -> impl Iterator<Item = State> + Clone {
        self.state_ids().filter(move |&state| self.symbol(state) == symbol)
    }

    /// The arcs, sorted by source and then by the target's symbol.
    pub fn arcs(&self) -> &[Arc] {
        &self.arcs
    }

    /// The indices of the arcs that leave `state`.
    pub fn arc_range(&self, state: State) -> Range<usize> {
        self.first[state] as usize..self.first[state.index() + 1] as usize
    }

    /// The arcs that leave `state`.
    pub fn leaving(&self, state: State) -> &[Arc] {
        &self.arcs[self.arc_range(state)]
    }

    /// The indices of the arcs from `state` to the states that carry `symbol`.
    #[inline]
    pub fn towards(&self, state: State, symbol: Symbol) -> Range<usize> {
        let leaving = self.leaving(state);
        let skipped = leaving.partition_point(|arc| self.symbol(arc.to) < symbol);
        let start = self.first[state] as usize + skipped;
        start..start + leaving[skipped..].iter().take_while(|arc| self.symbol(arc.to) == symbol).count()
    }

    /// The weight that leaves `state`.
    pub fn total(&self, state: State) -> f64 {
        self.totals[state]
    }

    /// The chance of taking `arc` from its source.
    pub fn probability(&self, arc: &Arc) -> f64 {
        arc.weight / self.total(arc.from)
    }

    /// The same states with every arc turned round.
    pub fn reversed(&self) -> Self {
        Self::new(
            self.symbols.clone(),
            self.arcs.iter().map(|arc| Arc { from: arc.to, to: arc.from, ..*arc }).collect(),
        )
    }

    /// The belief that the run is in `state`.
    pub fn certainly(state: State) -> Belief {
        smallvec![(state, 1.0)]
    }

    /// One step of the forward algorithm: the belief after `symbol`, and the chance that `symbol` came next.
    pub fn advance(&self, belief: &Belief, symbol: Symbol) -> (Belief, f64) {
        let mut next = Belief::new();
        for &(state, chance) in belief {
            for arc in &self.arcs[self.towards(state, symbol)] {
                let flow = chance * self.probability(arc);
                match next.iter_mut().find(|(state, _)| *state == arc.to) {
                    Some((_, sum)) => *sum += flow,
                    None => next.push((arc.to, flow)),
                }
            }
        }
        let total = next.iter().fold(0.0, |total, (_, chance)| total + chance);
        next.iter_mut().for_each(|(_, chance)| *chance = (*chance / total).max(LEAST_BELIEF));
        (next, total)
    }
}
