//! Probabilistic automata whose states carry the activities. Several states may carry one activity, and a state may
//! lead to several of those, so a trace can have many paths.

use super::named::NamedNet;
use super::petri::{PetriNet, Transition};
use super::saved::{SavedAutomaton, SavedState, SavedStep, VERSION};
use crate::log::Activity;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use smallvec::{SmallVec, smallvec};
use std::ops::Range;

/// An index into [`Automaton::symbols`].
pub type State = u32;

/// What a state stands for: [`START`], [`END`], or the [`symbol`] of an activity.
pub type Symbol = u32;

/// The state in which every run starts, and its symbol.
pub const START: u32 = 0;

/// The state in which every run ends, and its symbol.
pub const END: u32 = 1;

/// The symbol of an activity.
pub fn symbol(activity: Activity) -> Symbol {
    activity + 2
}

/// The activity of a symbol; none for start and end.
pub fn activity(symbol: Symbol) -> Option<Activity> {
    symbol.checked_sub(2)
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

/// Why a saved automaton cannot be used.
#[derive(Debug, PartialEq, thiserror::Error)]
#[error("The automaton is damaged: {0}.")]
pub struct DamagedAutomaton(&'static str);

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
    /// Adds up parallel arcs and drops those without weight. `symbols` must begin with [`START`] and [`END`].
    pub fn new(symbols: Vec<Symbol>, mut arcs: Vec<Arc>) -> Self {
        arcs.retain(|arc| arc.weight > 0.0);
        arcs.sort_by_key(|arc| (arc.from, symbols[arc.to as usize], arc.to));
        arcs.dedup_by(|arc, kept| {
            let parallel = (arc.from, arc.to) == (kept.from, kept.to);
            kept.weight += if parallel { arc.weight } else { 0.0 };
            parallel
        });
        let mut first = vec![0; symbols.len() + 1];
        let mut totals = vec![0.0; symbols.len()];
        for arc in &arcs {
            first[arc.from as usize + 1] += 1;
            totals[arc.from as usize] += arc.weight;
        }
        (0..symbols.len()).for_each(|state| first[state + 1] += first[state]);
        Self { symbols, arcs, first, totals }
    }

    /// Like [`Automaton::new`], but drops the states that no arc touches and sorts the rest by symbol.
    pub fn trimmed(symbols: &[Symbol], mut arcs: Vec<Arc>) -> Self {
        arcs.retain(|arc| arc.weight > 0.0);
        let mut used = vec![false; symbols.len()];
        arcs.iter().flat_map(|arc| [arc.from, arc.to]).chain([START, END]).for_each(|s| used[s as usize] = true);
        let mut order: Vec<usize> = (0..symbols.len()).filter(|&state| used[state]).collect();
        order.sort_by_key(|&state| symbols[state]);
        let mut rank = vec![0; symbols.len()];
        order.iter().zip(0..).for_each(|(&state, position)| rank[state] = position);
        arcs.iter_mut().for_each(|arc| (arc.from, arc.to) = (rank[arc.from as usize], rank[arc.to as usize]));
        Self::new(order.iter().map(|&state| symbols[state]).collect(), arcs)
    }

    /// Reads a saved automaton, whose states keep their numbers. Labels that `names` lacks are added to it.
    pub fn load(saved: &SavedAutomaton, names: &mut Vec<String>) -> Result<Self, DamagedAutomaton> {
        let states = saved.states.len();
        if states < 2 || saved.states.iter().enumerate().any(|(index, state)| state.label.is_some() != (index >= 2)) {
            return Err(DamagedAutomaton("it needs a start, an end, and a label on every other state"));
        }
        if saved.arcs.iter().any(|arc| arc.from.max(arc.to) as usize >= states || arc.from == END || arc.to == START) {
            return Err(DamagedAutomaton("an arc enters the start, leaves the end or names a missing state"));
        }
        if saved.arcs.iter().any(|arc| !(0.0..=1.0).contains(&arc.probability)) {
            return Err(DamagedAutomaton("a probability is not between 0 and 1"));
        }
        let mut known: FxHashMap<String, Activity> = names.iter().cloned().zip(0..).collect();
        let mut symbols = vec![START, END];
        for label in saved.states.iter().filter_map(|state| state.label.as_ref()) {
            symbols.push(symbol(*known.entry(label.clone()).or_insert_with(|| {
                names.push(label.clone());
                names.len() as Activity - 1
            })));
        }
        let arcs = saved.arcs.iter().map(|arc| Arc { from: arc.from, to: arc.to, weight: arc.probability });
        Ok(Self::new(symbols, arcs.collect()))
    }

    /// The automaton with `names` for its activities and its weights as counts, not yet measured.
    pub fn save(&self, names: &[String]) -> SavedAutomaton {
        let whole = |count: f64| libm::round(count) as u64;
        let states = (0..self.states()).map(|state| SavedState {
            label: activity(self.symbol(state)).map(|activity| names[activity as usize].clone()),
            count: whole(self.total(if state == END { START } else { state })),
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
        }
    }

    /// The state machine with a place for each state and a transition for each arc, in their order. A transition has
    /// the activity of the state that it enters, so those into the end are silent.
    pub fn to_net(&self) -> PetriNet {
        let transitions = self.arcs.iter().map(|arc| Transition {
            label: activity(self.symbol(arc.to)),
            inputs: smallvec![arc.from],
            outputs: smallvec![arc.to],
        });
        PetriNet {
            places: self.states(),
            transitions: transitions.collect(),
            initial_marking: smallvec![START],
            final_marking: smallvec![END],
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
        self.symbols[state as usize]
    }

    /// The states that carry `symbol`.
    pub fn carrying(&self, symbol: Symbol) -> impl Iterator<Item = State> + Clone {
        (0..self.states()).filter(move |&state| self.symbol(state) == symbol)
    }

    /// The arcs, sorted by source and then by the target's symbol.
    pub fn arcs(&self) -> &[Arc] {
        &self.arcs
    }

    /// The indices of the arcs that leave `state`.
    pub fn arc_range(&self, state: State) -> Range<usize> {
        self.first[state as usize] as usize..self.first[state as usize + 1] as usize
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
        let start = self.first[state as usize] as usize + skipped;
        start..start + leaving[skipped..].iter().take_while(|arc| self.symbol(arc.to) == symbol).count()
    }

    /// The weight that leaves `state`.
    pub fn total(&self, state: State) -> f64 {
        self.totals[state as usize]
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
