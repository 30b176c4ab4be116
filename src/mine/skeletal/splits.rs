//! Splits along whole paths, chosen by their expected gain.
//!
//! What happens at a state may depend on an arc that was taken many steps before. Splitting one state at a time never
//! finds that, since only the last split of the path gains anything. So the events that follow a pivot are marked for
//! as long as they stay within a region, which grows by one state at a time, and the region at which the marks tell
//! most for their price is split as a whole. The same works backwards, for what precedes a pivot. A pivot costs time
//! in proportion to the events that it marks.

use super::code::entropy_bits;
use super::congruence::Congruence;
use super::skeleton::{Event, Side, Skeleton};
use crate::model::automaton::{Automaton, END, START, State, Symbol};
use crate::random::{Draw, Random};
use rustc_hash::FxHashMap;
use std::ops::Range;

const LARGEST_REGIONS: [usize; 4] = [2, 5, 10, 24];
/// Pivots are tried until they have marked each event about this often.
const MARKS_PER_EVENT: usize = 2;

/// Events to part from the rest of their classes.
struct PathSplit {
    gain: f64,
    region: Vec<State>,
    events: Vec<Event>,
}

/// The steps of a congruence in one direction.
struct Steps<'a> {
    skeleton: &'a Skeleton,
    side: Side,
    /// The quotient, turned round if the direction is backwards.
    quotient: Automaton,
    /// The arc that each event takes.
    arc_of: Vec<u32>,
    /// The events that each arc arrives at.
    arrivals: Vec<Vec<Event>>,
    /// For each event, the last pivot that marked it.
    marked_by: Vec<u32>,
    /// For each state outside the region, the events that wait to be marked, and their weight.
    waiting: Vec<(Vec<Event>, f64)>,
    /// The marked weight on each arc.
    marked: Vec<f64>,
    marks: usize,
}

impl<'a> Steps<'a> {
    fn new(skeleton: &'a Skeleton, congruence: &Congruence, side: Side) -> Self {
        let quotient = Automaton::new(congruence.symbols().to_vec(), congruence.arcs(skeleton));
        let (quotient, last) = if side == Side::Output { (quotient, END) } else { (quotient.reversed(), START) };
        let index: FxHashMap<_, _> = quotient.arcs().iter().map(|arc| (arc.from, arc.to)).zip(0..).collect();
        let mut arc_of = vec![0; skeleton.symbols.len()];
        let mut arrivals = vec![Vec::new(); index.len()];
        for trace in skeleton.traces.iter().filter(|trace| congruence.class(trace.start as Event) == START) {
            for event in (trace.start as Event..trace.end as Event).filter(|&event| congruence.class(event) != last) {
                let arc: u32 = index[&(congruence.class(event), congruence.class(side.of(event)))];
                arc_of[event as usize] = arc;
                arrivals[arc as usize].push(side.of(event));
            }
        }
        let (marked_by, marked) = (vec![0; arc_of.len()], vec![0.0; index.len()]);
        let waiting = vec![(Vec::new(), 0.0); quotient.states() as usize];
        Self { skeleton, side, quotient, arc_of, arrivals, marked_by, waiting, marked, marks: 0 }
    }

    /// Each arc, and the arcs of each state together.
    fn pivots(&self) -> Vec<Range<usize>> {
        let states = self.quotient.state_ids().map(|state| self.quotient.arc_range(state));
        (0..self.marked.len()).map(|arc| arc..arc + 1).chain(states.filter(|arcs| arcs.len() > 1)).collect()
    }

    /// The bits that parting the marked events of `state` saves, and the states and arcs that it adds.
    fn effect(&self, state: State) -> (f64, u32) {
        let marked = &self.marked[self.quotient.arc_range(state)];
        let all = self.quotient.leaving(state).iter().map(|arc| arc.weight);
        let rest = all.clone().zip(marked).map(|(all, marked)| all - marked);
        let doubled = rest.clone().zip(marked).filter(|&(rest, &marked)| rest > 0.0 && marked > 0.0).count();
        let saved = entropy_bits(all) - entropy_bits(marked.iter().copied()) - entropy_bits(rest.clone());
        (saved, doubled as u32 + u32::from(rest.sum::<f64>() > 0.0))
    }

