//! One island's work: short walks that start from an automaton in the archive, at a fixed price for states and arcs.
//!
//! Each step of a walk changes the automaton, re-estimates it on the log, and removes what no longer pays its price.

use super::archive::{Archive, LOWEST_PRICE};
use super::candidate::{Candidate, likeliest_states};
use super::congruence::Congruence;
use super::edits;
use super::lattice::Lattice;
use super::skeleton::{Event, Skeleton};
use super::splits::split_paths;
use super::sums::{joined, sum_greedily};
use crate::model::automaton::{Automaton, END};
use crate::random::{Draw, Random};
use rand::RngExt;
use std::rc::Rc;

/// An arc that is expected to be taken less often than this is removed.
const NEGLIGIBLE_COUNT: f64 = 0.2;
/// The largest discount on the counts, as a share of the price.
const DISCOUNT: f64 = 0.3;
/// Simplifying stops when even this many further removals would not make up the deficit.
const SLACK: f64 = 3.0;
/// A step may raise the cost by up to this share of the price.
const TOLERANCE: f64 = 0.3;
const STEPS_PER_WALK: u32 = 20;
/// The share of the walks that aim at the shortest description.
const FAIR_WALKS: f64 = 0.4;

#[derive(Clone, Copy, Debug)]
enum Move {
    SplitPaths,
    Intersect,
    Unite,
    Double,
    Loosen,
    Redirect,
    Dissolve,
    Sum,
    Cut,
    Cover,
}

/// The moves, each with the share of the work that it gets.
const MOVES: [(Move, f64); 10] = [
    (Move::SplitPaths, 6.0),
    (Move::Intersect, 2.0),
    (Move::Unite, 0.5),
    (Move::Double, 2.0),
    (Move::Loosen, 2.0),
    (Move::Redirect, 2.0),
    (Move::Dissolve, 1.0),
    (Move::Sum, 1.0),
    (Move::Cut, 1.0),
    (Move::Cover, 0.3),
];

/// What a walk aims at.
#[derive(Clone, Copy)]
struct Aim {
    price: f64,
    /// Whether every case must keep a path.
    complete: bool,
}

struct Walk {
    aim: Aim,
    at: Rc<Candidate>,
    steps_left: u32,
}

/// A searcher of one skeleton.
pub struct Annealer {
    /// What it knows.
    pub archive: Archive,
    /// The number of automata that it has measured.
    pub evaluations: u64,
    random: Random,
    lattice: Lattice,
    work: u64,
    walk: Option<Walk>,
    /// For each move, the work spent on it.
    spent: [f64; MOVES.len()],
}

impl Annealer {
    /// An annealer that starts from `archive`.
    pub fn new(archive: Archive, random: Random) -> Self {
        let (lattice, spent) = (Lattice::default(), [0.0; MOVES.len()]);
        Self { archive, evaluations: 0, random, lattice, work: 0, walk: None, spent }
    }

    /// The work done so far.
    pub fn work(&self) -> u64 {
        self.work + self.lattice.work
    }

    /// Estimates and simplifies `draft` in turn, offers each stage to the archive, and returns the best for `aim`.
    fn settle(&mut self, skeleton: &Skeleton, draft: &Automaton, aim: Aim, to_beat: f64) -> Option<Rc<Candidate>> {
        let single = |state| {
            let symbol = draft.symbol(state);
            if skeleton.alphabet.is_single(symbol) { draft.carrying(symbol).next().unwrap_or(state) } else { state }
        };
        let mut draft = joined(draft, single);
        let mut discount = aim.price * DISCOUNT * self.random.random::<f64>();
        let mut best: Option<Rc<Candidate>> = None;
        while let Some(candidate) = Candidate::fit(skeleton, &mut self.lattice, &draft, aim.price, discount) {
            let candidate = Rc::new(candidate);
            self.evaluations += 1;
            self.work += 200 * u64::from(candidate.size());
            self.archive.offer(&candidate);
            if aim.complete && !candidate.complete {
                break;
            }
            let pruned = edits::retain(&candidate.automaton, |arc| arc.weight >= NEGLIGIBLE_COUNT);
            draft = sum_greedily(pruned, aim.price, &mut self.work);
            discount /= 2.0;
            let hope = candidate.forecast + aim.price * (f64::from(draft.size()) - SLACK);
            let settled = draft.size() == candidate.size() || hope > to_beat;
            best = best.filter(|best| best.cost(aim.price) < candidate.cost(aim.price)).or(Some(candidate));
            if settled {
                break;
            }
        }
        best
    }

