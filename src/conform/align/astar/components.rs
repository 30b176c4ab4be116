//! Covers a net with state machines: sets of places that always hold exactly one token between them.
//!
//! Each grows from a place not yet covered. A transition that takes from the set must give to it, and the reverse;
//! where that leaves a choice, the search backtracks, within a budget. Places left uncovered only weaken the estimate.

use crate::conform::states::stubborn_sets::StubbornSets;
use crate::model::petri::{Place, Tokens};

/// The places that one machine's search may try. It bounds the depth of the recursion too.
const MAX_STEPS: u32 = 3000;
/// The unbalanced transitions that all searches together may look at.
const MAX_LOOKS: usize = 3_000_000;

/// The state machines found, largest first.
pub(super) fn state_machines(stubborn: &StubbornSets) -> Vec<Vec<Place>> {
    let net = &stubborn.net;
    let sides = vec![false; net.transitions.len()];
    let covered = vec![false; net.places as usize];
    let mut grower =
        Grower { stubborn, covered, places: Vec::new(), takes: sides.clone(), gives: sides, steps: 0, looks: 0 };
    let mut machines = Vec::new();
    for seed in net.place_ids() {
        grower.steps = MAX_STEPS.min(4 * net.places);
        if !grower.covered[seed] && grower.may_add(seed) && grower.grow(seed, &[], 0) {
            let places = std::mem::take(&mut grower.places);
            for &place in &places {
                grower.set(place, false);
                grower.covered[place] = true;
            }
            machines.push(places);
        }
    }
    machines.sort_by_key(|places| std::cmp::Reverse(places.len()));
    machines
}

struct Grower<'a> {
    stubborn: &'a StubbornSets,
    covered: Vec<bool>,
    places: Vec<Place>,
    /// Whether each transition takes a token from `places`.
    takes: Vec<bool>,
    /// Whether each transition gives a token to them.
    gives: Vec<bool>,
    steps: u32,
    looks: usize,
}

impl Grower<'_> {
    fn may_add(&self, place: Place) -> bool {
        let StubbornSets { net, index, .. } = self.stubborn;
        let once = |side: &Tokens| side.iter().filter(|&&other| other == place).count() == 1;
        index.consumers.of(place).iter().all(|&t| !self.takes[t as usize] && once(&net.transitions[t as usize].inputs))
            && (index.producers.of(place).iter())
                .all(|&t| !self.gives[t as usize] && once(&net.transitions[t as usize].outputs))
    }

    fn set(&mut self, place: Place, inside: bool) {
        self.stubborn.index.consumers.of(place).iter().for_each(|&t| self.takes[t as usize] = inside);
        self.stubborn.index.producers.of(place).iter().for_each(|&t| self.gives[t as usize] = inside);
    }

    /// The places that would balance `transition`.
    fn options(&self, transition: u32) -> Tokens {
        let sides = self.stubborn.transition(transition);
        let side = if self.takes[transition as usize] { &sides.outputs } else { &sides.inputs };
        side.iter().copied().filter(|&place| self.may_add(place)).collect()
    }

    /// Adds `place` to a set with `tokens` tokens and the `unbalanced` transitions, and completes it if possible.
    fn grow(&mut self, place: Place, unbalanced: &[u32], tokens: usize) -> bool {
        let StubbornSets { net, index, .. } = self.stubborn;
        let tokens = tokens + net.initial_marking.iter().filter(|&&marked| marked == place).count();
        if tokens > 1 || self.steps == 0 || self.looks > MAX_LOOKS {
            return false;
        }
        self.steps -= 1;
        self.set(place, true);
        self.places.push(place);
        let touched = index.producers.of(place).iter().chain(index.consumers.of(place)).chain(unbalanced);
        let unbalanced: Vec<u32> =
            touched.copied().filter(|&t| self.takes[t as usize] != self.gives[t as usize]).collect();
        self.looks += 1 + unbalanced.len();
        let choices = || unbalanced.iter().map(|&transition| self.options(transition));
        let complete = match choices().find(|options| options.len() <= 1).or_else(|| choices().next()) {
            None => tokens == 1,
            Some(mut options) => {
                options.sort_by_key(|&option| self.covered[option]);
                options.into_iter().any(|option| self.grow(option, &unbalanced, tokens))
            }
        };
        if !complete {
            self.places.pop();
            self.set(place, false);
        }
        complete
    }
}
