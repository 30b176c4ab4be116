//! The free model of a log, in which every event is a state of its own. Equal traces are kept once, with a weight.

use super::knowledge::Alphabet;
use crate::log::Variants;
use crate::model::automaton::{Symbol, symbol};
use crate::random::{Draw, Random};
use std::ops::Range;

/// An index into [`Skeleton::symbols`].
pub type Event = u32;

/// Which neighbour of an event is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// The one before.
    Input,
    /// The one after.
    Output,
}

impl Side {
    /// Either side, with equal chance.
    pub fn any(random: &mut Random) -> Self {
        if random.chance(0.5) { Self::Input } else { Self::Output }
    }

    /// The neighbour of `event` on this side.
    pub fn of(self, event: Event) -> Event {
        if self == Self::Input { event - 1 } else { event + 1 }
    }
}

/// A node of the prefix tree.
#[derive(Clone, Copy, Debug)]
pub struct Prefix {
    /// The prefix without its last symbol.
    pub parent: u32,
    /// Its last symbol.
    pub symbol: Symbol,
    /// The rank of that symbol among those that ever follow the parent's.
    pub branch: u32,
    /// The cases that begin with it.
    pub cases: u32,
}

/// A log laid out for the search.
pub struct Skeleton {
    /// The symbols in use.
    pub alphabet: Alphabet,
    /// All variants end to end, each between a start and an end.
    pub symbols: Vec<Symbol>,
    /// The cases that each event stands for.
    pub weights: Vec<u32>,
    /// The events of each variant, with its start and end.
    pub traces: Vec<Range<usize>>,
    /// The prefix tree, level by level, so that neighbouring nodes do not wait for each other. Node 0 is the start.
    pub prefixes: Vec<Prefix>,
    /// The prefix that each event completes.
    pub prefix_of: Vec<u32>,
    /// For each symbol, how many symbols ever follow it.
    pub branches: Vec<u32>,
}

impl Skeleton {
    /// Lays out `log`.
    pub fn new(log: &Variants, alphabet: Alphabet) -> Self {
        let (mut symbols, mut weights, mut traces) = (Vec::new(), Vec::new(), Vec::new());
        let mut prefix_of = Vec::new();
        let mut tree = vec![(0, Prefix { parent: 0, symbol: Symbol::START, branch: 0, cases: 0 })];
        let mut followers: Vec<Vec<Symbol>> = vec![Vec::new(); alphabet.symbols() as usize];
        let mut path = vec![0];
        for variant in log.iter() {
            path.truncate(variant.shared + 1);
            let mut before = variant.trace[..variant.shared].last().map_or(Symbol::START, |&activity| symbol(activity));
            for plain in variant.trace[variant.shared..].iter().map(|&activity| symbol(activity)).chain([Symbol::END]) {
                let (parent, symbol) = (path[path.len() - 1], alphabet.in_context(before, plain));
                let known = &mut followers[tree[parent as usize].1.symbol];
                let branch = known.iter().position(|&follower| follower == symbol).unwrap_or(known.len());
                known.extend((branch == known.len()).then_some(symbol));
                tree.push((path.len(), Prefix { parent, symbol, branch: branch as u32, cases: 0 }));
                path.push(tree.len() as u32 - 1);
                before = plain;
            }
            traces.push(symbols.len()..symbols.len() + path.len());
            for &node in &path {
                let prefix = &mut tree[node as usize].1;
                prefix.cases += variant.count;
                symbols.push(prefix.symbol);
                weights.push(variant.count);
                prefix_of.push(node);
            }
        }
        let mut order: Vec<usize> = (0..tree.len()).collect();
        order.sort_by_key(|&node| tree[node].0);
        let mut rank = vec![0; tree.len()];
        order.iter().zip(0..).for_each(|(&node, position)| rank[node] = position);
        prefix_of.iter_mut().for_each(|node| *node = rank[*node as usize]);
        let levelled = |&node: &usize| Prefix { parent: rank[tree[node].1.parent as usize], ..tree[node].1 };
        let prefixes = order.iter().map(levelled).collect();
        let branches = followers.iter().map(|known| known.len() as u32).collect();
        Self { alphabet, symbols, weights, traces, prefixes, prefix_of, branches }
    }

    /// The number of cases.
    pub fn cases(&self) -> u32 {
        self.prefixes[0].cases
    }

    /// The events that an operation may move: all but those whose symbol has a single state.
    pub fn movable(&self) -> impl Iterator<Item = Event> {
        (0..).zip(&self.symbols).filter(|&(_, &symbol)| !self.alphabet.is_single(symbol)).map(|(event, _)| event)
    }
}