    fn congruences(&mut self, skeleton: &Skeleton, pair: [&Automaton; 2]) -> Option<(Congruence, Congruence)> {
        let [own, other] = pair.map(|automaton| likeliest_states(skeleton, &mut self.lattice, automaton));
        own.zip(other)
    }

    fn quotient(&mut self, skeleton: &Skeleton, congruence: &Congruence, price: f64) -> Automaton {
        self.work += 5 * skeleton.symbols.len() as u64;
        sum_greedily(congruence.quotient(skeleton), price, &mut self.work)
    }

    fn fair_aim(&self) -> Aim {
        Aim { price: self.archive.fair_price(), complete: true }
    }

    /// Takes in the quotient of a fine congruence.
    pub fn start_at(&mut self, skeleton: &Skeleton, congruence: &Congruence) {
        let aim = self.fair_aim();
        let draft = self.quotient(skeleton, congruence, aim.price);
        self.work += 30 * skeleton.symbols.len() as u64;
        self.settle(skeleton, &draft, aim, f64::INFINITY);
    }

    /// Takes in ever smaller versions of the best automaton, without its rare arcs.
    pub fn start_small(&mut self, skeleton: &Skeleton) {
        let mut least = 2.0;
        let mut last = Some(self.archive.pick().clone());
        while let Some(larger) = last.filter(|_| least < f64::from(skeleton.cases())) {
            let aim = Aim { price: self.archive.fair_price() * least, complete: false };
            let draft = edits::retain(&larger.automaton, |arc| arc.weight >= least);
            last = self.settle(skeleton, &draft, aim, f64::INFINITY);
            least *= 2.0;
        }
    }

    /// Takes in an automaton that was mined from other cases, and its intersection with the best one here.
    pub fn adopt(&mut self, skeleton: &Skeleton, automaton: &Automaton) -> Option<()> {
        let (aim, own) = (self.fair_aim(), self.archive.pick().clone());
        self.lattice.build(skeleton, automaton)?;
        let draft = edits::cover(skeleton, automaton, &self.lattice.missing, &mut self.work);
        let adopted = self.settle(skeleton, &draft, aim, f64::INFINITY)?;
        let glued = self.intersect(skeleton, [&adopted.automaton, &own.automaton], 1.0, aim.price)?;
        self.settle(skeleton, &glued, aim, f64::INFINITY).map(drop)
    }

    /// Intersects about a `share` of the first automaton's classes with those of the second.
    fn intersect(&mut self, skeleton: &Skeleton, pair: [&Automaton; 2], share: f64, price: f64) -> Option<Automaton> {
        let (mut own, other) = self.congruences(skeleton, pair)?;
        let chosen: Vec<bool> = (0..skeleton.alphabet.symbols()).map(|_| self.random.chance(share)).collect();
        let events = skeleton.movable().filter(|&event| chosen[skeleton.symbols[event as usize]]);
        own.refine(events.map(|event| (event, other.class(event).into())));
        self.work += 6 * skeleton.symbols.len() as u64;
        Some(self.quotient(skeleton, &own, price))
    }

    /// An automaton from the shared front, to cross with.
    fn mate(&mut self, price: f64) -> Rc<Candidate> {
        self.archive.cheapest(price * libm::exp2(4.0 * self.random.random::<f64>() - 2.0)).clone()
    }

