//! Makes a workflow net smaller without changing the visible runs that it can complete.
//!
//! A *route* is a silent transition from one place to one place. Two rules apply, each forwards and backwards:
//!
//! - Sharing: if a place has only routes leaving it, and another has routes to all the same places, then that one can
//!   route to the first instead.
//! - Fusing: a silent transition that is the only one to leave its one input place can fire at once, so those who
//!   feed the place can do its work. Backwards, it can wait until its one output is needed.
//!
//! Neither makes a sound net unsound. Each pass is linear in the net, but for sharing, which compares pairs of places.

use super::matrix::Side;
use super::petri::{PetriNet, Place, Tokens, Transition};
use crate::collections::grouped::Grouped;
use crate::collections::union_find::UnionFind;
use smallvec::SmallVec;

/// Reduces `net`, whose initial and final markings are one token each.
pub fn reduce(mut net: PetriNet) -> PetriNet {
    loop {
        Side::BOTH.into_iter().for_each(|side| share_routes(&mut net, side));
        fuse_routes(&mut net);
        if !Side::BOTH.into_iter().any(|side| fuse_forks(&mut net, side)) {
            return renumbered(net);
        }
    }
}

fn side_of(transition: &Transition, side: Side) -> &Tokens {
    if side == Side::Input { &transition.inputs } else { &transition.outputs }
}

fn side_of_mut(transition: &mut Transition, side: Side) -> &mut Tokens {
    if side == Side::Input { &mut transition.inputs } else { &mut transition.outputs }
}

fn is_route(transition: &Transition) -> bool {
    transition.label.is_none() && transition.inputs.len() == 1 && transition.outputs.len() == 1
}

/// For each place, how many transitions have it on `side`. The world outside counts as one, which takes the final
/// marking and gives the initial one.
fn degrees(net: &PetriNet, side: Side) -> Vec<u32> {
    let mut degrees = vec![0; net.places as usize];
    let outside = if side == Side::Input { &net.final_marking } else { &net.initial_marking };
    for &place in net.transitions.iter().flat_map(|transition| side_of(transition, side)).chain(outside) {
        degrees[place] += 1;
    }
    degrees
}

fn is_terminal(net: &PetriNet, place: Place) -> bool {
    net.initial_marking.contains(&place) || net.final_marking.contains(&place)
}

/// Shares routes between the places at their `near` end.
fn share_routes(net: &mut PetriNet, near: Side) {
    let far = near.opposite();
    let degrees = degrees(net, near);
    let indexed = net.transitions.iter().zip(0..).filter(|(transition, _)| is_route(transition));
    let ends = indexed.map(|(route, index)| (side_of(route, near)[0], (side_of(route, far)[0], index)));
    let routes: Grouped<Place, (Place, u32)> = Grouped::new(net.places as usize, ends);
    let signature = |place| routes.of(place).iter().fold(0u64, |bits, (far, _)| bits | 1 << (far.index() % 64));
    let mut forks: Vec<(Place, u64)> =
        net.place_ids().filter(|&place| routes.of(place).len() > 1).map(|place| (place, signature(place))).collect();
    forks.sort_unstable_by_key(|&(place, _)| (routes.of(place).len(), place));
    let mut replaced = vec![false; net.transitions.len()];
    for (position, &(place, bits)) in forks.iter().enumerate() {
        // Only earlier places are shared, so no cycle of routes arises, and each still reaches all that it did.
        for &(shared, shared_bits) in forks[..position].iter().rev() {
            let has_only_routes = degrees[shared] as usize == routes.of(shared).len();
            if shared_bits & !bits != 0 || !has_only_routes || is_terminal(net, shared) {
                continue;
            }
            let twin = |&(far, _): &(Place, u32)| {
                routes.of(place).iter().find(|&&(own, index)| own == far && !replaced[index as usize]).map(|r| r.1)
            };
            if let Some(twins) = routes.of(shared).iter().map(twin).collect::<Option<SmallVec<[u32; 4]>>>() {
                twins.iter().for_each(|&index| replaced[index as usize] = true);
                let mut route = net.transitions[twins[0] as usize].clone();
                side_of_mut(&mut route, far)[0] = shared;
                net.transitions.push(route);
            }
        }
    }
    let mut replaced = replaced.into_iter();
    net.transitions.retain(|_| !replaced.next().unwrap_or(false));
}

/// Merges the two ends of each route that is the only way out of one, or the only way into the other.
fn fuse_routes(net: &mut PetriNet) {
    let (mut consumers, mut producers) = (degrees(net, Side::Input), degrees(net, Side::Output));
    let mut merged = UnionFind::new(net.places as usize);
    let (source, sink) = (net.initial_marking[0], net.final_marking[0]);
    net.transitions.retain(|route| {
        if !is_route(route) {
            return true;
        }
        let (from, to) = (merged.find(route.inputs[0]), merged.find(route.outputs[0]));
        let (keep, other) = if from == to {
            (from, to)
        } else if consumers[from] == 1 && from != source {
            (to, from)
        } else if producers[to] == 1 && to != sink {
            (from, to)
        } else {
            return true;
        };
        for degrees in [&mut consumers, &mut producers] {
            degrees[keep] += if keep == other { 0 } else { degrees[other] };
            degrees[keep] -= 1;
        }
        merged.unite(keep, other);
        false
    });
    map_places(net, |place| merged.find(place));
    net.transitions.retain(|route| !(is_route(route) && route.inputs == route.outputs));
}

/// Fuses the silent splits (or joins) that have their one place on `side` to themselves, where that adds no arc.
fn fuse_forks(net: &mut PetriNet, side: Side) -> bool {
    let far = side.opposite();
    let is_fork = |t: &Transition| t.label.is_none() && side_of(t, side).len() == 1 && side_of(t, far).len() > 1;
    if !net.transitions.iter().any(is_fork) {
        return false;
    }
    let (users, feeders) = (degrees(net, side), degrees(net, far));
    let fusible = net.transitions.iter().position(|fork| {
        is_fork(fork) && {
            let (place, branches) = (side_of(fork, side)[0], side_of(fork, far));
            users[place] == 1
                && !is_terminal(net, place)
                && !branches.contains(&place)
                && feeders[place] as usize * (branches.len() - 1) <= branches.len() + 1
        }
    });
    let Some(index) = fusible else { return false };
    let fork = net.transitions.remove(index);
    let place = side_of(&fork, side)[0];
    for tokens in net.transitions.iter_mut().map(|transition| side_of_mut(transition, far)) {
        while let Some(position) = tokens.iter().position(|&token| token == place) {
            tokens.remove(position);
            tokens.extend_from_slice(side_of(&fork, far));
            tokens.sort_unstable();
        }
    }
    true
}

fn map_places(net: &mut PetriNet, mut map: impl FnMut(Place) -> Place) {
    let sides = net.transitions.iter_mut().flat_map(|transition| [&mut transition.inputs, &mut transition.outputs]);
    for tokens in [&mut net.initial_marking, &mut net.final_marking].into_iter().chain(sides) {
        tokens.iter_mut().for_each(|place| *place = map(*place));
        if tokens.len() > 1 {
            tokens.sort_unstable();
        }
    }
}

/// Numbers the places that are still used from 0: the source, the sink, and then the others.
fn renumbered(mut net: PetriNet) -> PetriNet {
    let mut numbers = vec![None; net.places as usize];
    let mut places = 0;
    map_places(&mut net, |place| {
        *numbers[place].get_or_insert_with(|| {
            places += 1;
            Place::new(places - 1)
        })
    });
    PetriNet { places: places as u32, ..net }
}
