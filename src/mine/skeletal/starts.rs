//! Fine congruences to start from. Sums then merge the states that the log cannot tell apart.

use super::congruence::Congruence;
use super::skeleton::{Event, Skeleton};
use rustc_hash::FxHashMap;
use std::cmp::Reverse;

/// Sums cost time in the square of a symbol's states, so only this many are made.
const MOST_STATES_PER_SYMBOL: usize = 48;

/// The congruence in which events of one symbol are together where their keys agree. Rare keys share one class.
pub fn by_key(skeleton: &Skeleton, key: impl Fn(Event) -> u64) -> Congruence {
    let context = |event: Event| (skeleton.symbols[event as usize], key(event));
    let mut cases: FxHashMap<_, u64> = FxHashMap::default();
    for event in skeleton.movable() {
        *cases.entry(context(event)).or_default() += u64::from(skeleton.weights[event as usize]);
    }
    let mut contexts: Vec<_> = cases.into_iter().collect();
    contexts.sort_unstable_by_key(|&((symbol, key), cases)| (symbol, Reverse(cases), key));
    let frequent = contexts.chunk_by(|a, b| a.0.0 == b.0.0).flat_map(|alike| alike.iter().take(MOST_STATES_PER_SYMBOL));
    let ranks: FxHashMap<_, u32> = frequent.map(|&(context, _)| context).zip(0..).collect();
    let mut congruence = Congruence::by_label(skeleton);
    congruence.refine(skeleton.movable().filter_map(|event| Some((event, *ranks.get(&context(event))?))));
    congruence
}

/// Events are together if the one or two symbols before them agree, as in a Markov chain of order two or three.
pub fn by_context(skeleton: &Skeleton, length: usize) -> Congruence {
    by_key(skeleton, |event| {
        let before = skeleton.symbols[..event as usize].iter().rev().take(length);
        before.fold(0, |key, &symbol| key << 32 | symbol.index() as u64)
    })
}

/// The frequent part of the prefix tree, from which state-merging learners start.
pub fn by_prefix(skeleton: &Skeleton) -> Congruence {
    by_key(skeleton, |event| u64::from(skeleton.prefix_of[event as usize]))
}
