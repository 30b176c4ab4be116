//! Small random changes to an automaton. They only open or close paths; re-estimation then moves the events.

use super::skeleton::Skeleton;
use super::sums::{joined, sums};
use crate::model::automaton::{Arc, Automaton, END, START, State};
use crate::random::{Draw, Random};
use rand::RngExt;
use smallvec::SmallVec;

/// The most siblings over which an arc is spread at once.
const MOST_SIBLINGS: usize = 4;

/// A state other than start and end, busier ones being likelier.
fn busy_state(automaton: &Automaton, random: &mut Random) -> Option<State> {
    let weights = automaton.state_ids().skip(2).map(|state| libm::sqrt(automaton.total(state)));
    random.roulette(weights).map(|index| State::new(2 + index))
}

fn has_sibling(automaton: &Automaton, state: State) -> bool {
    let (symbols, own) = (automaton.symbols(), state.index());
    [own.wrapping_sub(1), own + 1].iter().any(|&next| symbols.get(next) == Some(&symbols[own]))
}

/// Doubles a short walk of states, and deals their arcs out unevenly between the two copies.
pub fn double(automaton: &Automaton, random: &mut Random) -> Option<Automaton> {
    let mut symbols = automaton.symbols().to_vec();
    let mut copies: Vec<SmallVec<[State; 2]>> = automaton.state_ids().map(|s| SmallVec::from_elem(s, 1)).collect();
    let mut state = busy_state(automaton, random)?;
    while state > END {
        if copies[state].len() == 1 {
            copies[state].push(State::new(symbols.len()));
            symbols.push(automaton.symbol(state));
        }
        let leaving = automaton.leaving(state);
        let next = random.roulette(leaving.iter().map(|arc| arc.weight))?;
        state = if random.chance(0.5) { leaving[next].to } else { END };
    }
    let mut arcs = Vec::new();
    for arc in automaton.arcs() {
        let (sources, targets) = (&copies[arc.from], &copies[arc.to]);
        let mut uneven = |count: usize| if count == 1 { 1.0 } else { 0.02 + 0.96 * random.random::<f64>() };
        let leaving = uneven(sources.len());
        for (side, (&from, leaving)) in sources.iter().zip([leaving, 1.0 - leaving]).enumerate() {
            let inner = sources.len() + targets.len() == 4;
            let entering = if inner { [0.9, 0.1][side] } else { uneven(targets.len()) };
            for (&to, entering) in targets.iter().zip([entering, 1.0 - entering]) {
                arcs.push(Arc { from, to, weight: arc.weight * leaving * entering });
            }
        }
    }
    Some(Automaton::trimmed(&symbols, arcs))
}

/// Moves a `share` of each chosen arc to siblings of its target.
fn spread(automaton: &Automaton, chosen: impl Fn(&Arc) -> bool, share: f64, random: &mut Random) -> Automaton {
    let mut arcs = automaton.arcs().to_vec();
    for (index, arc) in automaton.arcs().iter().enumerate().filter(|(_, arc)| chosen(arc)) {
        let mut siblings: Vec<State> = automaton.carrying(automaton.symbol(arc.to)).filter(|&s| s != arc.to).collect();
        random.shuffle(&mut siblings);
        siblings.truncate(MOST_SIBLINGS);
        for &to in &siblings {
            arcs.push(Arc { to, weight: arc.weight * share / siblings.len() as f64, ..*arc });
            arcs[index].weight = arc.weight * (1.0 - share);
        }
    }
    Automaton::new(automaton.symbols().to_vec(), arcs)
}

/// Makes `edit` on the automaton or, with equal chance, on its mirror image.
fn either_way(
    automaton: &Automaton,
    random: &mut Random,
    edit: impl Fn(&Automaton, &mut Random) -> Option<Automaton>,
) -> Option<Automaton> {
    if random.chance(0.5) { edit(automaton, random) } else { Some(edit(&automaton.reversed(), random)?.reversed()) }
}

