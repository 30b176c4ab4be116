//! Nets for tests, written by hand or drawn at random, and plain reference algorithms to compare with.

pub use crate::reference::{alphabet, from_transitions, net, tokens, transition};
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use traceflock::conform::align::runs::NetMove;
use traceflock::log::{Activity, Variants};
use traceflock::model::automaton::{Arc, Automaton, State, Symbol};
use traceflock::model::petri::{PetriNet, Place, Tokens, Transition};
use traceflock::random::{Draw, Random};

/// A log with one case for each word, and an activity for each letter.
pub fn words(words: &[&str]) -> Variants {
    counted(&words.iter().map(|&word| (word, 1)).collect::<Vec<_>>())
}

/// The same with a number of cases for each word.
pub fn counted(words: &[(&str, u32)]) -> Variants {
    Variants::from_names(words.iter().map(|&(word, count)| (word.chars().map(String::from), count)))
}

/// A transition whose label and places are given by their numbers.
pub fn numbered(label: Option<usize>, inputs: &[usize], outputs: &[usize]) -> Transition {
    transition(label.map(Activity::new), &tokens(inputs), &tokens(outputs))
}

/// An automaton whose symbols and states are given by their numbers.
pub fn automaton_of(symbols: &[usize], arcs: impl IntoIterator<Item = (usize, usize, f64)>) -> Automaton {
    let arcs = arcs.into_iter().map(|(from, to, weight)| Arc { from: State::new(from), to: State::new(to), weight });
    Automaton::new(symbols.iter().copied().map(Symbol::new).collect(), arcs.collect())
}

/// A sound net of nested sequences, choices, loops and parallel branches, with silent steps and repeated labels.
pub fn structured_net(random: &mut Random, leaves: usize, labels: usize) -> PetriNet {
    let (mut transitions, mut places, mut open) = (Vec::new(), 2, vec![(Place::new(0), Place::new(1), leaves)]);
    while let Some((from, to, size)) = open.pop() {
        if size == 1 {
            let label = random.chance(0.75).then(|| Activity::new(random.below(labels)));
            transitions.push(transition(label, &[from], &[to]));
            continue;
        }
        let left = 1 + random.below(size - 1);
        let [p, q, r, s] = [0, 1, 2, 3].map(|offset| Place::new(places + offset));
        let (ends, used) = match random.below(7) {
            0 | 1 => ([(from, p), (p, to)], 1),
            2 | 3 => ([(from, to), (from, to)], 0),
            4 => {
                transitions.extend([transition(None, &[from], &[p]), transition(None, &[q], &[to])]);
                ([(p, q), (q, p)], 2)
            }
            _ => {
                transitions.extend([transition(None, &[from], &[p, r]), transition(None, &[q, s], &[to])]);
                ([(p, q), (r, s)], 4)
            }
        };
        places += used;
        open.extend([(ends[0].0, ends[0].1, left), (ends[1].0, ends[1].1, size - left)]);
    }
    from_transitions(transitions)
}

/// A structured net with stray arcs and transitions, so that it may be unsafe, unsound or unbounded.
pub fn tangled_net(random: &mut Random, leaves: usize, labels: usize) -> PetriNet {
    let mut net = structured_net(random, leaves, labels);
    for _ in 0..random.below(3) {
        let [p, q] = [(); 2].map(|()| Place::new(random.below(net.places as usize)));
        let index = random.below(net.transitions.len());
        let Transition { label, inputs, outputs } = net.transitions[index].clone();
        let with = |tokens: &Tokens, place| [tokens.as_slice(), &[place]].concat();
        match random.below(6) {
            0 => net.transitions[index] = transition(label, &with(&inputs, p), &with(&outputs, q)),
            1 => net.transitions[index] = transition(label, &with(&inputs, p), &with(&outputs, p)),
            2 => net.transitions[index] = transition(label, &inputs, &with(&outputs, q)),
            3 => net.transitions.push(transition(label, &[p], &[q])),
            4 => net.transitions.push(transition(label, &[p], &[])),
            _ => (net.initial_marking, net.final_marking) = (tokens(&[0, 0]), tokens(&[1, 1])),
        }
    }
    net
}

/// Random walks through `net` with some events dropped and added, over `labels` activities and one more.
pub fn noisy_log(random: &mut Random, net: &PetriNet, labels: usize, cases: usize, length: usize) -> Variants {
    let mut traces = vec![Activity::below(labels + 1).collect::<Vec<_>>(), Vec::new()];
    for _ in 0..cases {
        let (mut trace, mut marking, noise) = (Vec::new(), net.initial_marking.to_vec(), random.below(3) as f64 * 0.15);
        for _ in 0..length {
            let Some((fired, next)) = random.pick(&firings(net, &marking)).cloned() else { break };
            trace.extend(net.transitions[fired].label.filter(|_| !random.chance(noise)));
            trace.extend(random.chance(noise).then(|| Activity::new(random.below(labels + 1))));
            marking = next;
        }
        traces.push(trace);
    }
    Variants::new(&alphabet(labels as u8 + 1), traces.iter().map(|trace| (trace.as_slice(), 1)))
}