    fn draft(&mut self, skeleton: &Skeleton, choice: Move, parent: &Candidate, price: f64) -> Option<Automaton> {
        let automaton = &parent.automaton;
        match choice {
            Move::SplitPaths => {
                let mut congruence = likeliest_states(skeleton, &mut self.lattice, automaton)?;
                split_paths(skeleton, &mut congruence, price, &mut self.random, &mut self.work);
                self.work += 5 * skeleton.symbols.len() as u64;
                Some(congruence.quotient(skeleton))
            }
            Move::Intersect => {
                let (mate, share) = (self.mate(price), if self.random.chance(0.5) { 1.0 } else { 0.5 });
                self.intersect(skeleton, [automaton, &mate.automaton], share, price)
            }
            Move::Unite => {
                let mate = self.mate(price);
                let (mut own, other) = self.congruences(skeleton, [automaton, &mate.automaton])?;
                let pivot = self.random.below(skeleton.symbols.len()) as Event;
                (own.class(pivot).min(other.class(pivot)) > END).then(|| own.apply(&own.union(pivot, &other)))?;
                Some(self.quotient(skeleton, &own, price))
            }
            Move::Double => edits::double(automaton, &mut self.random),
            Move::Loosen => edits::loosen(automaton, &mut self.random),
            Move::Redirect => edits::redirect(automaton, &mut self.random),
            Move::Dissolve => edits::dissolve(automaton, &mut self.random),
            Move::Sum => edits::sum(automaton, price, &mut self.random, &mut self.work),
            Move::Cut => edits::cut(automaton, &mut self.random),
            Move::Cover => {
                (!parent.complete).then(|| self.lattice.build(skeleton, automaton))??;
                let variant = *self.random.pick(&self.lattice.missing)?;
                Some(edits::cover(skeleton, automaton, &[variant], &mut self.work))
            }
        }
    }

    /// Aims at the shortest description, or at a random place on the front with about the price of its slope there.
    fn new_walk(&mut self) -> Walk {
        let steps_left = STEPS_PER_WALK;
        if self.random.chance(FAIR_WALKS) {
            return Walk { aim: self.fair_aim(), at: self.archive.pick().clone(), steps_left };
        }
        let front = self.archive.front();
        let index = self.random.below(front.len());
        let (smaller, larger) = (&front[index.saturating_sub(3)], &front[(index + 3).min(front.len() - 1)]);
        let slope = (smaller.forecast - larger.forecast) / f64::from(larger.size() - smaller.size()).max(1.0);
        let price = (slope * libm::exp2(2.0 * self.random.random::<f64>() - 1.0)).max(LOWEST_PRICE);
        let at = if self.random.chance(0.5) { &front[index] } else { self.archive.cheapest(price) };
        Walk { aim: Aim { price, complete: false }, at: at.clone(), steps_left }
    }

    /// Tries the move that is furthest behind its share of the work.
    pub fn step(&mut self, skeleton: &Skeleton) {
        let mut walk = self.walk.take().filter(|walk| walk.steps_left > 0).unwrap_or_else(|| self.new_walk());
        let (aim, before) = (walk.aim, self.work());
        let due = |&index: &usize| self.spent[index] / MOVES[index].1;
        let index = (0..MOVES.len()).min_by(|a, b| due(a).total_cmp(&due(b))).unwrap_or(0);
        let to_beat = walk.at.cost(aim.price) + aim.price * TOLERANCE * self.random.random::<f64>();
        let draft = self.draft(skeleton, MOVES[index].0, &walk.at, aim.price);
        let next = draft.and_then(|draft| self.settle(skeleton, &draft, aim, to_beat));
        if let Some(next) = next.filter(|next| next.cost(aim.price) < to_beat) {
            walk.at = next;
        }
        self.work += 2000 + 100 * u64::from(walk.at.size());
        self.spent[index] += (self.work() - before).max(4 * skeleton.prefixes.len() as u64) as f64;
        walk.steps_left -= 1;
        self.walk = Some(walk);
    }
}