/// Lets the events next to one state move to other states with their symbols.
pub fn loosen(automaton: &Automaton, random: &mut Random) -> Option<Automaton> {
    let state = busy_state(automaton, random)?;
    let entering = random.chance(0.5);
    either_way(automaton, random, |automaton, random| {
        Some(spread(automaton, |arc| state == if entering { arc.to } else { arc.from }, 0.3, random))
    })
}

/// Sends one arc to other states with its target's symbol.
pub fn redirect(automaton: &Automaton, random: &mut Random) -> Option<Automaton> {
    either_way(automaton, random, |automaton, random| {
        let lightness = |arc: &Arc| f64::from(has_sibling(automaton, arc.to)) / libm::sqrt(1.0 + arc.weight);
        let moved = automaton.arcs()[random.roulette(automaton.arcs().iter().map(lightness))?];
        Some(spread(automaton, |arc| *arc == moved, 1.0, random))
    })
}

/// Removes a state and hands its arcs to its siblings.
pub fn dissolve(automaton: &Automaton, random: &mut Random) -> Option<Automaton> {
    let lightness = |state| f64::from(has_sibling(automaton, state)) / libm::sqrt(1.0 + automaton.total(state));
    let state = State::new(random.roulette(automaton.state_ids().map(lightness))?);
    let entered = spread(automaton, |arc| arc.to == state, 1.0, random);
    Some(spread(&entered.reversed(), |arc| arc.to == state, 1.0, random).reversed())
}

/// Makes one of the sums that should lose least.
pub fn sum(automaton: &Automaton, price: f64, random: &mut Random, work: &mut u64) -> Option<Automaton> {
    let mut sums = sums(automaton, price, work);
    sums.sort_by(|a, b| b.gain.total_cmp(&a.gain));
    let [kept, gone] = sums[random.roulette((0..sums.len()).map(|rank| 1.0 / (rank + 3) as f64))?].states;
    Some(joined(automaton, |state| if state == gone { kept } else { state }))
}

/// Removes a light arc, or all that are as light. Cases that have no other path are then left out.
pub fn cut(automaton: &Automaton, random: &mut Random) -> Option<Automaton> {
    let light = automaton.arcs()[random.roulette(automaton.arcs().iter().map(|arc| 1.0 / (1.0 + arc.weight)))?];
    let all = random.chance(0.15);
    Some(retain(automaton, |arc| if all { arc.weight > light.weight } else { *arc != light }))
}

/// The automaton with only the arcs that are `kept`.
pub fn retain(automaton: &Automaton, kept: impl Fn(&Arc) -> bool) -> Automaton {
    Automaton::trimmed(automaton.symbols(), automaton.arcs().iter().copied().filter(kept).collect())
}

/// Adds the arcs and states that give each of the `variants` a path.
pub fn cover(skeleton: &Skeleton, automaton: &Automaton, variants: &[usize], work: &mut u64) -> Automaton {
    let (mut symbols, mut arcs) = (automaton.symbols().to_vec(), automaton.arcs().to_vec());
    let mut busiest: Vec<Option<State>> = vec![None; skeleton.alphabet.symbols() as usize];
    for state in automaton.state_ids() {
        let known = &mut busiest[automaton.symbol(state)];
        *known = known.filter(|&known| automaton.total(known) > automaton.total(state)).or(Some(state));
    }
    for trace in variants.iter().map(|&variant| skeleton.traces[variant].clone()) {
        let mut belief = Automaton::certainly(START);
        for &symbol in &skeleton.symbols[trace.start + 1..trace.end] {
            let from = belief.iter().max_by(|a, b| a.1.total_cmp(&b.1)).map_or(START, |likeliest| likeliest.0);
            belief.retain(|(state, _)| u32::from(*state) < automaton.states());
            belief = automaton.advance(&belief, symbol).0;
            if belief.is_empty() {
                let to = *busiest[symbol].get_or_insert_with(|| {
                    symbols.push(symbol);
                    State::new(symbols.len() - 1)
                });
                arcs.push(Arc { from, to, weight: f64::from(skeleton.weights[trace.start]) });
                belief = Automaton::certainly(to);
            }
        }
        *work += 50 * trace.len() as u64;
    }
    Automaton::trimmed(&symbols, arcs)
}