pub fn fired(marking: &[Place], transition: &Transition) -> Option<Vec<Place>> {
    let mut next = marking.to_vec();
    for place in &transition.inputs {
        next.swap_remove(next.iter().position(|token| token == place)?);
    }
    next.extend(&transition.outputs);
    next.sort_unstable();
    Some(next)
}

/// The marking after `run`, which must be possible.
pub fn after(net: &PetriNet, run: impl IntoIterator<Item = u32>) -> Vec<Place> {
    let step = |marking: Vec<Place>, id: u32| fired(&marking, &net.transitions[id as usize]).expect("it is enabled");
    run.into_iter().fold(net.initial_marking.to_vec(), step)
}

pub fn firings(net: &PetriNet, marking: &[Place]) -> Vec<(usize, Vec<Place>)> {
    net.transitions.iter().enumerate().filter_map(|(id, t)| Some((id, fired(marking, t)?))).collect()
}

/// The whole reachability graph.
pub struct Graph {
    pub markings: Vec<Vec<Place>>,
    /// For each marking, the transitions that it enables and where they lead.
    pub edges: Vec<Vec<(usize, usize)>>,
    pub end: Option<usize>,
}

impl Graph {
    pub fn new(net: &PetriNet, limit: usize) -> Option<Self> {
        let (mut markings, mut edges) = (vec![net.initial_marking.to_vec()], Vec::new());
        let mut numbers = BTreeMap::from([(markings[0].clone(), 0)]);
        while edges.len() < markings.len() {
            let mut out = Vec::new();
            for (id, next) in firings(net, &markings[edges.len()]) {
                let number = *numbers.entry(next.clone()).or_insert(markings.len());
                markings.extend((number == markings.len()).then_some(next));
                out.push((id, number));
            }
            edges.push(out);
            if markings.len() > limit {
                return None;
            }
        }
        Some(Self { end: numbers.get(net.final_marking.as_slice()).copied(), markings, edges })
    }

    /// What can be reached from `states` by the transitions that `may_fire`.
    pub fn closure(
        &self,
        states: impl IntoIterator<Item = usize>,
        may_fire: impl Fn(usize) -> bool,
    ) -> BTreeSet<usize> {
        let (mut open, mut seen): (Vec<_>, _) = (states.into_iter().collect(), BTreeSet::new());
        while let Some(state) = open.pop() {
            if seen.insert(state) {
                open.extend(self.edges[state].iter().filter(|(id, _)| may_fire(*id)).map(|(_, to)| to));
            }
        }
        seen
    }

    pub fn can_finish(&self, state: usize) -> bool {
        self.end.is_some_and(|end| self.closure([state], |_| true).contains(&end))
    }

    /// The cost of an optimal alignment, as a shortest path through markings and positions.
    pub fn cost(&self, net: &PetriNet, trace: &[Activity]) -> Option<u32> {
        let mut done = vec![false; self.markings.len() * (trace.len() + 1)];
        let mut open = VecDeque::from([(0, 0, 0)]);
        while let Some((cost, state, position)) = open.pop_front() {
            if std::mem::replace(&mut done[position * self.markings.len() + state], true) {
                continue;
            }
            if position == trace.len() && Some(state) == self.end {
                return Some(cost);
            }
            open.extend((position < trace.len()).then_some((cost + 1, state, position + 1)));
            for &(id, to) in &self.edges[state] {
                match net.transitions[id].label {
                    None => open.push_front((cost, to, position)),
                    Some(label) => {
                        open.push_back((cost + 1, to, position));
                        if trace.get(position) == Some(&label) {
                            open.push_front((cost, to, position + 1));
                        }
                    }
                }
            }
        }
        None
    }
}

/// Asserts that `moves` pair a complete run of `net` with `trace`, at `cost`.
pub fn assert_legal(net: &PetriNet, trace: &[Activity], moves: &[NetMove], cost: u32) {
    assert_eq!(after(net, moves.iter().filter_map(|step| step.transition())), net.final_marking.as_slice());
    let label = |id: u32| net.transitions[id as usize].label;
    let (mut events, mut deviations) = (Vec::new(), 0);
    for &step in moves {
        match step {
            NetMove::Sync(id) => events.push(label(id).expect("a synchronous move is visible")),
            NetMove::Log(activity) => events.push(activity),
            NetMove::Model(id) => assert!(label(id).is_some()),
            NetMove::Silent(id) => assert!(label(id).is_none()),
        }
        deviations += u32::from(matches!(step, NetMove::Log(_) | NetMove::Model(_)));
    }
    assert_eq!((events.as_slice(), deviations), (trace, cost));
}
