//! The best automata found so far: a front of size against bits, and the one with the shortest description.

use super::candidate::Candidate;
use super::code::Code;
use std::rc::Rc;

/// The most automata that the front keeps during a search.
const CAPACITY: usize = 96;
/// A state or an arc that saves fewer bits than this describes chance.
pub const LOWEST_PRICE: f64 = 1.5;

/// The automata worth keeping.
#[derive(Clone)]
pub struct Archive {
    /// By rising size and falling forecast.
    front: Vec<Rc<Candidate>>,
    /// The complete automaton with the shortest description.
    pick: Rc<Candidate>,
    description: f64,
    code: Code,
    symbols: u32,
}

impl Archive {
    /// An archive with one complete automaton.
    pub fn new(first: Candidate, code: Code, symbols: u32) -> Self {
        let pick = Rc::new(first);
        Self { front: vec![pick.clone()], description: pick.description(code, symbols), pick, code, symbols }
    }

    /// The complete automaton with the shortest description.
    pub fn pick(&self) -> &Rc<Candidate> {
        &self.pick
    }

    /// The front, smallest first.
    pub fn front(&self) -> &[Rc<Candidate>] {
        &self.front
    }

    /// What a description charges for a state or an arc, roughly.
    pub fn fair_price(&self) -> f64 {
        ((self.description - self.pick.bits) / f64::from(self.pick.size())).max(LOWEST_PRICE)
    }

    /// The automaton that costs least at `price`.
    pub fn cheapest(&self, price: f64) -> &Rc<Candidate> {
        self.front.iter().min_by(|a, b| a.cost(price).total_cmp(&b.cost(price))).unwrap_or(&self.pick)
    }

    /// The best forecast that an automaton of at most `size` has reached.
    fn forecast_within(&self, size: u32) -> f64 {
        let within = self.front.partition_point(|known| known.size() <= size);
        self.front[..within].last().map_or(f64::INFINITY, |known| known.forecast)
    }

    /// Keeps `candidate` if it is better than what is known.
    pub fn offer(&mut self, candidate: &Rc<Candidate>) {
        const NOTICEABLE: f64 = 1e-3;
        if candidate.complete {
            let description = candidate.description(self.code, self.symbols);
            if description < self.description - NOTICEABLE {
                (self.pick, self.description) = (candidate.clone(), description);
            }
        }
        if candidate.forecast < self.forecast_within(candidate.size()) - NOTICEABLE {
            self.front.retain(|known| known.size() < candidate.size() || known.forecast < candidate.forecast);
            self.front.insert(self.front.partition_point(|known| known.size() < candidate.size()), candidate.clone());
            let largest = self.cheapest(LOWEST_PRICE).size().max(self.pick.size());
            self.front.retain(|known| known.size() <= largest);
            thin(&mut self.front, CAPACITY);
        }
    }

    /// The automata here that `older` lacks.
    pub fn news(&self, older: &Self) -> Vec<Candidate> {
        let is_new = |own: &&Rc<Candidate>| !older.front.iter().chain([&older.pick]).any(|old| Rc::ptr_eq(old, own));
        self.front.iter().chain([&self.pick]).filter(is_new).map(|own| Candidate::clone(own)).collect()
    }

    /// A figure that falls whenever the front or the pick improves by much.
    pub fn standing(&self, prices: impl Iterator<Item = f64>) -> f64 {
        self.description + prices.map(|price| self.cheapest(price).cost(price)).sum::<f64>()
    }
}

/// Removes automata until `capacity` are left: each time the one that adds least to the area above the front, with
/// sizes and bits on logarithmic scales.
pub fn thin(front: &mut Vec<Rc<Candidate>>, capacity: usize) {
    crate::mine::front::thin(front, capacity, |smaller, own, larger| {
        (f64::from(larger.size()) / f64::from(own.size()) - 1.0) * (1.0 - own.forecast / smaller.forecast.max(1.0))
    });
}
