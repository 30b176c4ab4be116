//! Whether a net is sound, and if not, a short run that shows why.
//!
//! A net is sound if it is bounded, every run can be completed to the final marking, and every transition can fire.
//! The markings are explored breadth first, on stubborn sets that keep every halt reachable. That is enough: if every
//! marking of the reduced graph can finish, so can every marking of the net, and no transition has been put off for
//! ever (Valmari, 2015). A marking that strictly covers an earlier one of its run proves the net unbounded, and every
//! infinite graph has one, so the search ends.

use crate::collections::grouped::Grouped;
use crate::conform::states::lazy_graph::firings_to;
use crate::conform::states::stubborn_sets::StubbornSets;
use crate::model::petri::{PetriNet, Place, Tokens};
use crate::model::state_graph::{Edge, MarkingId, Markings, StateGraph, fire};
use serde::{Deserialize, Serialize};

/// The most tokens in all markings explored.
const MAX_TOKENS: usize = 8_000_000;

/// The verdict on a net. Runs are lists of transitions from the initial marking.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "each variant explains its fields")]
pub enum Soundness {
    /// The net is sound.
    Sound,
    /// The net has too many markings to tell.
    Unknown,
    /// After `run`, nothing can fire, and the tokens lie in `places`.
    Deadlock { run: Vec<u32>, places: Tokens },
    /// After `run`, the final marking is there, with further tokens in `places` that nothing can take.
    LeftBehind { run: Vec<u32>, places: Tokens },
    /// After `run`, the net can go on, but never to the final marking.
    Livelock { run: Vec<u32> },
    /// After `run`, the firings of `cycle` can repeat for ever, adding tokens to `places` each time.
    Unbounded { run: Vec<u32>, cycle: Vec<u32>, places: Tokens },
    /// No run fires these.
    DeadTransitions { transitions: Vec<u32> },
}

impl Soundness {
    /// Whether the net is sound, if that is known.
    pub fn is_sound(&self) -> Option<bool> {
        (*self != Self::Unknown).then_some(*self == Self::Sound)
    }
}

/// The verdict on `net`, if `work` is enough to reach one. Its unit is about a nanosecond.
pub fn soundness(net: &PetriNet, work: u64) -> Soundness {
    let mut stubborn = StubbornSets::new(net);
    stubborn.work_limit = work;
    diagnose(&mut stubborn)
}

pub(crate) fn diagnose(stubborn: &mut StubbornSets) -> Soundness {
    let may_reduce = ends_for_good(stubborn);
    let (mut markings, mut edges) = (Markings::default(), Grouped::open());
    let mut parents = vec![(MarkingId::INITIAL, 0)];
    let (mut marking, mut next, mut enabled) = (Vec::new(), Vec::new(), Vec::new());
    let mut tokens = 0;
    markings.intern(&stubborn.net.initial_marking);
    while edges.keys() < markings.len() {
        let state = MarkingId::new(edges.keys());
        markings.get(state).clone_into(&mut marking);
        stubborn.all_enabled(&marking, &mut enabled);
        if enabled.is_empty() && marking[..] != stubborn.net.final_marking[..] {
            let run = firings_to(&parents, state);
            return match surplus(&marking, &stubborn.net.final_marking) {
                Some(places) => Soundness::LeftBehind { run, places },
                None => Soundness::Deadlock { run, places: Tokens::from_slice(&marking) },
            };
        }
        if let Some(proof) = growth(stubborn, &markings, &parents, state) {
            return proof;
        }
        if may_reduce {
            stubborn.keep_towards_halts(&marking, &mut enabled);
        }
        for &transition in &enabled {
            fire(&marking, stubborn.transition(transition), &mut next);
            let to = markings.intern(&next);
            if to.index() == parents.len() {
                parents.push((state, transition));
                tokens += next.len() + 4;
            }
            edges.push(Edge { transition, to });
        }
        edges.close();
        if stubborn.spend(100 * enabled.len()).is_err() || tokens > MAX_TOKENS {
            return Soundness::Unknown;
        }
    }
    let graph = StateGraph::new(&stubborn.net, markings, edges);
    if let Some(trapped) = graph.can_finish().iter().position(|&finishes| !finishes) {
        return Soundness::Livelock { run: firings_to(&parents, MarkingId::new(trapped)) };
    }
    let transitions = graph.dead_transitions(&stubborn.net);
    if transitions.is_empty() { Soundness::Sound } else { Soundness::DeadTransitions { transitions } }
}

/// Whether the final marking is a halt and no token can vanish beside it, which the reduction relies on.
fn ends_for_good(StubbornSets { net, index, .. }: &StubbornSets) -> bool {
    net.final_marking.iter().all(|&place| index.consumers.of(place).is_empty())
        && net.transitions.iter().all(|transition| !transition.inputs.is_empty() && !transition.outputs.is_empty())
}

/// The proof of unboundedness that ends in `state`, if there is one.
fn growth(
    stubborn: &mut StubbornSets,
    markings: &Markings,
    parents: &[(MarkingId, u32)],
    state: MarkingId,
) -> Option<Soundness> {
    let marking = markings.get(state);
    // Growth soon puts two tokens in one place, so safe markings can be spared the walk.
    let mut earlier = if marking.windows(2).any(|pair| pair[0] == pair[1]) { state } else { MarkingId::INITIAL };
    while earlier != MarkingId::INITIAL {
        earlier = parents[earlier].0;
        stubborn.work += 10;
        if markings.get(earlier).len() < marking.len()
            && let Some(places) = surplus(marking, markings.get(earlier))
        {
            let run = firings_to(parents, earlier);
            return Some(Soundness::Unbounded { cycle: firings_to(parents, state).split_off(run.len()), run, places });
        }
    }
    None
}

/// What is left of `marking` without `part`, if it holds all of that.
fn surplus(marking: &[Place], part: &[Place]) -> Option<Tokens> {
    let mut wanted = part.iter().peekable();
    let rest = marking.iter().copied().filter(|token| wanted.next_if_eq(&token).is_none()).collect();
    wanted.peek().is_none().then_some(rest)
}