    /// Marks the events that wait at the region's newest state, and those that follow them within the region.
    fn mark(&mut self, stamp: u32, inside: &[bool], state: State, events: &mut Vec<Event>) {
        for mut event in std::mem::take(&mut self.waiting[state]).0 {
            while std::mem::replace(&mut self.marked_by[event as usize], stamp) != stamp {
                let (arc, weight) = (self.arc_of[event as usize] as usize, self.skeleton.weights[event as usize]);
                events.push(event);
                self.marked[arc] += f64::from(weight);
                event = self.side.of(event);
                let next = self.quotient.arcs()[arc].to;
                if !inside[next] {
                    self.waiting[next].0.push(event);
                    self.waiting[next].1 += f64::from(weight);
                    break;
                }
            }
        }
    }

    /// Grows a region from the arcs of `pivot`, and returns its best stage.
    fn grow(&mut self, stamp: u32, pivot: Range<usize>, largest: usize, price: f64, random: &mut Random) -> PathSplit {
        for index in pivot {
            let arc = self.quotient.arcs()[index];
            self.waiting[arc.to] = (self.arrivals[index].clone(), arc.weight);
        }
        let mut inside = vec![false; self.waiting.len()];
        let (mut region, mut events) = (Vec::new(), Vec::new());
        let mut best = (f64::NEG_INFINITY, 0, 0);
        while region.len() < largest {
            let pull = |((_, weight), &symbol): (&(Vec<Event>, f64), &Symbol)| {
                if self.skeleton.alphabet.is_single(symbol) { 0.0 } else { weight * weight }
            };
            let pulls = self.waiting.iter().zip(self.quotient.symbols()).map(pull);
            let Some(state) = random.roulette(pulls).map(State::new) else {
                break;
            };
            inside[state] = true;
            region.push(state);
            self.mark(stamp, &inside, state, &mut events);
            let effects = region.iter().map(|&state| self.effect(state));
            let (saved, added) = effects.fold((0.0, 0), |sum, effect| (sum.0 + effect.0, sum.1 + effect.1));
            let gain = saved - price * f64::from(added);
            if saved > price / 2.0 && gain > best.0 {
                best = (gain, region.len(), events.len());
            }
            self.marks +=
                inside.len() / 4 + region.iter().map(|&s| 3 * self.quotient.leaving(s).len() + 3).sum::<usize>();
        }
        region.iter().for_each(|&state| self.marked[self.quotient.arc_range(state)].fill(0.0));
        for (events, weight) in &mut self.waiting {
            events.clear();
            *weight = 0.0;
        }
        self.marks += events.len() + inside.len() / 4;
        region.truncate(best.1);
        events.truncate(best.2);
        PathSplit { gain: best.0, region, events }
    }
}

/// Makes the most promising split of those that it tries, and every other that gains and does not overlap.
pub fn split_paths(skeleton: &Skeleton, congruence: &mut Congruence, price: f64, random: &mut Random, work: &mut u64) {
    let mut steps = Steps::new(skeleton, congruence, Side::any(random));
    let mut pivots = steps.pivots();
    random.shuffle(&mut pivots);
    let largest = LARGEST_REGIONS[random.below(LARGEST_REGIONS.len())];
    let mut splits = Vec::new();
    for (stamp, pivot) in (1..).zip(pivots) {
        if steps.marks < MARKS_PER_EVENT * skeleton.symbols.len() {
            splits.push(steps.grow(stamp, pivot, largest, price, random));
        }
    }
    *work += (12 * skeleton.symbols.len() + 8 * steps.marks) as u64;
    splits.sort_by(|a, b| b.gain.total_cmp(&a.gain));
    let mut taken = vec![false; steps.waiting.len()];
    for (rank, split) in splits.iter().enumerate() {
        if (rank == 0 || split.gain > 0.0) && split.region.iter().all(|&state| !taken[state]) {
            split.region.iter().for_each(|&state| taken[state] = true);
            congruence.refine(split.events.iter().map(|&event| (event, 0)));
        }
    }
}
